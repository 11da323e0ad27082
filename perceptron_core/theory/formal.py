"""The perceptron as the theorem's formal statement defines it.

There is no bias, rate or unit vector. Each z is a point times its label, and the numbers are
integers or Fractions.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TypeAlias

from perceptron_core.errors import InputError

__all__ = ["run", "step", "train"]

Vector: TypeAlias = Sequence[int | Fraction]


def dot(a: Vector, b: Vector) -> int | Fraction:
    """Give the dot product a·b."""
    if len(a) != len(b):
        raise InputError(f"Vectors of {len(a)} and {len(b)} entries have no product.")
    return sum(x * y for x, y in zip(a, b, strict=True))


def step(z: Vector, w: Vector, count: int = 0) -> tuple[Vector, int]:
    """Make one visit, and give the weights and the count of updates after it."""
    if dot(w, z) > 0:
        return w, count
    return [a + b for a, b in zip(w, z, strict=True)], count + 1


def run(zs: Iterable[Vector], w: Vector, count: int = 0) -> tuple[Vector, int]:
    """Make one step for each z in turn."""
    for z in zs:
        w, count = step(z, w, count)
    return w, count


def train(zs: Iterable[Vector], w: Vector, passes: int) -> Vector | None:
    """Give the weights of the first pass with no update, if it is among so many."""
    zs = list(zs)
    for _ in range(passes):
        w, count = run(zs, w)
        if count == 0:
            return w
    return None
