"""Which column holds the labels, where the user has not said."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from perceptron_core.data.files import names
from perceptron_core.data.files.cells import UNSAVED_FORMULA, is_number
from perceptron_core.data.files.columns import bookkeeping
from perceptron_core.data.files.table import Column, Table
from perceptron_core.errors import InputError, UnclearChoice

_LABEL_PAIRS = ({0, 1}, {-1, 1}, {1, 2})
_MIRRORED_ROWS = 6


class Labels(NamedTuple):
    """The column of the labels, and others that could have been, had they stood in its place."""

    column: Column
    runners_up: Sequence[Column] = ()


def label_column(table: Table, features: Sequence[Column] = ()) -> Labels:
    """Give the column that is named as the labels, or else the one that holds a few classes."""
    if table.label:
        return Labels(table.label)
    columns = [c for c in table.columns if c not in features and not bookkeeping(c, table)]
    if len(columns) == 1:
        return Labels(columns[0])
    likely = [column for column in columns if column.holds_classes]
    if named := _named(columns, table):
        return Labels(_among_named(named, likely))
    _check_not_turned(table)
    if unsaved := [c for c in columns if set(c.sample) == {UNSAVED_FORMULA} and not likely]:
        raise unsaved_formulas(unsaved[-1])
    constant = [column for column in columns if _is_one_class(column)]
    if columns and columns[-1] in constant:
        return Labels(_one_class(columns[-1], likely))
    if likely:
        return _among_likely(likely, columns)
    if (
        len(constant) == 1
        and constant[0] is columns[0]
        and not names.is_coordinate_name(constant[0].header)
    ):
        return Labels(constant[0])
    raise UnclearChoice("No column looks like labels: none has just a few classes.", "label")


def unsaved_formulas(column: Column) -> InputError:
    """Give the refusal of a column whose values no spreadsheet has worked out."""
    return InputError(
        f"The formulas in {column.mention} have no saved values. Open the workbook in a "
        "spreadsheet, and save it again."
    )


def _named(columns: list[Column], table: Table) -> list[Column]:
    """Beside a column called x, a column called y is the second coordinate."""
    is_plane = any(column.header.casefold() == "x" for column in table.columns)
    outputs = [
        column
        for column in columns
        if column.header.casefold() in names.OUTPUTS - ({"y"} if is_plane else set())
        and (column.holds_classes or _is_one_class(column))
    ]
    outright = [column for column in columns if names.is_label_name(column.header)]
    if outright:
        return outright + [column for column in outputs if _looks_like_labels(column)]
    return outputs


def _among_named(named: list[Column], likely: list[Column]) -> Column:
    varied = [column for column in named if len(column.values) != 1]
    if len(varied or named) > 1:
        raise _either(varied or named)
    if varied:
        return varied[0]
    rivals = [c for c in likely if _looks_like_labels(c) and not names.is_coordinate_name(c.header)]
    if rivals:
        raise _either([*named, *rivals])
    return named[0]


def _one_class(last: Column, likely: list[Column]) -> Column:
    """The last column is constant. In just two rows, every other column has two values."""
    rivals = [
        column
        for column in likely
        if not names.is_coordinate_name(column.header)
        and (len(column.sample) > 2 or _looks_like_labels(column))
    ]
    if rivals:
        raise _either([*rivals, last])
    return last


def _among_likely(likely: list[Column], columns: list[Column]) -> Labels:
    """Labels stand last or first, and words are likelier than numbers. A close call is asked."""
    varied = [column for column in columns if len(column.values) > 1]
    # A column of zeros is a feature, such as an image's corner, so what follows it is not first.
    first, last = columns[0] if columns[0].values == {0} else varied[0], varied[-1]
    numbers = [column for column in varied if column.is_numeric]
    is_truth_table = all(column in likely for column in numbers)
    if is_truth_table and len(numbers) == len(varied):
        ends_on_input = len(last.header) > 1 and names.is_coordinate_name(last.header)
        if ends_on_input and not names.is_coordinate_name(first.header):
            raise _either([first, last])
        return Labels(last)
    words = [column for column in likely if not column.is_numeric]
    ends = [column for column in likely if column in (first, last)]
    found = next((each[0] for each in (words, likely, ends) if len(each) == 1), None)
    if found is None:
        raise _either(ends or likely)
    others = [
        column
        for column in likely
        if column is not found and not names.is_coordinate_name(column.header)
    ]
    if is_truth_table and found in ends:
        return Labels(found, [column for column in others if not column.is_numeric])
    if rivals := [column for column in others if _rivals(column, found, first, last)]:
        raise _either(sorted([found, *rivals], key=lambda column: column.number))
    return Labels(found, [column for column in others if _looks_like_labels(column)])


def _rivals(other: Column, found: Column, first: Column, last: Column) -> bool:
    """Say whether another column has as good a claim to be the labels as the one that was found."""
    if found not in (first, last):
        return other in (first, last) or _looks_like_labels(other)
    if not _looks_like_labels(other):
        return False
    if other is last or (other.values == {-1, 1} and found.values != {-1, 1}):
        return True
    is_mirror = len(set(zip(other.cells, found.cells, strict=True))) == 2
    return other.is_numeric and is_mirror and len(other.cells) >= _MIRRORED_ROWS


def _looks_like_labels(column: Column) -> bool:
    return column.holds_classes and (not column.is_numeric or column.values in _LABEL_PAIRS)


def _is_one_class(column: Column) -> bool:
    """A date or an arrow is the same in every row too, but is no class."""
    if len(column.values) != 1:
        return False
    (value,) = column.values
    if isinstance(value, str):
        return value != UNSAVED_FORMULA and re.match(r"[^\W\d]", value) is not None
    return value.denominator == 1 and -1 <= value < 10


def _check_not_turned(table: Table) -> None:
    """Ask about a wide table in which one end row, and no other, looks like labels."""
    columns = [column for column in table.columns if column.is_numeric]
    if not 1 < len(table.lines) < len(columns) or len(columns) < 4 or table.has_header:
        return
    rows = [Column(0, "", cells) for cells in zip(*(c.cells for c in columns), strict=True)]
    alike = [
        i
        for i, row in enumerate(rows)
        if row.values <= {-1, 0, 1, 2} or not all(map(is_number, row.cells))
    ]
    if alike in ([0], [len(rows) - 1]) and len(rows[alike[0]].values) == 2:
        raise UnclearChoice(
            f"The labels seem to be along {table.line_noun} {table.lines[alike[0]]}, with one "
            "point a column. If so, transpose the table, so that each point is a row.",
            "label",
        )


def _either(columns: Sequence[Column]) -> UnclearChoice:
    options = " or ".join(column.mention for column in columns[:4])
    return UnclearChoice(f"The labels could be in {options}.", "label")
