"""The orders in which the perceptron meets its points.

An order yields the next wrong point, waits while the learner updates on it, and ends when no point
is wrong. With each row it gives the number of that visit and of its pass, both counted from 1.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from perceptron_core.learning.learner import Learner

Visits: TypeAlias = Iterator[tuple[int, int, int]]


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


@dataclass(frozen=True)
class Order:
    """A row of the table of orders."""

    title: str
    visits: Callable[[Learner, int], Visits]
    has_passes: bool = True
    is_random: bool = False


ORDERS = {
    "cyclic": Order("each in turn", cyclic),
    "restart": Order("from the top", restart),
}
