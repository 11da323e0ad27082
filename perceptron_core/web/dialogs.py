"""Two tools that need more room than the sidebar has: the grid of points, and Check my trace."""

import streamlit as st

from perceptron_core.data.writing import from_grid, typed_points
from perceptron_core.errors import InputError
from perceptron_core.scenes.homework import marked
from perceptron_core.web import session
from perceptron_core.web.text import problem, remark, verdict


def grid_button() -> None:
    """Open the grid."""
    if st.button("Edit in a grid", icon=":material/table:"):
        _grid()


def homework_button() -> None:
    """Open Check my trace."""
    if st.button("Check my trace", icon=":material/checklist:"):
        _homework()


@st.dialog("The points", width="medium")
def _grid() -> None:
    from pandas import DataFrame  # it takes longer to import than the rest of the package

    space = session.workspace()
    data, signs = space.scene.data, space.scene.data.signs
    st.caption(
        f"Type or paste coordinates, such as 0.1 or 1/3, and classes ({', '.join(signs.values())})."
        "  \nTo move a point in the list, give it another number under Order."
    )
    columns = [f"x{i}" for i in range(data.dimension)]
    table = DataFrame(typed_points(data), columns=columns, dtype="string")
    table.insert(0, "order", range(1, len(data) + 1))
    table["class"] = [signs[label] for label in data.labels.tolist()]
    named = zip(columns, data.axis_names, strict=True)
    edited = st.data_editor(
        table.astype({"order": float, "class": "string"}),
        num_rows="dynamic",
        hide_index=True,
        column_config={
            "order": st.column_config.NumberColumn("Order"),
            "class": st.column_config.TextColumn("Class"),
            **{column: st.column_config.TextColumn(name) for column, name in named},
        },
    )
    if st.button("Use these points", type="primary"):
        rows = edited.astype(object).where(edited.notna(), None).to_numpy().tolist()
        try:
            session.save(space.load(space.scene.edited(from_grid(data, rows)), space.origin))
        except InputError as error:
            problem(str(error))
        else:
            st.rerun()


@st.dialog("Check my trace", width="medium")
def _homework() -> None:
    space = session.workspace()
    remark(f"Checked against: {space.scene.caption or 'your scene'}.")
    text = st.text_area(
        "Your weights after each update, one w a line",
        placeholder="0, 1, 1\n0, 1, 0\n1, 1, 1",
        height=200,
        key="homework",
        persist_state="session",
    )
    if not st.button("Check", type="primary") and not text:
        return
    try:
        result = marked(space.scene, text)
    except InputError as error:
        problem(str(error))
        return
    verdict(result.agrees, *result.sentences)
    if result.instead and st.button("Use that convention"):
        session.save(space.changed(result.instead))
        st.rerun()
