"""The orders in which the perceptron meets its points.

An order yields the next wrong point, waits while the learner updates on it, and ends when no point
is wrong. With each row it gives the number of that visit and of its pass, both counted from 1.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.data.chance import seeded
from perceptron_core.learning.learner import Learner

Visits: TypeAlias = Iterator[tuple[int, int, int]]
Queue: TypeAlias = Callable[[int, int, int], NDArray[np.intp]]
"""From the number of points, the seed and a round's number to the rows that the round visits."""

_ORDER_STREAM = 2
_LEAST_DRAWS = 256


def cyclic(learner: Learner, _seed: int) -> Visits:
    """Down the list, again and again."""
    for finished in count():
        row = learner.first_wrong(0)
        if row is None:
            return
        while row is not None:
            yield row, finished * learner.size + row + 1, finished + 1
            row = learner.first_wrong(row + 1)


def restart(learner: Learner, _seed: int) -> Visits:
    """Back to the top of the list after every update."""
    visits = passes = 0
    while (row := learner.first_wrong(0)) is not None:
        visits, passes = visits + row + 1, passes + 1
        yield row, visits, passes


def repeat(learner: Learner, seed: int) -> Visits:
    """Cyclic, but each update is followed by another look at the same point."""
    looks = 0
    for row, visit, pass_number in cyclic(learner, seed):
        while True:
            before = list(learner.w)
            yield row, visit + looks, pass_number
            looks += 1
            if learner.w == before or not learner.rule.is_wrong(learner.w, row):
                break  # z = 0 leaves w as it was, and would never come right


def shuffled(size: int, seed: int, number: int) -> NDArray[np.intp]:
    """Every row once."""
    return seeded(seed, _ORDER_STREAM, number).permutation(size)


def drawn(size: int, seed: int, number: int) -> NDArray[np.intp]:
    """Rows drawn with replacement."""
    rng = seeded(seed, _ORDER_STREAM, number)
    return rng.randint(size, size=max(size, _LEAST_DRAWS), dtype=np.intp)


def in_rounds(queue_for: Queue, learner: Learner, seed: int) -> Visits:
    """Through one random queue after another."""
    for finished in count():
        if learner.first_wrong(0) is None:
            return
        queue = queue_for(learner.size, seed, finished)
        place = -1
        while (found := learner.first_wrong(place + 1, queue)) is not None:
            place = found
            yield int(queue[place]), finished * len(queue) + place + 1, finished + 1


def random_mistake(learner: Learner, seed: int) -> Visits:
    """Straight to a wrong point, each as likely as the next."""
    rng = seeded(seed, _ORDER_STREAM)
    visits = count(1)
    while len(wrong := learner.wrong_rows()):
        yield int(wrong[int(rng.random_sample() * len(wrong))]), next(visits), 1


def by_score(lowest: bool, learner: Learner, _seed: int) -> Visits:
    """Straight to the wrong point with the lowest w·z, or the highest."""
    visits = count(1)
    while len(wrong := learner.wrong_rows()):
        yield learner.rule.extreme(learner.w, wrong, lowest), next(visits), 1


@dataclass(frozen=True)
class Order:
    """A row of the table of orders."""

    title: str
    visits: Callable[[Learner, int], Visits]
    has_passes: bool = True
    is_random: bool = False
    queue: Queue | None = None

    @property
    def reads_the_list(self) -> bool:
        """Whether every pass goes down the list as it stands. Only then can a cycle be found."""
        return self.has_passes and not self.is_random


ORDERS = {
    "cyclic": Order("each in turn", cyclic),
    "restart": Order("from the top", restart),
    "repeat": Order("stay until right", repeat),
    "shuffle": Order("new order each pass", partial(in_rounds, shuffled), True, True, shuffled),
    "random": Order("any point", partial(in_rounds, drawn), False, True, drawn),
    "random-mistake": Order("any wrong one", random_mistake, has_passes=False, is_random=True),
    "most-wrong": Order("lowest w·z", partial(by_score, True), has_passes=False),
    "least-wrong": Order("highest w·z", partial(by_score, False), has_passes=False),
}
