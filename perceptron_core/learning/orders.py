"""The orders in which the perceptron meets its points.

An order yields the next wrong point, waits while the loop updates on it, and ends when no point
is wrong. With each row it gives the number of that visit and of its pass, both counted from 1.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.data.seeds import seeded
from perceptron_core.learning.fast.search import Search

Visits: TypeAlias = Iterator[tuple[int, int, int]]
Queue: TypeAlias = Callable[[int, int, int], NDArray[np.intp]]
"""From the number of points, the seed and a round's number to the rows that the round visits."""

_ORDER_STREAM = 2
_LEAST_DRAWS = 256


def cyclic(search: Search, _seed: int) -> Visits:
    """Go down the list, again and again."""
    for finished in count():
        row = search.first_wrong(0)
        if row is None:
            return
        while row is not None:
            yield row, finished * search.size + row + 1, finished + 1
            row = search.first_wrong(row + 1)


def restart(search: Search, _seed: int) -> Visits:
    """Go back to the top of the list after every update."""
    visits = passes = 0
    while (row := search.first_wrong(0)) is not None:
        visits, passes = visits + row + 1, passes + 1
        yield row, visits, passes


def repeat(search: Search, seed: int) -> Visits:
    """Go down the list, but look at a point again after each update on it."""
    looks = 0
    for row, visit, pass_number in cyclic(search, seed):
        while True:
            before = list(search.w)
            yield row, visit + looks, pass_number
            looks += 1
            if search.w == before or not search.problem.is_wrong(search.w, row):
                break  # z = 0 leaves w as it was, and would never come right


def shuffled(size: int, seed: int, number: int) -> NDArray[np.intp]:
    """Give every row once, in a random order."""
    return seeded(seed, _ORDER_STREAM, number).permutation(size)


def drawn(size: int, seed: int, number: int) -> NDArray[np.intp]:
    """Give rows drawn with replacement."""
    rng = seeded(seed, _ORDER_STREAM, number)
    return rng.randint(size, size=max(size, _LEAST_DRAWS), dtype=np.intp)


def in_rounds(queue_for: Queue, search: Search, seed: int) -> Visits:
    """Go through one random queue after another."""
    for finished in count():
        if search.first_wrong(0) is None:
            return
        queue = queue_for(search.size, seed, finished)
        place = -1
        while (found := search.first_wrong(place + 1, queue)) is not None:
            place = found
            yield int(queue[place]), finished * len(queue) + place + 1, finished + 1


def random_mistake(search: Search, seed: int) -> Visits:
    """Go straight to a wrong point, each as likely as the next."""
    rng = seeded(seed, _ORDER_STREAM)
    visits = count(1)
    while len(wrong := search.wrong_rows()):
        yield int(wrong[int(rng.random_sample() * len(wrong))]), next(visits), 1


def by_score(lowest: bool, search: Search, _seed: int) -> Visits:
    """Go straight to the wrong point with the lowest w·z, or the highest."""
    visits = count(1)
    while len(wrong := search.wrong_rows()):
        yield search.problem.extreme(search.w, wrong, lowest), next(visits), 1


@dataclass(frozen=True)
class Order:
    """A row of the table of orders."""

    title: str
    visits: Callable[[Search, int], Visits]
    has_passes: bool = True
    is_random: bool = False
    queue: Queue | None = None
    can_skip: bool = False
    """Whether rounds of updates that are sure to repeat can be written down all at once."""

    @property
    def reads_the_list(self) -> bool:
        """Whether every pass goes down the list as it stands. Only then can a cycle be found."""
        return self.has_passes and not self.is_random


ORDERS = {
    "cyclic": Order("each in turn", cyclic, can_skip=True),
    "restart": Order("from the top", restart, can_skip=True),
    "repeat": Order("stay until right", repeat),
    "shuffle": Order("new order each pass", partial(in_rounds, shuffled), True, True, shuffled),
    "random": Order("any point", partial(in_rounds, drawn), False, True, drawn),
    "random-mistake": Order("any wrong one", random_mistake, has_passes=False, is_random=True),
    "most-wrong": Order("lowest w·z", partial(by_score, True), has_passes=False),
    "least-wrong": Order("highest w·z", partial(by_score, False), has_passes=False),
}
