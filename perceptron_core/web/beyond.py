"""The page Beyond: the choice of part, what each part says, and its own controls."""

from dataclasses import replace

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.files.formats import read_table
from perceptron_core.data.files.reading import read_like
from perceptron_core.data.splitting import joined
from perceptron_core.errors import InputError
from perceptron_core.figures.plane import Overlays
from perceptron_core.player.beyond import FailurePlayback, LiftPlayback, narrator_for, playback_for
from perceptron_core.player.playback import Playback
from perceptron_core.runs.run import Run
from perceptron_core.scenes.parts import PARTS, moved_to, part_of, sample_scene, with_test_points
from perceptron_core.scenes.scene import Scene
from perceptron_core.web import session
from perceptron_core.web.exercise import linked_exercise
from perceptron_core.web.scene_player import scene_player
from perceptron_core.web.text import problem, remark

_ABOUT = {
    "fails": "When the two classes' **hulls** overlap, no line can pass between them. Nothing "
    "pulls w one way for long, so it goes round, and ‖w‖² stays far below its ceiling.",
    "pocket": "The run is unchanged, bad updates and all. The **pocket** only remembers the best w "
    "so far. The **averaged** w is the mean over every visit.",
    "lift": "Give each point five features, (x₁, x₂, x₁², x₁x₂, x₂²). A flat boundary up there is "
    "a curve down here, and the theorem holds with γ and R **of the lifted points**.",
    "classes": "Each class has its own w. A wrong point is added to its class's w and taken from "
    "its best rival's. That is the plain rule on longer vectors, so m ≤ 2R²/γ².",
}


def part_choice() -> str:
    """Choosing a part changes the scene's settings, which Undo brings back."""
    space = session.workspace()
    if session.landed_bare_on("beyond") and not space.revision:
        session.save(replace(space.load(sample_scene("fails")), undo=()))
    present = part_of(session.workspace().scene.settings)
    key = f"part_{present}"
    st.segmented_control(
        "Part",
        list(PARTS),
        default=present,
        required=True,
        format_func=lambda name: PARTS[name].title,
        label_visibility="collapsed",
        wrap=True,
        disabled=linked_exercise().locked,
        key=key,
        on_change=lambda: _move(st.session_state.pop(key)),
    )
    return present


def _move(name: str) -> None:
    space = session.workspace()
    try:
        session.save(space.load(moved_to(space.scene, name), space.origin))
    except InputError as error:
        session.save(replace(space, refusal=str(error)))


def part_bar(name: str) -> None:
    """A sentence on the part, and scenes to try."""
    with st.container(horizontal=True, vertical_alignment="center", key="about-part"):
        st.markdown(_ABOUT[name])
        if linked_exercise().locked:
            return
        st.space("stretch")
        for title in PARTS[name].samples:
            st.button(title, on_click=_load, args=(name, title))
        if name == "pocket":
            with st.popover("Test points"), st.container(width=300):
                _test_points()


def _load(name: str, title: str) -> None:
    space = session.workspace()
    session.save(space.load(sample_scene(name, title), space.origin))


def _test_points() -> None:
    space = session.workspace()
    scene = space.scene
    file = st.file_uploader("Test on a second file", max_upload_size=limits.FILE_BYTES // 10**6)
    try:
        if file and st.session_state.get("test_file") != file.file_id:
            reading = read_like(read_table(file.getvalue()), scene.data)
            scene = replace(scene, test=reading.data)
            st.session_state["test_notes"] = reading.notes
            st.session_state["test_file"] = file.file_id
        elif scene.test and st.button(f"Train on the {len(scene.test):,} test points too"):
            scene = replace(scene.edited(joined(scene.data, scene.test)), test=None)
        elif scene.test and st.button("Drop the test points"):
            scene = replace(scene, test=None)
        elif not scene.test and st.button("Hold out 30% of the points"):
            scene = with_test_points(scene)
    except InputError as error:
        problem(str(error))
    else:
        remark(*st.session_state.get("test_notes", []) if file else [])
    if scene != space.scene:
        session.save(space.changed(scene))
        st.rerun()


def beyond_player() -> None:
    """The player for the scene's part."""

    def playback(scene: Scene, run: Run) -> Playback:
        kind = {"fails": FailurePlayback, "lift": LiftPlayback}.get(part_of(run.settings))
        if kind is None:
            return playback_for(run, scene.style)
        return kind(narrator_for(run, scene.style), Overlays())

    scene_player(playback, "beyond")
