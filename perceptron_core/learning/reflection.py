"""The reflection rule: at a wrong point, w becomes its mirror image in that point's wall w·z = 0.

Exact mirror images would gain digits with every update, so w is kept to a fixed number of them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.perceptron import Weights
from perceptron_core.learning.replay import ReplayedRule
from perceptron_core.learning.vectors import ALL, Rows, dot, unit

EXTRA_DIGITS = 24
_FLAT = 10**12
"""w lies on a wall when the cosine of its angle with z is within 1 over this of zero."""


@dataclass(frozen=True, eq=False)
class Reflection(ReplayedRule):
    """It can only act on a score below 0. On a wall, the mirror image of w is w."""

    def is_wrong(self, w: Weights, row: int) -> bool:
        return self._side(w, row) < 0

    def updated(self, w: Weights, row: int) -> list[int]:
        """w − 2(w·z)/(z·z)·z, to the nearest whole number."""
        z = self.z.rows[row]
        score, square = dot(w, z), dot(z, z)
        return [a - (4 * score * b + square) // (2 * square) for a, b in zip(w, z, strict=True)]

    def are_wrong(self, w: Weights, rows: Rows = ALL) -> NDArray[np.bool_]:
        return self._sides(w, rows) < 0

    def errors(self, w: Weights) -> NDArray[np.bool_]:
        return self._sides(w, ALL) < self.needed

    def is_stalled(self, w: Weights) -> bool:
        return bool(self.errors(w).any())

    def _side(self, w: Weights, row: int) -> int:
        z = self.z.rows[row]
        score = dot(w, z)
        return 0 if (score * _FLAT) ** 2 <= dot(w, w) * dot(z, z) else 1 if score > 0 else -1

    def _sides(self, w: Weights, rows: Rows) -> NDArray[np.float64]:
        cosines = self.z.units[rows].dot(unit(w))
        sides: NDArray[np.float64] = np.sign(cosines)
        for place in np.flatnonzero(np.abs(cosines) < 2 / _FLAT):
            sides[place] = self._side(w, int(self.numbers[rows][place]))
        return sides
