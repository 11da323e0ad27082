"""The dialog Check my trace."""

from dataclasses import replace

import streamlit as st

from perceptron_core.course.checker import check_trace
from perceptron_core.errors import InputError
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
        result = check_trace(space.scene.data, space.scene.settings, text)
    except InputError as error:
        problem(str(error))
        return
    verdict(result.ok, result.message)
    if result.convention and st.button("Use that convention"):
        session.save(space.changed(replace(space.scene, settings=result.convention)))
        st.rerun()
