"""What the server keeps for one user."""

from collections.abc import Callable, Hashable
from typing import TypeVar
from uuid import uuid4

import streamlit as st

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.generators import Recipe
from perceptron_core.runs.run import Run
from perceptron_core.scenes.saving import opened, without_punctuation
from perceptron_core.scenes.scene import Scene
from perceptron_core.scenes.workspace import Workspace

T = TypeVar("T")


def opening_address() -> dict[str, str]:
    """The parameters of the address at which this user arrived."""
    return remembered(
        "opening_address", None, lambda: without_punctuation(st.query_params.to_dict())
    )


def landed_bare_on(path: str) -> bool:
    """Whether this user's first page was that one, with no points asked for."""
    is_bare = not {"scene", "example"} & set(opening_address())
    return is_bare and st.session_state["first_page"] == path


def token() -> str:
    """It tells this session from one that a restarted server has forgotten."""
    return remembered("token", None, lambda: uuid4().hex)


def own_workspace() -> Workspace:
    """The user's own workspace. A new one starts on what the address asks for."""
    if "workspace" not in st.session_state:
        (scene, step), st.session_state["link_problem"] = opened(opening_address())
        st.session_state["workspace"] = Workspace(scene).cued(step)
    space: Workspace = st.session_state["workspace"]
    return space


def link_problem() -> str:
    """What was wrong with the address, until the user has moved on."""
    return "" if own_workspace().revision else str(st.session_state.get("link_problem", ""))


def enter_page(path: str) -> None:
    """Every page starts on the user's own workspace."""
    st.session_state.setdefault("first_page", path)
    own_workspace()
    st.session_state["in_use"] = "workspace"


def use_lesson_workspace(first: Scene) -> Workspace:
    """Lessons have another, so that they leave the user's scene alone."""
    st.session_state.setdefault("lesson_workspace", Workspace(first))
    st.session_state["in_use"] = "lesson_workspace"
    return workspace()


def in_use() -> str:
    """The name of the workspace that the page works on."""
    return str(st.session_state["in_use"])


def workspace() -> Workspace:
    """The workspace that the page works on."""
    space: Workspace = st.session_state[in_use()]
    return space


def save(space: Workspace) -> None:
    """One assignment, since a rerun can stop the script at any use of the session's state."""
    st.session_state[in_use()] = space


def load_points(
    data: Dataset, title: str, recipe: Recipe | None = None, origin: object = None
) -> None:
    """Put other points in the user's scene."""
    space = workspace()
    save(space.load(space.scene.with_points(data, title, recipe), origin))


def load_example(name: str) -> None:
    """Put an example's points in the user's scene."""
    load_points(EXAMPLES[name].make(), EXAMPLES[name].title)


def adjust(name: str, value: object) -> None:
    """Change one setting of the user's scene."""
    space = workspace()
    save(space.changed(space.scene.adjusted(name, value)))


def follow(preset: str) -> None:
    """Give the user's scene the settings of a preset."""
    space = workspace()
    save(space.changed(space.scene.following(preset)))


def current_run() -> Run:
    """The run of the user's scene."""
    space = workspace()
    inputs = (space.scene.data, space.scene.settings, space.scene.allowance, space.scene.test)
    return remembered("run", inputs, space.scene.run)


def remembered(slot: str, inputs: Hashable, make: Callable[[], T]) -> T:
    """The result of `make`, kept for as long as the inputs stay the same."""
    kept: tuple[Hashable, T] | None = st.session_state.get(slot)
    if kept is None or kept[0] != inputs:
        kept = st.session_state[slot] = (inputs, make())
    return kept[1]
