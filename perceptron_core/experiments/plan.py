"""The runs of an experiment, in their order. Each is worked out only when it is asked for."""

from dataclasses import replace
from typing import NamedTuple

from perceptron_core import limits
from perceptron_core.data.generators import GENERATORS
from perceptron_core.errors import InputError
from perceptron_core.experiments.sweeps import check_runs, seeded_trial, trial_seeds
from perceptron_core.experiments.trials import Trial
from perceptron_core.learning.orders import ORDERS


class Planned(NamedTuple):
    """A trial, and where it belongs in the chart."""

    series: str
    x: float
    trial: Trial


class Plan:
    """One trial of each setting, then the next. A trial's settings share a seed.

    A setting with nothing random in it is run only in the first trial.
    """

    def __init__(self, settings: list[Planned], trials: int, seed: int) -> None:
        varied = [each for each in settings if _is_random(each.trial)]
        trials = check_runs(trials, len(varied), limits.PAGE_RUNS)
        self._seeds = trial_seeds(seed, trials if varied else 1)
        self._first, self._varied = settings, varied
        first, later = ([(each.series, each.x) for each in some] for some in (settings, varied))
        self.places = first + later * (len(self._seeds) - 1)
        """The series and the setting of every run."""
        if len(self) > limits.PAGE_RUNS:
            raise InputError(f"That makes {len(self):,} runs; the limit is {limits.PAGE_RUNS:,}.")

    def __len__(self) -> int:
        return len(self.places)

    def trial(self, number: int) -> Trial:
        """Give the run that has this number, from 0."""
        if number < len(self._first):
            trial, seed = self._first[number].trial, self._seeds[0]
        else:
            earlier, place = divmod(number - len(self._first), len(self._varied))
            trial, seed = self._varied[place].trial, self._seeds[earlier + 1]
        if trial.change == "shuffle":  # the same points every time
            trial, seed = replace(trial, amount=seed), self._seeds[0]
        fresh = seeded_trial(trial.recipe, trial.settings, seed)
        return replace(fresh, change=trial.change, amount=trial.amount, extra=trial.extra)


def _is_random(trial: Trial) -> bool:
    return GENERATORS[trial.recipe.kind].is_random or ORDERS[trial.settings.order].is_random
