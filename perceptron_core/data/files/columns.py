"""What each column is for, where the user has not said: labels, a feature or bookkeeping."""

import re
from collections.abc import Sequence
from fractions import Fraction

from perceptron_core.data.files import names
from perceptron_core.data.files.cells import SAMPLE_ROWS, UNSAVED_FORMULA, is_number
from perceptron_core.data.files.float_noise import without_float_noise
from perceptron_core.data.files.table import Column, Table
from perceptron_core.errors import UnclearChoice

_DRAWDATA = {"x", "y", "color", "label", "batch"}
_INDEXES = {"", "id", "index", "idx", "rownames", "#", "no", "no.", "unnamed: 0"}
_LONG_COUNT = 10
_SHORT_COUNT = 3
_SMALLEST_ID = 10_000
_WITH_UNIT = re.compile(r"[^\w\s#]{0,2} ?[-+−]?\d[\d.,' ]*( ?[^\d\s]{1,12}\d?)?")


def bookkeeping(column: Column, table: Table) -> str:
    """Say what the column is, if it is surely about the rows and not about the points."""
    header = column.header
    if header == "batch" and {c.header for c in table.columns} >= _DRAWDATA:
        return "drawdata's count of brush strokes"
    if column is table.label or not column.is_whole or not column.values:
        return ""
    is_first = column is table.columns[0]
    if is_first and table.has_header and header.casefold() in _INDEXES:
        return "a row index"
    if names.is_id_name(header) and _is_distinct(column) and not column.holds_classes:
        return "a row index" if _counts_rows(column) else "an ID"
    if not _counts_rows(column) or _is_coordinate(column, table):
        return ""
    others = _other_numbers(column, table)
    if table.has_header:
        is_odd_one_out = len(others) > 2 and all(
            names.is_coordinate_name(c.header) or names.is_output_name(c.header) for c in others
        )
        return "a row index" if names.is_counter_name(header) or is_odd_one_out else ""
    is_long = len(column.cells) >= _LONG_COUNT and list(column.cells[:2]) in (
        ["0", "1"],
        ["1", "2"],
    )
    return "a row index" if is_first and is_long and len(table.columns) > 3 else ""


def suspicion(column: Column, table: Table) -> str:
    """Say what a column of whole numbers could be, other than a feature. Only the user can tell."""
    header, rows = column.header, len(column.sample)
    if not column.is_whole or _is_coordinate(column, table) or rows < _SHORT_COUNT:
        return ""
    if header.casefold() in {"batch", "fold"} or names.is_id_name(header):
        return "a number for each group of rows"
    is_first = column is table.columns[0]
    if _counts_rows(column) and (is_first or rows > 2 * _SHORT_COUNT or table.has_header):
        return "row numbers"
    if rows <= _SHORT_COUNT or not _is_distinct(column):
        return ""
    numbers = [value for value in column.values if isinstance(value, Fraction)]
    is_long = min(numbers) >= _SMALLEST_ID and not header
    is_consecutive = max(numbers) - min(numbers) == len(numbers) - 1 and min(numbers) >= 100
    could_be = is_long or (is_consecutive and "year" not in names.words(header))
    return "an ID for each row" if names.is_counter_name(header) or (is_first and could_be) else ""


def feature_columns(table: Table, label: Column) -> list[Column]:
    """Give every column of numbers but the label and those that are surely bookkeeping."""
    return [
        c for c in table.columns if c is not label and c.is_numeric and not bookkeeping(c, table)
    ]


def check_features(features: Sequence[Column], table: Table) -> None:
    """Ask about a column that could be bookkeeping, if two features would be left without it."""
    for column in features if len(features) > 2 else ():
        if suspected := suspicion(column, table):
            others = [c.header or str(c.number) for c in features if c is not column]
            message = f"The numbers in {column.mention} could be a feature, or {suspected}."
            raise UnclearChoice(message, "features", others)


def why_not_numbers(column: Column) -> str:
    """Say why a column that was probably meant as a feature is not one.

    It is empty for plain text.
    """
    if UNSAVED_FORMULA in column.sample:
        return "formulas with no saved values"
    if not column.sample:
        return "empty"
    if 2 * sum(bool(_WITH_UNIT.fullmatch(cell)) for cell in column.sample) >= len(column.sample):
        return "numbers with units or other marks"
    return "numbers mixed with text" if any(map(is_number, column.sample)) else ""


def _is_distinct(column: Column) -> bool:
    """Say whether few values come twice. Real IDs sometimes do."""
    return len(set(column.sample)) >= 0.8 * len(column.sample)


def _counts_rows(column: Column) -> bool:
    """Say whether a column counts up from 0 or 1. A long count may have been shuffled."""
    size = len(column.cells)
    top = [without_float_noise(cell).removesuffix(".0") for cell in column.cells[:SAMPLE_ROWS]]
    if size > 1 and any(top == [str(first + i) for i in range(len(top))] for first in (0, 1)):
        return True
    cells = set(column.cells)
    is_whole_count = len(cells) == size and all(str(i) in cells for i in range(1, size))
    return size >= _LONG_COUNT and is_whole_count and not cells.isdisjoint({"0", str(size)})


def _is_coordinate(column: Column, table: Table) -> bool:
    """A format that keeps its labels apart has no row numbers among its unnamed columns."""
    is_bare_matrix = table.is_binary and table.label is not None and not table.label.is_apart
    return is_bare_matrix or names.is_coordinate_name(column.header)


def _other_numbers(column: Column, table: Table) -> list[Column]:
    return [c for c in table.columns if c is not column and (c.is_numeric or c.holds_classes)]
