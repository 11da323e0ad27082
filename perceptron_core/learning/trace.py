"""The record of a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.problem import Problem

Outcome: TypeAlias = Literal["converged", "cycle", "stalled", "limit"]


@dataclass(frozen=True, eq=False)
class Trace:
    """Every update of a run. Step m is the state after m updates, and rows count from 0."""

    problem: Problem
    rows: NDArray[np.int64]
    visits: NDArray[np.int64]
    pass_numbers: NDArray[np.int64]
    prediction_mistakes: int
    outcome: Outcome
    passes: int | None
    cycle_start: int | None = None
    """The earlier step whose weights the last step repeats."""
    next_visit: int | None = None
    """Where the update limit stopped the run, the visit that would have made one more."""

    @property
    def updates(self) -> int:
        """The number of updates, which is also the last step."""
        return len(self.rows)

    def counts(self, step: int) -> list[int]:
        """Give the number of updates on each point by this step: the α of the dual form."""
        return list(np.bincount(self.rows[:step], minlength=self.problem.size).tolist())

    def scaled_weights(self, steps: Sequence[int]) -> list[list[int]]:
        """Give w·scale at each of these steps."""
        return self.problem.path(self.rows, steps)

    def weights(self, step: int) -> tuple[Fraction, ...]:
        """Give w at this step."""
        return tuple(Fraction(w, self.problem.scale) for w in self.scaled_weights([step])[0])
