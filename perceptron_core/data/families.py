"""Separable sets whose margin is known by construction."""

import math
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset, dataset
from perceptron_core.data.numbers import Number, exact
from perceptron_core.data.seeds import Random
from perceptron_core.errors import InputError, quoted

SMALLEST_MARGIN = Fraction(1, 10_000)
LARGEST_MARGIN = Fraction(95, 100)

GRID = 1000
"""Random points lie on a grid of thousandths."""
_DIRECTIONS = [
    (sign_a * a, sign_b * b)
    for pair in [(600, 800), (280, 960), (352, 936)]
    for a, b in (pair, pair[::-1])
    for sign_a in (1, -1)
    for sign_b in (1, -1)
]
"""Unit vectors on that grid. Along one of these, a margin can be planted with no rounding."""


def band(rng: Random, size: int, margin: Number, dimension: int = 2) -> Dataset:
    """Make points in the unit ball, none nearer than the margin to a hyperplane through the origin.

    Two of them are planted at ±γu. Their z's average to γu, so no separator does better than u,
    with a bias or without, and the measured γ is the one asked for. In any dimension, a point's
    length and its distance from the hyperplane are those of a uniform point in the disc.
    """
    gamma = planted_margin(margin)
    top, bottom = gamma.as_integer_ratio()
    low = top / bottom
    axes, pair = _axes(int(rng.random_sample() * len(_DIRECTIONS)), dimension)
    u, points = pair[0], top * pair
    while len(points) < size:
        parts = (rng.random_sample((2 * size, 2)) - 0.5) * (2 - 2 * low, 2 * math.sqrt(1 - low**2))
        parts[:, 0] += np.copysign(low, parts[:, 0])  # along u, then across it
        if dimension > 2:
            turn = rng.standard_normal((2 * size, dimension - 1))
            turn /= np.linalg.norm(turn, axis=1, keepdims=True)
            parts = np.column_stack([parts[:, 0], parts[:, 1:] * turn])
        drawn = np.rint(parts.dot(axes))
        in_ball = np.einsum("ij,ij->i", drawn, drawn) <= GRID**2
        off_band = np.abs(drawn.dot(axes[0])) >= top * GRID**2 // bottom
        kept = drawn.compress(in_ball & off_band, axis=0).astype(np.int64)
        points = np.concatenate([points, kept * bottom])
    points = points.take(rng.random_sample(size).argsort(kind="stable"), axis=0)
    return Dataset(points, GRID * bottom, np.sign(points.dot(u)).astype(np.int8))


@cache
def _axes(direction: int, dimension: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Give perpendicular unit vectors on the grid, of which the first is u; then u and −u."""
    a, b = _DIRECTIONS[direction]
    axes = GRID * np.identity(dimension)
    axes[:2, :2] = (a, b), (-b, a)
    return axes, np.array([axes[0], -axes[0]], dtype=np.int64)


def zigzag(margin: Number = "0.1") -> Dataset:
    """Make three points on which the perceptron uses about half of its bound."""
    gamma = planted_margin(margin)
    return dataset([(0, gamma), (1, gamma), (1, -gamma)], [1, 1, -1])


def basis(margin: Number) -> Dataset:
    """Give the d unit vectors, for the d whose margin 1/√d is nearest. It is meant for no bias."""
    d = max(1, round(1 / checked_margin(margin) ** 2))
    if d > limits.WIDEST:
        raise InputError(
            f"The basis family needs {d:,} dimensions for a margin of {margin}, and the limit is "
            f"{limits.WIDEST}. Its smallest margin is {limits.WIDEST**-0.5:g}."
        )
    labels = 1 - 2 * (np.arange(d) % 2)
    return Dataset(np.identity(d, dtype=np.int64), 1, labels.astype(np.int8))


def exponential(margin: Number) -> Dataset:
    """Make d points that take (4^d − 1)/3 = 1/γ² updates with no bias, for the nearest d."""
    d = max(1, round(math.log(3 / checked_margin(margin) ** 2 + 1, 4)))
    labels = 1 - 2 * (np.arange(d) % 2)
    z = np.identity(d, dtype=np.int64) - np.tri(d, k=-1, dtype=np.int64)
    return Dataset(z * labels[:, None], 1, labels.astype(np.int8))


def checked_margin(margin: Number, largest: Fraction = Fraction(1)) -> Fraction:
    """Give a margin that points within a radius of 1 can have."""
    gamma = exact(margin, "The margin")
    if not SMALLEST_MARGIN <= gamma <= largest:
        why = " The points lie within a radius of 1, and no margin exceeds the radius."
        raise InputError(
            f"The margin must be from {float(SMALLEST_MARGIN)} to {float(largest):g}, "
            f"not {quoted(margin)}.{why if gamma > largest else ''}"
        )
    return gamma


@lru_cache(maxsize=256, typed=True)
def planted_margin(margin: Number) -> Fraction:
    """Give a margin that leaves room for points beside it, to six decimals."""
    return round(checked_margin(margin, LARGEST_MARGIN), 6)
