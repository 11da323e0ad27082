"""The controls for how to train. The scene holds the settings, and the controls show them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.notation import typed
from perceptron_core.errors import InputError
from perceptron_core.figures.plane import Overlays
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.presets import PRESETS, preset_of
from perceptron_core.learning.settings import RULES, TIES, Settings
from perceptron_core.web import session
from perceptron_core.web.text import problem


@dataclass
class _Panel:
    """When the settings change behind the controls' back, a new edition of them is drawn."""

    settings: Settings
    edition: int = 0
    problems: dict[str, str] = field(default_factory=dict)

    def bound_to(self, name: str) -> dict[str, Any]:
        """The arguments that tie a control to a setting."""
        key = f"setting_{name}_{self.edition}"
        return {"key": key, "on_change": self._apply, "args": (name, key)}

    def choice(self, title: str, name: str, table: Mapping[str, Any], meaning: str) -> None:
        """A select box over one of the tables."""
        st.selectbox(
            title,
            list(table),
            list(table).index(getattr(self.settings, name)),
            format_func=lambda option: f"{option}: {table[option].title}",
            help=meaning,
            **self.bound_to(name),
        )

    def _apply(self, name: str, key: str) -> None:
        space, value = session.workspace(), st.session_state[key]
        try:
            scene = space.scene.adjusted(name, value)
        except InputError as error:
            self.problems[name] = f"{error} The run is unchanged."
            return
        self.problems.pop(name, None)
        session.save(space.changed(scene))
        self.settings = replace(self.settings, **{name: getattr(scene.settings, name)})


def _panel() -> _Panel:
    settings = session.workspace().scene.settings
    panel: _Panel = st.session_state.setdefault("settings_panel", _Panel(settings))
    if panel.settings != settings:
        panel = st.session_state["settings_panel"] = _Panel(settings, panel.edition + 1)
    return panel


def algorithm_panel() -> None:
    """Every setting. One that is not valid is explained, and changes nothing."""
    panel = _panel()
    settings = panel.settings
    _preset_choice(settings)
    panel.choice("Rule", "rule", RULES, "What is done about a wrong point.")
    panel.choice("Bias", "bias", BIASES, "The constant input that is joined to each point x.")
    panel.choice("Order", "order", ORDERS, "How the next wrong point is found.")
    panel.choice("A score of exactly 0", "tie", TIES, "What happens to a point on the line.")
    start = settings.start
    left, right = st.columns([3, 2])
    left.text_input(
        "Start w₀",
        ", ".join(map(typed, start)) if isinstance(start, tuple) else start or "",
        placeholder="zero",
        help="Weights in the order of x̃, such as 1, −2, 0.5. Or type random.",
        **panel.bound_to("start"),
    )
    if RULES[settings.rule].has_envelopes:
        right.text_input("Rate η", typed(settings.rate), **panel.bound_to("rate"))
    problems = st.container()
    left, right = st.columns(2)
    most = limits.PAGE_UPDATES
    left.number_input(
        "Update limit", 0, most, settings.max_updates, **panel.bound_to("max_updates")
    )
    if ORDERS[settings.order].has_passes:
        passes = "" if settings.max_passes is None else str(settings.max_passes)
        right.text_input("Pass limit", passes, placeholder="none", **panel.bound_to("max_passes"))
    if ORDERS[settings.order].reads_the_list:
        meaning = "The list is read from this point on, and wraps round."
        st.number_input(
            "First point", 1, None, settings.first, help=meaning, **panel.bound_to("first")
        )
    if ORDERS[settings.order].is_random or start == "random":
        st.number_input("Seed of the run", 0, limits.SEED, settings.seed, **panel.bound_to("seed"))

    for message in panel.problems.values():
        with problems:
            problem(message)


def _preset_choice(settings: Settings) -> None:
    present = preset_of(settings)
    key = f"preset_{present}"
    st.selectbox(
        "Preset",
        list(PRESETS),
        list(PRESETS).index(present) if present else None,
        format_func=lambda name: PRESETS[name].title,
        placeholder="Your own settings",
        key=key,
        on_change=lambda: session.follow(st.session_state.pop(key) or "novikoff"),
    )
    if present:
        st.caption(PRESETS[present].about)


def show_panel() -> Overlays:
    """The optional things in the plane, and how numbers are written."""
    is_on = session.workspace().scene.style.fractions
    st.toggle(
        "Exact values as fractions", is_on, key=f"fractions_{is_on}", on_change=_flip_fractions
    )
    return Overlays(
        st.toggle("Best separator and its margin", key="separator", persist_state="session"),
        st.toggle("Radius R", key="radius", persist_state="session"),
    )


def _flip_fractions() -> None:
    space = session.workspace()
    style = replace(space.scene.style, fractions=not space.scene.style.fractions)
    session.save(space.changed(replace(space.scene, style=style)))
