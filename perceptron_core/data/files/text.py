"""From delimited text to rows of cells, with the comments set apart."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from perceptron_core.data.files.cells import FORMULA_STARTS, SAMPLE_ROWS, Row, is_number
from perceptron_core.errors import InputError

_SEPARATORS = (";", "\t", ",", "|", " ")
_LONGEST_SAMPLE = 30_000
_NOT_A_COMMENT = r"(?![0-9a-f]{6}\b|N/A|[A-Z/0]+[!?])"
"""Colours, and a spreadsheet's error values, also start with #."""
COMMENT = re.compile(rf'\s*"?(#+{_NOT_A_COMMENT}|%+|//+)\s*')
"""The start of a line that is a comment."""
_REMARK = re.compile(
    rf"(?<=[\s\d,;])(#+|//)(?=\s|$)|(?<=\s)%(?= +[^\W\d])|(?<=\d) *#{_NOT_A_COMMENT}"
)
"""The start of what may be a comment after a row."""


def text_rows(text: str) -> tuple[Iterator[Row], list[tuple[int, str]], str]:
    """Give the rows that are not empty, each comment after its line's number, and the separator."""
    lines = [line.rstrip("\n") for line in io.StringIO(text, newline=None)]
    if "```" in text:  # the fence of a table that was copied from Markdown
        lines = ["" if line.startswith("```") else line for line in lines]
    has_marks = any(mark in text for mark in ("#", "%", "//"))
    comments = [(i, line) for i, line in enumerate(lines, 1) if has_marks and COMMENT.match(line)]
    if not any(re.search(r"\d", line) and not COMMENT.match(line) for line in lines):
        comments = []  # every row starts with the mark, as #1 and #2 do
    for number, _ in comments:
        lines[number - 1] = ""
    top = islice((line for line in lines if line.strip()), SAMPLE_ROWS)
    sample = [_before_remark(line[:_LONGEST_SAMPLE]) for line in top]
    separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    if has_marks:
        width = _usual_width([used_width(split_line(line, separator)) for line in sample])
        lines = [_without_remark(line, separator, width) for line in lines]
    return _rows(lines, separator), comments, separator


def split_line(line: str, separator: str) -> list[str]:
    """Give the cells of a single line."""
    line = _spaced(line) if separator == " " else line
    cells = next(csv.reader([line[:_LONGEST_SAMPLE]], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def used_width(cells: list[str]) -> int:
    """Give the position of the last cell that is not empty."""
    return max((j for j, cell in enumerate(cells, 1) if cell), default=0)


def _spaced(line: str) -> str:
    return line.replace("\t", " ").strip()


def _before_remark(line: str) -> str:
    return next(_beginnings(line), line)


def _beginnings(line: str) -> Iterator[str]:
    """Give what stands before each mark that is outside quotes and comes after some number."""
    for mark in islice(_REMARK.finditer(line), 10):
        before = line[: mark.start()]
        if before.count('"') % 2 == 0 and re.search(r"\d", before):
            yield before


def _without_remark(line: str, separator: str, width: int) -> str:
    """A mark starts a comment only after a whole row, so that “flat # 3” can be a cell."""
    whole = (b for b in _beginnings(line) if used_width(split_line(b, separator)) >= width)
    return next(whole, line)


def _usual_width(widths: list[int]) -> int:
    return max(Counter(widths).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]


def _fit(sample: list[str], separator: str) -> tuple[int, int]:
    """Score a separator by the numbers that it sets free, and then by the full rows."""
    split = [cells for line in sample if len(cells := split_line(line, separator)) > 1]
    numbers = sum(is_number(cell) for cells in split for cell in cells)
    return numbers, max(Counter(map(len, split)).values(), default=0)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    lines = list(map(_spaced, lines)) if separator == " " else lines
    # The empty line at the end shows up a quote that the last row leaves open.
    ended = (line + "\n" for line in chain(lines, [""]))
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            if reader.line_num > first:  # a quoted cell goes on over several lines
                part = (line + "\n" for line in lines[first - 1 : reader.line_num])
                next(csv.reader(part, delimiter=separator, skipinitialspace=True, strict=True))
            if any(stripped := [cell.strip() for cell in cells]):
                has_apostrophes = "'" in lines[first - 1]
                yield Row(reader.line_num, unguarded(stripped) if has_apostrophes else stripped)
            first = reader.line_num + 1
    except csv.Error as error:
        if '"' in lines[first - 1]:
            raise InputError(f'Line {first:,} opens a quote (") that is not closed.') from None
        raise InputError(f"Line {first:,} cannot be read: {error}.") from None


def unguarded(cells: list[str]) -> list[str]:
    """Take off the apostrophes that keep a spreadsheet from running a cell."""
    return [c[1:] if c[:1] == "'" and c[1:2] in FORMULA_STARTS else c for c in cells]
