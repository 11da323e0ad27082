"""What every rule has to say for itself, and what it may leave to the defaults.

    w   the weights
    x   a point with its bias input, written x̃ on the page
    y   its label, +1 or −1; among many classes, the number of its class from 0
    z   y·x, so that the point is on its own side when w·z > 0

w and x are NumPy arrays of exact numbers, so `w @ x` and `w + x` make no rounding error.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, TypeAlias

Vector: TypeAlias = Any
"""A NumPy array of Python's own numbers, whose arithmetic NumPy's type stubs do not describe."""
Exact: TypeAlias = int | Fraction
Points: TypeAlias = Sequence[tuple[Vector, int]]


class Tie(NamedTuple):
    """What a score of exactly 0 predicts, and the labels for which it calls for an update."""

    title: str
    predicts: int
    updates: tuple[int, ...]


TIES = {
    "update": Tie("always updates", predicts=-1, updates=(1, -1)),
    "positive": Tie("predicts +", predicts=1, updates=(-1,)),
    "negative": Tie("predicts −", predicts=-1, updates=(1,)),
}


class Envelopes(NamedTuple):
    """The theorem for a rule that adds ηz to w, so that each update adds at least ηγ to ⟨u,w⟩."""

    growth: Callable[[Fraction, Fraction], Fraction]
    """From η and R² to the most that one update can add to ‖w‖²."""
    ceiling: str
    """m times that growth, as the page writes it. `short_ceiling` is the same for η = 1."""
    short_ceiling: str
    bound: str
    """The most updates that a run from zero can make."""


@dataclass(frozen=True, eq=False)
class Rule(ABC):
    """A rule, with the rate and the tie rule of one run.

    Most rules look at one point at a time. One that updates on many at once has all the `points`.
    """

    rate: Exact
    tie: Tie
    points: Points

    title: ClassVar[str]
    sentence: ClassVar[str] = "Point $point scored $w·$x = $score, so $w goes from $old to $new."
    """This and the other words below are templates. player/sentences.py lists their parts."""
    still_wrong: ClassVar[str] = "It still calls for an update, with a score of $new_score."
    verdict: ClassVar[str] = "this point calls for an update, so $w must change."
    converged: ClassVar[str] = "no point calls for an update."
    stalled: ClassVar[str] = "the rule cannot act on point $point, which is still wrong."

    envelopes: ClassVar[Envelopes | None] = None
    no_envelopes: ClassVar[str] = "The theorem gives this rule no floor, no ceiling and no bound."
    z_is: ClassVar[str] = "$x times the label ±1"
    pictures: ClassVar[tuple[str, ...]] = ()
    """The names of any charts that the player shows for this rule alone."""

    has_many_classes: ClassVar[bool] = False
    fixed: ClassVar[Mapping[str, tuple[object, str]]] = {}
    """Settings that have no meaning for this rule, each with its only value and the reason."""
    needs_start: ClassVar[str] = ""
    """Why the rule cannot start from zero, if it cannot."""
    is_rounded: ClassVar[bool] = False
    """Whether w is rounded after each update. If not, very long fractions end a run."""

    @abstractmethod
    def is_wrong(self, w: Vector, x: Vector, y: int) -> bool:
        """Say whether the point calls for an update."""

    @abstractmethod
    def update(self, w: Vector, x: Vector, y: int) -> Vector:
        """Give the weights after an update on the point, without changing w."""

    def is_error(self, w: Vector, x: Vector, y: int) -> bool:
        """Say whether the point keeps the run from converging, even if the rule cannot act."""
        return self.is_wrong(w, x, y)

    def predict(self, w: Vector, x: Vector) -> int:
        """Give the label that the weights predict for a point."""
        score = w @ x
        return 1 if score > 0 else -1 if score < 0 else self.tie.predicts

    def lead(self, w: Vector, x: Vector, y: int) -> Exact:
        """Give w·z, which is above 0 if the point is on its own side. Some orders sort by it."""
        lead: Exact = y * (w @ x)
        return lead

    def named_classes(self, w: Vector, x: Vector, y: int) -> Mapping[str, int]:
        """Give any classes that the rule's sentences speak of, by the names that they use."""
        return {}
