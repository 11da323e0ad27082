"""Running the loop: feeding it wrong points, writing each down, and knowing when to stop it."""

import math
import sys
from array import array
from bisect import bisect_left
from dataclasses import replace
from itertools import chain

import numpy as np

from perceptron_core import limits, status
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.cycles import first_return
from perceptron_core.learning.fast.float_scale import LONGEST_STRETCH
from perceptron_core.learning.fast.search import Visits
from perceptron_core.learning.loop import learn
from perceptron_core.learning.problem import Problem
from perceptron_core.learning.rules.rule import Vector
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.setup import problem_for, search_for
from perceptron_core.learning.trace import Outcome, Record, Trace, replay_of

_FIRST_LOOK = 1024
"""The update at which to look for a cycle first. Each later look comes four times as late."""
_UNHURRIED = 128
"""The first updates are all made by the loop. After them, fast paths may go ahead of it."""
_STRETCH_ENTRIES = 200_000_000
"""A stretch on a large table is shorter, so that the work can be stopped soon."""
_LONGEST_ROUND = 24
_FINEST = 10**limits.FRACTION_DIGITS


def trace_of(data: Dataset, settings: Settings) -> Trace:
    """Train on these points as the settings say."""
    problem = problem_for(data, settings)
    return record_of(problem, settings).on(problem)


def record_of(problem: Problem, settings: Settings) -> Record:
    """Train on a problem that has been set up."""
    recorder = _Recorder(problem, settings)
    start = np.array(problem.start, dtype=object)
    learn(start, problem.rule.points, recorder.next_wrong, problem.update)
    assert recorder.result
    return recorder.result


