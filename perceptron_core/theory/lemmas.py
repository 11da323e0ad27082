"""The eight results of the formal statement, each with a way to check it on some data."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from perceptron_core.caching import cached_property
from perceptron_core.theory.formal import Vector, dot, run, train

_RELATIONS = {"=": operator.eq, "≤": operator.le, "<": operator.lt}
_SHIFT = 5


class Comparison(NamedTuple):
    """Two exact numbers, what they are, and how the result says that they compare."""

    left_name: str
    left: int | Fraction
    relation: str
    right_name: str
    right: int | Fraction

    @property
    def holds(self) -> bool:
        """Whether the two numbers compare as the result says."""
        return bool(_RELATIONS[self.relation](self.left, self.right))


@dataclass(frozen=True)
class Case:
    """Signed points, a u of any length, and a number of passes n. Runs start from zero."""

    zs: Sequence[Vector]
    u: Vector
    n: int

    @cached_property
    def gamma(self) -> int | Fraction:
        """The largest γ with γ ≤ u·z for every point."""
        return min(dot(self.u, z) for z in self.zs)

    @cached_property
    def radius_squared(self) -> int | Fraction:
        """The smallest R² with z·z ≤ R² for every point."""
        return max(dot(z, z) for z in self.zs)

    @property
    def reach(self) -> int | Fraction:
        """The product (u·u)R², which bounds kγ²."""
        return dot(self.u, self.u) * self.radius_squared

    @property
    def zero(self) -> Vector:
        """The starting weights."""
        return [0] * len(self.u)

    @cached_property
    def passes(self) -> tuple[Vector, int]:
        """The weights and the count after n passes."""
        return run([*self.zs] * self.n, self.zero)

    @cached_property
    def trained(self) -> Vector | None:
        """What training for n passes returns."""
        return train(self.zs, self.zero, self.n)

    def right_everywhere(self, w: Vector) -> list[Comparison]:
        """Give the claim that w·z > 0 for every point."""
        return [Comparison("", 0, "<", "the smallest w·z", min(dot(w, z) for z in self.zs))]


def _shift(case: Case) -> list[Comparison]:
    (w, k), (v, j) = case.passes, run([*case.zs] * case.n, case.zero, _SHIFT)
    differing = sum(a != b for a, b in zip(w, v, strict=True))
    return [
        Comparison(f"the count from {_SHIFT}", j, "=", f"{_SHIFT} + the count from 0", _SHIFT + k),
        Comparison("weights that differ", differing, "=", "", 0),
    ]


def _clean_pass(case: Case) -> list[Comparison]:
    w, _ = case.passes
    return [] if run(case.zs, w)[1] else case.right_everywhere(w)


def _invariant(case: Case) -> list[Comparison]:
    w, m = case.passes
    return [
        Comparison("mγ", m * case.gamma, "≤", "u·w", dot(case.u, w)),
        Comparison("w·w", dot(w, w), "≤", "mR²", m * case.radius_squared),
    ]


def _ring_bound(case: Case) -> list[Comparison]:
    if case.gamma <= 0:
        return []
    return [Comparison("kγ²", case.passes[1] * case.gamma**2, "≤", "(u·u)R²", case.reach)]


def _field_bound(case: Case) -> list[Comparison]:
    if case.gamma <= 0:
        return []
    return [Comparison("k", case.passes[1], "≤", "(u·u)R²/γ²", Fraction(case.reach, case.gamma**2))]


def _sound(case: Case) -> list[Comparison]:
    return [] if case.trained is None else case.right_everywhere(case.trained)


def _failures_cost(case: Case) -> list[Comparison]:
    failed = case.trained is None
    return [Comparison("n", case.n, "≤", "updates made", case.passes[1])] if failed else []


def _converges(case: Case) -> list[Comparison]:
    enough = Comparison("(u·u)R²", case.reach, "<", "nγ²", case.n * case.gamma**2)
    if case.gamma <= 0 or not enough.holds:
        return []
    return [enough, *case.right_everywhere(case.trained or case.zero)]


@dataclass(frozen=True)
class Lemma:
    """A row of the table of results. `check` gives nothing where the premise is not met."""

    title: str
    statement: str
    check: Callable[[Case], list[Comparison]]
    rests_on: tuple[int, ...] = ()
    premise: str = ""


_MARGIN = "some u has a margin γ > 0"
LEMMAS = {
    1: Lemma(
        "The count only shifts",
        r"A run from count $c$ ends on the same weights as a run from count $0$, with a count that "
        r"is greater by $c$.",
        _shift,
    ),
    2: Lemma(
        "A clean pass is right",
        r"If a pass from $w$ makes no update, then $w \cdot z > 0$ for every point.",
        _clean_pass,
        (1,),
        "the pass after these n makes no update",
    ),
    3: Lemma(
        "The two envelopes",
        r"Let $\gamma \le u \cdot z$ and $z \cdot z \le R^2$ for every point. A run preserves "
        r"$m\gamma \le u \cdot w$ and $w \cdot w \le mR^2$, where $m$ is its count.",
        _invariant,
    ),
    4: Lemma(
        "The bound, undivided",
        r"If also $\gamma > 0$, then $k$ updates from zero satisfy "
        r"$k\gamma^2 \le (u \cdot u)R^2$.",
        _ring_bound,
        (3,),
        _MARGIN,
    ),
    5: Lemma(
        "The bound",
        r"Where numbers can be divided, result 4 reads $k \le (u \cdot u)R^2/\gamma^2$.",
        _field_bound,
        (4,),
        _MARGIN,
    ),
    6: Lemma(
        "Training is right",
        r"If training returns weights $w$, then $w \cdot z > 0$ for every point.",
        _sound,
        (2,),
        "training returns weights within n passes",
    ),
    7: Lemma(
        "Failing costs updates",
        r"If training for $n$ passes returns nothing, those passes made at least $n$ updates.",
        _failures_cost,
        (1,),
        "none of the n passes is clean",
    ),
    8: Lemma(
        "Training ends",
        r"Under the assumptions of result 4, if $(u \cdot u)R^2 < n\gamma^2$, then training from "
        r"zero returns a separator within $n$ passes.",
        _converges,
        (4, 6, 7),
        _MARGIN + ", and n is above (u·u)R²/γ²",
    ),
}
