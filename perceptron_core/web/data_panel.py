"""The sidebar's choice of points: an example, a generator or a file."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.generators import GENERATORS, Recipe, recipe
from perceptron_core.web import session
from perceptron_core.web.text import remark
from perceptron_core.web.upload import upload_panel


def data_panel(many_classes: bool = False) -> None:
    """Load points in place of the present ones. Undo brings those back."""
    panels: dict[str, Callable[[], None]] = {
        "Example": partial(_examples, many_classes),
        "Generate": partial(_generators, many_classes),
        "File": partial(upload_panel, many_classes),
    }
    source = st.segmented_control(
        "Data",
        list(panels),
        default="Generate" if _linked_recipe(many_classes) else "Example",
        required=True,
        key="source",
        width="stretch",
        persist_state="session",
    )
    panels[source or "Example"]()


def _examples(many_classes: bool) -> None:
    if many_classes:
        remark("These have two classes, so they lead back to the plain rule.")
    with st.container(horizontal=True, gap="xsmall"):
        for name, example in EXAMPLES.items():
            if example.is_beyond:
                continue
            st.button(
                example.title, key=f"example_{name}", on_click=session.load_example, args=(name,)
            )
    space = session.workspace()
    for example in EXAMPLES.values():
        if example.title == space.scene.title.removesuffix(", edited"):
            remark(f"{example.title}: {example.about}")


def _kinds(many_classes: bool) -> list[str]:
    kinds = [name for name, generator in GENERATORS.items() if generator.is_random]
    return [name for name in kinds if (name == "classes") == many_classes]


def _linked_recipe(many_classes: bool) -> Recipe | None:
    """The recipe that this user arrived with, if the boxes can show it. They then start on it."""
    first = session.remembered("linked_recipe", None, lambda: session.workspace().scene.recipe)
    is_offered = first and first.kind in _kinds(many_classes) and first.dimension == 2
    return first if is_offered else None


def _generators(many_classes: bool) -> None:
    def kept(key: str) -> dict[str, Any]:
        return {"key": key, "on_change": _generate, "persist_state": "session"}

    kinds, first = _kinds(many_classes), _linked_recipe(many_classes)
    place = kinds.index(first.kind) if first else 0
    kind = st.selectbox("Kind", kinds, place, lambda name: GENERATORS[name].title, **kept("kind"))
    if knob := GENERATORS[kind].knob:
        usual = first.knob if first and first.kind == kind else knob.default
        low, high, usual, step = map(float, (knob.low, knob.high, usual, knob.step))
        st.number_input(knob.title, low, high, usual, step, "%g", **kept(f"knob_{kind}"))
    left, right = st.columns(2)
    left.number_input("Points", 2, limits.PAGE_POINTS, first.size if first else 40, **kept("size"))
    right.number_input("Seed", 0, limits.SEED, first.seed if first else 0, **kept("data_seed"))
    st.button("Generate points", on_click=_generate, width="stretch")


def _generate() -> None:
    state = st.session_state
    kind, seed = state["kind"], state["data_seed"]
    knob = GENERATORS[kind].knob
    chosen = recipe(kind, state["size"], seed, state.get(f"knob_{kind}", knob and knob.default))
    session.load_points(chosen.make(), f"{GENERATORS[kind].title}, seed {seed}", chosen)
