"""What the server keeps for one browser tab: its state, and results that need not be made twice."""

import os
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from perceptron_core.course.lesson import COURSE, Lesson, lessons_in
from perceptron_core.player.address import opened
from perceptron_core.player.handle import handle, receive
from perceptron_core.player.messages import Message, Visit
from perceptron_core.player.state import State
from perceptron_core.protocol import PlayerMessage
from perceptron_core.runs.run import Run
from perceptron_core.web.host.preparing import prepare_server
from perceptron_core.web.jobs.following import Jobs

LESSONS_VARIABLE = "PERCEPTRON_LAB_LESSONS"

T = TypeVar("T")


class Tab:
    """Streamlit may stop a script at any use of its session state, so a tab is one object in it."""

    def __init__(self, state: State, is_open: Callable[[], bool]) -> None:
        self.state = state
        self.token = uuid4().hex
        """It tells this session from one that the server has forgotten."""
        self.memory: dict[Hashable, Any] = {}
        self.has_dialog = False
        self.jobs = Jobs(is_open)
        self.file_jobs = Jobs(lambda: is_open() and self.has_dialog)
        self._lock = RLock()

    def run(self) -> Run:
        """Give the run of the scene on show, as far as it has come. It is kept while it is."""
        run = self.memory["run"] = self.state.scene.run(self.jobs.follow)
        return run

    def send(self, message: Message) -> None:
        """Handle a message."""
        with self._lock:
            self.state = handle(self.state, message, self.jobs.follow)

    def receive(self, message: PlayerMessage) -> None:
        """Handle all that the player has said."""
        with self._lock:
            self.state = receive(self.state, message, self.jobs.follow)

    def remembered(self, slot: str, inputs: object, make: Callable[[], T]) -> T:
        """Give the result of `make`, which is kept for as long as the inputs stay the same."""
        with self._lock:
            if slot not in self.memory or self.memory[slot][0] != inputs:
                self.memory[slot] = (inputs, make())
            made: T = self.memory[slot][1]
        return made


def enter(page: str) -> Tab:
    """Begin a run of a page. A new tab starts on what its address asks for."""
    if "tab" not in st.session_state:
        prepare_server()
        state = opened(page, st.query_params.to_dict(), course()[0])
        st.session_state["tab"] = Tab(state, _is_open())
    elif page != tab().state.page:
        tab().send(Visit(page, st.query_params.to_dict()))
    tab().has_dialog = False
    tab().jobs.begin_page()
    if (waiting := tab().state.waiting) and (
        tab().state.wanted or page not in ("lessons", "or-example")
    ):
        tab().send(waiting)
    return tab()


def _is_open() -> Callable[[], bool]:
    """Give a way for any thread to ask whether this tab is still connected."""
    context = get_script_run_ctx()
    assert context
    return partial(st.runtime.get_instance().is_active_session, context.session_id)


def tab() -> Tab:
    """Give the tab that this script is running for."""
    found: Tab = st.session_state["tab"]
    return found


def course() -> tuple[dict[str, Lesson], list[str]]:
    """Give the lessons and the faults in their files, read again only when a file has changed."""
    folders = (*map(Path, filter(None, [os.environ.get(LESSONS_VARIABLE)])), COURSE)
    files = [path for folder in folders for path in folder.glob("*.toml") if path.exists()]
    return _course(folders, tuple((path, path.stat().st_mtime) for path in files))


@lru_cache(maxsize=1)
def _course(folders: tuple[Path, ...], _times: Hashable) -> tuple[dict[str, Lesson], list[str]]:
    return lessons_in(folders)
