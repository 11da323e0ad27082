"""The scene's controls, folded into buttons, for pages that need the sidebar's width."""

import streamlit as st

from perceptron_core.web.data_panel import data_panel
from perceptron_core.web.exercise import linked_exercise
from perceptron_core.web.settings_panel import algorithm_panel
from perceptron_core.web.share import share_button


def scene_menus(many_classes: bool = False) -> None:
    """The same controls as in the Playground."""
    exercise = linked_exercise()
    if "sidebar" in exercise.hidden:
        return
    if not exercise.locked:
        with st.popover("Points"), st.container(width=300):
            data_panel(many_classes)
    with st.popover("Algorithm"), st.container(width=300):
        algorithm_panel()
    share_button()
