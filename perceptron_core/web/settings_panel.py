"""The controls for how to train. The scene holds the settings, and the controls show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.notation import typed
from perceptron_core.errors import InputError
from perceptron_core.figures.boundaries import kind_of
from perceptron_core.figures.plane import Overlays
from perceptron_core.learning.lifting import BIASES, LIFTS
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.presets import PRESETS, preset_of
from perceptron_core.learning.settings import RULES, TIES, Settings
from perceptron_core.web import session
from perceptron_core.web.text import problem

_CHOICES: dict[str, tuple[str, Mapping[str, Any], str]] = {
    "rule": (
        "Rule",
        {name: RULES[name] for name in RULES if name != "multiclass"},
        "What is done about a wrong point.",
    ),
    "bias": ("Bias", BIASES, "The constant input that is joined to each point x."),
    "order": ("Order", ORDERS, "How the next wrong point is found."),
    "lift": ("Features", LIFTS, "What the perceptron is given of each point."),
    "tie": ("A score of exactly 0", TIES, "What happens to a point on the line."),
}
_COUNTS = {
    "max_updates": ("Update limit", 0, limits.PAGE_UPDATES),
    "first": ("First point", 1, limits.PAGE_POINTS),
    "seed": ("Seed of the run", 0, limits.SEED),
}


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
    """Every setting that has a meaning beside the others."""
    settings = session.workspace().scene.settings
    order = ORDERS[settings.order]
    is_two_class = settings.rule != "multiclass"
    if is_two_class:
        _preset_choice(settings)
    applies = {
        "rule": is_two_class,
        "bias": True,
        "order": True,
        "lift": settings.lift != "none",
        "tie": is_two_class,
        "start": True,
        "rate": RULES[settings.rule].has_envelopes,
        "max_updates": True,
        "max_passes": order.has_passes,
        "first": True,
        "seed": order.is_random or settings.start == "random",
    }
    setting_controls([name for name in applies if applies[name]])


def setting_controls(names: Sequence[str]) -> None:
    """A value that is not valid is explained beneath its control, and changes nothing."""
    panel = _panel()
    for name in names:
        if name != "first" or ORDERS[panel.settings.order].reads_the_list:
            _control(panel, name)
        if name in panel.problems:
            problem(panel.problems[name])


def _control(panel: _Panel, name: str) -> None:
    value, bound = getattr(panel.settings, name), panel.bound_to(name)
    if name in _CHOICES:
        title, table, meaning = _CHOICES[name]
        st.selectbox(
            title,
            list(table),
            list(table).index(value),
            format_func=lambda option: f"{option}: {table[option].title}",
            help=meaning,
            **bound,
        )
    elif name == "start":
        text = ", ".join(map(typed, value)) if isinstance(value, tuple) else value or ""
        meaning = "Weights in the order of x̃, such as 1, −2, 0.5. Or type random."
        st.text_input("Start w₀", text, placeholder="zero", help=meaning, **bound)
    elif name == "rate":
        st.text_input("Rate η", typed(value), **bound)
    elif name == "max_passes":
        st.text_input(
            "Pass limit", "" if value is None else str(value), placeholder="none", **bound
        )
    else:
        title, low, high = _COUNTS[name]
        st.number_input(title, low, high, value, **bound)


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
    if kind_of(session.current_run()) != "line":
        return Overlays()
    return Overlays(
        st.toggle("Best separator and its margin", key="separator", persist_state="session"),
        st.toggle("Radius R", key="radius", persist_state="session"),
    )


def _flip_fractions() -> None:
    space = session.workspace()
    style = replace(space.scene.style, fractions=not space.scene.style.fractions)
    session.save(space.changed(replace(space.scene, style=style)))
