"""What a cell of a table can hold, and the limits that every format shares."""

import re
from typing import NamedTuple

from perceptron_core import limits, status
from perceptron_core.errors import InputError

SAMPLE_ROWS = 200
"""How many rows are looked at to work out a file's layout."""

_BYTES_A_SECOND = 4_000_000
FORMULA_STARTS = ("=", "+", "-", "@")
UNSAVED_FORMULA = "a formula with no saved value"
"""The text of a workbook's cell that no spreadsheet has worked out yet."""

_NUMBER = re.compile(
    r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+−]?\d+)?"
    r"|[-+−]?(inf(inity)?|\d+/\d+|\d+(,\d{3})+(\.\d*)?)",
    re.I,
)
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?"}


class Row(NamedTuple):
    """The cells of one row, and the line of the file on which it ends."""

    line: int
    cells: list[str]


def is_number(cell: str) -> bool:
    """Say whether the cell is written as a number, with a decimal point or comma."""
    return _NUMBER.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    """Say whether the cell says that it has no value."""
    return cell.casefold() in _MISSING


def decoded(content: bytes) -> str:
    """Decode the text in a file."""
    from bs4.dammit import UnicodeDammit  # the first screen reads no file

    if not content.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise InputError("The file is empty.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError("The file is not text, or any format that can be read. Save it as CSV.")
    return text


def check_size(size: int, most: int = limits.FILE_BYTES) -> None:
    """Refuse a file of too many bytes."""
    if size > most:
        raise InputError(f"The file is larger than the limit of {most // 10**6} MB.")


def begin_reading(size: int, most: int = limits.FILE_BYTES) -> None:
    """Refuse a file of too many bytes, or else say how long it will take to read."""
    check_size(size, most)
    status.tell("Reading the file", ahead=size / _BYTES_A_SECOND)


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that is too long or too wide. Some columns may yet be left out."""
    if rows > limits.FILE_ROWS:
        raise InputError(f"The file has more than the limit of {limits.FILE_ROWS:,} rows.")
    if columns > limits.FILE_COLUMNS:
        raise too_many_features(columns - 1)
    if rows * columns > limits.FILE_CELLS:
        raise InputError(f"The file has more than the limit of {limits.FILE_CELLS:,} cells.")


def too_many_features(features: int) -> InputError:
    """Give the refusal of a wide file."""
    return InputError(f"The file has {features:,} features; the limit is {limits.FEATURES}.")
