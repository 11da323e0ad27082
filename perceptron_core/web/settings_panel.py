"""The sidebar's settings: how to train, and what else to draw."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from perceptron_core import limits
from perceptron_core.errors import InputError
from perceptron_core.figures.plane import Overlays
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import TIES, Settings
from perceptron_core.learning.training import starting_weights
from perceptron_core.web import session
from perceptron_core.web.text import problem


def algorithm_panel() -> None:
    """Apply every setting that is valid, and say what is wrong with any other."""
    space = session.workspace()
    with st.expander("Algorithm"):
        bias = _choice("Bias", "bias", BIASES, "The constant input that is joined to each point x.")
        order = _choice("Order", "order", ORDERS, "How the next wrong point is found.")
        tie = _choice("A score of exactly 0", "tie", TIES, "What happens to a point on the line.")
        settings = Settings().checked(bias=bias, order=order, tie=tie)
        left, right = st.columns([3, 2])
        start = left.text_input(
            "Start w₀",
            key="start",
            placeholder="zero",
            help="Weights in the order of x̃, such as 1, −2, 0.5. Or type random.",
            persist_state="session",
        )
        rate = right.text_input("Rate η", "1", key="rate", persist_state="session")
        messages = st.container()
        settings = replace(settings, **_numbers(order, start))
    with messages:
        try:
            settings = settings.checked(rate=rate)
        except InputError as error:
            problem(f"{error} Until then the rate is 1.")
        try:
            started = settings.checked(start=start.strip() or None)
            starting_weights(space.scene.data, started)
            settings = started
        except InputError as error:
            problem(f"{error} Until then the run starts from zero.")
    session.save(space.with_settings(settings))


def _choice(title: str, key: str, table: Mapping[str, Any], meaning: str) -> str:
    return st.selectbox(
        title,
        list(table),
        format_func=lambda name: f"{name}: {table[name].title}",
        key=key,
        help=meaning,
        persist_state="session",
    )


def _numbers(order: str, start: str) -> dict[str, Any]:
    """The limits, and the seed when anything is random."""
    left, right = st.columns(2)
    numbers: dict[str, Any] = {
        "max_updates": left.number_input(
            "Update limit",
            1,
            limits.PAGE_UPDATES,
            limits.DEFAULT_UPDATES,
            key="max_updates",
            persist_state="session",
        )
    }
    if ORDERS[order].has_passes:
        numbers["max_passes"] = right.number_input(
            "Pass limit",
            1,
            limits.PAGE_UPDATES,
            None,
            key="max_passes",
            placeholder="none",
            persist_state="session",
        )
    if ORDERS[order].is_random or start.strip().casefold() == "random":
        numbers["seed"] = st.number_input(
            "Seed of the run", 0, limits.SEED, key="seed", persist_state="session"
        )
    return numbers


def show_panel() -> Overlays:
    """The optional things in the plane."""
    with st.expander("Show"):
        return Overlays(
            st.toggle("Best separator and its margin", key="separator", persist_state="session"),
            st.toggle("Radius R", key="radius", persist_state="session"),
        )
