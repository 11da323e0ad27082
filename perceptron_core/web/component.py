"""The player as a Streamlit component: a message comes in, and a reply goes out."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from perceptron_core.course.answers import judged
from perceptron_core.figures.palette import PALETTES
from perceptron_core.figures.parts import Json
from perceptron_core.player.playback import GLIMPSE, WINDOW, Playback
from perceptron_core.scenes.workspace import NO_CUE, Cue
from perceptron_core.web import address, assets, session

_LOADER = """
export default async function (component) {
  const { mount } = await import(new URL(%s + "/main.js", document.baseURI).href);
  return mount(component);
}
"""


@dataclass(frozen=True)
class Message:
    """The last thing that the browser said."""

    client: str = ""
    serial: int = 0
    edits: list[Mapping[str, Any]] = field(default_factory=list)
    sheet: str = ""
    cue: int = 0
    step: int | None = 0
    """The step around which it wants frames. None is the end, wherever that now is."""
    slow: bool = False
    guess: Mapping[str, Any] | None = None
    """What was typed in Predict, and at which step."""


def heard(key: str) -> Message:
    """The message of the player with this key."""
    return Message(**_message(key))


def _message(key: str) -> Json:
    """After a restart, the browser repeats what it last told the old server. That is not heard."""
    message = dict((st.session_state.get(key) or {}).get("message") or {})
    return message if message.pop("session", None) == session.token() else {}


def show_player(
    key: str, playback: Playback, sheet: str, message: Message, cue: Cue = NO_CUE, **extra: Any
) -> None:
    """Mount the player. When `sheet` changes, it goes back to step 0 and fits the plane anew."""
    step = message.step if message.sheet == sheet else 0
    step = step if message.cue == cue.number else cue.step
    around = playback.run.updates if step is None else step
    size = GLIMPSE if message.edits else WINDOW
    asked = (around, size, message.slow)
    frames = session.remembered("frames", (playback, asked), lambda: playback.frames(*asked))
    st.session_state["on_show"] = playback
    reply: Json = {
        "kind": "player",
        "key": key,
        "sheet": sheet,
        "cue": cue._asdict(),
        "heard": {"client": message.client, "serial": message.serial},
        "view": playback.view,
        "frames": frames,
        **extra,
    }
    if guess := message.guess:
        said = judged(playback.run, guess["step"], guess["text"])
        reply["judged"] = {"number": guess["number"], "step": guess["step"], "row": said.row}
        reply["judged"] |= {"fault": said.fault, "isReadable": said.is_readable}
    _mount(key, reply)


def show_still(
    key: str,
    figure: Json,
    about: str,
    height: str,
    save_as: str = "",
    chosen: int | None = None,
    on_click: Callable[[int], None] | None = None,
) -> None:
    """Mount a figure that does not step. A click gives the `customdata` of a dot."""

    def clicked(message: Json) -> None:
        if on_click:
            on_click(int(message["number"]))

    reply: Json = {"kind": "still", "key": key, "figure": figure, "about": about, "height": height}
    reply |= {"saveAs": save_as, "chosen": chosen, "clickable": bool(on_click)}
    _mount(key, reply | {"palettes": PALETTES}, clicked)


@dataclass(frozen=True)
class Place:
    """Where the user is, which only the browser knows."""

    link: str = ""
    step: int = 0


def show_sharing(has_link: bool, extra: Mapping[str, str] | None = None) -> Place:
    """Mount the link, with some extra parameters, and the buttons that save the charts."""
    _mount("sharing", {"kind": "sharing", "hasLink": has_link, "extra": extra or {}})
    return Place(**_message("sharing"))


def on_show() -> Playback | None:
    """What this page's player is playing."""
    playback: Playback | None = st.session_state.get("on_show")
    return playback


def exchange(kind: str, reply: Json, on_message: Callable[[Json], None] | None = None) -> None:
    """Mount a component that shows nothing."""
    with st.container(key=f"unseen-{kind}"):
        _mount(f"{kind}_exchange", reply | {"kind": kind}, on_message)


def hold_address() -> None:
    """Have the browser write the page and the scene into its address bar."""
    reply = {"page": address.page_part(), "address": address.scene_part()}
    # The path makes the reply new on every page, whose address Streamlit has just emptied.
    exchange("address", reply | {"path": st.context.url})


def _mount(key: str, reply: Json, on_message: Callable[[Json], None] | None = None) -> None:
    def changed() -> None:
        if on_message and (message := _message(key)):
            on_message(message)

    component = st.components.v2.component(
        "perceptron_lab", js=_LOADER % json.dumps(assets.folder()), isolate_styles=False
    )
    # Given a dictionary, Streamlit would import pandas to search it for tables.
    data = json.dumps(
        reply | {"session": session.token()}, ensure_ascii=False, separators=(",", ":")
    )
    component(key=key, data=data.encode(errors="replace"), on_message_change=changed)
