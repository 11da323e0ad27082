"""The Margin lab's sidebar: a question, and the controls that it has."""

from typing import Any

import streamlit as st

from perceptron_core import limits
from perceptron_core.experiments.questions import QUESTIONS, Controls
from perceptron_core.experiments.sweeps import FAMILIES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.web import address

_USUAL = Controls()


def question_choice() -> str:
    """The name of the chosen question."""
    name: str = st.radio(
        "Experiment",
        list(QUESTIONS),
        list(QUESTIONS).index(address.linked("question", "margin", QUESTIONS)),
        format_func=lambda name: QUESTIONS[name].title,
        **_kept("question"),
    )
    return name


def controls_panel(name: str) -> Controls:
    """Values are not limited here, so that the experiment can say why it refuses one."""
    question = QUESTIONS[name]
    chosen: dict[str, Any] = {}
    if "families" in question.controls:
        families = st.pills(
            "Families",
            list(FAMILIES),
            selection_mode="multi",
            default=_USUAL.families,
            **_kept("families"),
        )
        chosen["families"] = tuple(family for family in FAMILIES if family in families)
    fields: list[tuple[str, str, str, float]] = [
        ("Trials", f"trials_{name}", "trials", question.trials),
        ("Seed", "", "seed", 0),
    ]
    if "range" in question.controls:
        fields.append(("Smallest γ", "", "smallest", _USUAL.smallest))
        fields.append(("Largest γ", "", "largest", _USUAL.largest))
    if "margin" in question.controls:
        fields.append(("Margin γ", "", "margin", _USUAL.margin))
    if "points" in question.controls:
        fields.append(("Points", "", "points", _USUAL.points))
    columns = [column for _ in fields[::2] for column in st.columns(2)]
    for column, (title, key, field, usual) in zip(columns, fields, strict=False):
        style = "%g" if isinstance(usual, float) else "%d"
        chosen[field] = column.number_input(
            title, value=address.linked(key or field, usual), format=style, **_kept(key or field)
        )
    if "order" in question.controls:
        chosen["order"] = st.selectbox(
            "Order",
            list(ORDERS),
            list(ORDERS).index(address.linked("order", "cyclic", ORDERS)),
            format_func=lambda order: f"{order}: {ORDERS[order].title}",
            **_kept("order"),
        )
    st.caption(
        f"A trial is one run at every setting. A run stops at {limits.DEFAULT_UPDATES:,} updates."
    )
    return Controls(**chosen)


def _kept(key: str) -> dict[str, Any]:
    return {"key": key, "persist_state": "session"}
