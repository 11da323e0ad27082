"""The search for wrong points. An order asks it, and training keeps its `w` up to date."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.problem import Moves, Problem, Weights

Queue: TypeAlias = NDArray[np.intp]
"""Rows, in the order in which they are visited."""
Visits: TypeAlias = Iterator[tuple[int, int, int]]
"""The row of each wrong point that an order meets, with the numbers of its visit and its pass."""

_ONE_BY_ONE = 24
"""How many products are quicker to form in plain Python than with one call to NumPy."""
_FIRST_BLOCK = 512


class Stretch(NamedTuple):
    """Updates that a search has made by itself."""

    visits: Moves
    """A row for each update: its move, its visit and its pass."""
    predicted_rightly: list[int]
    """Those, counted from 0, that were no prediction mistake."""
    rounds: int = 0
    """How many times it went round the list without its order, to end where it began."""


class Search:
    """This one suits any problem. Those in float_search.py are quicker, and can go ahead alone."""

    def __init__(self, problem: Problem, first: int) -> None:
        self.problem, self.size = problem, problem.size
        self.listed: Queue = (np.arange(self.size) + first - 1) % max(self.size, 1)
        """The list of points, which starts at the first and wraps round."""
        self._w: Weights = problem.start

    @property
    def w(self) -> Weights:
        """The present weights."""
        return self._w

    def move_to(self, w: Weights) -> None:
        """Take these as the present weights."""
        self._w = w

    def is_wrong(self, row: int) -> bool:
        """Say whether the point calls for an update."""
        return self.problem.is_wrong(self.w, row)

    def needs_another(self, row: int) -> bool:
        """Say whether the point is wrong and an update would move w, as one on z = 0 does not."""
        along = self.problem.z.along
        return self.is_wrong(row) and along(self.problem.updated(self.w, row)) != along(self.w)

    def wrong_rows(self) -> Queue:
        """Give every point that calls for an update."""
        return np.flatnonzero(self.problem.are_wrong(self.w))

    def extreme(self, lowest: bool) -> int | None:
        """Give the first wrong point with the lowest w·z, or the highest."""
        wrong = self.wrong_rows()
        return self.problem.extreme(self.w, wrong, lowest) if len(wrong) else None

    def extremes(self, lowest: bool) -> Iterator[int]:
        """Give that point afresh after each update, until none is wrong."""
        return iter(lambda: self.extreme(lowest), None)

    def in_turn(self, queue: Queue) -> Iterator[tuple[int, int]]:
        """Go through a queue. Give the place and row of each point that is wrong when it is met."""
        place, misses, block = 0, 0, _FIRST_BLOCK
        while place < len(queue):
            if misses < _ONE_BY_ONE // (len(self.w) + 1):
                is_wrong, misses = self.is_wrong(int(queue[place])), misses + 1
            else:
                wrong = self.problem.are_wrong(self.w, queue[place : place + block])
                is_wrong, block = bool(wrong.any()), 2 * block
                place += int(wrong.argmax()) if is_wrong else len(wrong) - 1
            if is_wrong:
                yield place, int(queue[place])
                misses, block = 0, _FIRST_BLOCK
            place += 1

    def go_ahead(self, schedule: Visits, most: int) -> Stretch | None:
        """Make up to so many of the schedule's updates, if there is a quick way to."""
        return None

    def go_round(self, last: Sequence[int], most: int) -> Stretch | None:
        """Do the same for the cyclic order, in whole rounds from its last visit that updated."""
        return None
