"""The player on a scene that the user can change. Every page of the user's scene shares it."""

from collections.abc import Callable, Hashable

import streamlit as st

from perceptron_core.figures.plane import Overlays
from perceptron_core.player.narration import Narrator
from perceptron_core.player.playback import Playback
from perceptron_core.runs.run import Run
from perceptron_core.scenes.scene import Scene
from perceptron_core.web import address, session
from perceptron_core.web.component import heard, show_player

_KEY = "scene_player"


@st.fragment
def scene_player(make: Callable[[Scene, Run], Playback], inputs: Hashable) -> None:
    """Apply the browser's edits, train, and send the result. An edit reruns only this."""
    message = heard(_KEY)
    space = session.workspace()
    if message.client:
        before, space = space, space.receive(message.client, message.edits)
        session.save(space)
        if (space.scene.settings, space.scene.style) != (before.scene.settings, before.scene.style):
            st.rerun()  # the controls outside this fragment must follow
    playback = session.remembered(
        "playback",
        (space.scene, inputs),
        lambda: make(space.scene, session.current_run()),
    )
    held = address.scene_part()
    too_large = " · too large for a link: save it under Share" * (held.get("scene", "") is None)
    editing = {
        "applied": space.applied,
        "canUndo": bool(space.undo),
        "canRedo": bool(space.redo),
        "title": space.scene.caption + too_large,
        "refusal": space.refusal,
    }
    show_player(
        _KEY,
        playback,
        str(space.sheet),
        message,
        space.cue,
        editing=editing,
        address=held,
        stepName="step",
    )


def playground_player(overlays: Overlays) -> None:
    """The Playground's."""
    scene_player(lambda scene, run: Playback(Narrator(run, scene.style), overlays), overlays)
