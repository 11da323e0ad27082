"""How do I give a class its homework, mark it, and get slides?"""

import streamlit as st

from perceptron_core.web.panels import teaching
from perceptron_core.web.widgets.controls import choose

with st.container(key="menus"):
    job = choose("job")
with st.container(key="teaching"):
    {"set": teaching.setting, "mark": teaching.marking, "slides": teaching.slides}[job]()
