"""Reading points from an uploaded file, and asking about whatever the file leaves open."""

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.cells import is_missing
from perceptron_core.data.classes import distinct_classes
from perceptron_core.data.reading import (
    Choices,
    UnclearChoice,
    feature_columns,
    label_column,
    read_dataset,
)
from perceptron_core.data.table import Column, Table, read_table
from perceptron_core.errors import InputError
from perceptron_core.web import session
from perceptron_core.web.text import problem, remark

_CLASSES_OFFERED = 50


def upload_panel() -> None:
    """A file that cannot be used leaves the scene as it was."""
    file = st.file_uploader(
        "A CSV file: one point a row, with its class",
        max_upload_size=limits.FILE_BYTES // 10**6,
    )
    if file is None:
        return
    message = st.empty()
    try:
        table = session.remembered("table", file.file_id, lambda: read_table(file.getvalue()))
        origin = (file.file_id, _choices(table, file.file_id))
        reading = session.remembered("reading", origin, lambda: read_dataset(table, origin[1]))
        if session.workspace().origin != origin:
            session.load_points(reading.data, file.name, origin=origin)
    except InputError as error:
        with message:
            problem(f"{error} Choose below." if isinstance(error, UnclearChoice) else str(error))
    else:
        with message:
            remark(*reading.sentences)


def _choices(table: Table, file_id: str) -> Choices:
    """Controls that start on what the file suggests."""
    try:
        suggested = table.columns.index(label_column(table))
    except UnclearChoice:
        suggested = None
    names = {str(column.number): column.name for column in table.columns}
    chosen = st.selectbox(
        "Labels", list(names), suggested, format_func=names.__getitem__, key=f"label_{file_id}"
    )
    if chosen is None:
        return Choices()
    label = table.columns[list(names).index(chosen)]
    usual = [str(column.number) for column in feature_columns(table, label)]
    features = st.multiselect(
        "Features",
        [number for number in names if number != chosen],
        usual,
        format_func=names.__getitem__,
        key=f"features_{file_id}_{chosen}",
        help="The plane is drawn when there are two.",
    )
    positive, negative = _classes(label, f"{file_id}_{chosen}")
    return Choices(chosen, None if features == usual else tuple(features), positive, negative)


def _classes(label: Column, key: str) -> tuple[str | None, str | None]:
    names = list(distinct_classes([cell for cell in label.cells if not is_missing(cell)]).values())
    if len(names) <= 2:
        return None, None
    offered = names[:_CLASSES_OFFERED]
    positive = st.selectbox("The + class", offered, None, key=f"positive_{key}")
    negative = st.selectbox(
        "The − class", offered, None, key=f"negative_{key}", placeholder="All the rest"
    )
    return positive, negative
