"""What the server keeps for one user."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.generators import Recipe
from perceptron_core.runs.run import Run
from perceptron_core.scenes.scene import Scene
from perceptron_core.scenes.workspace import Workspace

T = TypeVar("T")


def workspace() -> Workspace:
    """The user's workspace. A new one starts on the example that the address names."""
    if "workspace" not in st.session_state:
        example = EXAMPLES.get(linked_example(), EXAMPLES["opening"])
        save(Workspace(Scene(example.make(), title=example.title)))
    space: Workspace = st.session_state["workspace"]
    return space


def linked_example() -> str:
    """The example that the address asks for."""
    return st.query_params.get("example", "opening").strip().casefold()


def save(space: Workspace) -> None:
    """One assignment, since a rerun can stop the script at any use of the session's state."""
    st.session_state["workspace"] = space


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
    inputs = (space.scene.data, space.scene.settings, space.allowance)
    return remembered("run", inputs, lambda: space.scene.run(space.allowance))


def remembered(slot: str, inputs: Hashable, make: Callable[[], T]) -> T:
    """The result of `make`, kept for as long as the inputs stay the same."""
    kept: tuple[Hashable, T] | None = st.session_state.get(slot)
    if kept is None or kept[0] != inputs:
        kept = st.session_state[slot] = (inputs, make())
    return kept[1]
