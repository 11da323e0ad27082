"""The voted perceptron of Freund and Schapire: every w of the run has a say."""

from functools import partial
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from perceptron_core import limits, status
from perceptron_core.caching import cached_property
from perceptron_core.data.formatting import counted
from perceptron_core.learning.replay import Replay, stride_for
from perceptron_core.learning.visits import visits_by
from perceptron_core.runs.answers.last import Answer
from perceptron_core.runs.predicting import Predictor, Scaled

Tally = NDArray[np.int64]
"""For each point, the votes for + less those for −."""

_AT_ONCE = 1_000


class Voted(Answer):
    """Each w has a vote for every visit after which it stood. A zero score, or a tie, is −."""

    title = "Last"
    about = "The run is unchanged. Every $w votes on a point, once for each visit that it lasted."
    meaning = "Where the vote changes sides. Each $w has a vote for every visit that it lasted."
    shown_with = ("averaged", "voted")
    is_one_w = False

    @property
    def is_quick(self) -> bool:
        return self.trace.updates <= limits.PAGE_VOTERS

    def votes(self, m: int) -> list[int]:
        """Give the votes of w₀ and of each later w, just before update m + 1."""
        return [*self._lasted[:m].tolist(), self._latest(m)]

    def scores(self, points: Predictor, m: int) -> tuple[Tally, int]:
        none = np.zeros(len(points.wanted), dtype=np.int64)
        kept = self._tallies.setdefault(points, {0: none})
        replay = Replay(kept, stride_for(self.trace.updates), partial(self._tallied, points))
        latest = points.labels(self.weights(m), tie=-1).astype(np.int64) * self._latest(m)
        return (replay.at([m])[0] + latest)[:, None], 1

    def labels(self, points: Predictor, m: int) -> NDArray[np.int8]:
        return np.where(self.scores(points, m)[0][:, 0] > 0, 1, -1).astype(np.int8)

    def errors(self, m: int) -> int:
        return int((self.labels(self._trained_on, m) != self._trained_on.wanted).sum())

    def reported(self, m: int) -> dict[str, list[int]]:
        return {"votes": self.votes(m)}

    def sentence(self, m: int) -> str:
        said = f"The old $w retires with {counted(int(self._lasted[m - 1]), 'vote')}"
        if not self.is_quick:
            return f"{said}."
        return f"{said}, and the vote makes {counted(self.errors(m), 'error')}."

    def _latest(self, m: int) -> int:
        earlier = int(self.trace.visits[m - 1]) - 1 if m else 0
        return visits_by(self.trace, self.settings, m) - earlier

    def _tallied(self, points: Predictor, tally: Tally, m: int, n: int) -> Tally:
        for first in range(m, n, _AT_ONCE):
            status.tell("Counting the votes", first, self.trace.updates)
            steps = range(first, min(first + _AT_ONCE, n))
            for step, w in zip(steps, self.trace.scaled_weights(steps), strict=True):
                labels = points.labels(Scaled(w, self.trace.problem.scale), tie=-1)
                tally = tally + labels.astype(np.int64) * self._lasted[step]
        return tally

    @cached_property
    def _lasted(self) -> Tally:
        return np.diff(self.trace.visits, prepend=1)

    @cached_property
    def _tallies(self) -> WeakKeyDictionary[Predictor, dict[int, Tally]]:
        return WeakKeyDictionary()

    @cached_property
    def _trained_on(self) -> Predictor:
        return Predictor(self.trace.problem.data, self.trace.problem.data, self.settings)
