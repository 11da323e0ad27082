"""The player on a scene that the user can change. Every page of the user's scene shares it."""

from collections.abc import Callable, Hashable

import streamlit as st

from perceptron_core.figures.parts import Json
from perceptron_core.figures.plane import Overlays
from perceptron_core.player.beyond import playback_for
from perceptron_core.player.playback import Playback
from perceptron_core.runs.run import Run
from perceptron_core.scenes.scene import Scene
from perceptron_core.web import address, session
from perceptron_core.web.component import heard, show_player
from perceptron_core.web.exercise import Exercise, linked_exercise


@st.fragment
def scene_player(
    make: Callable[[Scene, Run], Playback], inputs: Hashable, lesson: Exercise | None = None
) -> None:
    """Apply the browser's edits, train, and send the result. An edit reruns only this."""
    key, exercise = f"{session.in_use()}_player", lesson or linked_exercise()
    message, space = heard(key), session.workspace()
    if message.client:
        before, space = space.scene, space.receive(message.client, message.edits, exercise.locked)
        session.save(space)
        if (space.scene.settings, space.scene.style) != (
            before.settings,
            before.style,
        ) or space.scene.test != before.test:
            st.rerun()  # the controls outside this fragment must follow
    playback = session.remembered(
        "playback", (space.scene, inputs), lambda: make(space.scene, session.current_run())
    )
    editing: Json = {
        "applied": space.applied,
        "canUndo": bool(space.undo),
        "canRedo": bool(space.redo),
        "title": "" if lesson else space.scene.caption,
        "refusal": space.refusal,
        "hidden": exercise.hidden,
        "locked": exercise.locked,
    }
    if lesson or exercise.mode:
        editing["mode"] = exercise.mode
    held: Json = {} if lesson else {"address": address.scene_part(), "stepName": "step"}
    if not lesson and address.scene_part().get("scene", "") is None:
        editing["title"] = f"Too large for a link: save it under Share · {editing['title']}"
    show_player(key, playback, str(space.sheet), message, space.cue, editing=editing, **held)


def playground_player(overlays: Overlays) -> None:
    """The Playground's."""
    scene_player(lambda scene, run: playback_for(run, scene.style, overlays), overlays)
