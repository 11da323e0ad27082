"""From the rows of a text file or a sheet to a table: its titles, its header and its points."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from perceptron_core import limits
from perceptron_core.data.files import headers
from perceptron_core.data.files.cells import SAMPLE_ROWS, Row, check_shape, is_missing, is_number
from perceptron_core.data.files.names import are_column_names
from perceptron_core.data.files.table import Column, Table, listed_lines
from perceptron_core.data.files.text import used_width
from perceptron_core.data.formatting import counted
from perceptron_core.errors import InputError, quoted

_PIECE_OF_A_LIST = re.compile(r"[(\[{]+[-+−]?[\d.]+,?|[-+−]?[\d.]+[)\]}]+,?")
_WHOLE_LIST = re.compile(r"[(\[{] *[-+−]?[\d.]+([,; ]+[-+−]?[\d.]+)+ *[)\]}]")


def gathered(found: Iterable[Row]) -> list[Row]:
    """Give the rows in a list.

    A file that is too long is refused before all of it has been read.
    """
    rows: list[Row] = []
    for row in found:
        if len(rows) >= limits.FILE_ROWS + SAMPLE_ROWS or len(row.cells) > limits.FILE_COLUMNS:
            check_shape(len(rows), len(row.cells))
        rows.append(row)
    if not rows:
        raise InputError("The file is empty.")
    return rows


def table_of(
    rows: list[Row],
    comments: Sequence[tuple[int, str]],
    separator: str,
    first_line: int | None,
    least_width: int,
) -> Table:
    """Given the line on which the points start, nothing above it is a point."""
    above = [row for row in rows if row.line < (first_line or 0)]
    rows = rows[len(above) :]
    _check_brackets(rows[:SAMPLE_ROWS])
    sample = [row.cells for row in rows[:SAMPLE_ROWS] if any(map(is_number, row.cells))]
    width = Counter(len(cells) for cells in reversed(sample)).most_common(1)[0][0] if sample else 0
    if width < least_width:
        raise InputError(
            "The file has no rows of coordinates with a label. Each row should look like 1.5,2,yes."
        )
    full = [cells for cells in sample if len(cells) == width]
    if first_line is None:
        titles, header, body = _split_top(rows, full)
    else:
        has_header = bool(above) and used_width(above[-1].cells) >= max(least_width, width - 1)
        titles, body = above[: len(above) - has_header], rows
        header = above[-1] if has_header else None
    check_shape(len(body), width)

    if header and not (aligned := headers.aligned(header.cells, full, separator)):
        titles, header = [*titles, header], None
    elif header:
        header = Row(header.line, aligned)
    # With only spaces between cells, a title of the right length looks like a header.
    is_sure = header and first_line is None and (separator != " " or are_column_names(header.cells))
    if not is_sure and (commented := headers.in_comment(comments, body, width, separator, header)):
        titles, header = [*titles, *filter(None, [header])], commented
    names = header.cells if header else []
    width = max(width, used_width(names))
    grid = [_checked(row, width) for row in body]
    columns = (
        Column(j + 1, name, [cells[j] for cells in grid])
        for j, name in enumerate(_padded(names, width))
    )
    left_out = {
        "a title or note": sorted(row.line for row in titles),
        "a comment": [line for line, _ in comments if not header or line != header.line],
    }
    return Table(
        [column for column in columns if column.header or any(column.cells)],
        [row.line for row in body],
        bool(header),
        separator,
        notes=tuple(f"Left out as {k}: {listed_lines(v)}." for k, v in left_out.items() if v),
    )


def _check_brackets(top: list[Row]) -> None:
    def is_bracketed(cells: list[str]) -> bool:
        lists = sum(bool(_WHOLE_LIST.fullmatch(cell)) for cell in cells)
        opens = any(_PIECE_OF_A_LIST.fullmatch(cell) for cell in cells)
        return opens or (lists > 0 and sum(map(bool, cells)) - lists <= 2)

    bracketed = [row for row in top if is_bracketed(row.cells)]
    if bracketed and 2 * len(bracketed) >= len(top):
        raise InputError(
            f"Line {bracketed[0].line:,} has its coordinates in brackets. Take the brackets away, "
            "so that each row looks like 1.5,2,yes."
        )


def _split_top(rows: list[Row], full: list[list[str]]) -> tuple[list[Row], Row | None, list[Row]]:
    """Give the title rows, the header and the data. `full` are some rows of the usual width."""
    top, width = rows[:SAMPLE_ROWS], len(full[0])
    numeric = [j for j in range(width) if Column(j, "", [cells[j] for cells in full]).is_numeric]
    classes = {row.cells[-1] for row in top if any(map(is_number, row.cells))}
    wordy: list[Row] = []
    for index, row in enumerate(top):
        cells = _padded(row.cells, width)
        numbers = sum(is_number(cells[j]) for j in numeric)
        words = sum(not is_number(cells[j]) and not is_missing(cells[j]) for j in numeric)
        size = sum(map(bool, row.cells))
        if not wordy and headers.is_numbered(row, top[index + 1 :]):
            return rows[:index], row, rows[index + 1 :]
        if words and not numbers and not (wordy and cells[-1] and cells[-1] in classes):
            if size >= max(min(2, width), width - 1):
                wordy.append(row)
        elif not words or (size >= width and not _header_below(rows, index)):
            if not numbers and size < 2:
                continue
            # Of several rows of words, the header is the fullest that fits; the last of equals.
            header = max(reversed(wordy), key=lambda r: _fullness(r, width), default=None)
            return [title for title in rows[:index] if title is not header], header, rows[index:]
    raise InputError("The file has no rows of numbers near its top.")


def _fullness(row: Row, width: int) -> tuple[int, int]:
    return -abs(len(row.cells) - width), sum(map(bool, row.cells))


def _header_below(rows: list[Row], index: int) -> bool:
    return any(
        sum(not is_missing(cell) for cell in row.cells) > 1 and not any(map(is_number, row.cells))
        for row in rows[index + 1 : index + 4]
    )


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _checked(row: Row, width: int) -> list[str]:
    if len(row.cells) == width:
        return row.cells
    if any(row.cells[width:]) or len(row.cells) < width - 1:
        raise InputError(
            f"Line {row.line:,} has {counted(len(row.cells), 'cell')}, where the other rows "
            f"have {width}. It starts with {quoted(row.cells[0])}."
        )
    return _padded(row.cells, width)
