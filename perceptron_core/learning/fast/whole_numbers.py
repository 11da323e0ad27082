"""Working in whole numbers, for rules that decide alike however w and x are scaled."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from perceptron_core.caching import cached_property
from perceptron_core.learning.fast.float_scale import FloatScale
from perceptron_core.learning.problem import LiftedPoints, Problem, Weights
from perceptron_core.learning.rules.rule import Rule, Vector


class InWholeNumbers(Problem):
    """The rule's own code runs, on scaled weights and scaled points, with no fractions."""

    @cached_property
    def whole_rate(self) -> int:
        """An update on a row adds this many times z.added.integers[row] to scaled weights."""
        return int(self.rate * self.scale / self.z.added.scale)

    @cached_property
    def rule(self) -> Rule:
        bars = (int(bar * self.scale * self.z.scale) for bar in (self.dead_zone, self.threshold))
        return self.rule_type(self.whole_rate, self.tie, LiftedPoints(self, 1), *bars)

    @cached_property
    def needed(self) -> NDArray[np.int8]:
        """This is 1 where a point needs w·z > 0, and 0 where the tie rule accepts w·z = 0."""
        plus, minus = (label in self.tie.updates for label in (1, -1))
        return np.where(self.data.labels > 0, plus, minus).astype(np.int8)

    def vector(self, w: Weights | Vector) -> Vector:
        return np.array(w, dtype=object)

    def update(self, w: Vector, x: Vector, y: int) -> Vector:
        return self.rule.update(w, x, y)

    def errors(self, w: Weights) -> NDArray[np.bool_]:
        return self.are_wrong(w)

    def extreme(self, w: Weights, among: NDArray[np.intp], lowest: bool) -> int:
        return self.z.lowest(w if lowest else [-weight for weight in w], among)


class Summing(InWholeNumbers):
    """A rule whose w is only ever w₀ plus η times a sum of points."""

    @cached_property
    def floats(self) -> FloatScale:
        """The scale on which its runs can be followed in floats."""
        return FloatScale(self.z, self.start, self.whole_rate)

    def plus(self, w: Weights, added: Sequence[int]) -> list[int]:
        """Give the weights with η times a sum of points added."""
        rate = self.whole_rate
        return [weight + rate * entry for weight, entry in zip(w, added, strict=True)]
