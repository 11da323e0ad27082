"""The scene: everything that determines a run."""

from dataclasses import dataclass, field, replace

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import Recipe
from perceptron_core.errors import InputError, whole_number
from perceptron_core.learning.lifting import BIASES, signed_vectors
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.training import starting_weights
from perceptron_core.runs.run import Run
from perceptron_core.theory.certificate import certify

FIRST_ALLOWANCE = 200
"""How many updates a page makes, at first, on points that no line separates."""


@dataclass(frozen=True)
class Scene:
    """Points and settings, within the limits of the page."""

    data: Dataset
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    recipe: Recipe | None = None
    """What made the points, until they are edited."""

    def __post_init__(self) -> None:
        if len(self.data) > limits.PAGE_POINTS:
            raise InputError(
                f"The page holds at most {limits.PAGE_POINTS:,} points, not {len(self.data):,}. "
                "The command perceptron-lab train takes more."
            )
        whole_number("The update limit", self.settings.max_updates, 0, limits.PAGE_UPDATES)
        starting_weights(self.data, self.settings)

    def with_points(self, data: Dataset, title: str, recipe: Recipe | None = None) -> "Scene":
        """Other points, under the same settings as far as those fit."""
        settings = self.settings
        if data.dimension != self.data.dimension and settings.start != "random":
            settings = replace(settings, start=None)
        return Scene(data, settings, title, recipe)

    def edited(self, data: Dataset) -> "Scene":
        """With a change to the points."""
        title = self.title.removesuffix(", edited") + ", edited"
        return replace(self, data=data, title=title, recipe=None)

    def adjusted(self, name: str, value: object) -> "Scene":
        """With one setting changed. Any other that no longer makes sense gives way."""
        changes = {name: None if isinstance(value, str) and not value.strip() else value}
        old = self.settings
        if name == "order" and not ORDERS[str(value)].has_passes:
            changes["max_passes"] = None
        if name == "bias" and isinstance(old.start, tuple):
            changes["start"] = BIASES[str(value)].join(*BIASES[old.bias].split(old.start))
        return replace(self, settings=old.checked(**changes))

    def run(self, allowance: int | None = None) -> Run:
        """The scene's run. An allowance, once the user has asked for more, is its update limit."""
        certificate = certify(signed_vectors(self.data, BIASES[self.settings.bias]))
        if allowance is None:
            allowance = self.settings.max_updates
            if not certificate.separable:
                allowance = min(allowance, FIRST_ALLOWANCE)
        return Run(self.data, replace(self.settings, max_updates=allowance), certificate)


def next_allowance(run: Run) -> int | None:
    """The update limit to offer when a run has met its own, if the page has more to give."""
    limit = run.settings.max_updates
    if run.trace.outcome != "limit" or run.updates < limit or limit >= limits.PAGE_UPDATES:
        return None
    return min(max(10 * limit, FIRST_ALLOWANCE), limits.PAGE_UPDATES)
