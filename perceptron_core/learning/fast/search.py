"""The search for the next wrong point, which looks at many points at once where that is quicker."""

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.problem import Problem, Weights

_ONE_BY_ONE = 24
"""How many products are quicker to form in plain Python than with one call to NumPy."""
_FIRST_BLOCK = 512


class Search:
    """An order asks this for wrong points. Training keeps its `w` up to date."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.w: Weights = problem.start
        self.size = problem.size
        self._nearby = _ONE_BY_ONE // (len(problem.start) + 1)

    def wrong_rows(self) -> NDArray[np.intp]:
        """Give every point that calls for an update."""
        return np.flatnonzero(self.problem.are_wrong(self.w))

    def first_wrong(self, start: int, queue: NDArray[np.intp] | None = None) -> int | None:
        """Find the first wrong point from the place `start` on, in the list or in a queue."""
        problem, w = self.problem, self.w
        end = self.size if queue is None else len(queue)
        near = min(start + self._nearby, end)
        for place in range(start, near):
            if problem.is_wrong(w, place if queue is None else int(queue[place])):
                return place
        block = _FIRST_BLOCK
        while near < end:
            places = slice(near, near + block)
            wrong = problem.are_wrong(w, places if queue is None else queue[places])
            first = int(wrong.argmax())
            if wrong[first]:
                return near + first
            near, block = near + block, 2 * block
        return None
