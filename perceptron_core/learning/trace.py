"""The record of a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.vectors import Vectors

Outcome: TypeAlias = Literal["converged", "cycle", "limit"]


@dataclass(frozen=True, eq=False)
class Problem:
    """A dataset and its settings in whole numbers. Weights are kept as w·scale."""

    z: Vectors
    needed: NDArray[np.int8]
    """For each point, the least sign of w·z that calls for no update."""
    start: tuple[int, ...]
    rate: int
    """An update on a row adds rate·z.integers[row] to the scaled weights."""
    scale: int

    def are_wrong(self, w: Sequence[int]) -> NDArray[np.bool_]:
        """Which points call for an update under these weights."""
        return self.z.signs(w) < self.needed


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

    @property
    def updates(self) -> int:
        """The number of updates, which is also the last step."""
        return len(self.rows)

    def scaled_weights(self, steps: Sequence[int]) -> list[list[int]]:
        """w·scale at each of these steps: the start plus η times the z's added so far."""
        start, rate = self.problem.start, self.problem.rate
        return [
            [first + rate * added for first, added in zip(start, total, strict=True)]
            for total in self.problem.z.running_sums(self.rows, steps)
        ]

    def weights(self, step: int) -> tuple[Fraction, ...]:
        """w at this step."""
        return tuple(Fraction(w, self.problem.scale) for w in self.scaled_weights([step])[0])
