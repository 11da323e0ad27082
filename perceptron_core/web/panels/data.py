"""The choice of points: an example, a generator or a file."""

import streamlit as st

from perceptron_core.data.examples import EXAMPLES
from perceptron_core.player.controls import example_shown, recipe_controls, source_control
from perceptron_core.player.messages import LoadExample
from perceptron_core.protocol import Press
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.upload import upload_panel
from perceptron_core.web.widgets.controls import button, show_control
from perceptron_core.web.widgets.text import remark


def data_panel() -> None:
    """Offer points in place of the present ones. Undo brings those back."""
    source = source_control(tab().state)
    show_control(source, "row", width="stretch")
    {"Example": _examples, "Generate": _generators, "File": upload_panel}[source.value]()


def _examples() -> None:
    state = tab().state
    if state.scene.settings.rule_type.has_many_classes:
        remark("These have two classes, so they lead back to the plain rule.")
    with st.container(horizontal=True, gap="xsmall"):
        for name, example in EXAMPLES.items():
            if not example.is_beyond:
                button(example.title, LoadExample(name), key=f"example_{name}")
    if shown := example_shown(state):
        remark(f"{shown.title}: {shown.about}")


def _generators() -> None:
    *wide, size, seed = recipe_controls(tab().state)
    for control in wide:
        show_control(control)
    for column, control in zip(st.columns(2), (size, seed), strict=True):
        with column:
            show_control(control)
    button("Generate points", Press("generate"), width="stretch")
