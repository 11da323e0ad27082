"""A table: what every format is turned into."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from perceptron_core.caching import cached_property
from perceptron_core.data.classes import Key, distinct_classes
from perceptron_core.data.files.cells import SAMPLE_ROWS, check_shape, is_missing, is_number
from perceptron_core.data.formatting import series
from perceptron_core.errors import InputError, quoted

_FEW_CLASSES = 10
_LINES_LISTED = 5


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table. `number` counts from 1, and `header` may be empty."""

    number: int
    header: str
    cells: Sequence[str]
    is_apart: bool = False
    """Whether it came from a second file."""

    @property
    def name(self) -> str:
        """What to call it in a list or on an axis."""
        return self.header or f"column {self.number}"

    @property
    def mention(self) -> str:
        """What to call it in a sentence."""
        if self.is_apart:
            return "the second file"
        return f"column {quoted(self.header) if self.header else self.number}"

    @cached_property
    def sample(self) -> list[str]:
        """Its first cells, without those that have no value."""
        return [cell for cell in self.cells[:SAMPLE_ROWS] if not is_missing(cell)]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is meant to hold numbers, even if a cell here and there does not."""
        return 2 * sum(map(is_number, self.sample)) >= max(len(self.sample), 1)

    @cached_property
    def values(self) -> set[Key]:
        """The column's different values. A column that has many gives only some of them."""
        cells = dict.fromkeys(self.cells)
        return set(distinct_classes([c for c in list(cells)[:SAMPLE_ROWS] if not is_missing(c)]))

    @cached_property
    def is_whole(self) -> bool:
        """Whether the column holds whole numbers and nothing else."""
        return all(isinstance(v, Fraction) and v.denominator == 1 for v in self.values)

    @cached_property
    def holds_classes(self) -> bool:
        """Whether it has two values, or a few words or whole numbers that come again and again."""
        count, rows = len(self.values), len(self.sample)
        if count <= 2:
            return count == 2
        if self.is_numeric:
            is_discrete = all(isinstance(v, str) or v.denominator == 1 for v in self.values)
            return is_discrete and count <= min(_FEW_CLASSES, rows // 3)
        return count <= min(_FEW_CLASSES, rows // 2)


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length, with the number of each row's line."""

    columns: list[Column]
    lines: Sequence[int]
    has_header: bool
    separator: str | None = None
    """It is empty for a sheet, and None for a format that fixes its own layout."""
    label: Column | None = None
    """The column of the labels, where the format says which it is."""
    notes: tuple[str, ...] = ()
    """One sentence for each part of the file that is not in the table."""
    line_noun: str = "line"
    """What the numbers in `lines` count."""
    is_binary: bool = False
    """Whether the file holds floats themselves, and not prints of them."""
    is_sparse: bool = False
    """Whether the file leaves out zeros, and so may leave out whole columns."""

    def column(self, name: str | int) -> Column:
        """Text is a header, in any letter case, or else a number. An integer is always a number."""
        if isinstance(name, str) and (found := self.headed(name)):
            return found
        for column in self.columns:
            if str(column.number) == str(name).strip():
                return column
        known = ", ".join(
            quoted(c.header) if c.header else str(c.number) for c in self.columns[:12]
        )
        more = ", …" if len(self.columns) > 12 else ""
        raise InputError(f"There is no column {quoted(name)}. The columns are {known}{more}.")

    def headed(self, name: str) -> Column | None:
        """Give the column with this header, if there is one.

        A comment's mark may stand before it.
        """
        wanted = name.strip().casefold()
        spellings = {wanted, wanted.lstrip("#% ")} - {""}
        found = [column for column in self.columns if column.header.casefold() in spellings]
        if len(found) > 1:
            raise InputError(f"Several columns are called {quoted(name)}. Give a column's number.")
        return next(iter(found), None)


def numbered_columns(headers: Sequence[str], cells: Sequence[Sequence[str]]) -> list[Column]:
    """Give columns from their headers and their cells, if there are not too many of either."""
    check_shape(len(cells[0]) if cells else 0, len(cells))
    if not cells or not len(cells[0]):
        raise InputError("The file has no rows of points.")
    return [Column(j, *column) for j, column in enumerate(zip(headers, cells, strict=True), 1)]


def listed_lines(lines: Sequence[int], noun: str = "line") -> str:
    """Write a list of lines, such as “lines 1, 4 and 9”."""
    shown = [str(line) for line in lines[:_LINES_LISTED]]
    more = [f"{len(lines) - len(shown):,} more"] if len(lines) > len(shown) else []
    return (f"{noun} " if len(lines) == 1 else f"{noun}s ") + series(shown + more)
