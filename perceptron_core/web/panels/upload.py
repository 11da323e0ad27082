"""The panel for an uploaded or pasted table, or a saved scene."""

from html import escape

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.formatting import counted
from perceptron_core.player.controls import reading_controls, upload_shown
from perceptron_core.player.loading import effect_of_standardising
from perceptron_core.player.messages import OpenFile
from perceptron_core.player.tables import preview_html
from perceptron_core.protocol import Press
from perceptron_core.scenes.upload import Upload
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import button, file_input, show_control, show_refusal
from perceptron_core.web.widgets.text import problem, remark
from perceptron_core.work import call


def upload_panel() -> None:
    """Take a table or a saved scene, and show how the table in hand has been read."""
    own = tab()
    kinds = (
        f"CSV, text, xlsx, ARFF, LIBSVM, JSON, .mat, .npy or .npz, of up to "
        f"{limits.FILE_BYTES // 10**6} MB. Only a saved scene may be larger."
    )
    file_input("A table of points, or a saved scene", "points", help=kinds)
    show_refusal("file")
    with st.container():
        if upload := upload_shown(own.state):
            _account(upload)
    with st.form("paste", border=False):
        text = st.text_area("Or paste a table", placeholder="x, y, class\n1, 2.5, yes\n0, −1, no")
        if st.form_submit_button("Read the table", width="stretch"):
            own.send(OpenFile("Pasted table", text.encode(errors="replace")))
            st.rerun()


def _account(upload: Upload) -> None:
    assert upload.attempt
    attempt, reading = upload.attempt, upload.attempt.reading
    st.html(f"<b>{escape(upload.name)}</b>")
    if reading is None:
        problem(attempt.problem)
    elif upload.needs_a_look:
        st.markdown("**Is this your table?**")
        st.html(preview_html(reading.data))
        remark(*reading.sentences)
        title = f"Use these {counted(len(reading.data), 'point')}"
        button(title, Press("use table"), type="primary", width="stretch")
    else:
        remark(*reading.sentences)
    for control in reading_controls(upload):
        show_control(control, "list" if control.name in ("top", "comma", "kept") else "usual")
    if reading and upload is tab().state.scene.upload:
        settings = tab().state.scene.settings
        for effect in tab().jobs.follow(call(effect_of_standardising, reading.data, settings)):
            remark(effect)
    with st.expander("Labels in a second file", attempt.lacks_labels or bool(upload.labels)):
        file_input("One label a line, in the order of the points", "labels")
