"""Weights in training, and the search for the next point that they get wrong."""

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.perceptron import Rule, Weights

_ONE_BY_ONE = 24
"""How many products are quicker to form in plain Python than with one call to NumPy."""
_FIRST_BLOCK = 512


class Learner:
    """The training loop changes `w`, and an order reads it."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.w: Weights = rule.start
        self.size = rule.size
        self._nearby = _ONE_BY_ONE // (len(rule.start) + 1)

    def wrong_rows(self) -> NDArray[np.intp]:
        """Every point that calls for an update."""
        return np.flatnonzero(self.rule.are_wrong(self.w))

    def first_wrong(self, start: int, queue: NDArray[np.intp] | None = None) -> int | None:
        """The first place from `start` on that has a wrong point, in the list or in a queue."""
        rule, w = self.rule, self.w
        end = self.size if queue is None else len(queue)
        near = min(start + self._nearby, end)
        for place in range(start, near):
            if rule.is_wrong(w, place if queue is None else int(queue[place])):
                return place
        block = _FIRST_BLOCK
        while near < end:
            places = slice(near, near + block)
            wrong = rule.are_wrong(w, places if queue is None else queue[places])
            first = int(wrong.argmax())
            if wrong[first]:
                return near + first
            near, block = near + block, 2 * block
        return None
