"""How does the lecture's example go, line by line?"""

import streamlit as st

from perceptron_core.data.gates import GATES
from perceptron_core.player.preprocessing import EXPLANATIONS, demands_table, unit_diagram
from perceptron_core.web.dialogs.share import share_button
from perceptron_core.web.host.tab import tab
from perceptron_core.web.panels.gates import gates_panel
from perceptron_core.web.panels.player import player
from perceptron_core.web.widgets.controls import choose

state = tab().state
gate, has_menus = GATES[state.choice("gate")], "sidebar" not in state.hidden
is_all = state.choice("gates")

with st.container(horizontal=True, vertical_alignment="center"):
    which = "every gate" if is_all else "the gate" if has_menus else f"the gate {gate.title}"
    st.markdown(f"**Teach one unit {which}**", width="content")
    if has_menus and not is_all:
        choose("gate", "usual", label_visibility="collapsed", width=190)
    st.caption(
        "The OR example and its method are from Pushpak Bhattacharyya's CS621, lecture 22, "
        "IIT Bombay. Every number here is computed afresh."
    )
    if has_menus:
        choose("gates", "usual")
        share_button()

if is_all:
    gates_panel()
else:
    words, table, unit = st.columns([10, 7, 5], vertical_alignment="top")
    with words:
        move = int(choose("preprocessed"))
        st.markdown(EXPLANATIONS[move])
    table.html(demands_table(gate, move))
    unit.markdown(unit_diagram(move), unsafe_allow_html=True)
    player()
