"""The scene: everything that determines a run."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeAlias

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.formatting import counted
from perceptron_core.data.generators import Recipe
from perceptron_core.errors import InputError, one_of, whole_number
from perceptron_core.learning.lifting import BIASES, LIFTS, check_stackable
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.presets import PRESETS, preset_of
from perceptron_core.learning.settings import Settings, rule_titles
from perceptron_core.learning.setup import starting_weights, weight_count
from perceptron_core.runs.run import Run
from perceptron_core.scenes.running import FIRST_ALLOWANCE, run_so_far
from perceptron_core.scenes.upload import Upload
from perceptron_core.work import Follow, at_once

ExactPosition: TypeAlias = tuple[Fraction, Fraction]

EDITED = ", edited"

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
    own_line: tuple[ExactPosition, ...] = ()
    """Two points on a line that the user has drawn, which the Proof page takes as u."""
    allowance: int | None = None
    """An update limit that stands in for the settings' until the scene is changed."""
    style: Style = field(default_factory=Style)
    test: Dataset | None = None
    """Points that are predicted, and never trained on."""
    is_edited: bool = False
    """Whether the points have changed since they were given their title."""
    set_aside: tuple[tuple[str, Any], ...] = ()
    """The user's own values of settings that the rule has had to change, until the rule goes."""
    upload: Upload | None = field(default=None, compare=False)
    """The table that the points came from. It is not saved."""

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
        check_stackable(self.data, weights)

    @property
    def full_title(self) -> str:
        """The title, which says so if the points have been edited."""
        return self.title + EDITED if self.is_edited and self.title else self.title

    @property
    def caption(self) -> str:
        """The title, with the settings that are not the usual ones."""
        settings, usual = self.settings, Settings()
        shown = ["rule", "lift", "bias", "order", "tie", "rate", "first"]
        changed = [name for name in shown if getattr(settings, name) != getattr(usual, name)]
        notes = [f"{name} {getattr(settings, name)}" for name in changed]
        notes += [counted(len(settings.picks), "pick")] if settings.picks else []
        return " · ".join(filter(None, [self.full_title, ", ".join(notes)]))

    def with_points(self, data: Dataset, title: str, recipe: Recipe | None = None) -> "Scene":
        """Give a scene with other points, under the same settings as far as those fit."""
        settings, set_aside = replace(self.settings, first=1, picks=()), self.set_aside
        if bool(data.classes) != settings.rule_type.has_many_classes:
            rule = "multiclass" if data.classes else "perceptron"
            settings, set_aside = replace(settings, rule=rule, tie="update", lift="none"), ()
        if data.dimension > self.data.dimension:
            settings = replace(settings, lift="none")
        settings = _start_fitted(data, settings)
        return Scene(data, settings, title, recipe, style=self.style, set_aside=set_aside)

    def edited(self, data: Dataset) -> "Scene":
        """Give the scene with a change to its points."""
        first = self.settings.first if self.settings.first <= len(data) else 1
        settings = _start_fitted(data, replace(self.settings, first=first, picks=()))
        is_edited = bool(self.title)
        return replace(
            self, data=data, settings=settings, is_edited=is_edited, recipe=None, allowance=None
        )

    def adjusted(self, name: str, value: object) -> "Scene":
        """Give the scene with one setting changed. Any other that no longer fits gives way."""
        scene = self._with({name: None if isinstance(value, str) and not value.strip() else value})
        if name == "max_updates" and scene.settings.max_updates == limits.DEFAULT_UPDATES:
            return replace(scene, allowance=limits.DEFAULT_UPDATES)
        return scene

    def following(self, preset: object) -> "Scene":
        """Give the scene with the settings of a preset, in place of those of the last one."""
        name, last = one_of("The preset", preset, PRESETS), preset_of(self.settings)
        undone = {"start": None, "rate": 1} if last and "start" in PRESETS[last].settings else {}
        style = replace(self.style, notation=name) if name in NOTATIONS else self.style
        return replace(self._with(undone | PRESETS[name].settings), style=style)

    def _with(self, changes: dict[str, Any]) -> "Scene":
        old = self.settings
        implied: dict[str, Any] = {"picks": ()}
        set_aside = {name: value for name, value in self.set_aside if name not in changes}
        if changes.get("rule", old.rule) != old.rule:
            implied |= set_aside
            forced = _forced_by(one_of("rule", changes["rule"], rule_titles()), vars(old) | implied)
            before = vars(old) | implied
            implied |= forced
            taken = [name for name in (*forced, *changes) if name != "rule"] if forced else []
            set_aside = {name: before[name] for name in taken}
        order = ORDERS[one_of("order", (vars(old) | implied | changes)["order"], ORDERS)]
        if not order.has_passes:
            implied["max_passes"] = None
        if not order.reads_the_list:
            implied["first"] = 1
        settings = old.checked(**implied | changes | {"start": "random"})
        start = changes.get(
            "start", _start_carried(implied.get("start", old.start), old, settings, self.data)
        )
        if "start" not in changes and settings.rule_type.needs_start and not any(start or ()):
            start = "random"
        settings = settings.checked(start=start)
        return replace(
            self,
            settings=settings if "start" in changes else _start_fitted(self.data, settings),
            own_line=self.own_line if settings.bias == old.bias else (),
            allowance=None,
            set_aside=tuple(sorted(set_aside.items())),
        )

    def run(self, follow: Follow = at_once) -> Run:
        """Train. With a host's way of following long work, give the run as far as it has come."""
        return run_so_far(self.data, self.settings, self.allowance, self.test, follow)


def _forced_by(rule: str, settings: dict[str, Any]) -> dict[str, Any]:
    """Give the settings that a rule cannot run with as they are, each with a value that it can."""
    kind = Settings(rule=rule).rule_type
    forced = {name: value for name, (value, _) in kind.fixed.items() if settings[name] != value}
    return forced | (
        {"start": "random"} if kind.needs_start and not any(settings["start"] or ()) else {}
    )


def _start_carried(start: Any, old: Settings, new: Settings, data: Dataset) -> Any:
    """Give a typed start that draws the same line under another bias or lift."""
    if not isinstance(start, tuple) or new.rule_type.has_many_classes:
        return start
    weights, offset = BIASES[old.bias].split(start)
    width = LIFTS[new.lift].width(data.dimension)
    return tuple(BIASES[new.bias].join([*weights, *[Fraction(0)] * width][:width], offset))


def _start_fitted(data: Dataset, settings: Settings) -> Settings:
    """Drop a typed start that has the wrong length."""
    if not isinstance(settings.start, tuple) or len(settings.start) == weight_count(data, settings):
        return settings
    return replace(settings, start="random" if settings.rule_type.needs_start else None)


def next_allowance(run: Run) -> int | None:
    """Give the update limit to offer when a run has met its own, if the page has more to give."""
    limit = run.settings.max_updates
    if run.trace.outcome != "limit" or run.updates < limit or limit >= limits.PAGE_UPDATES:
        return None
    return min(max(10 * limit, FIRST_ALLOWANCE), limits.PAGE_UPDATES)
