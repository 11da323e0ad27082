"""What if no line works?"""

import streamlit as st

from perceptron_core.web.beyond import beyond_player, part_bar, part_choice
from perceptron_core.web.scene_bar import scene_menus

with st.container(horizontal=True):
    part = part_choice()
    st.space("stretch")
    scene_menus(many_classes=part == "classes")

part_bar(part)
beyond_player()
