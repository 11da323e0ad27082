"""Running the loop: feeding it wrong points, writing each down, and knowing when to stop it."""

import math
import sys
from array import array
from bisect import bisect_left
from dataclasses import replace
from functools import partial

import numpy as np

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.cycles import first_return
from perceptron_core.learning.fast.search import Search
from perceptron_core.learning.loop import learn
from perceptron_core.learning.orders import ORDERS, Visits
from perceptron_core.learning.problem import Problem
from perceptron_core.learning.rules.rule import Vector
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.setup import listed_from, problem_for
from perceptron_core.learning.trace import Outcome, Trace

_FIRST_LOOK = 1024
"""The update at which to look for a cycle first. Each later look comes four times as late."""
_BETWEEN_SKIPS = 128
_LONGEST_ROUND = 24
_FINEST = 10**limits.FRACTION_DIGITS


def trace_of(data: Dataset, settings: Settings) -> Trace:
    """Train as the settings say, and give the record of the run."""
    recorder = _Recorder(data, settings)
    problem = recorder.problem
    start = np.array(problem.start, dtype=object)
    learn(start, problem.rule.points, recorder.next_wrong, problem.update)
    assert recorder.result
    return recorder.result


class _Recorder:
    """The recorder stands between the order and the loop, and writes the trace."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        self.problem, self.settings = problem_for(data, settings), settings
        self.order, self.picked = ORDERS[settings.order], len(settings.picks)
        is_turned = settings.first > 1
        listed = problem_for(listed_from(data, settings.first), settings) if is_turned else None
        self.search = Search(listed or self.problem)
        self.schedule = self._schedule()
        self.last_pass = sys.maxsize if settings.max_passes is None else settings.max_passes
        self.updates, self.next_look, self.next_skip = 0, _FIRST_LOOK, _BETWEEN_SKIPS
        self.visits_skipped = self.passes_skipped = 0
        self.visits = array("q")
        """Row, visit and pass of each wrong point met. The last may not have been updated on."""
        self.predicted_rightly = array("q")
        """The updates, counted from 0, that were no prediction mistake."""
        self.denominator = 1
        """The least that makes every w so far whole. Only a rule that divides needs more than 1."""
        self.result: Trace | None = None

    def next_wrong(self, w: Vector) -> int | None:
        """Give the row to update on. At the end of the run, set `result` and give None."""
        self.search.w = w.tolist()
        if type(self.problem) is Problem:
            self.denominator = math.lcm(self.denominator, *(each.denominator for each in w))
        if (found := next(self.schedule, None)) is None:
            is_stalled = self.problem.errors(self.search.w).any()
            outcome: Outcome = "stalled" if is_stalled else "converged"
            self.result = self._trace("limit" if self._passes >= self.last_pass else outcome)
            return None
        row, visit, pass_number = found
        if pass_number + self.passes_skipped > self.last_pass:
            self.result = self._cycle() or self._trace("limit")
            return None
        self.visits.extend((row, visit + self.visits_skipped, pass_number + self.passes_skipped))
        if self.updates == self.next_skip:
            self._skip_repeats(w)
        if self.updates == self.settings.max_updates or self.denominator > _FINEST:
            self.result = self._cycle() or replace(self._trace("limit"), next_visit=self.visits[-2])
        elif self.updates >= self.next_look:
            self.result, self.next_look = self._cycle(), 4 * self.updates
        if self.result:
            return None
        if not self.problem.is_mistake(self.search.w, row):
            self.predicted_rightly.append(self.updates)
        self.updates += 1
        return row

    @property
    def _passes(self) -> int:
        """The number of passes so far, short of the clean one."""
        return max(self.visits[-1] if self.visits else 0, self.picked)

    def _schedule(self) -> Visits:
        """Give the picked points, each as a pass of its own, and then the order's."""
        problem, settings = self.problem, self.settings
        for number, pick in enumerate(settings.picks, start=1):
            if problem.size and problem.is_wrong(self.search.w, pick - 1):
                yield pick - 1, number, number
        for place, visit, pass_number in self.order.visits(self.search, settings.seed):
            row = (place + settings.first - 1) % problem.size
            yield row, self.picked + visit, self.picked + pass_number

    def _skip_repeats(self, w: Vector) -> None:
        """If the same few updates are sure to come again, write them down and move w past them."""
        m, window = self.updates, 3 * 4 * _LONGEST_ROUND
        self.next_skip = m + _BETWEEN_SKIPS
        if not self.order.can_skip or self.visits[-window + 2] <= self.picked:
            return
        rows = self.visits[-window::3]
        lengths = range(1, _LONGEST_ROUND + 1)
        if not (length := next((p for p in lengths if rows[-3 * p :] == rows[-4 * p : -p]), 0)):
            return
        latest = np.array(self.visits[-3 * length - 3 :]).reshape(-1, 3)
        shift = latest[-1] - latest[0]
        most = (self.settings.max_updates - m) // length
        most = min(most, (self.last_pass - self._passes) // int(shift[2]))
        rounds, self.search.w = self.problem.skip_rounds(w.tolist(), latest[:-1, 0].tolist(), most)
        w[:] = self.search.w
        numbers = np.arange(1, rounds + 1)
        self.visits.frombytes((latest[1:] + numbers[:, None, None] * shift).tobytes())
        tied = self.predicted_rightly[bisect_left(self.predicted_rightly, m - length) :]
        again = np.array(tied, dtype=np.int64) + length * numbers[:, None]
        self.predicted_rightly.frombytes(again.tobytes())
        self.visits_skipped += rounds * int(shift[1])
        self.passes_skipped += rounds * int(shift[2])
        self.updates += rounds * length
        self.next_skip += rounds * length

    def _cycle(self) -> Trace | None:
        """Give the trace up to the first pass that starts as an earlier one did, if one does."""
        if not self.order.reads_the_list or self.settings.needs_every_pass:
            return None
        rows, _, pass_numbers = np.frombuffer(self.visits, np.int64).reshape(-1, 3).T
        pass_starts = np.flatnonzero(np.diff(np.maximum(pass_numbers - self.picked, 0), prepend=0))
        fingerprints = self.problem.fingerprints(rows)[pass_starts]
        found = first_return(pass_starts, fingerprints, partial(self.problem.path, rows))
        return self._trace("cycle", *found) if found else None

    def _trace(self, outcome: Outcome, since: int | None = None, until: int | None = None) -> Trace:
        """Give the trace so far; for a cycle, the trace up to its first return."""
        updates = self.updates if until is None else until
        table = np.frombuffer(self.visits, np.int64).reshape(-1, 3)[:updates]
        table.flags.writeable = False
        rows, visits, pass_numbers = table.T
        passes = int(pass_numbers[-1]) if updates else 0
        if outcome in {"converged", "stalled"}:
            passes = max(passes, self.picked) + 1
        return Trace(
            self.problem.finer(self.denominator),
            rows,
            visits,
            pass_numbers,
            prediction_mistakes=updates - bisect_left(self.predicted_rightly, updates),
            outcome=outcome,
            passes=passes if self.order.has_passes else None,
            cycle_start=since,
        )
