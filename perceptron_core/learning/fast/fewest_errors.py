"""The steps of a run of the plain rule that have fewer training errors than any before them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from perceptron_core import status
from perceptron_core.learning.fast.whole_numbers import Summing
from perceptron_core.learning.trace import Trace

_STEPS_AT_ONCE = 2048
"""It is within the longest stretch of float_scale.py, so the doubt holds."""
_POINTS_AT_ONCE = 128


def records_of_errors(trace: Trace) -> Iterator[tuple[int, list[int]]]:
    """Give each such step with its weights. Errors are counted exactly only where floats say to."""
    problem, rows = trace.problem, trace.rows
    w, m, fewest = list(problem.start), 0, problem.size + 1
    for first in range(0, trace.updates + 1, _STEPS_AT_ONCE):
        status.tell("Finding the pocket", first, trace.updates)
        w, m = problem.advanced(w, rows[m:first]), first
        ahead = rows[first : first + _STEPS_AT_ONCE - 1]
        for offset, least in enumerate(_surely_wrong(trace, w, ahead, fewest).tolist()):
            if least < fewest:
                w, m = problem.advanced(w, rows[m : first + offset]), first + offset
                if (errors := int(np.count_nonzero(problem.errors(w)))) < fewest:
                    fewest = errors
                    yield m, w


def _surely_wrong(
    trace: Trace, w: list[int], rows: NDArray[np.int64], enough: int
) -> NDArray[np.int64]:
    """Count errors that w surely has, and each w that these updates lead to, until `enough`."""
    problem, counts = trace.problem, np.zeros(len(rows) + 1, dtype=np.int64)
    if not isinstance(problem, Summing) or not problem.z.integers.size:
        return counts
    scale, z, path = problem.floats, problem.floats.z, problem.floats.path(w, rows)
    below = np.where(problem.needed & scale.is_coarse, scale.doubt, -scale.doubt)
    # The points that are wrong most often come first, so that most steps soon have enough.
    hardest = np.argsort(-(path[:: len(path) // 8 + 1].dot(z.T) < 0).sum(axis=0))
    hopeful = np.arange(len(path))
    for start in range(0, len(z), _POINTS_AT_ONCE):
        block = hardest[start : start + _POINTS_AT_ONCE]
        wrong = z[block].dot(path[hopeful].T) < below[block, None]
        counts[hopeful] += wrong.sum(axis=0, dtype=np.uint8)
        if not len(hopeful := hopeful[counts[hopeful] < enough]):
            break
    return counts
