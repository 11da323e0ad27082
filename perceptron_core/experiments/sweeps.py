"""`sweep`: many runs of one family of datasets, over a list of margins."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from perceptron_core import limits
from perceptron_core.data.generators import GENERATORS, Recipe, recipe
from perceptron_core.data.numbers import Number
from perceptron_core.data.seeds import seeded
from perceptron_core.errors import InputError, is_list, one_of, whole_number
from perceptron_core.experiments.trials import Trial, measured
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import Settings

if TYPE_CHECKING:
    from pandas import DataFrame

USUAL_MARGINS = (0.05, 0.1, 0.2, 0.4)
_SEEDS_STREAM = 3


@dataclass(frozen=True)
class Family:
    """A generator with a margin, the bias that it is meant for, and why it behaves as it does."""

    title: str
    bias: str
    radius_squared: str
    why: str


FAMILIES = {
    "band": Family(
        "Random points",
        "append",
        "≈ 2",
        "Few of these random points lie near the margin, so most updates gain far more than γ "
        "and the run ends long before the bound.",
    ),
    "zigzag": Family(
        "The zig-zag",
        "append",
        "≈ 2",
        "Two of the points almost cancel, so each update gains only γ and undoes most of the last.",
    ),
    "basis": Family(
        "A point on each axis",
        "none",
        "= 1",
        "The d unit vectors have γ = 1/√d (here down to 0.05), and an update on one says nothing "
        "about the others, so each needs its own.",
    ),
    "exponential": Family(
        "The staircase",
        "none",
        "= d",
        "Each point undoes all those before it, so one more dimension halves γ and takes four "
        "times the updates.",
    ),
}


def trial_seeds(seed: int, count: int) -> list[int]:
    """Give seeds above 0. A longer list starts with the shorter one."""
    rng = seeded(whole_number("seed", seed, 0, limits.SEED), _SEEDS_STREAM)
    seeds: list[int] = rng.randint(1, 2**31 - 1, count, dtype="int32").tolist()
    return seeds


def seeded_trial(base: Recipe, settings: Settings, seed: int) -> Trial:
    """Give the trial with this seed for its points and its run, if either has a use for one."""
    if not (GENERATORS[base.kind].is_random or ORDERS[settings.order].is_random):
        seed = 0
    if ORDERS[settings.order].is_random or settings.start == "random":
        settings = replace(settings, seed=seed)
    return Trial(Recipe(base.kind, base.size, seed, base.knob, base.dimension), settings)


def check_runs(trials: int, each: int, limit: int) -> int:
    """Give the number of trials, if that many of each setting stay within the limit on runs."""
    trials = whole_number("The number of trials", trials, 1, limits.SEED)
    if trials * each > limit:
        raise InputError(
            f"{trials:,} trials of {each:,} settings make {trials * each:,} runs, and the limit "
            f"is {limit:,}."
        )
    return trials


def plan(
    family: str,
    margins: Iterable[Number],
    trials: int,
    points: int,
    seed: int,
    order: str,
    dimension: int,
    max_updates: int,
) -> tuple[int, Iterator[Trial]]:
    """Give the number of runs, and the runs: one trial of every margin, then the next."""
    one_of("The family", family, FAMILIES)
    if not (is_list(margins) or isinstance(margins, Set)):
        raise InputError("margins must be a list of numbers, such as [0.1, 0.2].")
    recipes = [recipe(family, points, 0, margin, dimension) for margin in margins]
    if not recipes:
        raise InputError("A sweep needs at least one margin.")
    settings = Settings().checked(bias=FAMILIES[family].bias, order=order, max_updates=max_updates)
    total = check_runs(trials, len(recipes), limits.SWEEP_RUNS) * len(recipes)
    for each in recipes:
        replace(each, size=2).make()  # so that a margin beyond the family is refused at once
    seeds = enumerate(trial_seeds(seed, total))
    return total, (seeded_trial(recipes[i % len(recipes)], settings, s) for i, s in seeds)


def sweep(
    family: str,
    margins: Iterable[Number] = USUAL_MARGINS,
    trials: int = 100,
    points: int = 100,
    seed: int = 0,
    order: str = "cyclic",
    dimension: int = 2,
    max_updates: int = limits.DEFAULT_UPDATES,
) -> "DataFrame":
    """Train on fresh points, `trials` times for each margin. The table has one row a run.

    `points` and `dimension` shape the family "band"; the others are fixed by their margin.
    """
    from pandas import DataFrame  # it takes longer to import than the rest of the package

    _, planned = plan(family, margins, trials, points, seed, order, dimension, max_updates)
    return DataFrame(list(measured(planned)))
