"""Two better answers than the last w, for points that no line separates. The run is the same."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from perceptron_core.learning.fast.fewest_errors import records_of_errors
from perceptron_core.learning.replay import Replay, stride_for
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Trace
from perceptron_core.learning.visits import visits_by


class Scaled(NamedTuple):
    """The weights whole / scale."""

    whole: list[int]
    scale: int


@dataclass(frozen=True)
class Pocket:
    """The weights with the fewest training errors so far. Only strictly fewer replace them."""

    steps: list[int]
    """Those at which the pocket changed."""
    weights: list[Scaled]

    def since(self, m: int) -> int:
        """Give the step whose weights are in the pocket after m updates."""
        return self.steps[bisect_right(self.steps, m) - 1]

    def at(self, m: int) -> Scaled:
        """Give the weights that are in the pocket after m updates."""
        return self.weights[bisect_right(self.steps, m) - 1]


def pocket_of(trace: Trace) -> Pocket:
    """Find the pocket at every step of a run."""
    steps, weights = zip(*records_of_errors(trace), strict=True)
    return Pocket(list(steps), [Scaled(w, trace.problem.scale) for w in weights])


class Averages:
    """The mean of w after every visit so far.

    An update at visit v is missing from the first v − 1 of T visits. So the mean is the present w,
    less the sum of (v − 1)·ηz over its updates, divided by T.
    """

    def __init__(self, trace: Trace, settings: Settings) -> None:
        self._trace, self._settings = trace, settings
        none = [0] * trace.problem.z.width
        self._missed = Replay({0: none}, stride_for(trace.updates), partial(_missed, trace))

    def at(self, m: int) -> Scaled:
        """Give the mean over the visits before update m + 1."""
        trace, visits = self._trace, max(visits_by(self._trace, self._settings, m), 1)
        pairs = zip(*trace.scaled_weights([m]), *self._missed.at([m]), strict=True)
        return Scaled([visits * w - missed for w, missed in pairs], trace.problem.scale * visits)


def _missed(trace: Trace, missed: list[int], m: int, n: int) -> list[int]:
    problem = trace.problem
    rate = int(problem.rate * problem.scale / problem.z.scale)
    more = problem.z.total(trace.rows[m:n], trace.visits[m:n] - 1)
    return [before + rate * added for before, added in zip(missed, more, strict=True)]