class _Recorder:
    """The recorder stands between the order and the loop, and writes the record."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem, self.settings = problem, settings
        self.order, self.picked = settings.order_type, len(settings.picks)
        self.search = search_for(problem, settings.first)
        self.schedule = chain(self._picks(), self.order.visits(self.search, settings.seed))
        self.last_pass = sys.maxsize if settings.last_pass is None else settings.last_pass
        self.updates, self.next_look, self.next_skip = 0, _FIRST_LOOK, _UNHURRIED
        self.visits_before = self.passes_before = 0
        """Those that the order has not counted, because they were picked or skipped."""
        self.visits = array("q")
        """Move, visit and pass of each wrong point met. The last may not have been updated on."""
        self.predicted_rightly = array("q")
        """The updates, counted from 0, that were no prediction mistake."""
        self.denominator = 1
        self.result: Record | None = None

    def next_wrong(self, w: Vector) -> int | None:
        """Give the row to update on. At the end of the run, set `result` and give None."""
        status.tell("Making updates", self.updates, self.settings.max_updates)
        problem, search = self.problem, self.search
        search.move_to(w.tolist())
        if type(problem) is Problem:
            self.denominator = math.lcm(self.denominator, *(each.denominator for each in w))
        if self.updates > _UNHURRIED + self.picked and not self._go_ahead(w):
            self.result = self._cycle() or self._record("limit")
            return None
        if (found := next(self.schedule, None)) is None:
            outcome: Outcome = "stalled" if problem.errors(search.w).any() else "converged"
            self.result = self._record("limit" if self._passes >= self.last_pass else outcome)
            return None
        row, visit, pass_number = found[0], found[1] + self.visits_before, found[2]
        if pass_number + self.passes_before > self.last_pass:
            self.result = self._cycle() or self._record("limit")
            return None
        self.visits.extend((problem.move(search.w, row), visit, pass_number + self.passes_before))
        if self.updates >= self.next_skip:
            self._skip_repeats(w)
        if self.updates == self.settings.max_updates or self.denominator > _FINEST:
            stopped = replace(self._record("limit"), next_visit=self.visits[-2])
            self.result = self._cycle() or stopped
        elif self.updates >= self.next_look:
            self.result, self.next_look = self._cycle(), 4 * self.updates
        if self.result:
            return None
        if not any(problem.is_mistake(search.w, each) for each in problem.used(search.w, row)):
            self.predicted_rightly.append(self.updates)
        self.updates += 1
        return row

    @property
    def _passes(self) -> int:
        """The number of passes so far, short of the clean one."""
        return max(self.visits[-1] if self.visits else 0, self.picked)

    def _picks(self) -> Visits:
        """Give the picked points, each as a pass of its own."""
        for number, pick in enumerate(self.settings.picks, start=1):
            if self.problem.size and self.search.is_wrong(pick - 1):
                yield pick - 1, number, number
        self.visits_before = self.passes_before = self.picked

    def _go_ahead(self, w: Vector) -> bool:
        """Have the search make a stretch of updates, and move w. False if the passes run out."""
        most = _STRETCH_ENTRIES // (self.problem.size * len(w) + 1) + _UNHURRIED
        most = min(most, LONGEST_STRETCH, self.updates, self.settings.max_updates - self.updates)
        before = np.array([0, self.visits_before, self.passes_before])
        last = (self.visits[-3:] - before).tolist()
        stretch = self.search.go_round(last, most) if self.order.goes_round else None
        if (stretch := stretch or self.search.go_ahead(self.schedule, most)) is None:
            return True
        self.visits_before += stretch.rounds * self.problem.size
        self.passes_before += stretch.rounds
        visits = stretch.visits + before
        allowed = visits[visits[:, 2] <= self.last_pass]
        self.predicted_rightly.extend(self.updates + m for m in stretch.predicted_rightly)
        self.visits.frombytes(allowed.tobytes())
        self.updates += len(allowed)
        w[:] = self.search.w
        return len(allowed) == len(visits)

    def _skip_repeats(self, w: Vector) -> None:
        """If the same few updates are sure to come again, write them down and move w past them."""
        m, window = self.updates, 3 * 4 * _LONGEST_ROUND
        self.next_skip = m + _UNHURRIED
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
        rounds, w[:] = self.problem.skip_rounds(w.tolist(), latest[:-1, 0].tolist(), most)
        self.search.move_to(w.tolist())
        numbers = np.arange(1, rounds + 1, dtype=np.int64)
        self.visits.frombytes((latest[1:] + numbers[:, None, None] * shift).tobytes())
        tied = self.predicted_rightly[bisect_left(self.predicted_rightly, m - length) :]
        again = np.array(tied, dtype=np.int64) + length * numbers[:, None]
        self.predicted_rightly.frombytes(again.tobytes())
        self.visits_before += rounds * int(shift[1])
        self.passes_before += rounds * int(shift[2])
        self.updates += rounds * length
        self.next_skip += rounds * length

    def _cycle(self) -> Record | None:
        """Give the record up to the first pass that starts as an earlier one did, if one does."""
        if not self.order.reads_the_list or self.settings.needs_every_pass:
            return None
        moves, _, pass_numbers = np.frombuffer(self.visits, np.int64).reshape(-1, 3).T
        pass_starts = np.flatnonzero(np.diff(np.maximum(pass_numbers - self.picked, 0), prepend=0))
        fingerprints = self.problem.fingerprints(moves)[pass_starts]
        replay, along = replay_of(self.problem, moves, {}), self.problem.z.along
        found = first_return(pass_starts, fingerprints, lambda at: list(map(along, replay.at(at))))
        return self._record("cycle", *found) if found else None

    def _record(
        self, outcome: Outcome, since: int | None = None, until: int | None = None
    ) -> Record:
        """Give the record so far; for a cycle, the record up to its first return."""
        updates = self.updates if until is None else until
        table = np.frombuffer(self.visits, np.int64).reshape(-1, 3)[:updates]
        table.flags.writeable = False
        moves, visits, pass_numbers = table.T
        passes = int(pass_numbers[-1]) if updates else 0
        if outcome in {"converged", "stalled"}:
            passes = self.settings.epochs or max(passes, self.picked) + 1
        return Record(
            moves,
            visits,
            pass_numbers,
            prediction_mistakes=updates - bisect_left(self.predicted_rightly, updates),
            outcome=outcome,
            passes=passes if self.order.has_passes else None,
            cycle_start=since,
            denominator=self.denominator,
        )
