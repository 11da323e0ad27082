"""The browser's code as a Streamlit component: a reply goes out, and a message comes in."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from perceptron_core.figures.palette import PALETTES
from perceptron_core.player.address import address_of
from perceptron_core.player.messages import OpenLesson, Remembered, Restore
from perceptron_core.protocol import (
    Figure,
    FigureMessage,
    FigureReply,
    Reply,
    TabMessage,
    TabReply,
    encoded,
)
from perceptron_core.scenes.saving import to_file
from perceptron_core.web.host import assets
from perceptron_core.web.host.tab import tab
from perceptron_core.work import call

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

    reply = FigureReply(
        kind="figure",
        key=key,
        figure=figure,
        about=about,
        height=height,
        saveAs=save_as,
        chosen=chosen,
        clickable=bool(on_click),
        palettes=PALETTES,
    )
    mount(key, reply, clicked)


def hear_browser() -> None:
    """Handle what the browser has brought back from its storage."""
    own = tab()
    message: TabMessage | None = last_message("browser")
    if not message or message == own.memory.get("browser"):
        return
    if "scores" in message:
        own.send(Remembered(message["scores"]))
    if "found" in message:
        own.send(Restore(message["found"]))
    if "lesson" in message:
        own.send(OpenLesson(message["lesson"].encode(errors="replace"), is_kept=True))
    if "lacks" in message:
        own.memory.pop("stored", None)
    own.memory["browser"] = message


def tell_browser() -> None:
    """Have the browser write the address, and keep the scores and any scene too large for it."""
    own = tab()
    state, address = own.state, address_of(own.state)
    name = address["parameters"].get("stored")
    is_sent = bool(name) and name != own.memory.get("stored") and not state.wanted
    if is_sent:
        work = call(to_file, replace(state.own.scene, upload=None))
        address["stored"] = next(iter(own.jobs.follow(work, kept=1, may_stop=False)), None)
    is_coming = is_sent and not address["stored"]
    own.memory["stored"] = None if is_coming else name
    reply = TabReply(
        kind="tab",
        address=address,
        wanted="" if state.waiting else state.wanted,
        isComing=is_coming or bool(state.waiting),
        scores={**state.scores},
        forgotten=state.forgotten,
        lesson=state.draft,
    )
    with st.container(key="unseen"):
        mount("browser", reply)
