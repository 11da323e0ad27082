"""From a file's bytes to rows of text cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, starmap
from typing import NamedTuple

from perceptron_core import limits
from perceptron_core.data.workbook import is_workbook, sheet_rows
from perceptron_core.errors import InputError

SAMPLE_ROWS = 200
"""How many rows are looked at to work out a file's layout."""

FORMULA_STARTS = ("=", "+", "-", "@")

_SEPARATORS = (";", "\t", ",", "|", " ")
_NUMBER = re.compile(
    r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+−]?\d+)?|[-+−]?(inf(inity)?|\d+/\d+|\d+(,\d{3})+(\.\d*)?)",
    re.I,
)
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?"}


class Row(NamedTuple):
    """The cells of one row, and the line of the file on which it ends."""

    line: int
    cells: list[str]


def is_number(cell: str) -> bool:
    """Whether the cell is written as a number, with a decimal point or comma."""
    return _NUMBER.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    """Whether the cell says that it has no value."""
    return cell.casefold() in _MISSING


def check_size(size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > limits.FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")


def decoded(content: bytes) -> str:
    """The text in a file."""
    from bs4.dammit import UnicodeDammit  # the first screen reads no file

    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError("The file is neither plain text nor xlsx. Save it as CSV and try again.")
    return text


def split_cells(content: bytes, sheet: str | None = None) -> tuple[list[Row], str]:
    """The rows that are not empty, and the separator between their cells."""
    check_size(len(content))
    found: Iterator[Row]
    if is_workbook(content):
        found, separator = starmap(Row, sheet_rows(content, sheet)), ""
    else:
        text = decoded(content)
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
        found = _rows(text, separator)
    rows: list[Row] = []
    try:
        for row in found:
            if len(rows) >= limits.FILE_ROWS + SAMPLE_ROWS:
                raise too_many_rows()
            if len(row.cells) > 10 * limits.FEATURES:
                raise too_many_features(len(row.cells) - 1)
            rows.append(row)
    except csv.Error as error:
        line = rows[-1].line if rows else 0
        raise InputError(f"The file cannot be read past line {line:,}: {error}.") from None
    if not rows:
        raise InputError("The file is empty.")
    if not separator:  # a sheet's rows end at their last value, however many are missing
        width = max(len(row.cells) for row in rows)
        rows = [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    return rows, separator


def too_many_rows() -> InputError:
    """The refusal of a long file."""
    return InputError(f"The file has more than the limit of {limits.FILE_ROWS:,} rows.")


def too_many_features(features: int) -> InputError:
    """The refusal of a wide file."""
    return InputError(f"The file has {features:,} features; the limit is {limits.FEATURES}.")


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    has_apostrophes = "'" in text
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        stripped = [cell.strip() for cell in cells]
        if has_apostrophes:  # those that keep a spreadsheet from running a cell
            stripped = [c[1:] if c[:1] == "'" and c[1:2] in FORMULA_STARTS else c for c in stripped]
        if any(stripped):
            yield Row(reader.line_num, stripped)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How well a separator suits the text: the numbers that it sets free, then the full rows."""
    try:
        sample = [row.cells for row in islice(_rows(text[:200_000], separator), SAMPLE_ROWS)]
    except csv.Error:
        return 0, 0
    split = [cells for cells in sample if len(cells) > 1]
    widths = Counter(map(len, split))
    return sum(is_number(cell) for cells in split for cell in cells), max(
        widths.values(), default=0
    )
