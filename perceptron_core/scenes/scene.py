"""The scene: everything that determines a run."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeAlias

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import Recipe
from perceptron_core.data.notation import counted
from perceptron_core.errors import InputError, one_of, whole_number
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.many_classes import check_stackable
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.posing import pose, starting_weights, weight_count
from perceptron_core.learning.presets import PRESETS, preset_of
from perceptron_core.learning.settings import Settings
from perceptron_core.runs.run import Run
from perceptron_core.theory.certificate import certify

Position: TypeAlias = tuple[Fraction, Fraction]

FIRST_ALLOWANCE = 200
"""How many updates a page makes, at first, on points that no line separates."""


NOTATIONS = ("novikoff", "iit", "lfd", "mit", "hagan")
"""The presets that also have a way of writing."""


@dataclass(frozen=True)
class Style:
    """How a run is written out."""

    notation: str = "novikoff"
    fractions: bool = False


@dataclass(frozen=True)
class Scene:
    """Points and settings, within the limits of the page."""

    data: Dataset
    settings: Settings = field(default_factory=Settings)
    title: str = ""
    recipe: Recipe | None = None
    """What made the points, until they are edited."""
    aim: tuple[Position, ...] = ()
    """Two points on a line of the user's own, which the Proof page takes as u."""
    allowance: int | None = None
    """The update limit, once the user has asked for more than the first."""
    style: Style = field(default_factory=Style)
    test: Dataset | None = None
    """Points that are predicted, and never trained on."""

    def __post_init__(self) -> None:
        if len(self.data) > limits.PAGE_POINTS:
            raise InputError(
                f"The page holds at most {limits.PAGE_POINTS:,} points, not {len(self.data):,}. "
                "The command perceptron-lab train takes more."
            )
        if len(self.data.classes) > limits.PAGE_CLASSES:
            raise InputError(
                f"The page holds at most {limits.PAGE_CLASSES} classes, not "
                f"{len(self.data.classes)}."
            )
        if self.data.classes and self.settings.lift != "none":
            raise InputError("The page cannot draw many classes with lifted features.")
        if self.test and (
            len(self.test) > limits.PAGE_POINTS or self.test.dimension != self.data.dimension
        ):
            raise InputError(
                "Test points need the scene's features, and may number at most "
                f"{limits.PAGE_POINTS:,}."
            )
        whole_number("The update limit", self.settings.max_updates, 0, limits.PAGE_UPDATES)
        weights = len(starting_weights(self.data, self.settings))
        check_stackable(len(self.data), weights, len(self.data.classes))

    @property
    def caption(self) -> str:
        """The title, with the settings that are not the usual ones."""
        settings, usual = self.settings, Settings()
        shown = ["rule", "lift", "bias", "order", "tie", "rate", "first"]
        changed = [name for name in shown if getattr(settings, name) != getattr(usual, name)]
        notes = [f"{name} {getattr(settings, name)}" for name in changed]
        notes += [counted(len(settings.picks), "pick")] * bool(settings.picks)
        return " · ".join(filter(None, [self.title, ", ".join(notes)]))

    def with_points(self, data: Dataset, title: str, recipe: Recipe | None = None) -> "Scene":
        """Other points, under the same settings as far as those fit."""
        settings = replace(self.settings, first=1, picks=())
        if data.classes:
            settings = replace(settings, rule="multiclass", tie="update", lift="none")
        elif settings.rule == "multiclass":
            settings = replace(settings, rule="perceptron")
        if data.dimension > self.data.dimension:
            settings = replace(settings, lift="none")
        return Scene(data, _start_fitted(data, settings), title, recipe, style=self.style)

    def edited(self, data: Dataset) -> "Scene":
        """With a change to the points."""
        title = self.title.removesuffix(", edited") + ", edited"
        first = self.settings.first if self.settings.first <= len(data) else 1
        settings = _start_fitted(data, replace(self.settings, first=first, picks=()))
        return replace(self, data=data, settings=settings, title=title, recipe=None, allowance=None)

    def adjusted(self, name: str, value: object) -> "Scene":
        """With one setting changed. Any other that no longer makes sense gives way."""
        return self._with({name: None if isinstance(value, str) and not value.strip() else value})

    def following(self, preset: object) -> "Scene":
        """With the settings of a preset, in place of those of the last one."""
        name = one_of("The preset", preset, PRESETS)
        was_random = preset_of(self.settings) in {"delta", "reflection"}
        undone = {"start": None, "rate": 1} if was_random else {}
        style = replace(self.style, notation=name) if name in NOTATIONS else self.style
        return replace(self._with(undone | PRESETS[name].settings), style=style)

    def _with(self, changes: dict[str, Any]) -> "Scene":
        old = self.settings
        implied: dict[str, Any] = {"picks": ()}
        if changes.get("rule") == "reflection":
            start = old.start if any(old.start or ()) else "random"
            implied |= {"rate": 1, "order": "random", "start": start}
        order = ORDERS[one_of("order", (vars(old) | implied | changes)["order"], ORDERS)]
        if not order.has_passes:
            implied["max_passes"] = None
        if not order.reads_the_list:
            implied["first"] = 1
        if "bias" in changes and isinstance(old.start, tuple) and not self.data.classes:
            implied["start"] = BIASES[changes["bias"]].join(*BIASES[old.bias].split(old.start))
        settings = old.checked(**implied | changes)
        if "start" not in changes:
            settings = _start_fitted(self.data, settings)
        return replace(
            self,
            settings=settings,
            aim=self.aim if settings.bias == old.bias else (),
            allowance=None,
        )

    def run(self) -> Run:
        """The scene's run."""
        allowance = self.allowance
        certificate = certify(pose(self.data, self.settings).constraints)
        if allowance is None:
            allowance = self.settings.max_updates
            if not certificate.separable:
                allowance = min(allowance, FIRST_ALLOWANCE)
        return Run(self.data, replace(self.settings, max_updates=allowance), certificate, self.test)


def _start_fitted(data: Dataset, settings: Settings) -> Settings:
    """Without a typed start that has the wrong length."""
    if not isinstance(settings.start, tuple) or len(settings.start) == weight_count(data, settings):
        return settings
    return replace(settings, start="random" if settings.rule == "reflection" else None)


def next_allowance(run: Run) -> int | None:
    """The update limit to offer when a run has met its own, if the page has more to give."""
    limit = run.settings.max_updates
    if run.trace.outcome != "limit" or run.updates < limit or limit >= limits.PAGE_UPDATES:
        return None
    return min(max(10 * limit, FIRST_ALLOWANCE), limits.PAGE_UPDATES)
