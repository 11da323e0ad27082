"""The controls that say how to read a table. Each starts on what the file suggests."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.classes import distinct_classes
from perceptron_core.data.files.cells import is_missing
from perceptron_core.data.files.columns import feature_columns
from perceptron_core.data.files.float_noise import without_float_noise
from perceptron_core.data.files.formats import read_table
from perceptron_core.data.files.label_column import label_column
from perceptron_core.data.files.label_file import with_labels
from perceptron_core.data.files.reading import Choices, Reading, read_dataset
from perceptron_core.data.files.table import Column, Table
from perceptron_core.errors import InputError, UnclearChoice
from perceptron_core.web import session

_CLASSES_OFFERED = 50
_COMMAS = {"decimal": "Decimals: 1,234 is 1.234", "thousands": "Thousands: 1,234 is 1234"}


def chosen_reading(content: bytes, key: str, many: bool) -> tuple[Reading, Hashable]:
    """The file as the controls say to read it, and a value that changes whenever they do."""
    questions, choices_slot, labels_slot = st.container(), st.container(), st.container()
    layout_slot = st.container()
    labels = st.session_state.get(f"labels_{key}")

    def read(sheet: str | None, line: int | None) -> Table:
        def make() -> Table:
            table = read_table(content, sheet, line, least_width=1 if labels else 2)
            return with_labels(table, labels.getvalue()) if labels else table

        slot = "table" if line is None else "table_from_line"
        return session.remembered(slot, (key, sheet, line, labels and labels.file_id), make)

    lacks_labels = True
    try:
        with questions:
            sheet, line, table = _settled(read, key)
        lacks_labels = not any(column.holds_classes for column in table.columns)
    finally:
        with labels_slot.expander("Labels in a second file", lacks_labels or bool(labels)):
            st.file_uploader(
                "One label a line, in the order of the points",
                max_upload_size=limits.FILE_BYTES // 10**6,
                key=f"labels_{key}",
            )
    if line is None and table.separator is not None:
        usual = table.lines[0]
        given = layout_slot.number_input(
            "The points start on line", 1, None, usual, key=f"{key}{sheet}"
        )
        line = None if given == usual else given
        table = read(sheet, line)
    layout = (sheet, line, labels and labels.file_id)
    with choices_slot:
        choices, reading = _reading(table, _choices(table, f"{key}_{layout}", many), key)
    return reading, (layout, replace(choices, many=False))


def _settled(
    read: Callable[[str | None, int | None], Table], key: str
) -> tuple[str | None, int | None, Table]:
    """The sheet and the first line, where the file leaves them open, and then the table."""
    sheet: str | None = None
    line: int | None = None
    while True:
        try:
            return sheet, line, read(sheet, line)
        except UnclearChoice as error:
            if error.choice == "sheet":
                answer = sheet = st.selectbox(
                    "Sheet or array", error.options, None, key=f"sheet_{key}"
                )
            else:
                meanings = dict(zip(error.options, ["A point", "A header"], strict=True))
                title = f"Line {error.options[0]} is"
                answer = st.radio(title, meanings, None, meanings.__getitem__, key=f"top_{key}")
                line = int(answer) if answer else None
            if answer is None:
                raise


def _reading(table: Table, choices: Choices, key: str) -> tuple[Choices, Reading]:
    """The reading, after any question about a column of row numbers or about commas."""
    while True:
        try:
            made = session.remembered(
                "reading", (table, choices), partial(read_dataset, table, choices)
            )
            return choices, made
        except UnclearChoice as error:
            if error.choice == "comma":
                comma = st.radio(
                    "Commas mark", _COMMAS, None, _COMMAS.__getitem__, key=f"comma_{key}"
                )
                if comma is None:
                    raise
                choices = replace(choices, comma=comma)
            elif error.choice == "features":
                answer = st.radio(
                    "That column is", ["A feature", "Not a feature"], None, key=f"kept_{key}"
                )
                if answer is None:
                    raise
                label = table.column(choices.label or label_column(table).column.number)
                usual = [column.number for column in feature_columns(table, label)]
                kept = (
                    usual
                    if answer == "A feature"
                    else [table.column(n).number for n in error.options]
                )
                choices = replace(choices, features=tuple(kept))
            else:
                raise


def _choices(table: Table, key: str, many: bool) -> Choices:
    """Columns are passed on by position, because a header may be a number too."""
    try:
        suggested: int | None = label_column(table).column.number
    except InputError:
        suggested = None
    uses = Counter(column.name for column in table.columns)
    names = {
        c.number: c.name if uses[c.name] == 1 else f"{c.name} (column {c.number})"
        for c in table.columns
    }
    place = None if suggested is None else list(names).index(suggested)
    chosen = st.selectbox("Labels", list(names), place, names.__getitem__, key=f"label_{key}")
    if chosen is None:
        return Choices()
    label = table.column(chosen)
    positive, negative = (None, None) if many else _classes(label, f"{key}_{chosen}")
    usual = [column.number for column in feature_columns(table, label)]
    features = st.multiselect(
        "Features",
        [number for number in names if number != chosen],
        usual,
        names.__getitem__,
        key=f"features_{key}_{chosen}",
        help="Two are drawn as a plane, and more as a projection.",
    )
    return Choices(
        None if chosen == suggested and features == usual else chosen,
        None if features == usual else tuple(features),
        positive,
        negative,
        many=many,
    )


def _classes(label: Column, key: str) -> tuple[str | None, str | None]:
    cells = [
        without_float_noise(cell) for cell in dict.fromkeys(label.cells) if not is_missing(cell)
    ]
    names = list(distinct_classes(cells).values())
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
