"""The perceptron itself: which points it gets wrong, and what it does about one."""

from collections.abc import Sequence
from operator import add

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.vectors import Vectors, dot

_ONE_BY_ONE = 24
"""How many products are quicker to form in plain Python than with one call to NumPy."""
_FIRST_BLOCK = 512


class Learner:
    """Weights in training. All numbers are scaled to whole ones, so every decision is exact."""

    def __init__(
        self, z: Vectors, needed: NDArray[np.int8], start: Sequence[int], rate: int
    ) -> None:
        """`needed` is 1 where a point needs w·z > 0, and 0 where the tie rule accepts w·z = 0."""
        self.z = z
        self.w = list(start)
        self.size = len(z)
        self._rate = rate
        self._needed = needed
        self._needed_by_row: list[int] = needed.tolist()

    def score(self, row: int) -> int:
        """w·z."""
        return dot(self.w, self.z.rows[row])

    def is_wrong(self, row: int) -> bool:
        """Whether the point calls for an update."""
        return dot(self.w, self.z.rows[row]) < self._needed_by_row[row]

    def update(self, row: int) -> None:
        """w ← w + ηz."""
        z = self.z.rows[row]
        step = z if self._rate == 1 else [self._rate * entry for entry in z]
        self.w = list(map(add, self.w, step))

    def are_wrong(self, rows: slice | NDArray[np.intp] = slice(None)) -> NDArray[np.bool_]:
        """`is_wrong` for many points at once."""
        return self.z.signs(self.w, rows) < self._needed[rows]

    def first_wrong(self, start: int) -> int | None:
        """The first wrong point from this row to the end of the list."""
        near = min(start + _ONE_BY_ONE // (self.z.width + 1), self.size)
        for row in range(start, near):
            if self.is_wrong(row):
                return row
        block = _FIRST_BLOCK
        while near < self.size:
            wrong = self.are_wrong(slice(near, near + block))
            first = int(wrong.argmax())
            if wrong[first]:
                return near + first
            near, block = near + block, 2 * block
        return None
