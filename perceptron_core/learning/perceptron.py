"""The perceptron rule: which points it gets wrong, and what it does about one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.cycles import sum_fingerprints
from perceptron_core.learning.vectors import ALL, Rows, Vectors, dot

Weights: TypeAlias = Sequence[int]
"""w·scale. With points and weights scaled to whole numbers, every decision is exact."""


@dataclass(frozen=True, eq=False)
class Rule:
    """The rule, set to work on one dataset."""

    z: Vectors
    needed: NDArray[np.int8]
    """1 where a point needs w·z > 0, and 0 where the tie rule accepts w·z = 0."""
    right_at_zero: NDArray[np.bool_]
    """The points that a score of 0 predicts rightly."""
    start: tuple[int, ...]
    rate: int
    """An update on a row adds rate·z.integers[row] to the scaled weights."""
    scale: int

    def is_wrong(self, w: Weights, row: int) -> bool:
        """Whether the point calls for an update."""
        score = dot(w, self.z.rows[row])
        return score < 0 or (score == 0 and bool(self.needed[row]))

    def updated(self, w: Weights, row: int) -> list[int]:
        """w + ηz."""
        z = self.z.rows[row]
        return list(map(add, w, z if self.rate == 1 else [self.rate * entry for entry in z]))

    def is_mistake(self, w: Weights, row: int) -> bool:
        """Whether a point that calls for an update is also predicted wrongly."""
        return dot(w, self.z.rows[row]) != 0 or not self.right_at_zero[row]

    @cached_property
    def size(self) -> int:
        """The number of points."""
        return len(self.needed)

    @cached_property
    def numbers(self) -> NDArray[np.intp]:
        """Every row."""
        return np.arange(self.size)

    @cached_property
    def constraints(self) -> Vectors:
        """The vectors with which a solution's product is above 0. The theorem is about these."""
        return self.z

    def are_wrong(self, w: Weights, rows: Rows = ALL) -> NDArray[np.bool_]:
        """`is_wrong` for many points at once."""
        return self.z.signs(w, rows) < self.needed[rows]

    def errors(self, w: Weights) -> NDArray[np.bool_]:
        """The points that keep a run from converging, whether or not the rule can act on them."""
        return self.are_wrong(w)

    def is_stalled(self, w: Weights) -> bool:
        """Whether errors are left, once no point calls for an update."""
        return False

    def extreme(self, w: Weights, among: NDArray[np.intp], lowest: bool) -> int:
        """Of these rows, the first with the lowest w·z, or the highest."""
        return self.z.lowest(w if lowest else [-weight for weight in w], among)

    def path(self, rows: NDArray[np.int64], steps: Sequence[int]) -> list[list[int]]:
        """The weights after each of these numbers of updates: w₀ plus η times the z's so far."""
        return [
            [first + self.rate * added for first, added in zip(self.start, total, strict=True)]
            for total in self.z.running_sums(rows, steps)
        ]

    def fingerprints(self, rows: NDArray[np.int64]) -> NDArray[np.uint64]:
        """A number for each step of the path. Equal weights have equal numbers."""
        return sum_fingerprints(self.z, rows)
