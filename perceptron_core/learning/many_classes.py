"""The rule for many classes. Each has a weight vector, and w is those vectors end to end.

It is the plain rule on stacked vectors: x̃ in the true class's place, and −x̃ in a rival's.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from perceptron_core import limits
from perceptron_core.errors import InputError
from perceptron_core.learning.perceptron import Weights
from perceptron_core.learning.replay import ReplayedRule
from perceptron_core.learning.vectors import ALL, Rows, Vectors, dot


@dataclass(frozen=True, eq=False)
class ManyClasses(ReplayedRule):
    """Here `z` holds x̃, with no sign, and `classes` each point's class, counted from 0."""

    classes: NDArray[np.int8]

    def parts(self, w: Weights) -> list[Weights]:
        """The vector of each class."""
        return [w[first : first + self.z.width] for first in range(0, len(w), self.z.width)]

    def scores(self, w: Weights, row: int) -> list[int]:
        """Each class's score on a point."""
        return [dot(part, self.z.rows[row]) for part in self.parts(w)]

    def rival(self, w: Weights, row: int) -> tuple[int, int]:
        """The best other class, the first of equals; and by how much the true class leads it."""
        scores, own = self.scores(w, row), self.classes[row]
        best = max((j for j in range(len(scores)) if j != own), key=scores.__getitem__)
        return best, scores[own] - scores[best]

    def is_wrong(self, w: Weights, row: int) -> bool:
        return self.rival(w, row)[1] <= 0

    def updated(self, w: Weights, row: int) -> list[int]:
        """Add ηx̃ to the true class's vector, and take it from the rival's."""
        new, width = list(w), self.z.width
        own, rival = int(self.classes[row]) * width, self.rival(w, row)[0] * width
        for i, entry in enumerate(self.z.rows[row]):
            new[own + i] += self.rate * entry
            new[rival + i] -= self.rate * entry
        return new

    def is_mistake(self, w: Weights, row: int) -> bool:
        scores = self.scores(w, row)
        return scores.index(max(scores)) != int(self.classes[row])

    def are_wrong(self, w: Weights, rows: Rows = ALL) -> NDArray[np.bool_]:
        leads = self._leads(w, rows)
        wrong: NDArray[np.bool_] = leads < 0
        for place in np.flatnonzero(np.abs(leads) <= 2 * self.z.error):
            wrong[place] = self.is_wrong(w, int(self.numbers[rows][place]))
        return wrong

    def extreme(self, w: Weights, among: NDArray[np.intp], lowest: bool) -> int:
        sign = 1 if lowest else -1
        leads = sign * self._leads(w, among)
        close: list[int] = among[leads <= leads.min() + 4 * self.z.error].tolist()
        return min(close, key=lambda row: sign * self.rival(w, row)[1])

    @cached_property
    def constraints(self) -> Vectors:
        """One stacked vector for each point and each of its rivals."""
        x, count = self.z.integers, len(self.start) // self.z.width
        check_stackable(len(x), len(self.start), count)
        own = np.repeat(self.classes, count - 1)
        others = np.tile(np.arange(count - 1), len(x))
        stacked = np.zeros((len(own), count, self.z.width), dtype=x.dtype)
        stacked[np.arange(len(own)), own] = np.repeat(x, count - 1, axis=0)
        stacked[np.arange(len(own)), others + (others >= own)] = -np.repeat(x, count - 1, axis=0)
        return Vectors(stacked.reshape(len(own), len(self.start)), self.z.scale)

    def _leads(self, w: Weights, rows: Rows) -> NDArray[np.float64]:
        """The true class's lead over its best rival, in floats."""
        largest = max(map(abs, w)) or 1
        shrunk = np.array([weight / largest for weight in w]).reshape(-1, self.z.width)
        scores = self.z.shrunk[rows].dot(shrunk.T)
        own = np.arange(len(scores)), self.classes[rows]
        true, scores[own] = scores[own], -np.inf
        return np.asarray(true - scores.max(axis=1))


def is_stackable(points: int, weights: int, classes: int) -> bool:
    """Whether the stacked vectors, which the margin needs, fit in memory."""
    return points * weights * (classes - 1) <= limits.STACKED_ENTRIES


def check_stackable(points: int, weights: int, classes: int) -> None:
    """Refuse points whose margin cannot be found."""
    if not is_stackable(points, weights, classes):
        raise InputError(
            "The margin of so many points, features and classes would take more than the limit "
            f"of {limits.STACKED_ENTRIES:,} numbers to find."
        )
