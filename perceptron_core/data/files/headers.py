"""Headers that are not a plain row of words: in a comment, made of numbers, or out of line."""

import re
from collections.abc import Sequence

from perceptron_core.data.files import names
from perceptron_core.data.files.cells import Row, is_number
from perceptron_core.data.files.table import Column
from perceptron_core.data.files.text import COMMENT, split_line, used_width
from perceptron_core.errors import UnclearChoice, quoted


def aligned(header: list[str], full: list[list[str]], separator: str) -> list[str]:
    """Give one name for each cell of these rows.

    It is empty if the names cannot be matched to them.
    """
    width = len(full[0])
    if separator == " " and len(header) > width:
        header = _with_brackets_joined(header)
        return header if len(header) == width else []
    if len(header) == width - 1 and all(cells[-1] for cells in full):
        return ["", *header]  # R writes no header above its row names
    return header


def _with_brackets_joined(words: list[str]) -> list[str]:
    """In a header with only spaces between names, “mass (kg)” is one name."""
    return re.findall(r"[^\s(\[]+(?: ?[(\[][^)\]]*[)\]])?", " ".join(words))


def in_comment(
    comments: Sequence[tuple[int, str]],
    body: list[Row],
    width: int,
    separator: str,
    other: Row | None,
) -> Row | None:
    """Find a comment above the points that names their columns, as `numpy.savetxt` writes."""
    after = other.line if other else 0
    above = [(number, line) for number, line in comments if after < number < body[0].line]
    for number, line in reversed(above[-10:]):
        for mark in dict.fromkeys([separator or " ", ",", "\t", " "]):
            if found := _names_in(line, mark, width, body[0].cells[0] in ("0", "1")):
                return Row(number, found)
    return None


def _names_in(comment: str, separator: str, width: int, may_count: bool) -> list[str]:
    first, *rest = split_line(comment, separator)
    cells = [COMMENT.sub("", first, count=1), *rest]
    cells = cells[: used_width(cells)]
    if not cells:
        return []
    if not cells[0]:  # the mark stands alone, so it may head a column of row numbers
        is_name = len(cells) == width and (may_count or separator != " ")
        cells = [first, *cells[1:]] if is_name else cells[1:]
    if separator == " " and len(cells) > width:
        cells = _with_brackets_joined(cells)
    if len(cells) != width or not all(cells) or any(map(is_number, cells)):
        return []
    if separator == " ":
        return cells if names.are_column_names(cells) else []
    # Prose has a space after each comma, and several words between commas.
    is_prose = ", " in comment and any(" " in cell for cell in cells)
    return cells if not is_prose or names.is_output_name(cells[-1]) else []


def is_numbered(row: Row, below: list[Row]) -> bool:
    """Say whether the row is the header 0, 1, 2 of pandas.

    If it could be a point too, this asks.
    """
    cells = row.cells[: used_width(row.cells)]
    has_index = cells[:1] == [""]
    cells = cells[has_index:]
    count = next((j for j, cell in enumerate(cells) if cell != str(j)), len(cells))
    below = [other for other in below if len(other.cells) == len(row.cells)]
    if count < 2 or len(cells) - count > 1 or not below:
        return False
    columns = [Column(0, "", cells) for cells in zip(*(r.cells for r in below), strict=True)]
    margin, columns = columns[:has_index], columns[has_index:][: len(cells)]
    last = cells[-1]
    if any(column.sample for column in margin) or names.is_output_name(last):
        return True
    if not is_number(last) and last in columns[-1].cells:
        return False
    # pandas writes every float with a point, and 2.0 where a person would write 2.
    floats = [c for c in columns[:count] if all(re.search(r"\d\.\d|e", x) for x in c.sample)]
    has_round_floats = any(cell.endswith(".0") for column in floats for cell in column.sample)
    labels = columns[-1]
    is_new_class = labels.holds_classes and not Column(0, "", [last]).values <= labels.values
    if count == len(cells) > 2:
        if (has_round_floats and len(floats) == count) or (is_new_class and len(floats) >= 2):
            return True
    elif not (is_new_class and len(below) > 3) and (
        last not in ("0", cells[count - 1]) or len(floats) < count or len(below) < 4
    ):
        return False
    raise UnclearChoice(
        f"Line {row.line:,}, {quoted(','.join(cells))}, could be a header or a point.",
        "first_line",
        [str(row.line), str(below[0].line)],
    )
