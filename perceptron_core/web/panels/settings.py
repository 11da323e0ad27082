"""The controls for how to train, and the menus that hold them on pages with no sidebar."""

import streamlit as st

from perceptron_core.player.controls import setting_caption, setting_controls
from perceptron_core.web.dialogs.lesson import add_button
from perceptron_core.web.dialogs.share import share_button
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.data import data_panel
from perceptron_core.web.widgets.controls import show_control
from perceptron_core.web.widgets.text import remark


def algorithm_panel() -> None:
    """Show every setting that has a meaning beside the others."""
    for control in setting_controls(tab().state, tab().run()).values():
        show_control(control)
        if caption := setting_caption(tab().state, control):
            remark(caption)


def scene_menus() -> None:
    """Show the Playground's controls, folded into buttons."""
    state = tab().state
    if "sidebar" in state.hidden:
        return
    if not state.is_locked:
        with st.popover("Points"), st.container(width=300):
            data_panel()
    with st.popover("Algorithm"), st.container(width=300):
        algorithm_panel()
    add_button()
    share_button()
