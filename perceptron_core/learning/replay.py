"""The path of a rule whose updates do not simply add up. It is found by making them again."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

State = TypeVar("State")

_STRIDE = 256


class Replay(Generic[State]):
    """The states along one list of rows. Some are kept, so that no step is far from a known one."""

    def __init__(self, start: State, updated: Callable[[State, int], State]) -> None:
        self._kept = {0: start}
        self._updated = updated

    def at(self, rows: NDArray[np.int64], steps: Sequence[int]) -> list[State]:
        """Give the state after each of these numbers of updates."""
        found: dict[int, State] = {}
        m, state = 0, self._kept[0]
        for step in sorted(set(steps)):
            nearest = min(step // _STRIDE, len(self._kept) - 1)
            if nearest * _STRIDE > m:
                m, state = nearest * _STRIDE, self._kept[nearest]
            for row in rows[m:step].tolist():
                m, state = m + 1, self._updated(state, row)
                if m % _STRIDE == 0:
                    self._kept[m // _STRIDE] = state
            found[step] = state
        return [found[step] for step in steps]
