"""The certificate of a dataset: its widest-margin separator, or a witness that it has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from perceptron_core.data.numbers import root
from perceptron_core.learning.fast.vectors import Vectors, dot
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
    """R² with a separator or a witness. With no points there is none of the three."""

    radius_squared: Fraction | None = None
    separator: Separator | None = None
    witness: Witness | None = None

    @property
    def separable(self) -> bool:
        """Whether some w is strictly right on every point."""
        return self.witness is None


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
    radius_squared = Fraction(z.longest_squared(), z.scale**2)
    p = nearest_to_origin(z)
    if not any(p.scaled):
        rows, weights = zip(*sorted(zip(p.rows, p.weights, strict=True)), strict=True)
        return Certificate(radius_squared, witness=Witness(rows, weights))
    margin_squared = Fraction(dot(p.scaled, p.scaled), (p.total * z.scale) ** 2)
    return Certificate(radius_squared, Separator(tuple(p.scaled), margin_squared))
