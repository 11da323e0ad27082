"""Every visit of a run. A trace holds only the updates, and the rest follow from its order."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.orders import QueueMaker
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Trace

_AT_ONCE = 500


class Visit(NamedTuple):
    """One look at one point. Visits and passes count from 1, and weights are scaled."""

    number: int
    pass_number: int | None
    row: int
    is_update: bool
    before: list[int]
    after: list[int]


def visits_by(trace: Trace, settings: Settings, m: int) -> int:
    """Count how many visits there are before update m + 1; at the last step, in the whole run."""
    size, picked = trace.problem.size, len(settings.picks)
    latest = int(trace.visits[m - 1]) if m else 0
    if m < trace.updates:
        return int(trace.visits[m]) - 1
    if trace.next_visit is not None:
        return latest if trace.problem.rule_type.takes_all else trace.next_visit - 1
    if trace.passes is None:
        return latest
    if settings.order == "restart":
        scans = trace.passes - max(int(trace.pass_numbers[-1]) if m else 0, picked)
        return max(latest, picked) + size * scans if scans > 0 else latest
    second_looks = int((trace.visits > picked).sum()) if settings.order == "repeat" else 0
    return max(latest, picked + (trace.passes - picked) * size + second_looks)


def quiet_visits(trace: Trace, settings: Settings, m: int) -> range:
    """Give the numbers of the visits between updates m and m + 1."""
    return range(int(trace.visits[m - 1]) + 1 if m else 1, visits_by(trace, settings, m) + 1)


def visited(trace: Trace, settings: Settings, m: int, visits: range) -> NDArray[np.intp]:
    """Give the row of each of some visits that come after update m, and not after the next."""
    size, picks, order = trace.problem.size, settings.picks, settings.order_type
    picked = np.array(picks[visits.start - 1 : visits.stop - 1], dtype=np.intp) - 1
    numbers = np.arange(visits.start + len(picked), visits.stop, dtype=np.int64)
    since, onward = len(picks), settings.first - 1
    if not len(numbers):
        return picked
    if order.queue:
        rounds, places = np.divmod(numbers - since - 1, len(_queue(order.queue, size, 0, 0)))
        queues = [_queue(order.queue, size, settings.seed, n) for n in np.unique(rounds).tolist()]
        return np.append(picked, np.array(queues)[rounds - rounds[0], places])
    if not order.has_passes:  # it goes straight to the next wrong point
        return np.append(picked, trace.rows[m : m + 1])
    if m and trace.visits[m - 1] > since and not trace.problem.rule_type.takes_all:
        since, row = int(trace.visits[m - 1]), int(trace.rows[m - 1])
        onward = {"cyclic": row + 1, "repeat": row}.get(settings.order, onward)
    return np.append(picked, ((onward + numbers - since - 1) % size).astype(np.intp))


def every_visit(trace: Trace, settings: Settings, wanted: range) -> Iterator[Visit]:
    """Give the visits that have these numbers."""
    problem, number = trace.problem, wanted.start
    m = bisect_left(trace.visits.data, number)
    path: dict[int, list[int]] = {}
    while number < wanted.stop:
        if min(m + 1, trace.updates) not in path:
            steps = range(m, min(m + _AT_ONCE, trace.updates) + 1)
            path = dict(zip(steps, trace.scaled_weights(steps), strict=True))
        updating = int(trace.visits[m]) if m < trace.updates else wanted.stop
        numbers, w = range(number, min(updating + 1, wanted.stop)), path[m]
        is_summed = problem.rule_type.takes_all and m < trace.updates
        for number, row in zip(numbers, visited(trace, settings, m, numbers).tolist(), strict=True):
            is_update = problem.is_wrong(w, row) if is_summed else number == updating
            after = path[m + 1] if number == updating else w
            yield Visit(number, _pass_of(trace, settings, m, number), row, is_update, w, after)
        m, number = m + 1, numbers.stop


def _pass_of(trace: Trace, settings: Settings, m: int, visit: int) -> int | None:
    """Give the pass of a visit that comes after update m. A picked point is a pass of its own."""
    size, picked = trace.problem.size, len(settings.picks)
    if trace.passes is None or visit <= picked:
        return None if trace.passes is None else visit
    since = passes = picked
    if settings.order == "restart" and m and trace.visits[m - 1] > picked:
        since, passes = int(trace.visits[m - 1]), int(trace.pass_numbers[m - 1])
    if settings.order == "repeat":
        since += m - bisect_left(trace.visits.data, picked + 1, hi=m)  # one second look an update
    return passes + (visit - since - 1) // size + 1


@lru_cache(maxsize=4)
def _queue(queue_for: QueueMaker, size: int, seed: int, number: int) -> NDArray[np.intp]:
    return queue_for(size, seed, number)
