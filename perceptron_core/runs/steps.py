"""One moment of a run, with all that is needed to draw it or to speak of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from perceptron_core.runs.run import Run


@dataclass(frozen=True, eq=False)
class Step:
    """The state after m updates. Weights are scaled, as in the trace."""

    m: int
    row: int | None
    """The point that caused update m; None at the start."""
    before: list[int]
    after: list[int]
    errors: NDArray[np.bool_]

    @property
    def wrong(self) -> int:
        """How many points are wrong now."""
        return int(np.count_nonzero(self.errors))

    @property
    def still_wrong(self) -> bool:
        """Whether the update left its own point wrong."""
        return self.row is not None and bool(self.errors[self.row])


def steps(run: Run, wanted: Sequence[int]) -> Iterator[Step]:
    """Give the run at each of these numbers of updates."""
    trace = run.trace
    needed = sorted({*wanted, *(m - 1 for m in wanted if m)})
    weights = dict(zip(needed, trace.scaled_weights(needed), strict=True))
    for m in wanted:
        row = int(trace.rows[m - 1]) if m else None
        yield Step(m, row, weights[max(m - 1, 0)], weights[m], trace.problem.errors(weights[m]))
