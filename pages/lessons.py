"""Where do I start?"""

import streamlit as st

from perceptron_core.web.lessons import lesson_column, lesson_player
from perceptron_core.web.progress import keep_progress

words, scene = st.columns([3, 7], gap="medium")
with words:
    task = lesson_column()
with scene:
    lesson_player(task)
keep_progress()
