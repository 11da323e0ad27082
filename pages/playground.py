"""What does the perceptron do on my points?"""

import streamlit as st

from perceptron_core.player.controls import show_controls
from perceptron_core.web.dialogs.check import check_button
from perceptron_core.web.dialogs.grid import grid_button
from perceptron_core.web.dialogs.lesson import add_button
from perceptron_core.web.dialogs.share import share_button
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.data import data_panel
from perceptron_core.web.panels.player import player
from perceptron_core.web.panels.settings import algorithm_panel
from perceptron_core.web.panels.visits import visits_panel
from perceptron_core.web.widgets.controls import show_control

state = tab().state
if "sidebar" not in state.hidden:
    with st.sidebar:
        if not state.is_locked:
            data_panel()
        with st.expander("Algorithm"):
            algorithm_panel()
        with st.expander("Show"):
            for control in show_controls(state, tab().run()):
                show_control(control, "list" if control.name == "show" else "usual")
        with st.container(horizontal=True, gap="xsmall"):
            if not state.is_locked:
                grid_button()
            share_button()
            check_button()
            add_button()

if state.choice("show") == "visits":
    visits_panel()
else:
    player()
