"""The panel for an uploaded or pasted table, or a saved scene."""

from collections.abc import Hashable
from html import escape

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.files.reading import Reading
from perceptron_core.data.notation import count, counted
from perceptron_core.data.scaling import standardised
from perceptron_core.data.splitting import part_of
from perceptron_core.data.writing import typed_points
from perceptron_core.errors import InputError, UnclearChoice
from perceptron_core.scenes.saving import from_file, is_scene_file
from perceptron_core.web import session
from perceptron_core.web.table_choices import chosen_reading
from perceptron_core.web.text import problem, remark

_PREVIEW_ROWS = 3
_PREVIEW_FEATURES = 3


def upload_panel(many: bool = False) -> None:
    """A table, or a saved scene. For the many-class rule, a table keeps all its classes."""
    file = st.file_uploader(
        "A table of points, or a saved scene",
        max_upload_size=limits.SCENE_BYTES // 10**6,
        help=f"CSV, text, xlsx, ARFF, LIBSVM, JSON, .mat, .npy or .npz, of up to "
        f"{limits.FILE_BYTES // 10**6} MB. Only a saved scene may be larger.",
    )
    if file is not None:
        _load(file.getvalue(), file.name, file.file_id, many)
        return
    with st.form("paste", border=False):
        example = "x, y, class\n1, 2.5, yes\n0, −1, no"
        text = st.text_area("Or paste a table", placeholder=example)
        if st.form_submit_button("Read the table", width="stretch"):
            st.session_state["pastes"] = st.session_state.get("pastes", 0) + 1
    if text.strip():
        key = f"paste_{st.session_state.get('pastes')}"
        _load(text.encode(errors="replace"), "Pasted table", key, many)


def _load(content: bytes, name: str, key: str, many: bool) -> None:
    """Input that cannot be used leaves the scene as it was."""
    account = st.container()
    try:
        if is_scene_file(content):
            _open_scene(content, key)
            with account:
                remark("Opened as a saved scene.")
            return
        reading, chosen = chosen_reading(content, key, many)
        scaled = st.toggle("Standardise", help="Give each feature mean 0 and standard deviation 1.")
        with account:
            _offer(reading, name, (key, chosen, scaled))
        remark(_effect(reading.data, (key, chosen)))
    except InputError as error:
        with account:
            problem(f"{error} Choose below." if isinstance(error, UnclearChoice) else str(error))


def _open_scene(content: bytes, key: str) -> None:
    space = session.workspace()
    if space.origin != key:
        scene, step = from_file(content)
        session.save(space.load(scene, key).cued(step))


def _offer(reading: Reading, name: str, origin: tuple[str, Hashable, bool]) -> None:
    """Load the points. Where the reader may have gone wrong, the user sees its reading first."""
    key, _, scaled = origin
    # Once it is waiting, a change to the controls does not replace the points either.
    if st.session_state.setdefault(f"waiting_{key}", reading.needs_a_look):
        st.markdown("**Is this your table?**")
        _preview(reading.data)
        remark(*reading.sentences)
        st.button(
            f"Use these {counted(len(reading.data), 'point')}",
            type="primary",
            width="stretch",
            on_click=st.session_state.update,
            args=({f"waiting_{key}": False},),
        )
        return
    if session.workspace().origin != origin:
        data = standardised(reading.data) if scaled else reading.data
        session.load_points(data, name, origin=origin)
    remark(*reading.sentences)


def _preview(data: Dataset) -> None:
    """The first points as they were understood."""
    top = part_of(data, slice(_PREVIEW_ROWS))
    more = ["…"] if data.dimension > _PREVIEW_FEATURES else []
    rows = [[*data.axis_names[:_PREVIEW_FEATURES], *more, "class"]] + [
        [*point[:_PREVIEW_FEATURES], *more, data.signs[label]]
        for point, label in zip(typed_points(top), top.labels.tolist(), strict=True)
    ]
    html = "".join(
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(["th"] + ["td"] * len(top), rows, strict=True)
    )
    st.html(f'<table class="lab-preview" aria-label="The first points">{html}</table>')


def _effect(data: Dataset, origin: Hashable) -> str:
    """What standardising does to the bound, under the scene's settings."""
    scene = session.workspace().scene

    def bounds() -> list[str]:
        untrained = scene.adjusted("max_updates", 0)
        found = (untrained.with_points(each, "").run().bound for each in (data, standardised(data)))
        return ["none" if bound is None else count(bound) for bound in found]

    before, after = session.remembered("effect", (origin, scene.settings), bounds)
    return f"The bound is {before} as read, and {after} standardised."
