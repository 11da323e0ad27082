"""Walking down a student's trace beside a run, for as long as the two agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, cycle, islice
from typing import NamedTuple, TypeAlias

import numpy as np

from perceptron_core import limits
from perceptron_core.course.entries import Written
from perceptron_core.course.tokens import Typed
from perceptron_core.course.tolerance import entries_off
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.problem import Problem, Weights
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.training import trace_of

ExactWeights: TypeAlias = tuple[Fraction, ...]

_AHEAD = 20
_POINTS_TRIED = 500
"""In the search for the point that a student updated on."""


class Update(NamedTuple):
    """An update that changes w, and the scaled weights after it."""

    row: int
    after: Weights


@dataclass(frozen=True)
class Walk:
    """How far some lines agree with a run."""

    problem: Problem
    agreed: int
    """The number of lines, with the start and repeats among them."""
    updates: int
    w: Weights
    """The run's weights after those lines."""
    ahead: list[Update]
    """Its next few updates. There are none at its end."""
    chose_freely: bool
    """Whether the lines took other wrong points than the run's own random ones."""

    def vector(self, w: Weights) -> ExactWeights:
        """Give scaled weights as numbers."""
        return tuple(Fraction(weight, self.problem.scale) for weight in w)


def walk(data: Dataset, settings: Settings, entries: Sequence[Written]) -> Walk:
    """Follow the lines. Under a random order, any wrong point may come next."""
    strict = _walk(data, settings, entries, may_choose=False)
    if strict.agreed == len(entries) or not ORDERS[settings.order].is_random or settings.picks:
        return strict
    free = _walk(data, settings, entries, may_choose=True)
    return free if free.agreed > strict.agreed else strict


def is_same(typed: Sequence[Typed], w: Weights, before: Weights, scale: int) -> bool:
    """Say whether the typed weights match scaled ones, which were worked out from `before`."""
    size = Fraction(max(map(abs, before), default=0), scale)
    right = [Fraction(weight, scale) for weight in w]
    return len(typed) == len(w) and not entries_off(typed, right, size)


def point_used(
    problem: Problem, w: Weights, typed: Sequence[Typed], only_wrong: bool
) -> int | None:
    """Give a point on which an update gives the typed weights. Wrong points are tried first."""
    is_wrong = problem.are_wrong(w)
    rows = np.argsort(~is_wrong, kind="stable")[: is_wrong.sum() if only_wrong else None]
    for row in rows[:_POINTS_TRIED].tolist():
        if any(problem.z.rows[row]) and is_same(typed, problem.updated(w, row), w, problem.scale):
            return int(row)
    return None


def resumed(data: Dataset, settings: Settings, w: ExactWeights, row: int) -> Settings:
    """Give the settings of a run that goes on from these weights, after an update on this row."""
    onward = {"cyclic": (row + 1) % len(data) + 1, "repeat": row + 1}
    onward = {} if settings.rule_type.takes_all else onward
    return replace(settings, start=w, first=onward.get(settings.order, settings.first), picks=())


def _walk(data: Dataset, settings: Settings, entries: Sequence[Written], may_choose: bool) -> Walk:
    problem, coming = _updates(data, settings, len(entries) + _AHEAD)
    w: Weights = problem.start
    next_one, previous = next(coming, None), None
    agreed = updates = 0
    for entry in entries:
        typed = entry.under(BIASES[settings.bias])
        if may_choose and (row := point_used(problem, w, typed, only_wrong=True)) is not None:
            w, updates = problem.updated(w, row), updates + 1
        elif (
            not may_choose
            and next_one
            and _is_next(typed, previous, w, next_one.after, problem.scale)
        ):
            w, updates, next_one = next_one.after, updates + 1, next(coming, None)
        elif typed != previous and not is_same(typed, w, w, problem.scale):
            break
        previous, agreed = typed, agreed + 1
    if may_choose:
        rows = [
            row for row in np.flatnonzero(problem.are_wrong(w)).tolist() if any(problem.z.rows[row])
        ]
        ahead = [Update(row, problem.updated(w, row)) for row in rows[:1]]
    else:
        ahead = [next_one, *islice(coming, _AHEAD - 1)] if next_one else []
    return Walk(problem, agreed, updates, w, ahead, may_choose)


def _is_next(
    typed: Sequence[Typed], previous: Sequence[Typed] | None, w: Weights, after: Weights, scale: int
) -> bool:
    """A line may also carry on from the rounded numbers of the line before it."""
    if is_same(typed, after, w, scale):
        return True
    if previous is None or len(typed) != len(w):
        return False
    steps = zip(previous, w, after, strict=True)
    return not entries_off(typed, [p.value + Fraction(b - a, scale) for p, a, b in steps])


def _updates(data: Dataset, settings: Settings, count: int) -> tuple[Problem, Iterator[Update]]:
    """Give at least so many updates, whatever the run's limits. A cycle goes on for ever."""
    idle = int((~data.numerators.astype(bool).any(axis=1)).sum())  # z = 0 changes nothing
    trace = trace_of(
        data, replace(settings, max_updates=count * (idle + 1), max_passes=None, epochs=None)
    )
    path = trace.scaled_weights(range(trace.updates + 1))
    moves = [m for m in range(1, trace.updates + 1) if path[m] != path[m - 1]]
    if trace.cycle_start is not None and path[-1] != path[trace.cycle_start]:
        # Under a kernel w comes round again while the counts go on growing.
        endless = replace(settings, max_updates=count, max_passes=None, epochs=limits.UPDATES)
        trace = trace_of(data, endless)
        path, moves = trace.scaled_weights(range(trace.updates + 1)), [*range(1, trace.updates + 1)]
    since = trace.updates if trace.cycle_start is None else trace.cycle_start
    steps = chain(moves, cycle([m for m in moves if m > since]))
    return trace.problem, (Update(int(trace.rows[m - 1]), path[m]) for m in steps)
