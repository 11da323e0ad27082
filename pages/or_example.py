"""How does the lecture's example go, line by line?"""

import streamlit as st

from perceptron_core.web.dialogs.lesson import add_button
from perceptron_core.web.dialogs.share import share_button
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.gates import gates_panel
from perceptron_core.web.panels.player import player
from perceptron_core.web.widgets.controls import choose

state = tab().state
is_all = state.choice("gates")

with st.container(horizontal=True, vertical_alignment="center", key="menus"):
    if not is_all:
        choose("preprocessed")
    st.space("stretch")
    if "sidebar" not in state.hidden:
        if not is_all:
            choose("gate", "usual", label_visibility="collapsed", width=170)
        choose("gates", "usual")
        add_button()
        share_button()

if is_all:
    gates_panel()
else:
    player()
with st.container(key="aside"):
    st.caption(
        "The OR example and its method are from Pushpak Bhattacharyya's CS621, lecture 22, "
        "IIT Bombay. Every number here is computed afresh."
    )
