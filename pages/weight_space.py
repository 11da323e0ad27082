"""What does learning look like from the weights' side?"""

import streamlit as st

from perceptron_core.experiments.starts import rivals
from perceptron_core.figures.rivals import measures_figure, walks_figure
from perceptron_core.player.messages import LoadExample, Set
from perceptron_core.player.suitability import unsuited
from perceptron_core.player.weight_space import about_look, rival_card
from perceptron_core.web.host.component import show_figure
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.player import player
from perceptron_core.web.panels.settings import scene_menus
from perceptron_core.web.widgets.controls import (
    button,
    choose,
    stands_in,
)
from perceptron_core.web.widgets.text import cards, present_button

state = tab().state
run = tab().run()
width = len(run.problem.start)


def comparison() -> None:
    """Show the plain rule and reflection side by side."""
    runs = tab().memory["rivals"] = rivals(state.scene, tab().jobs.follow)
    with st.container(horizontal=True, key="findings"):
        cards(rival_card(name, each) for name, each in runs.items())
        present_button()
    height = "max(340px, 100dvh - var(--lab-taken, 380px))"
    columns = st.columns([3, 2, 2] if width in (2, 3) else 2)
    if width in (2, 3):
        with columns.pop(0):
            show_figure(f"walks-{width}", walks_figure(runs), "Each rule's walk", height, "walks")
    measures = {"length": "length ‖w‖", "training": "training errors"}
    for column, (name, measure) in zip(columns, measures.items(), strict=True):
        with column:
            show_figure(
                name, measures_figure(runs, measure), f"Each rule's {measure}", height, name
            )
    if len({each.trace.weights(0) for each in runs.values()}) > 1:
        with st.container(key="aside"):
            button("Start both from that random w₀", Set("setting", "start", "random"))


with st.container(horizontal=True, key="menus"):
    look = choose("look")
    st.space("stretch")
    scene_menus()

with st.container(horizontal=True, vertical_alignment="center", key="menus-about"):
    st.markdown(about_look(look, run), width="stretch")
    if not state.is_locked and (width != 2 or not len(run.data)):
        flat = LoadExample("origin", is_flat=True)
        button("Try a no-bias example", flat, help="Two weights: a flat picture.")
    if not state.is_locked and look == "ball" and width == 2:
        button("Add a bias, the third weight", Set("setting", "bias", "append"), type="primary")
if not stands_in(unsuited("weight-space", look, run)):
    (comparison if look == "rules" else player)()
