"""From an xlsx file to rows of text cells."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from perceptron_core import limits
from perceptron_core.errors import InputError, UnclearChoice, quoted

_DAMAGED = "The file is a damaged xlsx workbook, or another kind of archive. Save it as CSV."


def is_workbook(content: bytes) -> bool:
    """Whether the file starts as a zip archive does."""
    return content.startswith(b"PK\x03\x04")


def sheet_rows(content: bytes, sheet: str | None) -> Iterator[tuple[int, list[str]]]:
    """Each row of the named sheet, or of the only one in use, with its number."""
    from openpyxl import load_workbook  # few files need it, and it is slow to import

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
            most = limits.WORKBOOK_BYTES // 10**6
            raise InputError(f"The workbook unpacks to more than the limit of {most} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        used = {page.title: page for page in book.worksheets if next(_filled(page), None)}
        yield from _filled(used[_chosen(list(used), sheet)]) if used else ()
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise InputError(_DAMAGED) from None


def _chosen(names: list[str], sheet: str | None) -> str:
    listed = ", ".join(map(quoted, names[:8]))
    if sheet is None and len(names) > 1:
        raise UnclearChoice(f"The points could be on any of the sheets {listed}.", "sheet", names)
    for name in names:
        if sheet is None or name.casefold() == sheet.strip().casefold():
            return name
    raise InputError(f"There is no sheet {quoted(sheet)}. The sheets in use are {listed}.")


def _filled(page: Any) -> Iterator[tuple[int, list[str]]]:
    page.reset_dimensions()  # a stated size may be wrong, and then rows would be lost
    for number, values in enumerate(page.iter_rows(values_only=True), start=1):
        if number > limits.SHEET_ROWS:
            raise InputError(_DAMAGED)
        cells = ["" if value is None else str(value).strip() for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells
