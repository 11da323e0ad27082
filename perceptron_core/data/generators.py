"""Random sets of points. All are rounded, so what is shown is what is trained on."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.numbers import Number, exact
from perceptron_core.errors import InputError, one_of, quoted, whole_number

Floats: TypeAlias = NDArray[np.float64]
Random: TypeAlias = np.random.Generator

SMALLEST_MARGIN = Fraction(1, 1000)
LARGEST_MARGIN = Fraction(95, 100)

_GRID = 1000
"""Points lie on a grid of thousandths."""
_DIRECTIONS = [
    (sign_a * a, sign_b * b)
    for pair in [(600, 800), (280, 960), (352, 936)]
    for a, b in (pair, pair[::-1])
    for sign_a in (1, -1)
    for sign_b in (1, -1)
]
"""Unit vectors on that grid. Along one of these, a margin can be planted with no rounding."""


def band(rng: Random, size: int, margin: Number) -> Dataset:
    """Points in the unit disc, none nearer than the margin to a line through the origin.

    Two of them are planted at ±γu. Their z's average to γu, so no separator does better than u,
    with a bias or without, and the measured γ is the one asked for.
    """
    gamma = checked_margin(margin)
    u = np.array(_DIRECTIONS[rng.integers(len(_DIRECTIONS))])
    found = np.empty((0, 2), dtype=np.int64)
    while len(found) < size - 2:
        along = rng.uniform(float(gamma), 1, 2 * size) * rng.choice([-1, 1], 2 * size)
        across = rng.uniform(-1, 1, 2 * size) * np.sqrt(1 - float(gamma) ** 2)
        points = np.rint(np.outer(along, u) + np.outer(across, [-u[1], u[0]])).astype(np.int64)
        in_disc = (points * points).sum(axis=1) <= _GRID**2
        off_band = np.abs(points @ u) * gamma.denominator >= gamma.numerator * _GRID**2
        found = np.vstack([found, points[in_disc & off_band]])
    planted = gamma.numerator * np.array([u, -u])
    points = rng.permutation(np.vstack([planted, found[: size - 2] * gamma.denominator]))
    return Dataset(points, _GRID * gamma.denominator, np.sign(points @ u).astype(np.int8))


def checked_margin(margin: Number) -> Fraction:
    """A margin that fits in the unit disc, to six decimals."""
    gamma = exact(margin, "The margin")
    if not SMALLEST_MARGIN <= gamma <= LARGEST_MARGIN:
        raise InputError(
            f"The margin must be from {float(SMALLEST_MARGIN)} to {float(LARGEST_MARGIN)}, not "
            f"{quoted(margin)}: the points lie within a radius of 1, and no margin exceeds that."
        )
    return round(gamma, 6)


def blobs(rng: Random, size: int, spread: Number) -> Dataset:
    """Two round clouds, whose centres are 2 apart."""
    labels = _balanced(rng, size)
    angle = rng.uniform(0, 2 * np.pi)
    centres = rng.uniform(-0.5, 0.5, 2) + np.outer(labels, [np.cos(angle), np.sin(angle)])
    return _rounded(rng.normal(centres, float(spread)), labels)


def label_noise(rng: Random, size: int, share: Number) -> Dataset:
    """Separable points with a share of their labels flipped, and at least one."""
    clean = band(rng, size, "0.1")
    labels = clean.labels.copy()
    labels[rng.choice(size, max(1, round(size * float(share))), replace=False)] *= -1
    return Dataset(clean.numerators, clean.scale, labels)


def xor(rng: Random, size: int, spread: Number) -> Dataset:
    """Four clouds at the corners of a square, with opposite corners alike."""
    corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[rng.permutation(size) % 4]
    return _rounded(rng.normal(corners, float(spread)), -corners.prod(axis=1))


def circles(rng: Random, size: int, spread: Number) -> Dataset:
    """A ring of + points inside a ring of − points."""
    labels = _balanced(rng, size)
    radii = rng.normal(np.where(labels > 0, 0.45, 1), float(spread))
    angles = rng.uniform(0, 2 * np.pi, size)
    return _rounded(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]), labels)


def _balanced(rng: Random, size: int) -> NDArray[np.int64]:
    return rng.permutation(size) % 2 * 2 - 1


def _rounded(points: Floats, labels: NDArray[np.int64]) -> Dataset:
    return Dataset(np.rint(points * _GRID).astype(np.int64), _GRID, labels.astype(np.int8))


@dataclass(frozen=True)
class Knob:
    """The one number that shapes a generator's points."""

    title: str
    default: float
    low: float
    high: float
    step: float


@dataclass(frozen=True)
class Generator:
    """A row of the table of generators."""

    title: str
    make: Callable[[Random, int, Number], Dataset]
    knob: Knob


GENERATORS = {
    "band": Generator(
        "A chosen margin",
        band,
        Knob("Margin γ", 0.05, float(SMALLEST_MARGIN), float(LARGEST_MARGIN), 0.01),
    ),
    "blobs": Generator("Two blobs", blobs, Knob("Spread", 0.35, 0.01, 2, 0.05)),
    "noise": Generator("Label noise", label_noise, Knob("Share flipped", 0.1, 0.001, 0.5, 0.01)),
    "xor": Generator("XOR clouds", xor, Knob("Spread", 0.3, 0.01, 2, 0.05)),
    "circles": Generator("Circles", circles, Knob("Spread", 0.06, 0.001, 1, 0.02)),
}


def generate(kind: str, size: int, seed: int, knob: float) -> Dataset:
    """The same points for the same arguments."""
    generator = GENERATORS[one_of("The generator", kind, GENERATORS)]
    size = whole_number("The number of points", size, 2, limits.FILE_ROWS)
    rng = np.random.default_rng(whole_number("The seed", seed, 0, limits.SEED))
    return generator.make(rng, size, knob)
