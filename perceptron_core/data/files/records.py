"""Tables of words, such as a roster or a form's answers, whose columns go by their headings."""

import csv
import io
import re
from collections.abc import Iterator

from perceptron_core.data.files.cells import Row, begin_reading, decoded
from perceptron_core.data.files.formats import check_kind, is_workbook
from perceptron_core.data.files.text import unguarded
from perceptron_core.data.files.workbook import sheet_rows
from perceptron_core.errors import InputError, UnclearChoice

_SEPARATORS = ",;\t|"


def possible_tables(content: bytes) -> list[tuple[list[Row], str]]:
    """Give the rows that are not empty, under each separator or in each sheet of a workbook.

    Each comes with its separator, which is empty for a sheet.
    """
    begin_reading(len(content))
    if is_workbook(content):
        try:
            return [(sheet_rows(content, None)[0], "")]
        except UnclearChoice as choice:
            return [(sheet_rows(content, name)[0], "") for name in choice.options]
    check_kind(text := decoded(content))
    text = re.sub(r"(?m)^```.*", "", text)  # the fence of a table that was copied from Markdown
    tables, fault = [], InputError()
    for separator in [each for each in _SEPARATORS if each in text] or ",":
        try:
            tables.append((list(_rows(text, separator)), separator))
        except InputError as error:
            fault = error
    if not tables:
        raise fault
    return tables


def _rows(text: str, separator: str) -> Iterator[Row]:
    """A row's number counts empty rows too, so it is the one that a spreadsheet shows."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(number, unguarded(stripped))
    except csv.Error:
        raise InputError(
            f'Row {number + 1:,} has a quote (") that is not closed or is out of place, or a cell '
            f"of more than {csv.field_size_limit():,} characters."
        ) from None
