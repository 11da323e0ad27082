"""The path of a rule whose updates do not simply add up. It is found by making them again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.perceptron import Rule

State = TypeVar("State")

_STRIDE = 256


class Replay(Generic[State]):
    """The states along one list of rows. Some are kept, so that no step is far from a known one."""

    def __init__(self, start: State, updated: Callable[[State, int], State]) -> None:
        self._kept = [start]
        self._updated = updated

    def at(self, rows: NDArray[np.int64], steps: Sequence[int]) -> list[State]:
        """The state after each of these numbers of updates."""
        found: dict[int, State] = {}
        m, state = 0, self._kept[0]
        for step in sorted(set(steps)):
            nearest = min(step // _STRIDE, len(self._kept) - 1)
            if nearest * _STRIDE > m:
                m, state = nearest * _STRIDE, self._kept[nearest]
            for row in rows[m:step].tolist():
                m, state = m + 1, self._updated(state, row)
                if m == len(self._kept) * _STRIDE:
                    self._kept.append(state)
            found[step] = state
        return [found[step] for step in steps]


@dataclass(frozen=True, eq=False)
class ReplayedRule(Rule):
    """A rule whose update depends on the weights as well as on the point."""

    @cached_property
    def _replay(self) -> Replay[list[int]]:
        return Replay(list(self.start), self.updated)

    def path(self, rows: NDArray[np.int64], steps: Sequence[int]) -> list[list[int]]:
        return self._replay.at(rows, steps)

    def fingerprints(self, rows: NDArray[np.int64]) -> NDArray[np.uint64]:
        path = accumulate(rows.tolist(), self.updated, initial=list(self.start))
        return np.fromiter((hash(tuple(w)) for w in path), np.int64).view(np.uint64)
