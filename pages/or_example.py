"""How does the lecture's example go, line by line?"""

import streamlit as st

from perceptron_core.data.gates import GATES
from perceptron_core.player.lecture import lecture_scene
from perceptron_core.web.gate_panel import gate_choice, gate_player
from perceptron_core.web.preprocessing import preprocessing
from perceptron_core.web.share import share_button

with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown("**Teach one unit the gate**", width="content")
    gate = gate_choice()
    st.caption(
        "The OR example and its method are from Pushpak Bhattacharyya's CS621, lecture 22, "
        "IIT Bombay. Every number here is computed afresh."
    )
    share_button(lecture_scene(GATES[gate]))

preprocessing(gate)
gate_player(gate)
