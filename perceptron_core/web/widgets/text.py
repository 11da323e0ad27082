"""Messages that may hold a user's text. They never pass through Markdown."""

from collections.abc import Collection, Iterable, Sequence
from html import escape
from pathlib import Path

import streamlit as st


def page_styles() -> None:
    """Load the styles of these messages, and of all else that Python writes as HTML."""
    st.html(Path(__file__).with_name("page.css"))


def problem(message: str) -> None:
    """Say what is wrong with some input."""
    st.html(f'<p role="alert" class="lab-problem">{escape(message)}</p>')


def remark(*sentences: str) -> None:
    """Say something in small type, one sentence a line."""
    st.html(f'<p class="lab-remark">{"<br>".join(map(escape, sentences))}</p>')


def verdict(is_right: bool, *sentences: str) -> None:
    """Say whether an answer is right, and why."""
    text = escape(" ".join(sentences))
    st.html(f'<p role="status" class="lab-verdict {"lab-right" if is_right else ""}">{text}</p>')


def cards(items: Iterable[tuple[str, str]]) -> None:
    """Show short findings side by side, each under a few words in bold."""
    inside = "".join(f"<p><b>{escape(head)}</b> {escape(text)}</p>" for head, text in items)
    st.html(f'<div class="lab-cards">{inside}</div>')


def table(name: str, rows: Sequence[Sequence[str]], marked: Collection[int] = ()) -> None:
    """Show a table whose first row holds its headings. The `marked` rows stand out."""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = "".join(
        ('<tr class="lab-marked">' if i in marked else "<tr>")
        + "".join(f"<td>{escape(cell)}</td>" for cell in row)
        + "</tr>"
        for i, row in enumerate(rows[1:])
    )
    st.html(
        f'<div class="lab-sheet" tabindex="0" role="region" aria-label="{escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def unexpected(_error: Exception) -> bool:
    """Stand in for a traceback, which Streamlit still writes to the server's log."""
    problem("Something went wrong on the server. Your points are kept: try the last change again.")
    return True
