"""The Share dialog: the link, the scene's file, and everything that can be taken away."""

from collections.abc import Callable

import streamlit as st

from perceptron_core.data.writing import fits_a_table, points_csv
from perceptron_core.errors import InputError
from perceptron_core.player.beyond import playback_for
from perceptron_core.player.offline import check_exportable, offline_page
from perceptron_core.runs.run import Run
from perceptron_core.scenes.exports import python_source, trace_csv, trace_latex
from perceptron_core.scenes.saving import to_code, to_file
from perceptron_core.scenes.scene import Scene
from perceptron_core.web import session
from perceptron_core.web.classroom import class_links, exercise_choice
from perceptron_core.web.component import on_show, show_sharing
from perceptron_core.web.exercise import Exercise
from perceptron_core.web.text import remark

_CODE_SHOWN = 3_000


def share_button(scene: Scene | None = None) -> None:
    """For the user's scene, as it is when the button is pressed, unless another is given."""
    if st.button("Share", icon=":material/ios_share:", help="Link, save and export"):
        _dialog(scene)


@st.dialog("Share and save", width="medium")
def _dialog(given: Scene | None) -> None:
    scene = given or session.workspace().scene
    run = given.run() if given else session.current_run()
    fits = to_code(scene) is not None
    if not fits:
        st.warning(
            "This scene is too large for a link. Save it as a file, and open that under File."
        )
    top = st.container()
    exercise = exercise_choice() if fits else Exercise()
    with top:
        place = show_sharing(fits, exercise.parameters)
        _files(scene, run, place.step)
    if fits and place.link:
        class_links(place.link, exercise)
    if scene.data.numerators.size < _CODE_SHOWN:
        with st.expander("The Python that makes this run"):
            st.code(python_source(run), wrap_lines=True)


def _files(scene: Scene, run: Run, step: int) -> None:
    playback = on_show()
    if playback is None or playback.run.data != run.data or playback.run.settings != run.settings:
        playback = playback_for(run, scene.style)
    st.markdown("**Files**")
    with st.container(horizontal=True):
        _download("Save the scene", "scene.json", lambda: to_file(scene, step))
        _download("Points as CSV", "points.csv", lambda: points_csv(scene.data))
        _download("Trace as CSV", "trace.csv", lambda: trace_csv(run))
        _download("Trace as LaTeX", "trace.tex", lambda: trace_latex(run, scene.style.fractions))
        _download("Python", "run.py", lambda: python_source(run))
        try:
            check_exportable(run)
        except InputError as error:
            remark(str(error))
        else:
            _download("Offline player", "run.html", lambda: offline_page(playback, scene.title))
    if not fits_a_table(scene.data):
        remark(
            "These points may be more than a table can hold. To open them again, save the scene."
        )


def _download(title: str, name: str, content: Callable[[], str]) -> None:
    # Excel reads UTF-8 only after a byte-order mark.
    encoding = "utf-8-sig" if name.endswith(".csv") else "utf-8"
    st.download_button(title, lambda: content().encode(encoding), name, on_click="ignore")
