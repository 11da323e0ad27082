"""From points and settings to a problem: the vectors, the start, and a scale that keeps w whole."""

import math
from fractions import Fraction

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.formatting import counted
from perceptron_core.data.numbers import peak
from perceptron_core.data.seeds import seeded
from perceptron_core.errors import InputError
from perceptron_core.learning.fast.float_search import DualSearch, FloatSearch, ManyClassSearch
from perceptron_core.learning.fast.multiclass import FastMulticlass
from perceptron_core.learning.fast.perceptron import FastPerceptron
from perceptron_core.learning.fast.reflection import FastReflection
from perceptron_core.learning.fast.search import Search
from perceptron_core.learning.fast.vectors import Vectors
from perceptron_core.learning.fast.whole_numbers import Summing
from perceptron_core.learning.lifting import BIASES, LIFTS, signed_vectors
from perceptron_core.learning.problem import Problem
from perceptron_core.learning.rules.multiclass import Multiclass
from perceptron_core.learning.rules.perceptron import Perceptron
from perceptron_core.learning.rules.reflection import Reflection
from perceptron_core.learning.rules.rule import TIES, Rule
from perceptron_core.learning.settings import Settings

FAST_PATHS: dict[type[Rule], type[Problem]] = {
    Perceptron: FastPerceptron,
    Reflection: FastReflection,
    Multiclass: FastMulticlass,
}
"""A rule that is not listed, even a subclass of one that is, runs just as it is written."""
_START_STREAM = 1
_EXTRA_DIGITS = 24
"""A rule that rounds keeps this many more digits than its start and its points need."""


def problem_for(data: Dataset, settings: Settings, z: Vectors | None = None) -> Problem:
    """Set the rule that the settings name to work on these points, whose z's may be known."""
    z, start = vectors_for(data, settings) if z is None else z, starting_weights(data, settings)
    kind = FAST_PATHS.get(settings.rule_type, Problem)
    scale = math.lcm((settings.rate / z.scale).denominator, *(w.denominator for w in start))
    scale *= 10**_EXTRA_DIGITS if settings.rule_type.is_rounded else 1
    whole = tuple(weight.numerator * (scale // weight.denominator) for weight in start)
    return kind(settings.rule_type, settings.rate, TIES[settings.tie], data, z, whole, scale)


def vectors_for(data: Dataset, settings: Settings) -> Vectors:
    """Give the points, lifted and signed."""
    return signed_vectors(data, BIASES[settings.bias], LIFTS[settings.lift])


def weight_count(data: Dataset, settings: Settings) -> int:
    """Say how long w is, if these settings suit these points."""
    if bool(data.classes) != settings.rule_type.has_many_classes:
        raise InputError(
            f"Points of many classes need the rule multiclass, not {settings.rule}."
            if data.classes
            else f"The rule {settings.rule} needs points that are labelled with many classes."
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
    """Give w₀. A random start has entries from −1 to 1 with two decimals, none of them zero."""
    bias, width = BIASES[settings.bias], weight_count(data, settings)
    if settings.start is None:
        return (Fraction(0),) * width
    if settings.start == "random":
        rng = seeded(settings.seed, _START_STREAM)
        hundredths = rng.randint(1, 101, width) * rng.choice([-1, 1], width)
        return tuple(Fraction(int(n), 100) for n in hundredths)
    if len(settings.start) != width:
        lifted = "" if settings.lift == "none" else " after the lift"
        each = " in each class" if settings.rule_type.has_many_classes else ""
        raise InputError(
            f"The start needs {counted(width, 'weight')}, one for each entry of {bias.title}"
            f"{lifted}{each}, but it has {len(settings.start)}."
        )
    return settings.start


def search_for(problem: Problem, first: int) -> Search:
    """Give the quickest search that suits the problem."""
    if not isinstance(problem, Summing) or not problem.z.integers.size:
        return Search(problem, first)
    if problem.rule_type.has_many_classes:
        return ManyClassSearch(problem, first)
    return (DualSearch if problem.size <= DualSearch.MOST_POINTS else FloatSearch)(problem, first)
