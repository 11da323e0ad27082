"""The dialog Check my trace."""

import streamlit as st

from perceptron_core.course.checker import check_trace
from perceptron_core.errors import InputError
from perceptron_core.player.messages import Set
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import dialog
from perceptron_core.web.widgets.text import problem, remark, verdict


def check_button() -> None:
    """Open Check my trace."""
    if st.button("Check my trace", icon=":material/checklist:"):
        _dialog()


@dialog("Check my trace")
def _dialog() -> None:
    scene = tab().state.scene
    remark(f"Checked against: {scene.caption or 'your scene'}.")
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
        result = check_trace(scene.data, scene.settings, text)
    except InputError as error:
        problem(str(error))
        return
    verdict(result.ok, result.message)
    if result.convention and st.button("Use that convention"):
        tab().send(Set("setting", "convention", result.convention))
        st.rerun()
