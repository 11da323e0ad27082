"""Vectors in a kernel's feature space, which are known only by their products with each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from perceptron_core.caching import cached_property
from perceptron_core.data.numbers import Integers
from perceptron_core.learning.fast.vectors import Vectors, dot


@dataclass(frozen=True, eq=False)
class Gram(Vectors):
    """Row i of integers / scale is zᵢ·zⱼ for every j, and weights w stand for the vector Σwⱼzⱼ.

    So the product of that row with w is still zᵢ's with the vector, and whatever only asks which
    points are wrong works unchanged.
    """

    points: Vectors
    """The signed points, before the kernel."""
    is_exact: bool
    has_coordinates = False

    @cached_property
    def added(self) -> Vectors:
        return Vectors(np.eye(len(self), dtype=np.int64), 1)

    @property
    def shown(self) -> Vectors:
        return self.points

    @cached_property
    def placed(self) -> NDArray[np.float64]:
        values, axes = np.linalg.eigh(self.shrunk)
        kept = values > values.max() * 1e-16
        return np.asarray(axes[:, kept] * np.sqrt(values[kept]))

    def radius_squared(self) -> Fraction:
        return Fraction(int(self.integers.diagonal().max(initial=0)), self.scale)

    def square(self, w: Sequence[int]) -> Fraction:
        return Fraction(dot(w, self.along(w)), self.scale)

    def along(self, w: Sequence[int]) -> list[int]:
        weights = np.array(w, dtype=object)
        used = weights != 0
        return list(weights[used].dot(self.integers[used].astype(object))) if any(w) else list(w)

    def products(self, rows: Sequence[int]) -> tuple[Integers, int]:
        return self.integers[np.ix_(rows, rows)], self.scale
