"""How far floats can be trusted along a run of a rule that adds points to w.

A point's *lead* is its w·z. The theorem's ceiling on ‖w‖ also bounds how far a lead in floats can
be from the true one, and that bound is the *doubt*. A lead above it is surely right, and one below
minus the doubt is surely wrong. Only the rare one in between needs whole numbers.
"""

import math
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from perceptron_core import limits
from perceptron_core.learning.fast.vectors import Vectors

LONGEST_STRETCH = 16_384
"""The floats are made afresh from the exact weights after at most this many updates."""


class FloatScale:
    """Points are `z.shrunk`. Weights are shrunk so that no entry of w₀ or an update is above 1."""

    def __init__(self, z: Vectors, start: Sequence[int], whole_rate: int) -> None:
        self._unit = max(whole_rate * z.peak, *map(abs, start))
        self.rate = whole_rate * z.peak / self._unit
        changed = 1 if len(start) == z.width else 2  # among many classes, two vectors at a time
        radius = math.sqrt(changed * np.einsum("ij,ij->i", z.shrunk, z.shrunk).max(initial=1))
        longest = float(np.linalg.norm(self.of(start))) + radius * math.sqrt(2 * limits.UPDATES)
        # Each update, and each term of a product, is rounded a few times by a part of ‖w‖R at most.
        roundings = 2 * (LONGEST_STRETCH + z.width + 4)
        self.doubt = roundings * sys.float_info.epsilon * longest * radius
        self.is_coarse = self._unit * z.peak < 1 / (4 * self.doubt)
        """Whether true leads, which are whole numbers, are equal if floats cannot part them."""

    def of(self, w: Sequence[int]) -> NDArray[np.float64]:
        """Give scaled weights as floats."""
        return np.array([weight / self._unit for weight in w])
