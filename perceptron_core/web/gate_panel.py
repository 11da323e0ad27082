"""The OR example's page parts: the choice of gate, and its player."""

import streamlit as st

from perceptron_core.data.gates import GATES
from perceptron_core.player.lecture import LecturePlayback
from perceptron_core.web import session
from perceptron_core.web.component import heard, show_player

_KEY = "gate_player"


def gate_choice() -> str:
    """The name of the chosen gate."""
    return st.selectbox(
        "Gate",
        list(GATES),
        format_func=lambda name: GATES[name].title,
        key="gate",
        label_visibility="collapsed",
        width=190,
        persist_state="session",
    )


@st.fragment
def gate_player(name: str) -> None:
    """The gate's trace, computed now, with its table beside the plane."""
    playback = session.remembered("gate_playback", name, lambda: LecturePlayback(GATES[name]))
    show_player(_KEY, playback, name, heard(_KEY))
