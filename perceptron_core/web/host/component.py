"""The browser's code as a Streamlit component: a reply goes out, and a message comes in."""

import json
from collections.abc import Callable
from typing import Any

import streamlit as st

from perceptron_core.player.views import figure_reply
from perceptron_core.protocol import (
    Figure,
    FigureMessage,
    Reply,
    TabMessage,
    encoded,
)
from perceptron_core.web.host import assets
from perceptron_core.web.host.tab import tab

_LOADER = """
export default async function (component) {
  const { mount } = await import(new URL(%s + "/host/main.js", document.baseURI).href);
  return mount(component);
}
"""


def mount(key: str, reply: Reply, on_message: Callable[[], None] = lambda: None) -> None:
    """Show the part of the page that the reply is for."""
    component = st.components.v2.component(
        "perceptron_lab", js=_LOADER % json.dumps(assets.folder()), isolate_styles=False
    )
    # Given a dictionary, Streamlit would import pandas to search it for tables.
    data = encoded([tab().token, reply]).encode(errors="replace")
    component(key=key, data=data, on_message_change=on_message)


def last_message(key: str) -> Any:
    """Give what that part last said. What it told a session that has been lost does not count."""
    token, message = (st.session_state.get(key) or {}).get("message") or (None, None)
    return message if token == tab().token else None


def show_figure(
    key: str,
    figure: Figure,
    about: str,
    height: str,
    save_as: str = "",
    chosen: int | None = None,
    on_click: Callable[[int], None] | None = None,
) -> None:
    """Show a figure that does not step. A click gives the `customdata` of a dot."""

    def clicked() -> None:
        message: FigureMessage | None = last_message(key)
        if message and on_click:
            on_click(int(message["clicked"]))

    reply = figure_reply(key, figure, about, height)
    mount(key, reply | {"saveAs": save_as, "chosen": chosen, "clickable": bool(on_click)}, clicked)


def hear_browser() -> None:
    """Handle what the browser has brought back from its storage."""
    own = tab()
    message: TabMessage | None = last_message("browser")
    if message and message != own.memory.get("browser"):
        own.hear_browser(message)
        own.memory["browser"] = message


def tell_browser() -> None:
    """Draw the unseen part of the page, which looks after the address and the storage."""
    reply = tab().browser_reply()
    with st.container(key="unseen"):
        mount("browser", reply)
