"""Why must it stop?"""

import streamlit as st

from perceptron_core.web.formal_panel import formal_panel
from perceptron_core.web.proof import move_choice, proof_player, statement
from perceptron_core.web.scene_bar import scene_menus

with st.container(horizontal=True):
    move = move_choice()
    st.space("stretch")
    scene_menus()

if move == "formal":
    formal_panel()
else:
    statement(move)
    proof_player(move)
