"""From the cells of the features to exact numbers."""

import re
from decimal import Decimal

import numpy as np

from perceptron_core.data.files.cells import UNSAVED_FORMULA, is_number
from perceptron_core.data.files.float_noise import without_float_noise
from perceptron_core.data.files.label_column import unsaved_formulas
from perceptron_core.data.files.table import Column, Table
from perceptron_core.data.formatting import counted
from perceptron_core.data.numbers import (
    FLOAT_DIGITS,
    Integers,
    exact,
    over_common_scale,
    packed,
    short_decimals,
)
from perceptron_core.errors import InputError, UnclearChoice, quoted

_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_SHORT_DECIMAL = re.compile(rf"(?=.{{1,{FLOAT_DIGITS}}}$)[-+]?\d*\.?\d*")


def exact_cells(
    table: Table, features: list[Column], rows: list[int], comma: str | None
) -> tuple[Integers, int, list[str]]:
    """Give the chosen cells as whole numbers over one scale, and a note on shortened floats."""
    cells = [column.cells[i] for i in rows for column in features]
    shape = len(rows), len(features)

    def place(index: int) -> str:
        row, column = divmod(index, len(features))
        return f"{table.line_noun.title()} {table.lines[rows[row]]:,}, {features[column].mention},"

    for index, cell in enumerate(cells):
        if cell == UNSAVED_FORMULA:
            raise unsaved_formulas(features[index % len(features)])
        if not is_number(cell):
            raise InputError(f"{place(index)} must be a number, not {quoted(cell)}.")
    commas = [index for index, cell in enumerate(cells) if "," in cell]
    if commas and comma is None:
        could_be_thousands = all(_MAYBE_THOUSANDS.fullmatch(cells[i]) for i in commas)
        if any("." in cell for cell in cells) or (could_be_thousands and table.separator != ";"):
            raise UnclearChoice(
                f"{place(commas[0])} has {quoted(cells[commas[0]])}, where the comma could mark "
                "decimals or thousands.",
                "comma",
            )
    for index in commas if comma == "thousands" else ():
        if not _MAYBE_THOUSANDS.fullmatch(cells[index]):
            raise InputError(
                f"{place(index)} has {quoted(cells[index])}, which is not in thousands."
            )
    cells = [c.replace(",", "" if comma == "thousands" else ".").replace("−", "-") for c in cells]
    notes = [] if table.is_binary else _shorten(cells)
    plain = all(map(_SHORT_DECIMAL.fullmatch, cells))
    if plain and (short := short_decimals(np.array(cells, dtype=np.float64).reshape(shape))):
        return *short, notes
    values = [exact(cell, place(i)) for i, cell in enumerate(cells)]
    numerators, scale = over_common_scale(values, bounded=True)
    return packed(numerators).reshape(shape), scale, notes


def _shorten(cells: list[str]) -> list[str]:
    """Put the short decimal in the place of each float that was printed long, and say so."""
    changed, example = 0, ""
    for index, cell in enumerate(cells):
        if len(cell) > FLOAT_DIGITS and (short := without_float_noise(cell)) != cell:
            cells[index] = short
            if Decimal(short) != Decimal(cell):
                changed, example = changed + 1, example or f"{quoted(cell)} to {short}"
    if not changed:
        return []
    return [f"Shortened {counted(changed, 'float')} that had been printed long, such as {example}."]
