"""What the address bar holds. The browser writes it, since Streamlit would add to the history."""

from collections.abc import Collection
from typing import TypeVar

import streamlit as st

from perceptron_core.figures.parts import Json
from perceptron_core.scenes.saving import to_code
from perceptron_core.web import session

Value = TypeVar("Value", str, int, float)


def scene_part() -> Json:
    """The user's scene. Until it is changed, the address keeps whatever opened it."""
    space = session.own_workspace()
    if not space.revision:
        return {"revision": 0}
    code = session.remembered("code", space.scene, lambda: to_code(space.scene))
    return {"revision": space.revision, "scene": code}


def linked(name: str, usual: Value, options: Collection[Value] | None = None) -> Value:
    """The first value of the control with this key, whose value the address will then hold."""
    st.session_state.setdefault("linked", {})[name] = usual
    try:
        value = type(usual)(session.opening_address().get(name, usual))
    except ValueError:
        return usual
    is_usable = value in options if options else isinstance(value, str) or abs(value) < 2**53
    return value if is_usable else usual


def page_part() -> dict[str, str]:
    """The controls of this run of the page that are not at their usual values."""
    usual = st.session_state.pop("linked", {})
    now = {name: st.session_state.get(name, value) for name, value in usual.items()}
    return {name: str(value) for name, value in now.items() if value != usual[name]}
