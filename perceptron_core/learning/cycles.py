"""Finding the first time that a run comes back to weights it has had before.

Keeping every weight vector would take gigabytes on a long run. So a 64-bit fingerprint stands in
for each, and only steps that share one are compared exactly.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.fast.vectors import Vectors

_WORD = 2**64


def sum_fingerprints(z: Vectors, rows: NDArray[np.int64]) -> NDArray[np.uint64]:
    """Give a fingerprint of each running sum of these rows' vectors, from the empty sum on."""
    mixers = np.random.default_rng(0).integers(_WORD, size=z.width, dtype=np.uint64) | np.uint64(1)
    # Without their common factor, vectors of the form 2^64·k still get distinct fingerprints.
    reduced = z.integers // np.maximum(np.abs(np.gcd.reduce(z.integers, axis=0)), 1)
    words = (reduced % _WORD if reduced.dtype == object else reduced).astype(np.uint64)
    sums = np.zeros(len(rows) + 1, dtype=np.uint64)
    np.cumsum(words.dot(mixers)[rows], out=sums[1:])
    return sums


def first_return(
    steps: NDArray[np.intp],
    fingerprints: NDArray[np.uint64],
    weights_at: Callable[[Sequence[int]], list[list[int]]],
) -> tuple[int, int] | None:
    """Give the earliest pair among these steps, first and second, that have the same weights."""
    is_repeat = np.ones(len(steps), dtype=bool)
    is_repeat[np.unique(fingerprints, return_index=True)[1]] = False
    for index in np.flatnonzero(is_repeat):
        alike = steps[: index + 1][fingerprints[: index + 1] == fingerprints[index]].tolist()
        *earlier, latest = weights_at(alike)
        if latest in earlier:
            return alike[earlier.index(latest)], alike[-1]
    return None
