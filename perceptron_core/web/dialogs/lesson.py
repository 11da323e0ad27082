"""The dialogs in which a teacher makes a lesson: one adds a card, and one arranges them."""

from typing import Literal

import streamlit as st

from perceptron_core import limits
from perceptron_core.course.draft import contents
from perceptron_core.player.messages import AddCard, EditCard, OpenLesson, Stepped
from perceptron_core.protocol import Press, SharingMessage
from perceptron_core.web.host.component import last_message, mount
from perceptron_core.web.host.tab import course, tab
from perceptron_core.web.widgets.controls import button, dialog, show_refusal, uploader
from perceptron_core.web.widgets.text import problem, remark

_CHANGES: dict[Literal["up", "down", "remove"], tuple[str, str]] = {
    "up": ("Up", ":material/arrow_upward:"),
    "down": ("Down", ":material/arrow_downward:"),
    "remove": ("Remove", ":material/delete:"),
}


def add_button() -> None:
    """Draw the button that makes a card of what is on show."""
    if st.button("Add to my lesson"):
        _add_dialog()


@dialog("Add to my lesson")
def _add_dialog() -> None:
    own = tab()
    said: SharingMessage | None = last_message("place")
    if said and said["place"]:
        own.send(Stepped(said["place"]))
    with st.container(key="unseen-place"):
        mount("place", {"kind": "sharing", "hasLink": False, "extra": {}})
    with st.form("card", border=False):
        remark("The card shows this page's picture, at the step that you are on.")
        say = st.text_area("Caption", placeholder="Markdown, with formulas such as $w \\cdot x$")
        ask, answer = st.columns([2, 1])
        message = AddCard(
            say,
            ask.text_input("A question, if you want one"),
            answer.text_input("Its answer"),
            st.checkbox("A clicker steps on through the run from here", True),
        )
        is_added = st.form_submit_button("Add the card", type="primary")
    if is_added:
        own.send(message)
        if own.state.refusal.where != "lesson":
            st.rerun()
        show_refusal("lesson")


def lesson_button() -> None:
    """Draw the button that opens the user's own lesson."""
    if st.button("My lesson", help="Arrange, save or open a lesson of your own"):
        _lesson_dialog()


@dialog("My lesson")
def _lesson_dialog() -> None:
    state = tab().state
    title, captions = contents(state.draft)
    _words("Title", title, None)
    for number, caption in enumerate(captions):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            _words(f"Card {number + 1}", caption, number)
            for change, (label, icon) in _CHANGES.items():
                button(label, EditCard(number, change), icon=icon, key=f"{change} card {number}")
    if not captions:
        remark("It has no cards yet. Press Add to my lesson on any page, or open a file.")
    show_refusal("lesson")
    with st.container(horizontal=True):
        st.download_button(
            "Save as a file",
            state.draft,
            "my-lesson.toml",
            on_click="ignore",
            disabled=not captions,
        )
        button("Undo", Press("undo draft"), disabled=not state.old_drafts)
    lesson_uploader()
    for fault in course()[1]:
        problem(fault)


def _words(label: str, text: str, number: int | None) -> None:
    own = tab()
    key = f"card text {number} {hash(text)}"

    def changed() -> None:
        own.send(EditCard(number, "text", st.session_state[key]))

    if number is None:
        st.text_input(label, text, key=key, on_change=changed)
    else:
        st.text_area(label, text, "content", key=key, on_change=changed)


def lesson_uploader() -> None:
    """Draw the uploader that makes a file the user's own lesson."""
    uploader("Open a lesson file", "lesson", lambda _, file: OpenLesson(file), limits.LESSON_BYTES)
