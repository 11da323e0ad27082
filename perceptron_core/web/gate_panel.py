"""The OR example's page parts: the choice of gate, and its player."""

import streamlit as st

from perceptron_core.data.gates import GATES
from perceptron_core.player.lecture import LecturePlayback
from perceptron_core.scenes.workspace import Cue
from perceptron_core.web import address, session
from perceptron_core.web.component import heard, show_player

_KEY = "gate_player"


def gate_choice() -> str:
    """The name of the chosen gate."""
    return st.selectbox(
        "Gate",
        list(GATES),
        list(GATES).index(address.linked("gate", "or", GATES)),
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
    row = session.opening_address().get("row", "")
    cue = Cue(1, int(row) if row.isdecimal() and len(row) < 9 else 0)
    show_player(_KEY, playback, name, heard(_KEY), cue, stepName="row")
