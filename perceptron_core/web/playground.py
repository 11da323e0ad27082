"""The Playground's player, which edits the user's own scene."""

import streamlit as st

from perceptron_core.figures.plane import Overlays
from perceptron_core.player.narration import Narrator
from perceptron_core.player.playback import Playback
from perceptron_core.web import session
from perceptron_core.web.component import heard, show_player

_KEY = "playground_player"


@st.fragment
def playground_player(overlays: Overlays) -> None:
    """Apply the browser's edits, train, and send the result. An edit reruns only this."""
    message = heard(_KEY)
    space = session.workspace()
    if message.client:
        before, space = space, space.receive(message.client, message.edits)
        session.save(space)
        if space.scene.settings != before.scene.settings:
            st.rerun()  # the controls outside this fragment must follow
    playback = session.remembered(
        "playback",
        (space.scene, space.allowance, overlays),
        lambda: Playback(Narrator(space.scene.run(space.allowance)), overlays),
    )
    editing = {
        "applied": space.applied,
        "canUndo": bool(space.undo),
        "canRedo": bool(space.redo),
        "title": space.scene.title,
        "refusal": space.refusal,
    }
    show_player(_KEY, playback, str(space.sheet), message, editing=editing)
