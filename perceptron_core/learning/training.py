"""The training loop: update on wrong points until none is left, or there is a reason to stop."""

import sys
from array import array
from bisect import bisect_left
from dataclasses import replace
from functools import partial

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.cycles import first_return
from perceptron_core.learning.leaps import LONGEST_ROUND, leap, round_length
from perceptron_core.learning.learner import Learner
from perceptron_core.learning.orders import ORDERS, Visits
from perceptron_core.learning.perceptron import Rule
from perceptron_core.learning.posing import listed_from, pose
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Outcome, Trace

_FIRST_LOOK = 1024
"""The update at which to look for a cycle first. Each later look comes four times as late."""
_BETWEEN_LEAPS = 128


def learn(data: Dataset, settings: Settings) -> Trace:
    """Run the rule that the settings name."""
    rule = pose(data, settings)
    listed = rule if settings.first == 1 else pose(listed_from(data, settings.first), settings)
    learner = Learner(listed)
    log = _Log(rule, settings)
    m, next_look, next_leap = 0, _FIRST_LOOK, _BETWEEN_LEAPS

    for row, visit, pass_number in _schedule(rule, learner, settings):
        if pass_number + log.passes_leapt > log.last_pass:
            return log.cycle() or log.trace(m, "limit")
        log.visits.extend((row, visit + log.visits_leapt, pass_number + log.passes_leapt))
        if m == next_leap:
            m = log.leap(learner, m)
            next_leap = m + _BETWEEN_LEAPS
        if m == settings.max_updates:
            return log.cycle() or replace(log.trace(m, "limit"), next_visit=log.visits[-2])
        if m >= next_look:
            if cycle := log.cycle():
                return cycle
            next_look = 4 * m
        if not rule.is_mistake(learner.w, row):
            log.predicted_rightly.append(m)
        learner.w = rule.updated(learner.w, row)
        m += 1

    if log.passes >= log.last_pass:
        return log.trace(m, "limit")
    return log.trace(m, "stalled" if rule.is_stalled(learner.w) else "converged")


def _schedule(rule: Rule, learner: Learner, settings: Settings) -> Visits:
    """The picked points, each as a pass of its own, and then the order's."""
    picked, shift = len(settings.picks), settings.first - 1
    for number, pick in enumerate(settings.picks, start=1):
        if rule.size and rule.is_wrong(learner.w, pick - 1):
            yield pick - 1, number, number
    for place, visit, pass_number in ORDERS[settings.order].visits(learner, settings.seed):
        yield (place + shift) % rule.size, picked + visit, picked + pass_number


class _Log:
    """What the loop writes down, and the trace that it makes."""

    def __init__(self, rule: Rule, settings: Settings) -> None:
        self.rule = rule
        self.order = ORDERS[settings.order]
        self.picked = len(settings.picks)
        # A mean over so many passes needs them all, even if they repeat.
        is_counted = settings.rule == "averaged" and settings.max_passes is not None
        self.finds_cycles = self.order.reads_the_list and not is_counted
        self.can_leap = type(rule) is Rule and settings.order in {"cyclic", "restart"}
        self.max_updates = settings.max_updates
        self.last_pass = sys.maxsize if settings.max_passes is None else settings.max_passes
        self.visits_leapt = self.passes_leapt = 0
        self.visits = array("q")
        """Row, visit and pass of each wrong point met. The last may not have been updated on."""
        self.predicted_rightly = array("q")
        """The updates, counted from 0, that were no prediction mistake."""

    @property
    def passes(self) -> int:
        """How many there have been, short of the clean one."""
        return max(self.visits[-1] if self.visits else 0, self.picked)

    def leap(self, learner: Learner, m: int) -> int:
        """Write down at once the rounds that are sure to repeat, if any. Gives the new m."""
        window = 3 * 4 * LONGEST_ROUND
        if not self.can_leap or self.visits[-window + 2] <= self.picked:
            return m
        if (length := round_length(self.visits[-window::3])) is None:
            return m
        latest = np.array(self.visits[-3 * length - 3 :]).reshape(-1, 3)
        shift = latest[-1] - latest[0]
        most = min(
            (self.max_updates - m) // length, (self.last_pass - self.passes) // int(shift[2])
        )
        rounds, learner.w = leap(self.rule, learner.w, latest[:-1, 0].tolist(), most)
        numbers = np.arange(1, rounds + 1)
        self.visits.frombytes((latest[1:] + numbers[:, None, None] * shift).tobytes())
        tied = np.array(self.predicted_rightly[bisect_left(self.predicted_rightly, m - length) :])
        self.predicted_rightly.frombytes(
            (tied.astype(np.int64) + length * numbers[:, None]).tobytes()
        )
        self.visits_leapt += rounds * int(shift[1])
        self.passes_leapt += rounds * int(shift[2])
        return m + rounds * length

    def cycle(self) -> Trace | None:
        """The trace up to the first pass that starts as an earlier one did, if there is one."""
        if not self.finds_cycles:
            return None
        rows, _, pass_numbers = np.frombuffer(self.visits, np.int64).reshape(-1, 3).T
        pass_starts = np.flatnonzero(np.diff(np.maximum(pass_numbers - self.picked, 0), prepend=0))
        fingerprints = self.rule.fingerprints(rows)[pass_starts]
        found = first_return(pass_starts, fingerprints, partial(self.rule.path, rows))
        return self.trace(found[1], "cycle", found[0]) if found else None

    def trace(self, updates: int, outcome: Outcome, cycle_start: int | None = None) -> Trace:
        """The trace of the first updates."""
        table = np.frombuffer(self.visits, np.int64).reshape(-1, 3)[:updates]
        table.flags.writeable = False
        rows, visits, pass_numbers = table.T
        passes = int(pass_numbers[-1]) if updates else 0
        if outcome in {"converged", "stalled"}:
            passes = max(passes, self.picked) + 1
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
