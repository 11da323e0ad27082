"""From an xlsx file to rows of text cells."""

import io
import warnings
from collections.abc import Iterator
from typing import Any

from perceptron_core import limits
from perceptron_core.data.files.cells import UNSAVED_FORMULA, Row, check_shape, is_number
from perceptron_core.data.files.layout import gathered
from perceptron_core.data.files.text import COMMENT
from perceptron_core.errors import InputError, UnclearChoice, quoted

DAMAGED = "The file is a damaged xlsx workbook, or another kind of archive. Save it as CSV."


def sheet_rows(content: bytes, sheet: str | None) -> tuple[list[Row], list[tuple[int, str]]]:
    """Give the rows of the named sheet, or of the only one in use; and its comments, by line."""
    try:
        used = {page.title: page for page in _sheets(content) if next(_filled(page), None)}
        name = chosen_part(list(used), sheet, "sheet") if used else None
        rows = gathered(_filled(used[name]) if name else ())
        if any(cell.startswith("=") for row in rows for cell in row.cells):
            saved = next(page for page in _sheets(content, saved=True) if page.title == name)
            rows = gathered(_filled(saved, formulas=dict(rows)))
    except (InputError, ModuleNotFoundError):
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise InputError(DAMAGED) from None
    comments = {line: cells[0] for line, cells in rows if _is_comment(cells)}
    width = max(len(row.cells) for row in rows)  # a row ends at its last value
    check_shape(len(rows) - len(comments) - 1, width)
    padded = [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    return [row for row in padded if row.line not in comments], list(comments.items())


def chosen_part(names: list[str], wanted: str | None, noun: str) -> str:
    """Give the one of a file's sheets or arrays that the user named, or the only one."""
    listed = ", ".join(map(quoted, names[:8]))
    if wanted is None and len(names) > 1:
        raise UnclearChoice(f"The points could be in any of the {noun}s {listed}.", "sheet", names)
    for name in names:
        if wanted is None or name.casefold() == wanted.strip().casefold():
            return name
    raise InputError(f"There is no {noun} {quoted(wanted)}. The {noun}s in use are {listed}.")


def _is_comment(cells: list[str]) -> bool:
    return bool(COMMENT.match(cells[0])) and not any(map(is_number, cells)) and len(cells) == 1


def _sheets(content: bytes, saved: bool = False) -> list[Any]:
    """Give the sheets with their formulas, or with the values that were saved for those."""
    from openpyxl import load_workbook  # few files need it, and it is slow to import

    with warnings.catch_warnings(action="ignore"):
        return list(load_workbook(io.BytesIO(content), read_only=True, data_only=saved).worksheets)


def _filled(page: Any, formulas: dict[int, list[str]] | None = None) -> Iterator[Row]:
    page.reset_dimensions()  # a stated size may be wrong, and then rows would be lost
    for number, row in enumerate(page.iter_rows(), start=1):
        if number > limits.SHEET_ROWS:
            raise InputError(DAMAGED)
        cells = [_text(cell) for cell in row]
        for j, typed in enumerate(formulas.get(number, ()) if formulas else ()):
            if typed.startswith("=") and row[j].value is None and row[j].data_type == "n":
                cells[j] = UNSAVED_FORMULA
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells)


def _text(cell: Any) -> str:
    return "=" if cell.data_type == "f" else "" if cell.value is None else str(cell.value).strip()
