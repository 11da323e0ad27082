"""The training loop: update on wrong points until none is left, or there is a reason to stop."""

import math
from array import array
from bisect import bisect_left
from fractions import Fraction
from functools import partial

import numpy as np

from perceptron_core.data.chance import seeded
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.notation import counted
from perceptron_core.errors import InputError
from perceptron_core.learning.cycles import first_return
from perceptron_core.learning.learner import Learner
from perceptron_core.learning.lifting import BIASES, signed_vectors
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.perceptron import Rule
from perceptron_core.learning.settings import TIES, Settings
from perceptron_core.learning.trace import Outcome, Trace

_START_STREAM = 1
_FIRST_LOOK = 1024
"""The update at which to look for a cycle first. Each later look comes four times as late."""


def learn(data: Dataset, settings: Settings) -> Trace:
    """Run the perceptron rule."""
    rule = pose(data, settings)
    learner = Learner(rule)
    log = _Log(rule, settings)
    last_pass = math.inf if settings.max_passes is None else settings.max_passes
    next_look = _FIRST_LOOK

    for m, visit in enumerate(ORDERS[settings.order].visits(learner, settings.seed)):
        row, _, pass_number = visit
        if pass_number > last_pass:
            return log.cycle() or log.trace(m, "limit")
        log.visits.extend(visit)
        if m == settings.max_updates:
            return log.cycle() or log.trace(m, "limit")
        if m == next_look:
            if cycle := log.cycle():
                return cycle
            next_look *= 4
        if not rule.is_mistake(learner.w, row):
            log.predicted_rightly.append(m)
        learner.w = rule.updated(learner.w, row)

    updates, passes = log.totals()
    return log.trace(updates, "converged" if passes < last_pass else "limit")


def pose(data: Dataset, settings: Settings) -> Rule:
    """The dataset and settings in whole numbers."""
    z = signed_vectors(data, BIASES[settings.bias])
    start = starting_weights(data, settings)
    rate = settings.rate / z.scale
    scale = math.lcm(rate.denominator, *(weight.denominator for weight in start))
    tie = TIES[settings.tie]
    right_at_zero = data.labels == tie.predicts
    needed = ~right_at_zero | (tie.predicts in tie.updates)
    return Rule(
        z,
        needed.astype(np.int8),
        right_at_zero,
        tuple(weight.numerator * (scale // weight.denominator) for weight in start),
        rate.numerator * (scale // rate.denominator),
        scale,
    )


def starting_weights(data: Dataset, settings: Settings) -> tuple[Fraction, ...]:
    """w₀. A random start has entries from −1 to 1 with two decimals, none of them zero."""
    bias = BIASES[settings.bias]
    width = data.dimension + bias.inputs
    if settings.start is None:
        return (Fraction(0),) * width
    if settings.start == "random":
        rng = seeded(settings.seed, _START_STREAM)
        hundredths = rng.randint(1, 101, width) * rng.choice([-1, 1], width)
        return tuple(Fraction(int(n), 100) for n in hundredths)
    if len(settings.start) != width:
        raise InputError(
            f"The start needs {counted(width, 'weight')}, one for each entry of {bias.title}, "
            f"but it has {len(settings.start)}."
        )
    return settings.start


class _Log:
    """What the loop writes down, and the trace that it makes."""

    def __init__(self, rule: Rule, settings: Settings) -> None:
        self.rule = rule
        self.order = ORDERS[settings.order]
        self.visits = array("q")
        """Row, visit and pass of each wrong point met. The last may not have been updated on."""
        self.predicted_rightly = array("q")
        """The updates, counted from 0, that were no prediction mistake."""

    def totals(self) -> tuple[int, int]:
        """The number of wrong points met, and the pass of the last one."""
        return len(self.visits) // 3, self.visits[-1] if self.visits else 0

    def cycle(self) -> Trace | None:
        """The trace up to the first pass that starts as an earlier one did, if there is one."""
        if self.order.is_random or not self.order.has_passes:
            return None
        rows, _, pass_numbers = np.frombuffer(self.visits, np.int64).reshape(-1, 3).T
        pass_starts = np.flatnonzero(np.diff(pass_numbers, prepend=0))
        fingerprints = self.rule.fingerprints(rows)[pass_starts]
        found = first_return(pass_starts, fingerprints, partial(self.rule.path, rows))
        return self.trace(found[1], "cycle", found[0]) if found else None

    def trace(self, updates: int, outcome: Outcome, cycle_start: int | None = None) -> Trace:
        """The trace of the first updates."""
        table = np.frombuffer(self.visits, np.int64).reshape(-1, 3)[:updates]
        table.flags.writeable = False
        rows, visits, pass_numbers = table.T
        passes = (int(pass_numbers[-1]) if updates else 0) + (outcome == "converged")
        return Trace(
            self.rule,
            rows,
            visits,
            pass_numbers,
            prediction_mistakes=updates - bisect_left(self.predicted_rightly, updates),
            outcome=outcome,
            passes=passes if self.order.has_passes else None,
            cycle_start=cycle_start,
        )
