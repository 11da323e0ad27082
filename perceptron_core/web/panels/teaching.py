"""The parts of the page for teachers."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Literal, TypeVar

import streamlit as st

from perceptron_core import limits
from perceptron_core.course.homework import assignment
from perceptron_core.course.homework.problems import Request
from perceptron_core.course.lesson import MINE
from perceptron_core.data.writing import downloaded
from perceptron_core.errors import InputError
from perceptron_core.handouts.homework import Homework, gradebook_for, homework_for, zipped
from perceptron_core.handouts.pictures.saving import check_installed
from perceptron_core.handouts.pictures.slides import lesson_slides
from perceptron_core.player.homework import PRACTICE
from perceptron_core.player.messages import ClassFile
from perceptron_core.player.tables import table_html
from perceptron_core.scenes.links import USUAL_BASE
from perceptron_core.web.dialogs.lesson import lesson_uploader
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import choose, show_refusal, uploader
from perceptron_core.web.widgets.text import problem, remark
from perceptron_core.work import NotYet, awaited

T = TypeVar("T")

_ROWS_SHOWN = 300


def setting() -> None:
    """From a roster to the sheets."""
    st.markdown("**Give each student a problem of their own,** small enough for a pencil.")
    asking, showing = st.columns([2, 3], gap="large")
    with asking:
        _file("Your roster: a table whose first column names the students", "roster")
        st.text_area("Or paste the names, one a line", height=68, key="names", on_change=_pasted)
        with st.container(horizontal=True):
            for name in ("per_problem", "updates", "draw"):
                choose(name, "usual", width=135)
        choose("convention", "usual")
        choose("base", "usual")
    with showing:
        if "roster" not in tab().state.class_files:
            remark(
                "The sheets will appear here, with their key and a link for each student.", PRACTICE
            )
        elif made := _homework():
            with st.container(horizontal=True):
                _download("Download everything", partial(zipped, made.files), "homework.zip", True)
                _download("The sheets", lambda: made.files["sheets.html"], "sheets.html")
                _download("The key", lambda: made.files["key.html"], "key.html")
            remark(*made.notes, f"Keep {assignment.NAME} from the download: marking needs it.")
            st.iframe(made.sample, height=430)


def marking() -> None:
    """From the answers to the gradebook."""
    st.markdown("**Mark the whole class at once,** and see where each trace went wrong.")
    files = tab().state.class_files
    first, second = st.columns(2, gap="large")
    with first:
        _file(f"The file {assignment.NAME} that came with the sheets", "assignment")
        made = _homework() if "roster" in files and "assignment" not in files else None
        if made:
            remark("Until you give one, the homework that you have just set is used.")
    with second:
        _file("The answers: a table with the columns student and trace", "answers")
    assigned = (
        files["assignment"].content
        if "assignment" in files
        else made and made.files[assignment.NAME]
    )
    if assigned is None or "answers" not in files:
        return
    if book := _result(gradebook_for, assigned, files["answers"].content):
        remark(*book.summary())
        _download(
            "Download the gradebook", lambda: downloaded("marks.csv", book.csv()), "marks.csv", True
        )
        rows = book.rows
        unmarked = [i for i, each in enumerate(book.entries) if each.trouble]
        with st.container(key="gradebook"):
            st.html(table_html("The gradebook", rows[: _ROWS_SHOWN + 1], unmarked))
        if len(rows) > _ROWS_SHOWN + 1:
            remark(f"These are the first {_ROWS_SHOWN} rows. The download has them all.")


def slides() -> None:
    """From a lesson to a PDF."""
    st.markdown(
        "**Save a lesson as slides,** one for each card, with its caption. For one run as an "
        "animation or a picture, press Share on its page."
    )
    try:
        check_installed()
    except InputError as error:
        return problem(str(error))
    own = tab()
    lessons = {
        name: each for name, each in own.state.course.items() if name != MINE or own.state.draft
    }
    with st.container(width=520):
        name = st.selectbox(
            "Lesson",
            list(lessons),
            format_func=lambda n: lessons[n].numbered_title,
            key=f"slides {hash(own.state.draft)}",
        )
        lesson_uploader()
        show_refusal("lesson")
        if st.button("Draw the slides"):
            own.memory["slides"] = lessons[name]
        if own.memory.get("slides") is lessons[name] and (
            made := _result(lesson_slides, lessons[name])
        ):
            _download("Download the slides", lambda: made, "slides.pdf", True)
    return None


def _homework() -> Homework | None:
    state = tab().state
    request = Request(*map(state.choice, ("per_problem", "updates", "draw", "convention")))
    base = state.choice("base") or (st.context.url or USUAL_BASE).removesuffix("teachers")
    return _result(homework_for, state.class_files["roster"].content, request, base)


def _result(function: Callable[..., T], *arguments: Hashable) -> T | None:
    """Give nothing while the job goes on, or if it is refused."""
    try:
        return awaited(tab().jobs.follow, function, *arguments)
    except InputError as error:
        problem(str(error))
    except NotYet:
        remark("Working on it…")
    return None


def _file(title: str, holds: Literal["roster", "assignment", "answers"]) -> None:
    uploader(title, holds, partial(ClassFile, holds=holds), limits.FILE_BYTES)
    if file := tab().state.class_files.get(holds):
        remark(f"In use: {file.name}")


def _pasted() -> None:
    if names := st.session_state["names"].strip():
        tab().send(ClassFile("the pasted names", names.encode(errors="replace"), "roster"))


def _download(title: str, content: Callable[[], bytes], name: str, is_main: bool = False) -> None:
    kind: Literal["primary", "secondary"] = "primary" if is_main else "secondary"
    st.download_button(title, content, name, on_click="ignore", type=kind)
