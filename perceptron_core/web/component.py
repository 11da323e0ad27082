"""The player as a Streamlit component: a message comes in, and a reply goes out."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from perceptron_core.figures.palette import PALETTES
from perceptron_core.figures.parts import Json
from perceptron_core.player.playback import GLIMPSE, WINDOW, Playback
from perceptron_core.scenes.workspace import NO_CUE, Cue
from perceptron_core.web import assets, session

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


def heard(key: str) -> Message:
    """The message of the player with this key."""
    return Message(**((st.session_state.get(key) or {}).get("message") or {}))


def show_player(
    key: str, playback: Playback, sheet: str, message: Message, cue: Cue = NO_CUE, **extra: Any
) -> None:
    """Mount the player. When `sheet` changes, it goes back to step 0 and fits the plane anew."""
    step = message.step if message.sheet == sheet else 0
    step = step if message.cue == cue.number else cue.step
    around = playback.run.updates if step is None else step
    size = GLIMPSE if message.edits else WINDOW
    frames = session.remembered(
        "frames", (playback, around, size), lambda: playback.frames(around, size)
    )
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
    _mount(key, reply, lambda: None)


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

    def clicked() -> None:
        if on_click and (message := st.session_state[key].get("message")):
            on_click(int(message["number"]))

    reply: Json = {"kind": "still", "key": key, "figure": figure, "about": about, "height": height}
    reply |= {"saveAs": save_as, "chosen": chosen, "clickable": bool(on_click)}
    _mount(key, reply | {"palettes": PALETTES}, clicked)


def _mount(key: str, reply: Json, on_message: Callable[[], None]) -> None:
    component = st.components.v2.component(
        "perceptron_lab", js=_LOADER % json.dumps(assets.folder()), isolate_styles=False
    )
    component(key=key, data=reply, on_message_change=on_message)
