"""Two tools that need more room than the sidebar has: the grid of points, and Check my trace."""

import streamlit as st

from perceptron_core.errors import InputError
from perceptron_core.scenes.homework import marked
from perceptron_core.web import session
from perceptron_core.web.text import problem, remark, verdict


def homework_button() -> None:
    """Open Check my trace."""
    if st.button("Check my trace", icon=":material/checklist:"):
        _homework()


@st.dialog("Check my trace", width="medium")
def _homework() -> None:
    space = session.workspace()
    remark(f"Checked against: {space.scene.caption or 'your scene'}.")
    text = st.text_area(
        "Your weights after each update, one w a line",
        placeholder="0, 1, 1\n0, 1, 0\n1, 1, 1",
        height=200,
        key="homework",
        persist_state="session",
    )
    if not st.button("Check", type="primary") and not text:
        return
    try:
        result = marked(space.scene, text)
    except InputError as error:
        problem(str(error))
        return
    verdict(result.agrees, *result.sentences)
    if result.instead and st.button("Use that convention"):
        session.save(space.changed(result.instead))
        st.rerun()
