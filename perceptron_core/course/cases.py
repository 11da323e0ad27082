"""Small problems on which to try a student's function."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from perceptron_core.data.dataset import dataset
from perceptron_core.data.seeds import seeded
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Trace
from perceptron_core.learning.training import trace_of
from perceptron_core.learning.visits import every_visit, visits_by

_OF_A_SIZE = 12
_MOST_PASSES = 8
"""A function that makes only ten passes is not to fail for that."""


class Case(NamedTuple):
    """Points in the plane, with their labels."""

    points: list[list[int]]
    labels: list[int]


@cache
def cases_for(settings: Settings) -> list[tuple[Case, list[float]]]:
    """Give cases that end soon, the smallest first, each with its right weights."""
    found = [each for size in (2, 3, 4, 5) for each in islice(_solved(size, settings), _OF_A_SIZE)]
    return sorted(found, key=lambda each: (len(each[0].labels), np.abs(each[0].points).sum()))


def _solved(size: int, settings: Settings) -> Iterator[tuple[Case, list[float]]]:
    """The numbers are small, so that many scores are exactly 0."""
    rng = seeded(size)
    for _ in range(100 * _OF_A_SIZE):
        reach = rng.randint(1, size + 1)
        points, labels = rng.randint(-reach, reach + 1, (size, 2)), rng.choice([1, -1], size)
        if abs(labels.sum()) < size:
            case = Case(points.tolist(), labels.tolist())
            trace = trace_of(dataset(*case), replace(settings, max_updates=2 * _MOST_PASSES))
            is_short = (trace.passes or trace.updates) <= _MOST_PASSES
            if trace.outcome == "converged" and is_short and _suits_floats(trace, settings):
                yield case, list(map(float, trace.weights(trace.updates)))


def _suits_floats(trace: Trace, settings: Settings) -> bool:
    """At a rate such as 0.1, floats would miss a score that is exactly on the edge."""
    if float(settings.rate) == settings.rate:
        return True
    visits = every_visit(trace, settings, range(2, visits_by(trace, settings, trace.updates) + 1))
    scores = (trace.problem.scores(each.before, each.row)[0] for each in visits)
    return settings.dead_zone not in map(abs, scores)
