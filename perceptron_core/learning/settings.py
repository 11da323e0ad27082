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
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.rules import RULES
from perceptron_core.learning.rules.rule import TIES, Rule

ANSWERS = {"pocket": "keep the best w", "averaged": "keep the mean w"}
"""Other ways to answer from a run of the plain rule. Users choose them under the name `rule`."""


def rule_titles() -> dict[str, str]:
    """Give every value that the setting `rule` can have, with a few words on it."""
    return {name: rule.title for name, rule in RULES.items()} | ANSWERS


@dataclass(frozen=True)
class Settings:
    """The settings that say how to train. Build them from outside input with `checked`."""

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

    @property
    def rule_type(self) -> type[Rule]:
        """The rule that makes the updates."""
        return RULES["perceptron" if self.rule in ANSWERS else self.rule]

    @property
    def answer(self) -> str:
        """Which weights the run answers with: "last", or one of the ANSWERS."""
        return self.rule if self.rule in ANSWERS else "last"

    @property
    def needs_every_pass(self) -> bool:
        """Whether a cycle must be run on, because the answer is a mean over so many passes."""
        return self.answer == "averaged" and self.max_passes is not None

    def checked(self, **changes: Any) -> "Settings":
        """Give these settings with some changed, every value checked and made exact."""
        given = vars(self) | changes
        order = one_of("order", given["order"], ORDERS)
        settings = Settings(
            bias=one_of("bias", given["bias"], BIASES),
            order=order,
            tie=one_of("tie", given["tie"], TIES),
            rule=one_of("rule", given["rule"], rule_titles()),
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
    rule = settings.rule_type
    if rule.needs_start and not any(settings.start or ()):
        raise InputError(f"{rule.needs_start} Give it other weights, or the start “random”.")
    for name, (value, reason) in rule.fixed.items():
        if getattr(settings, name) != value:
            raise InputError(reason)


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
