"""The Share dialog: the link, the scene's file, and everything that can be taken away."""

from collections.abc import Callable
from typing import cast

import streamlit as st

from perceptron_core.data.writing import fits_a_table, points_csv
from perceptron_core.errors import InputError
from perceptron_core.player.address import HIDE
from perceptron_core.player.messages import Stepped
from perceptron_core.player.offline import check_exportable, offline_page
from perceptron_core.player.state import State
from perceptron_core.player.views import hidden_parts, playback_of, view_of
from perceptron_core.protocol import Mode, SharingMessage
from perceptron_core.scenes.exports import python_source, trace_csv, trace_latex
from perceptron_core.scenes.saving import to_code, to_file
from perceptron_core.web.dialogs.classroom import class_links, exercise_parameters
from perceptron_core.web.host.component import last_message, mount
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.text import remark

_CODE_SHOWN = 3_000


def share_button() -> None:
    """Draw the button that opens the dialog."""
    if st.button("Share", icon=":material/ios_share:", help="Link, save and export"):
        _dialog()


@st.dialog("Share and save", width="medium")
def _dialog() -> None:
    own = tab()
    said: SharingMessage | None = last_message("sharing")
    if said and said["place"]:
        own.send(Stepped(said["place"]))
    scene, has_scene = own.state.scene, own.state.page != "margin"
    fits = not has_scene or to_code(scene) is not None
    if not fits:
        st.warning(
            "This scene is too large for a link. Save it as a file, and open that under File."
        )
    top = st.container()
    extra = exercise_parameters() if fits and has_scene else {}
    with top:
        mount("sharing", {"kind": "sharing", "hasLink": fits, "extra": extra})
        if has_scene:
            _files(own.state, extra)
    if fits and said:
        class_links(said["link"], extra)
    if has_scene and scene.data.numerators.size < _CODE_SHOWN:
        with st.expander("The Python that makes this run"):
            st.code(python_source(scene.run()), wrap_lines=True)


def _files(state: State, extra: dict[str, str]) -> None:
    scene, run, step = state.scene, state.scene.run(), state.workspace.step
    mode = cast(Mode, extra.get("mode", state.workspace.mode))
    hidden = [*hidden_parts(state), *HIDE.read(extra.get("hide", ""))]

    def offline() -> str:
        return offline_page(
            playback_of(scene, *view_of(state)), scene.full_title, step, mode, hidden
        )

    st.markdown("**Files**")
    with st.container(horizontal=True):
        _download("Save the scene", "scene.json", lambda: to_file(scene, step))
        _download("Points as CSV", "points.csv", lambda: points_csv(scene.data))
        if test := scene.test:
            _download("Test points as CSV", "test.csv", lambda: points_csv(test))
        _download("Trace as CSV", "trace.csv", lambda: trace_csv(run))
        _download("Trace as LaTeX", "trace.tex", lambda: trace_latex(run, scene.style.fractions))
        _download("Python", "run.py", lambda: python_source(run))
        try:
            check_exportable(run)
        except InputError as error:
            remark(str(error))
        else:
            _download("Offline player", "run.html", offline)
    if not fits_a_table(scene.data):
        remark(
            "These points may be more than a table can hold. To open them again, save the scene."
        )


def _download(title: str, name: str, content: Callable[[], str]) -> None:
    # Excel reads UTF-8 only after a byte-order mark.
    encoding = "utf-8-sig" if name.endswith(".csv") else "utf-8"
    st.download_button(title, lambda: content().encode(encoding), name, on_click="ignore")
