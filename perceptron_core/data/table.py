"""From rows of cells to a table: where its header is, and what each column holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from perceptron_core import limits
from perceptron_core.data.cells import (
    SAMPLE_ROWS,
    Row,
    is_missing,
    is_number,
    split_cells,
    too_many_rows,
)
from perceptron_core.data.notation import counted
from perceptron_core.errors import InputError, quoted


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `number` counts from 1, and `header` may be empty."""

    number: int
    header: str
    cells: Sequence[str]

    @property
    def name(self) -> str:
        """What to call it in a list or on an axis."""
        return self.header or f"column {self.number}"

    @property
    def mention(self) -> str:
        """What to call it in a sentence."""
        return f"column {quoted(self.header) if self.header else self.number}"

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is meant to hold numbers, even if a cell here and there does not."""
        return _mostly_numbers(self.cells[:SAMPLE_ROWS])


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length, with the file's line for each row."""

    columns: list[Column]
    lines: list[int]
    separator: str
    has_header: bool
    title_lines: list[int]

    def column(self, name: str) -> Column:
        """The column with this header, in any letter case, or else this number."""
        wanted = name.strip().casefold()
        found = [c for c in self.columns if wanted and c.header.casefold() == wanted]
        if len(found) > 1:
            raise InputError(f"Several columns are called {quoted(name)}. Give a column's number.")
        for column in found or self.columns:
            if found or str(column.number) == wanted:
                return column
        known = ", ".join(
            quoted(c.header) if c.header else str(c.number) for c in self.columns[:12]
        )
        more = ", …" if len(self.columns) > 12 else ""
        raise InputError(f"There is no column {quoted(name)}. The columns are {known}{more}.")


def read_table(content: bytes, sheet: str | None = None, first_line: int | None = None) -> Table:
    """The table in a file. Given the line on which its points start, nothing above is a point."""
    rows, separator = split_cells(content, sheet)
    above = [row for row in rows if row.line < (first_line or 0)]
    rows = rows[len(above) :]
    sample = [row.cells for row in rows[:SAMPLE_ROWS] if any(map(is_number, row.cells))]
    width = Counter(len(cells) for cells in reversed(sample)).most_common(1)[0][0] if sample else 0
    if width < 2:
        raise InputError(
            "The file has no rows of coordinates with a label. Each row should look like 1.5,2,yes."
        )
    full = [cells for cells in sample if len(cells) == width]
    numeric = [j for j in range(width) if _mostly_numbers([cells[j] for cells in full])]
    if first_line is None:
        titles, header, body = _split_top(rows, width, numeric)
    else:
        has_header = bool(above) and _filled(above[-1].cells) >= max(2, width - 1)
        titles, body = above[: len(above) - has_header], rows
        header = above[-1].cells if has_header else []
    if len(body) > limits.FILE_ROWS:
        raise too_many_rows()

    if len(header) == width - 1 and all(cells[-1] for cells in full):
        header = ["", *header]  # R writes no header above its row names
    width = max(width, _filled(header))
    grid = [_checked(row, width) for row in body]
    columns = (
        Column(j + 1, name, [cells[j] for cells in grid])
        for j, name in enumerate(_padded(header, width))
    )
    return Table(
        [column for column in columns if column.header or any(column.cells)],
        [row.line for row in body],
        separator,
        has_header=bool(header),
        title_lines=[row.line for row in titles],
    )


def _mostly_numbers(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, present)) >= max(len(present), 1)


def _split_top(
    rows: list[Row], width: int, numeric: list[int]
) -> tuple[list[Row], list[str], list[Row]]:
    """The title rows, the header (empty if there is none) and the data."""
    top = rows[:SAMPLE_ROWS]
    classes = {row.cells[-1] for row in top if any(map(is_number, row.cells))}
    headers: list[Row] = []
    for index, row in enumerate(top):
        cells = _padded(row.cells, width)
        numbers = sum(is_number(cells[j]) for j in numeric)
        words = sum(not is_number(cells[j]) and not is_missing(cells[j]) for j in numeric)
        filled = sum(map(bool, row.cells))
        if words and not numbers and not (headers and cells[-1] and cells[-1] in classes):
            if filled >= max(2, width - 1):
                headers.append(row)
        elif not words or (filled >= width and not _header_below(rows, index)):
            if not numbers and filled < 2:
                continue
            # Of several rows of words, the header is the fullest that fits; the last of equals.
            header = max(reversed(headers), key=lambda r: _fullness(r, width), default=None)
            titles = [title for title in rows[:index] if title is not header]
            return titles, header.cells if header else [], rows[index:]
    raise InputError("The file has no rows of numbers near its top.")


def _fullness(row: Row, width: int) -> tuple[int, int]:
    return -abs(len(row.cells) - width), sum(map(bool, row.cells))


def _header_below(rows: list[Row], index: int) -> bool:
    return any(
        sum(not is_missing(cell) for cell in row.cells) > 1 and not any(map(is_number, row.cells))
        for row in rows[index + 1 : index + 4]
    )


def _filled(cells: list[str]) -> int:
    """The position of the last cell that is not empty."""
    return max((j for j, cell in enumerate(cells, 1) if cell), default=0)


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
