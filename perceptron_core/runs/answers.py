"""Two better answers than the last w, for points that no line separates. The run is the same."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from perceptron_core.data.numbers import with_room
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Trace
from perceptron_core.learning.visits import visits_by

_AT_ONCE = 20_000


class Scaled(NamedTuple):
    """The weights whole / scale."""

    whole: list[int]
    scale: int


class Pocket:
    """The weights with the fewest training errors so far. Only strictly fewer replace them."""

    def __init__(self, trace: Trace) -> None:
        self._scale = trace.problem.scale
        self.steps: list[int] = []
        """Those at which the pocket changed."""
        self._weights: list[list[int]] = []
        fewest = trace.problem.size + 1
        for first in range(0, trace.updates + 1, _AT_ONCE):
            steps = range(first, min(first + _AT_ONCE, trace.updates + 1))
            for m, w in zip(steps, trace.scaled_weights(steps), strict=True):
                if (errors := np.count_nonzero(trace.problem.errors(w))) < fewest:
                    fewest = int(errors)
                    self.steps.append(m)
                    self._weights.append(w)

    def since(self, m: int) -> int:
        """Give the step whose weights are in the pocket after m updates."""
        return self.steps[bisect_right(self.steps, m) - 1]

    def at(self, m: int) -> Scaled:
        """Give the weights that are in the pocket after m updates."""
        return Scaled(self._weights[bisect_right(self.steps, m) - 1], self._scale)


def averaged(trace: Trace, settings: Settings, m: int) -> Scaled:
    """Give the mean of w after every visit before update m + 1.

    w is w₀ plus the updates so far, and one made at visit v is in it for T − v + 1 of T visits.
    """
    problem, visits = trace.problem, visits_by(trace, settings, m)
    rate = int(problem.rate * problem.scale / problem.z.scale)
    if not visits:
        return Scaled(list(problem.start), problem.scale)
    largest = (m + 1) * visits * problem.z.peak
    lasting = with_room(visits + 1 - trace.visits[:m], largest)
    shares = np.zeros(problem.size, dtype=lasting.dtype)
    np.add.at(shares, trace.rows[:m], lasting)
    added = shares.dot(with_room(problem.z.integers, largest)).tolist()
    whole = [visits * first + rate * more for first, more in zip(problem.start, added, strict=True)]
    return Scaled(whole, problem.scale * visits)
