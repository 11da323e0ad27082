"""From a point x with label y to its lifted form x̃ and its signed vector z = y·x̃."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import TypeVar

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.numbers import peak, with_room
from perceptron_core.learning.vectors import Vectors

Weight = TypeVar("Weight", int, float, Fraction)


@dataclass(frozen=True)
class Bias:
    """The constant inputs that stand before and after a point's own coordinates."""

    title: str
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()

    @property
    def inputs(self) -> int:
        """How much longer x̃ is than x."""
        return len(self.before) + len(self.after)

    def split(self, w: Sequence[Weight]) -> tuple[list[Weight], Weight]:
        """The weights a and the offset b for which w·x̃ = a·x + b."""
        first: int = len(self.before)
        last: int = len(w) - len(self.after)
        offset: Weight = sum(map(mul, [*w[:first], *w[last:]], self.before + self.after))
        return list(w[first:last]), offset

    def join(self, a: Sequence[Fraction], b: Fraction) -> list[Fraction]:
        """The weights that `split` takes apart. With no bias input, b is lost."""
        return [*(b * c for c in self.before), *a, *(b * c for c in self.after)]


BIASES = {
    "append": Bias("x̃ = (x, 1)", after=(1,)),
    "prepend": Bias("x̃ = (1, x)", before=(1,)),
    "threshold": Bias("x̃ = (−1, x)", before=(-1,)),
    "none": Bias("x̃ = x"),
}


def signed_vectors(data: Dataset, bias: Bias) -> Vectors:
    """z = y·x̃ for every point."""
    x = with_room(data.numerators, max(peak(data.numerators), data.scale))
    before, after = (
        [np.full((len(x), 1), constant * data.scale, dtype=x.dtype) for constant in side]
        for side in (bias.before, bias.after)
    )
    lifted = np.concatenate([*before, x, *after], axis=1)
    return Vectors(lifted * data.labels[:, None], data.scale)
