"""The certificate of a dataset: its widest-margin separator, or a witness that it has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from perceptron_core import limits
from perceptron_core.caching import cached_property
from perceptron_core.data.numbers import root
from perceptron_core.learning.fast.vectors import Vectors, dot
from perceptron_core.learning.lifting import is_stackable
from perceptron_core.learning.problem import Problem
from perceptron_core.theory.budget import OverBudget
from perceptron_core.theory.hull import nearest_to_origin


@dataclass(frozen=True)
class Separator:
    """A unit vector u with its margin γ, the smallest u·z. A certificate has the widest."""

    direction: tuple[int, ...]
    """A positive multiple of u."""
    margin_squared: Fraction

    @cached_property
    def length(self) -> Decimal:
        """The length of `direction`."""
        return root(Fraction(dot(self.direction, self.direction)))

    @property
    def unit(self) -> list[float]:
        """The unit vector u, in floats."""
        return [float(entry / self.length) for entry in self.direction]

    @property
    def margin(self) -> Decimal:
        """The margin γ, to 34 digits."""
        return root(self.margin_squared)


@dataclass(frozen=True)
class Witness:
    """Rows whose z's mix to zero: Σλz = 0 with λ > 0. No w can have w·z > 0 on all of them."""

    rows: tuple[int, ...]
    weights: tuple[Fraction, ...]


@dataclass(frozen=True)
class Certificate:
    """A separator or a witness, or why there is neither. With no points there is no reason."""

    separator: Separator | None = None
    witness: Witness | None = None
    unknown: str = ""

    @property
    def separable(self) -> bool | None:
        """Whether some w is strictly right on every point, if that is known."""
        return None if self.unknown else self.witness is None


PENDING = Certificate(unknown="The margin has not been found yet.")
OVER_BUDGET = Certificate(
    unknown="The margin is unknown: finding it exactly would take more arithmetic than the budget "
    "allows. Fewer features or fewer digits would help."
)
TOO_MANY_CLASSES = Certificate(
    unknown="The margin and the bound were left out: for so many points, features and classes they "
    f"would take more than the limit of {limits.STACKED_ENTRIES:,} numbers to find."
)


def separator_along(z: Vectors, direction: Sequence[int]) -> Separator | None:
    """Give this direction with its own margin, if it has one above 0."""
    least = dot(direction, z.rows[z.lowest(direction)])
    if least <= 0:
        return None
    return Separator(tuple(direction), Fraction(least**2, dot(direction, direction) * z.scale**2))


def certify(z: Vectors) -> Certificate:
    """γu is the point of the z's convex hull nearest the origin; if that is 0, there is no u."""
    if not len(z):
        return Certificate()
    try:
        p = nearest_to_origin(z)
    except OverBudget:
        return OVER_BUDGET
    if not any(p.scaled):
        weights = (Fraction(int(weight.p), int(weight.q)) for weight in p.weights)
        return Certificate(
            witness=Witness(*zip(*sorted(zip(p.rows, weights, strict=True)), strict=True))
        )
    margin_squared = Fraction(dot(p.scaled, p.scaled), (p.total * z.scale) ** 2)
    return Certificate(Separator(tuple(p.scaled), margin_squared))


def certificate_of(problem: Problem) -> Certificate:
    """Give the certificate of a problem's points, for any number of classes."""
    fits = is_stackable(problem.data, len(problem.start))
    return certify(problem.constraints) if fits else TOO_MANY_CLASSES
