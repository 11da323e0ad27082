"""Things to do to a set of points, to see what becomes of the number of updates."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.numbers import exact
from perceptron_core.data.seeds import seeded
from perceptron_core.scenes import edits

_SHUFFLE_STREAM = 4


def outlier(band: Dataset, distance: float) -> Dataset:
    """Move the first point that is not planted far along the edge of the margin."""
    lengths = (band.points**2).sum(axis=1)
    free = np.flatnonzero(lengths > lengths.min())
    if not len(free):
        return band
    row, planted = int(free[0]), int(lengths.argmin())
    side = int(band.labels[row] * band.labels[planted])
    x, y = (Fraction(side * int(entry), band.scale) for entry in band.numerators[planted])
    reach = exact(distance) / exact(round(float(lengths.min()) ** 0.5, 6))
    return edits.move(band, row, [x - reach * y, y + reach * x])


def shift(data: Dataset, distance: float) -> Dataset:
    """Move every point to the right, by a whole number."""
    return replace(data, numerators=data.numerators + np.array([int(distance) * data.scale, 0]))


def scale(data: Dataset, factor: float) -> Dataset:
    """Multiply every coordinate by a factor."""
    top, bottom = exact(factor).as_integer_ratio()
    return replace(data, numerators=data.numerators * top, scale=data.scale * bottom)


def shuffle(data: Dataset, number: float) -> Dataset:
    """List the same points in another order."""
    rows = seeded(int(number), _SHUFFLE_STREAM).permutation(len(data))
    return replace(data, numerators=data.numerators[rows], labels=data.labels[rows])


CHANGES: dict[str, Callable[[Dataset, float], Dataset]] = {
    change.__name__: change for change in (outlier, shift, scale, shuffle)
}
