"""Messages that may hold a user's text. They never pass through Markdown."""

import html

import streamlit as st

_STYLE = "font-size: 0.875rem; overflow-wrap: anywhere; margin: 0;"
_PROBLEM = (
    "padding: 0.5rem 0.75rem; border-radius: 0.5rem; background: rgba(226, 54, 76, 0.12);"
    "border-left: 3px solid rgb(226, 54, 76);"
)


def problem(message: str) -> None:
    """Say what is wrong with some input."""
    st.html(f'<p role="alert" style="{_STYLE} {_PROBLEM}">{html.escape(message)}</p>')


def remark(*sentences: str) -> None:
    """Say something in small type, one sentence a line."""
    st.html(f'<p style="{_STYLE} opacity: 0.8">{"<br>".join(map(html.escape, sentences))}</p>')


def unexpected(_error: Exception) -> bool:
    """Stand in for a traceback, which Streamlit still writes to the server's log."""
    problem("Something went wrong on the server. Your points are kept: try the last change again.")
    return True
