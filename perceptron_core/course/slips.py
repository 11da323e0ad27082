"""The first line of a trace that differs from the run: its likely cause, and how to go on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from perceptron_core.caching import cached_property
from perceptron_core.course.following import Walk, is_same, point_used, resumed
from perceptron_core.course.tokens import Typed
from perceptron_core.course.tolerance import entries_off, is_rounding
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.formatting import counted, decimal, listed, points_named, series
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import Settings


class Cause(Enum):
    """What a student did, in the words of a summary for the class."""

    SIGN = "moved w the wrong way"
    DOUBLED = "took a double step"
    OUT_OF_TURN = "took a wrong point out of turn"
    NEEDLESS = "updated on a point that was right"
    LEFT_OUT = "left out an update"
    ROUNDED = "rounded too far"
    BIAS = "slipped in the bias weight alone"
    ARITHMETIC = "slipped in one feature's weight"
    MISCOPIED = "added the point with its numbers swapped, or with some signs wrong"
    PAST_THE_END = "went on when no point was wrong"
    STOPPED = "stopped while a point was still wrong"
    CONVENTION = "followed another convention"
    UNEXPLAINED = "wrote a w with several weights wrong"


@dataclass(frozen=True)
class Slip:
    """`typed` is the line that comes where the walk has stopped."""

    data: Dataset
    settings: Settings
    found: Walk
    typed: tuple[Typed, ...]

    @cached_property
    def updates_missing(self) -> int:
        """How many updates the line skips, if it is a later w of the run."""
        found = self.found
        same = (
            is_same(self.typed, each.after, found.w, found.problem.scale) for each in found.ahead
        )
        return next((i for i, is_it in enumerate(same) if is_it), 0)

    @cached_property
    def cause(self) -> tuple[Cause, str]:
        """The likely cause, and a sentence about it if there is more to say than its numbers."""
        found, typed = self.found, self.typed
        if not found.ahead:
            updates = counted(found.updates, "update")
            return Cause.PAST_THE_END, f"The run ends after {updates}: no point can change w again."
        old, new = found.vector(found.w), found.vector(found.ahead[0].after)
        off = entries_off(typed, new)

        def is_step_times(factor: int) -> bool:
            moved = [a + factor * (b - a) for a, b in zip(old, new, strict=True)]
            return not entries_off(typed, moved)

        if is_step_times(-1):
            advice = "You moved the right distance the wrong way: check the sign of the label."
            return Cause.SIGN, advice
        if self._point_used is not None:
            that = f"That is an update on point {self._point_used + 1}, which"
            if not found.problem.is_wrong(found.w, self._point_used):
                return Cause.NEEDLESS, f"{that} does not call for an update at that moment."
            order = f"the order {self.settings.order} does not take it first"
            return Cause.OUT_OF_TURN, f"{that} is wrong too, but {order}."
        if missing := self.updates_missing:
            later = found.updates + missing + 1
            return (
                Cause.LEFT_OUT,
                f"That is the w of update {later:,}, so you skipped {counted(missing, 'update')}.",
            )
        if all(typed[i - 1].unit != 1 and is_rounding(typed[i - 1], new[i - 1]) for i in off):
            return Cause.ROUNDED, "That is rounded too far: write more of its digits."
        if len(off) > 1 and is_step_times(2):
            return Cause.DOUBLED, "You moved the right way, but twice as far."
        steps = ([abs(b - a) for a, b in zip(old, w, strict=True)] for w in (new, self._written))
        if len(off) > 1 and sorted(next(steps)) == sorted(next(steps)):
            return Cause.MISCOPIED, "You added the right numbers, but with other places or signs."
        places = f"place{'s' * (len(off) > 1)} {series(off)}"
        where = f"The slip is in {places} of that line; its other numbers are right."
        if len(off) > 1:
            return Cause.UNEXPLAINED, where if len(off) < len(typed) else ""
        bias = BIASES[self.settings.bias]
        is_bias = off[0] <= len(bias.before) or off[0] > len(typed) - len(bias.after)
        if is_bias and found.problem.z.has_coordinates:
            return Cause.BIAS, f"{where} That place is the weight of the constant input."
        return Cause.ARITHMETIC, where if len(typed) > 1 else ""

    def sentences(self) -> Iterator[str]:
        """Say what the line should have been, if the run has one there."""
        found = self.found
        if found.ahead:
            row, after = found.ahead[0]
            is_any = ORDERS[self.settings.order].is_random
            why = (
                f"Point {row + 1} is {'one of the wrong points' if is_any else 'next to be wrong'}"
            )
            if self.settings.rule_type.takes_all:
                why = f"The pass finds {points_named(found.problem.used(found.w, row))} wrong"
            yield (
                f"{why}, so {_shown(found.vector(found.w))} becomes {_shown(found.vector(after))}."
            )
            yield f"You have {_shown(self._written)}."

    def carried_on(self) -> list[Settings]:
        """Give each run that goes on from the line as it was written."""
        w = self._written
        if self.settings.rule_type.needs_start and not any(w):
            return []
        rows = [update.row for update in self.found.ahead[: self.updates_missing + 1]]
        rows += [] if self._point_used is None else [self._point_used]
        onward = [resumed(self.data, self.settings, w, row) for row in sorted(set(rows))]
        return onward or [replace(self.settings, start=w, picks=())]

    def mended(self) -> list[Settings]:
        """Give the run that goes on from the line as it should have been, if there is one."""
        return [
            resumed(self.data, self.settings, self.found.vector(after), row)
            for row, after in self.found.ahead[:1]
        ]

    @property
    def _written(self) -> tuple[Fraction, ...]:
        return tuple(each.value for each in self.typed)

    @cached_property
    def _point_used(self) -> int | None:
        return point_used(self.found.problem, self.found.w, self.typed, only_wrong=False)


def _shown(w: Sequence[Fraction]) -> str:
    return listed([decimal(*weight.as_integer_ratio()) for weight in w])
