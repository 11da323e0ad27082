"""Changes to single points. Each returns a new dataset.

An edit names its point by row and by position. The browser may send it before hearing what an
earlier undo did to the rows, so the position has the last word.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.numbers import Integers, exact, packed, peak, with_room
from perceptron_core.errors import InputError


def find(data: Dataset, row: int, position: Sequence[float]) -> int | None:
    """The row of the point at this position: the given one if it is there."""
    if len(position) != data.dimension:
        return None
    rows: list[int] = np.flatnonzero((data.points == position).all(axis=1)).tolist()
    return row if row in rows else next(iter(rows), None)


def add(data: Dataset, position: Sequence[float], label: int) -> Dataset:
    """With one more point, at the end of the list."""
    numerators, point, scale = _on_one_scale(data, position)
    labels = np.append(data.labels, np.int8(1 if label > 0 else -1))
    return replace(data, numerators=np.vstack([numerators, point]), scale=scale, labels=labels)


def move(data: Dataset, row: int, position: Sequence[float]) -> Dataset:
    """With a point somewhere else, and at the same place in the list."""
    numerators, point, scale = _on_one_scale(data, position)
    moved = np.vstack([numerators[:row], point, numerators[row + 1 :]])
    return replace(data, numerators=moved, scale=scale)


def flip(data: Dataset, row: int) -> Dataset:
    """With a point in the other class."""
    labels = data.labels.copy()
    labels[row] *= -1
    return replace(data, labels=labels)


def erase(data: Dataset, rows: int | slice) -> Dataset:
    """Without these points."""
    numerators = np.delete(data.numerators, rows, axis=0)
    return replace(data, numerators=numerators, labels=np.delete(data.labels, rows))


def _on_one_scale(data: Dataset, position: Sequence[float]) -> tuple[Integers, Integers, int]:
    if len(position) != data.dimension:
        raise InputError("Points can be placed only on data with two features.")
    point = [exact(value, "A coordinate") for value in position]
    scale = math.lcm(data.scale, *(value.denominator for value in point))
    factor = scale // data.scale
    numerators = with_room(data.numerators, (peak(data.numerators) + 1) * factor) * factor
    return numerators, packed([[int(value * scale) for value in point]]), scale
