"""Points as rows of text, for a file or a grid, and back from an edited grid."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from perceptron_core.data.cells import FORMULA_STARTS, is_number
from perceptron_core.data.dataset import Dataset, exact_points
from perceptron_core.data.notation import typed
from perceptron_core.data.numbers import exact
from perceptron_core.errors import InputError


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_harmless, row) for row in rows)
    return output.getvalue()


def _harmless(value: object) -> str:
    text = str(value)
    return "'" + text if text.lstrip().startswith(FORMULA_STARTS) and not is_number(text) else text


def typed_points(data: Dataset) -> list[list[str]]:
    """Every coordinate in full."""
    return [[typed(Fraction(n, data.scale)) for n in row] for row in data.numerators.tolist()]


def plain_points(data: Dataset) -> list[list[int | float | str]]:
    """Every coordinate as a number where one means just that, and as text otherwise."""
    return [[plain(text) for text in row] for row in typed_points(data)]


def plain(text: str) -> int | float | str:
    """A typed number as an int or a float, unless that would change it."""
    if "/" in text or len(text) > 15:
        return text
    return int(text) if text.lstrip("-").isdigit() else float(text)


def points_csv(data: Dataset) -> str:
    """A file that reads back as the same points and labels."""
    labels = data.labels.tolist()
    names = [data.class_name(label) for label in labels]
    if data.classes:
        named = (name or data.signs[label] for name, label in zip(names, labels, strict=True))
        points = zip(typed_points(data), named, strict=True)
        return as_csv([[*data.axis_names, "label"], *([*x, name] for x, name in points)])
    has_names = any(names) and not any(map(is_number, set(names)))
    header = [*data.axis_names, "label", *["class name"] * has_names]
    rows = zip(typed_points(data), labels, names, strict=True)
    return as_csv([header, *([*x, label, *[name] * has_names] for x, label, name in rows)])


def from_grid(data: Dataset, rows: Sequence[Sequence[object]]) -> Dataset:
    """Rows of a place in the order, coordinates and a class. One with no place goes last."""
    spelled = {sign.casefold(): label for label, sign in data.signs.items()}
    spelled |= {} if data.classes else {"1": 1, "+1": 1, "-": -1, "-1": -1, "−1": -1, "0": -1}
    kept = []
    for number, (place, *point, name) in enumerate(rows, start=1):
        if not any(point) and name in (None, ""):
            continue
        if (label := spelled.get(str(name).strip().casefold())) is None:
            signs = ", ".join(data.signs.values())
            raise InputError(f"Row {number} of the grid needs a class, which is one of {signs}.")
        x = [exact(cell or "", f"Each coordinate in row {number} of the grid") for cell in point]
        kept.append((np.inf if place is None else float(str(place)), x, label))
    # A row that was given another's place goes before it if it moved up, and after it otherwise.
    ordered = sorted(enumerate(kept, start=1), key=lambda row: (row[1][0], row[1][0] - row[0]))
    numerators, scale = exact_points([x for _, (_, x, _) in ordered])
    labels = np.array([label for _, (_, _, label) in ordered], dtype=np.int8)
    shaped = numerators.reshape(len(kept), data.dimension)
    return replace(data, numerators=shaped, scale=scale, labels=labels)
