"""Reading an uploaded or pasted table, and asking about whatever it leaves open."""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.cells import is_missing
from perceptron_core.data.classes import distinct_classes
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.notation import count
from perceptron_core.data.reading import Choices, feature_columns, label_column, read_dataset
from perceptron_core.data.scaling import standardised
from perceptron_core.data.table import Column, Table, read_table
from perceptron_core.errors import InputError, UnclearChoice
from perceptron_core.scenes.saving import from_file, is_scene_file
from perceptron_core.web import session
from perceptron_core.web.text import problem, remark

_CLASSES_OFFERED = 50
_COMMAS = {"decimal": "Decimals: 1,234 is 1.234", "thousands": "Thousands: 1,234 is 1234"}


def upload_panel(many: bool = False) -> None:
    """A table, or a saved scene. For the many-class rule, a table keeps all its classes."""
    title = "CSV, text, xlsx or a saved scene"
    file = st.file_uploader(title, max_upload_size=limits.FILE_BYTES // 10**6)
    if file is not None:
        _load(file.getvalue(), file.name, file.file_id, many)
        return
    with st.form("paste", border=False):
        example = "x, y, class\n1, 2.5, yes\n0, −1, no"
        text = st.text_area("Or paste a table", placeholder=example)
        st.form_submit_button("Read the table", width="stretch")
    if text.strip():
        _load(text.encode(errors="replace"), "Pasted table", str(hash(text)), many)


def _load(content: bytes, name: str, key: str, many: bool) -> None:
    """Input that cannot be used leaves the scene as it was."""
    message = st.empty()
    try:
        sentences = (
            _scene(content, key) if is_scene_file(content) else _table(content, name, key, many)
        )
    except InputError as error:
        with message:
            problem(f"{error} Choose below." if isinstance(error, UnclearChoice) else str(error))
    else:
        with message:
            remark(*sentences)


def _scene(content: bytes, key: str) -> list[str]:
    space = session.workspace()
    if space.origin != key:
        scene, step = from_file(content)
        session.save(space.load(scene, key).cued(step))
    return ["Opened as a saved scene."]


def _table(content: bytes, name: str, key: str, many: bool) -> list[str]:
    sheet = None
    try:
        table = _remembered_table(content, key, None, None)
    except UnclearChoice as error:
        sheet = st.selectbox("Sheet", error.options, None, key=f"sheet_{key}")
        if sheet is None:
            raise
        table = _remembered_table(content, key, sheet, None)
    choices_slot = st.container()
    line = st.number_input("The points start on line", 1, None, table.lines[0], key=f"{key}{sheet}")
    if line != table.lines[0]:
        table = _remembered_table(content, key, sheet, line)
    with choices_slot:
        choices = _choices(table, f"{key}_{sheet}_{line}", many)
        try:
            reading = session.remembered(
                "reading", (table, choices), lambda: read_dataset(table, choices)
            )
        except UnclearChoice as error:
            if error.choice != "comma":
                raise
            comma = st.radio("Commas mark", list(_COMMAS), None, format_func=_COMMAS.__getitem__)
            choices = replace(choices, comma=comma)
            reading = read_dataset(table, choices)
    scaled = st.toggle("Standardise", help="Give each feature mean 0 and standard deviation 1.")
    origin = (key, sheet, line, replace(choices, many=False), scaled)
    if session.workspace().origin != origin:
        session.load_points(
            standardised(reading.data) if scaled else reading.data, name, origin=origin
        )
    remark(_effect(reading.data, origin[:-1]))
    return reading.sentences


def _remembered_table(content: bytes, key: str, sheet: str | None, line: int | None) -> Table:
    slot = "table" if line is None else "table_from_line"
    return session.remembered(slot, (key, sheet, line), lambda: read_table(content, sheet, line))


def _effect(data: Dataset, origin: Hashable) -> str:
    """What standardising does to the bound, under the scene's settings."""
    scene = session.workspace().scene

    def bounds() -> list[str]:
        untrained = scene.adjusted("max_updates", 0)
        found = (untrained.with_points(each, "").run().bound for each in (data, standardised(data)))
        return ["none" if bound is None else count(bound) for bound in found]

    before, after = session.remembered("effect", (origin, scene.settings), bounds)
    return f"The bound is {before} as read, and {after} standardised."


def _choices(table: Table, key: str, many: bool) -> Choices:
    """Controls that start on what the file suggests."""
    try:
        suggested = table.columns.index(label_column(table))
    except UnclearChoice:
        suggested = None
    names = {str(column.number): column.name for column in table.columns}
    chosen = st.selectbox(
        "Labels", list(names), suggested, format_func=names.__getitem__, key=f"label_{key}"
    )
    if chosen is None:
        return Choices()
    label = table.columns[list(names).index(chosen)]
    positive, negative = (None, None) if many else _classes(label, f"{key}_{chosen}")
    usual = [str(column.number) for column in feature_columns(table, label)]
    features = st.multiselect(
        "Features",
        [number for number in names if number != chosen],
        usual,
        format_func=names.__getitem__,
        key=f"features_{key}_{chosen}",
        help="Two are drawn as a plane, and more as a projection.",
    )
    return Choices(
        chosen, None if features == usual else tuple(features), positive, negative, many=many
    )


def _classes(label: Column, key: str) -> tuple[str | None, str | None]:
    names = list(distinct_classes([cell for cell in label.cells if not is_missing(cell)]).values())
    if len(names) < 2:
        return None, None
    offered = names[:_CLASSES_OFFERED]
    usual = 1 if len(names) == 2 else None
    positive = st.selectbox("The + class", offered, usual, key=f"positive_{key}")
    if len(names) == 2:
        return positive, None
    negative = st.selectbox(
        "The − class", offered, None, key=f"negative_{key}", placeholder="All the rest"
    )
    return positive, negative
