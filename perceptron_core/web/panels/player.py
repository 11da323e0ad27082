"""The player, on whichever scene the page shows."""

import streamlit as st

from perceptron_core.player import views
from perceptron_core.player.controls import shown_around_player
from perceptron_core.protocol import PlayerMessage, decoded_edit
from perceptron_core.web.host.component import last_message, mount
from perceptron_core.web.host.tab import tab


@st.fragment
def player() -> None:
    """Handle the browser's edits and send the result. Most edits rerun nothing but this."""
    own = tab()
    key = f"{views.player_key(own.state)}_player"
    message: PlayerMessage | None = None
    if said := last_message(key):
        message = said | {"edits": [(number, decoded_edit(edit)) for number, edit in said["edits"]]}
    if message:
        own.receive(message)
    state = own.state
    inputs = (state.scene, *views.view_of(state))
    playback = own.remembered("playback", inputs, lambda: views.playback_of(*inputs))
    if shown_around_player(state) != own.memory["shown_around_player"]:
        st.rerun()  # an edit has changed something outside this fragment, such as a setting
    wanted = views.frames_wanted(state, message)
    frames = own.remembered("frames", (playback, wanted), lambda: playback.frames(*wanted))
    mount(key, views.player_reply(state, message, playback, frames))
