"""Finding the first time that a run comes back to weights it has had before.

Keeping every weight vector would take gigabytes on a long run. So a 64-bit fingerprint stands in
for each, and only steps that share one are compared exactly.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray


def running_fingerprints(added: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Give the fingerprint of each running sum of some vectors, from those of the vectors."""
    return np.concatenate([np.zeros(1, np.uint64), np.cumsum(added, dtype=np.uint64)])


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
