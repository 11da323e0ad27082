"""The visits that changed nothing. A trace holds only updates; the rest follow from its order."""

from collections.abc import Iterable, Iterator

from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Trace


def visits_by(trace: Trace, settings: Settings, m: int) -> int:
    """Count how many visits there are before update m + 1; at the last step, in the whole run."""
    if m < trace.updates:
        return int(trace.visits[m]) - 1
    if trace.next_visit is not None:
        return trace.next_visit - 1
    size, picked = trace.problem.size, len(settings.picks)
    latest = int(trace.visits[-1]) if m else 0
    if trace.passes is None:
        return latest
    if settings.order == "restart":
        return max(latest, picked) + size if trace.outcome in {"converged", "stalled"} else latest
    second_looks = int((trace.visits > picked).sum()) if settings.order == "repeat" else 0
    return max(latest, picked + (trace.passes - picked) * size + second_looks)


def quiet_visits(trace: Trace, settings: Settings, m: int) -> range:
    """Give the numbers of the visits between updates m and m + 1."""
    return range(int(trace.visits[m - 1]) + 1 if m else 1, visits_by(trace, settings, m) + 1)


def visited(trace: Trace, settings: Settings, m: int, visits: Iterable[int]) -> Iterator[int]:
    """Give the row of each of those visits."""
    size, picks, order = trace.problem.size, settings.picks, ORDERS[settings.order]
    since, onward = len(picks), settings.first - 1
    if m and trace.visits[m - 1] > since:
        since, row = int(trace.visits[m - 1]), int(trace.rows[m - 1])
        onward = {"cyclic": row + 1, "repeat": row}.get(settings.order, onward)
    queues = {0: order.queue(size, settings.seed, 0)} if order.queue and size else {}
    for visit in visits:
        if visit <= len(picks):
            yield picks[visit - 1] - 1
        elif order.queue:
            number, place = divmod(visit - len(picks) - 1, len(queues[0]))
            if number not in queues:
                queues[number] = order.queue(size, settings.seed, number)
            yield int(queues[number][place])
        else:
            yield (onward + visit - since - 1) % size
