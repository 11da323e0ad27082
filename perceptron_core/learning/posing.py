"""From points and settings to a rule that works in whole numbers."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from perceptron_core import limits
from perceptron_core.data.chance import seeded
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.notation import counted
from perceptron_core.data.numbers import peak
from perceptron_core.errors import InputError
from perceptron_core.learning.lifting import BIASES, LIFTS, signed_vectors
from perceptron_core.learning.many_classes import ManyClasses
from perceptron_core.learning.perceptron import Rule
from perceptron_core.learning.reflection import EXTRA_DIGITS, Reflection
from perceptron_core.learning.settings import RULES, TIES, Settings
from perceptron_core.learning.vectors import Vectors

_START_STREAM = 1


def pose(data: Dataset, settings: Settings) -> Rule:
    """The rule that the settings name, set to work on these points."""
    z = vectors_for(data, settings)
    start = starting_weights(data, settings)
    rate = settings.rate / z.scale
    kind = RULES[settings.rule].kind
    scale = math.lcm(rate.denominator, *(weight.denominator for weight in start))
    if kind is Reflection:
        scale *= 10**EXTRA_DIGITS
    whole_start = tuple(weight.numerator * (scale // weight.denominator) for weight in start)
    tie = TIES[settings.tie]
    right_at_zero = data.labels == tie.predicts
    needed = (~right_at_zero | (tie.predicts in tie.updates)).astype(np.int8)
    posed = (
        z,
        needed,
        right_at_zero,
        whole_start,
        rate.numerator * (scale // rate.denominator),
        scale,
    )
    return ManyClasses(*posed, data.labels) if data.classes else kind(*posed)


def vectors_for(data: Dataset, settings: Settings) -> Vectors:
    """The points, lifted and signed."""
    return signed_vectors(data, BIASES[settings.bias], LIFTS[settings.lift])


def weight_count(data: Dataset, settings: Settings) -> int:
    """How long w is, if these settings suit these points."""
    if bool(data.classes) != (settings.rule == "multiclass"):
        raise InputError(
            f"Points of many classes need the rule multiclass, not {settings.rule}."
            if data.classes
            else "The rule multiclass needs points that are labelled with many classes."
        )
    if (furthest := max(settings.first, 0, *settings.picks)) > max(len(data), 1):
        raise InputError(f"There is no point {furthest:,} to take: there are only {len(data):,}.")
    if settings.lift != "none" and peak(data.numerators) > data.scale * 10 ** (
        limits.EXPONENT // 2
    ):
        raise InputError(f"Lifted features would have an exponent above {limits.EXPONENT}.")
    features = LIFTS[settings.lift].width(data.dimension)
    if features > max(limits.WIDEST, data.dimension):
        raise InputError(
            f"Lifting {data.dimension} features gives {features:,}; the limit is {limits.WIDEST}."
        )
    return (features + BIASES[settings.bias].inputs) * max(len(data.classes), 1)


def starting_weights(data: Dataset, settings: Settings) -> tuple[Fraction, ...]:
    """w₀. A random start has entries from −1 to 1 with two decimals, none of them zero."""
    bias, width = BIASES[settings.bias], weight_count(data, settings)
    if settings.start is None:
        return (Fraction(0),) * width
    if settings.start == "random":
        rng = seeded(settings.seed, _START_STREAM)
        hundredths = rng.randint(1, 101, width) * rng.choice([-1, 1], width)
        return tuple(Fraction(int(n), 100) for n in hundredths)
    if len(settings.start) != width:
        raise InputError(
            f"The start needs {counted(width, 'weight')}, one for each entry of {bias.title}"
            + " after the lift" * (settings.lift != "none")
            + " in each class" * bool(data.classes)
            + f", but it has {len(settings.start)}."
        )
    return settings.start


def listed_from(data: Dataset, first: int) -> Dataset:
    """The same points, in a list that starts at this one, counted from 1, and wraps round."""
    x, y = (np.roll(column, 1 - first, axis=0) for column in (data.numerators, data.labels))
    return replace(data, numerators=x, labels=y)
