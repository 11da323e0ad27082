"""What does learning look like from the weights' side?"""

import streamlit as st

from perceptron_core.web.scene_bar import scene_menus
from perceptron_core.web.weight_space import flat_example_offer, look_choice, weight_view

with st.container(horizontal=True):
    look = look_choice()
    st.space("stretch")
    flat_example_offer()
    scene_menus()

weight_view(look)
