"""The settings of a run, and the one place where they are checked."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from perceptron_core import limits
from perceptron_core.data.dataset import check_unmasked
from perceptron_core.data.numbers import exact
from perceptron_core.errors import InputError, is_list, one_of, quoted, whole_number
from perceptron_core.learning.lifting import BIASES, LIFTS
from perceptron_core.learning.many_classes import ManyClasses
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.perceptron import Rule
from perceptron_core.learning.reflection import Reflection


@dataclass(frozen=True)
class Tie:
    """What a score of exactly 0 means."""

    title: str
    predicts: int
    updates: tuple[int, ...]
    """The labels whose points call for an update at that score."""


TIES = {
    "update": Tie("always updates", predicts=-1, updates=(1, -1)),
    "positive": Tie("predicts +", predicts=1, updates=(-1,)),
    "negative": Tie("predicts −", predicts=-1, updates=(1,)),
}


@dataclass(frozen=True)
class Variant:
    """A row of the table of rules."""

    title: str
    kind: type[Rule] = Rule
    has_envelopes: bool = True
    keeps: bool = False
    """Whether the answer is other weights than the last."""


RULES = {
    "perceptron": Variant("add the point"),
    "reflection": Variant("mirror w", Reflection, has_envelopes=False),
    "pocket": Variant("keep the best w", keeps=True),
    "averaged": Variant("keep the mean w", keeps=True),
    "multiclass": Variant("one w a class", ManyClasses),
}


@dataclass(frozen=True)
class Settings:
    """How to train. Build one from outside input with `checked`."""

    bias: str = "append"
    order: str = "cyclic"
    tie: str = "update"
    rule: str = "perceptron"
    start: tuple[Fraction, ...] | Literal["random"] | None = None
    rate: Fraction = Fraction(1)
    seed: int = 0
    max_updates: int = limits.DEFAULT_UPDATES
    max_passes: int | None = None
    first: int = 1
    """The point at which the list starts, counted from 1."""
    picks: tuple[int, ...] = ()
    """Points chosen by hand, counted from 1. They are visited before the order takes over."""
    lift: str = "none"

    def checked(self, **changes: Any) -> "Settings":
        """These settings with some changed, every value checked and made exact."""
        given = vars(self) | changes
        order = one_of("order", given["order"], ORDERS)
        settings = Settings(
            bias=one_of("bias", given["bias"], BIASES),
            order=order,
            tie=one_of("tie", given["tie"], TIES),
            rule=one_of("rule", given["rule"], RULES),
            start=_start(given["start"]),
            rate=_rate(given["rate"]),
            seed=whole_number("seed", given["seed"], 0, limits.SEED),
            max_updates=whole_number("max_updates", given["max_updates"], 0, limits.UPDATES),
            max_passes=_max_passes(given["max_passes"], order),
            first=whole_number("The first point", given["first"], 1, limits.SEED),
            picks=_picks(given["picks"]),
            lift=one_of("lift", given["lift"], LIFTS),
        )
        _check_together(settings)
        return settings


def _check_together(settings: Settings) -> None:
    if settings.first > 1 and not ORDERS[settings.order].reads_the_list:
        raise InputError(
            f"The order {settings.order} does not go down the list, so it has no first point."
        )
    if settings.rule == "reflection" and not any(settings.start or ()):
        raise InputError(
            "Reflection cannot start from zero, whose mirror image is zero again. "
            "Give it other weights, or the start “random”."
        )
    if settings.rule == "reflection" and settings.rate != 1:
        raise InputError("Reflection has no rate: the mirror decides how far w moves.")
    if settings.rule == "multiclass" and settings.tie != "update":
        raise InputError("The many-class rule updates on every tie, so it takes no other tie rule.")


def _picks(picks: object) -> tuple[int, ...]:
    if not isinstance(picks, list | tuple | range | np.ndarray) or getattr(picks, "ndim", 1) != 1:
        raise InputError(f"picks must be a list of points' numbers, not {quoted(picks)}.")
    if len(picks[: limits.PICKS + 1]) > limits.PICKS:
        raise InputError(f"At most {limits.PICKS:,} updates can be on points picked by hand.")
    return tuple(whole_number("A picked point", pick, 1, limits.SEED) for pick in picks)


def _start(start: object) -> tuple[Fraction, ...] | Literal["random"] | None:
    if start is None:
        return None
    if isinstance(start, str):
        if start.strip().casefold() == "random":
            return "random"
        start = re.findall(r"[^\s,;()\[\]]+", start)
    check_unmasked("start", start)
    if not is_list(start):
        raise InputError(f"start must be a list of weights or “random”, not {quoted(start)}.")
    parts = (part if is_list(part) else [part] for part in start)
    return tuple(exact(weight, "Each weight of the start") for part in parts for weight in part)


def _rate(rate: object) -> Fraction:
    value = exact(rate, "The rate")
    if value <= 0:
        raise InputError(f"The rate must be above 0, not {quoted(rate)}.")
    return value


def _max_passes(max_passes: object, order: str) -> int | None:
    if max_passes is None:
        return None
    if not ORDERS[order].has_passes:
        raise InputError(f"The order {order} makes no passes, so max_passes cannot limit it.")
    return whole_number("max_passes", max_passes, 0, limits.UPDATES)
