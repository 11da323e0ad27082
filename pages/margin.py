"""How does the margin govern the number of mistakes?"""

import streamlit as st

from perceptron_core.web.margin_panel import controls_panel, question_choice
from perceptron_core.web.margin_results import experiment, family_cards

with st.sidebar:
    question = question_choice()
    controls = controls_panel(question)

experiment(question, controls)
if question == "margin":
    family_cards()
