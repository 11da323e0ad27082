"""Messages that may hold a user's text. They never pass through Markdown."""

from collections.abc import Iterable
from pathlib import Path

import streamlit as st

from perceptron_core.player.assets import STATIC
from perceptron_core.player.tables import cards_html, problem_html, remark_html, verdict_html


def page_styles() -> None:
    """Load the styles of these messages, and of all else that Python writes as HTML."""
    st.html(Path(__file__).with_name("page.css"))
    st.html(STATIC / "styles" / "around.css")


def problem(message: str) -> None:
    """Say what is wrong with some input."""
    st.html(problem_html(message))


def remark(*sentences: str) -> None:
    """Say something in small type, one sentence a line."""
    st.html(remark_html(*sentences))


def verdict(is_right: bool, *sentences: str) -> None:
    """Say whether an answer is right, and why."""
    st.html(verdict_html(is_right, " ".join(sentences)))


def cards(items: Iterable[tuple[str, str]]) -> None:
    """Show short findings side by side, each under a few words in bold."""
    st.html(cards_html(items))


def present_button() -> None:
    """Draw Present on a page that has no player. The browser answers it, with no server."""
    hint = "Full screen, with large type (F)"
    st.html(f'<button class="lab-present" title="{hint}">Present</button>', width="content")


def unexpected(_error: Exception) -> bool:
    """Stand in for a traceback, which Streamlit still writes to the server's log."""
    problem("Something went wrong on the server. Your points are kept: try the last change again.")
    return True
