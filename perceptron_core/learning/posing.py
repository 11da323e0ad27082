"""From points and settings to a rule that works in whole numbers."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from perceptron_core.data.chance import seeded
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.notation import counted
from perceptron_core.errors import InputError
from perceptron_core.learning.lifting import BIASES, signed_vectors
from perceptron_core.learning.perceptron import Rule
from perceptron_core.learning.reflection import EXTRA_DIGITS, Reflection
from perceptron_core.learning.settings import RULES, TIES, Settings

_START_STREAM = 1


def pose(data: Dataset, settings: Settings) -> Rule:
    """The rule that the settings name, set to work on these points."""
    z = signed_vectors(data, BIASES[settings.bias])
    start = starting_weights(data, settings)
    rate = settings.rate / z.scale
    kind = RULES[settings.rule].kind
    scale = math.lcm(rate.denominator, *(weight.denominator for weight in start))
    if kind is Reflection:
        scale *= 10**EXTRA_DIGITS
    tie = TIES[settings.tie]
    right_at_zero = data.labels == tie.predicts
    needed = ~right_at_zero | (tie.predicts in tie.updates)
    return kind(
        z,
        needed.astype(np.int8),
        right_at_zero,
        tuple(weight.numerator * (scale // weight.denominator) for weight in start),
        rate.numerator * (scale // rate.denominator),
        scale,
    )


def starting_weights(data: Dataset, settings: Settings) -> tuple[Fraction, ...]:
    """w₀. A random start has entries from −1 to 1 with two decimals, none of them zero."""
    bias = BIASES[settings.bias]
    width = data.dimension + bias.inputs
    if settings.start is None:
        return (Fraction(0),) * width
    if settings.start == "random":
        rng = seeded(settings.seed, _START_STREAM)
        hundredths = rng.randint(1, 101, width) * rng.choice([-1, 1], width)
        return tuple(Fraction(int(n), 100) for n in hundredths)
    if len(settings.start) != width:
        raise InputError(
            f"The start needs {counted(width, 'weight')}, one for each entry of {bias.title}, "
            f"but it has {len(settings.start)}."
        )
    return settings.start


def listed_from(data: Dataset, first: int) -> Dataset:
    """The same points, in a list that starts at this one, counted from 1, and wraps round."""
    if first > max(len(data), 1):
        raise InputError(f"The first point cannot be {first:,}, as there are only {len(data):,}.")
    x, y = (np.roll(column, 1 - first, axis=0) for column in (data.numerators, data.labels))
    return replace(data, numerators=x, labels=y)
