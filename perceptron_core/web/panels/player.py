"""The player, on whichever scene the page shows."""

from dataclasses import replace

import streamlit as st

from perceptron_core.player import views
from perceptron_core.player.address import parameters_of
from perceptron_core.player.controls import shown_around_player
from perceptron_core.protocol import decoded_message
from perceptron_core.scenes.scene import Scene
from perceptron_core.web.host import navigation
from perceptron_core.web.host.component import last_message, mount
from perceptron_core.web.host.tab import tab


def player() -> None:
    """Show the player. Most edits then rerun nothing but the player itself."""
    own = tab()
    _player(own.state.scene, shown_around_player(own.state, own.run()))


@st.fragment
def _player(first_scene: Scene, around: list[object]) -> None:
    own = tab()
    key = f"{views.player_key(own.state)}_player"
    message = decoded_message(said) if (said := last_message(key)) else None
    page = own.state.page
    if message:
        own.receive(message)
    if own.state.page != page:
        navigation.go_to(own.state.page, parameters_of(replace(own.state, page=page)))
    state, run, playback = own.state, own.run(), own.playback()
    has_new_jobs = own.jobs.shown and state.scene != first_scene
    if has_new_jobs or shown_around_player(state, run) != around:
        st.rerun()  # an edit has changed something outside this fragment, such as a setting
    mount(key, own.player_reply(playback, message))
