"""What does the perceptron do on my points?"""

import streamlit as st

from perceptron_core.figures.plane import Overlays
from perceptron_core.web.check_dialog import homework_button
from perceptron_core.web.data_panel import data_panel
from perceptron_core.web.exercise import linked_exercise
from perceptron_core.web.grid_dialog import grid_button
from perceptron_core.web.scene_player import playground_player
from perceptron_core.web.settings_panel import algorithm_panel, show_panel
from perceptron_core.web.share import share_button

exercise, overlays = linked_exercise(), Overlays()
if "sidebar" not in exercise.hidden:
    with st.sidebar:
        if not exercise.locked:
            data_panel()
        with st.expander("Algorithm"):
            algorithm_panel()
        with st.expander("Show"):
            overlays = show_panel()
        with st.container(horizontal=True, gap="xsmall"):
            if not exercise.locked:
                grid_button()
            share_button()
            homework_button()

playground_player(overlays)
