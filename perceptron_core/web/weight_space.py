"""The Weight space page: four ways to look at the user's scene."""

import streamlit as st

from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.notation import about, count, counted, vector
from perceptron_core.data.numbers import root
from perceptron_core.experiments.starts import rivals
from perceptron_core.figures.rivals import measures_figure, walks_figure
from perceptron_core.learning.presets import PRESETS
from perceptron_core.player.beyond import narrator_for
from perceptron_core.player.weight_space import WeightPlayback
from perceptron_core.runs.run import Run
from perceptron_core.web import session
from perceptron_core.web.component import show_still
from perceptron_core.web.controls import switch, two_classes_offer
from perceptron_core.web.exercise import linked_exercise
from perceptron_core.web.scene_player import scene_player
from perceptron_core.web.text import cards

_LOOKS = {
    "walk": "The walk",
    "starts": "Colour the starts",
    "folding": "Folding",
    "rules": "Compare rules",
}
_ABOUT = {
    "walk": "Each point is a **wall**, and the **cone** inside all walls holds the solutions. "
    "Point at a point to light its wall, or drag the ◇ start.",
    "starts": "The stronger a start's colour, the more updates it needs. Red ones were cut off. "
    "Drag the ◇ start to try one.",
    "folding": "Each reflection folds a whole cloud of starts along one wall. Those in the cone "
    "never move, so their share never falls.",
    "rules": "Both rules meet the same points in the same order, from the same start.",
}


def look_choice() -> str:
    """The look on show."""
    return switch("Look", _LOOKS, "look")


def flat_example_offer() -> None:
    """Two weights are the clearer start."""
    if linked_exercise().locked:
        return
    if len(session.current_run().trace.rule.start) != 2 or not len(session.workspace().scene.data):
        st.button("Try a no-bias example", on_click=_load_flat, help="Two weights: a flat picture.")


def _load_flat() -> None:
    space, example = session.workspace(), EXAMPLES["origin"]
    scene = space.scene.with_points(example.make(), example.title).adjusted("lift", "none")
    if isinstance(scene.settings.start, tuple):
        scene = scene.adjusted("start", None if scene.run().has_envelopes else "random")
    session.save(space.load(scene.adjusted("bias", "none")))


def weight_view(look: str) -> None:
    """The player, or the comparison."""
    st.markdown(_ABOUT[look])
    if session.workspace().scene.data.classes:
        two_classes_offer("Weight space is drawn for two classes")
    elif look == "rules":
        _comparison()
    elif look == "folding" and session.current_run().has_envelopes:
        st.info("Folding is what the reflection rule does. Your scene uses the perceptron rule.")
        st.button(
            "Switch to reflection",
            type="primary",
            on_click=session.adjust,
            args=("rule", "reflection"),
        )
    else:
        scene_player(lambda scene, run: WeightPlayback(narrator_for(run, scene.style), look), look)


def _comparison() -> None:
    scene = session.workspace().scene
    if not len(scene.data):
        st.info("Choose some points, and both rules are run on them.")
        return
    runs = session.remembered("rivals", scene, lambda: rivals(scene))
    rule = runs["Fixed step"].trace.rule
    moved = rule.start != session.current_run().trace.rule.start and scene.settings.start is None
    why = ", chosen at random because reflection cannot move from zero." if moved else "."
    start = ("The start", f"w₀ = {vector(rule.start, rule.scale)}{why}")
    cards([start, *(_card(name, run) for name, run in runs.items())])
    height = "max(340px, 100dvh - 340px)"
    has_space = len(rule.start) in (2, 3)
    columns = st.columns([3, 2, 2] if has_space else 2)
    if has_space:
        with columns.pop(0):
            show_still(
                f"walks-{len(rule.start)}", walks_figure(runs), "Each rule's walk", height, "walks"
            )
    for column, measure in zip(columns, ["length ‖w‖", "training errors"], strict=True):
        with column:
            name = measure.split()[0]
            show_still(name, measures_figure(runs, measure), f"Each rule's {measure}", height, name)
    st.caption(f"Fixed step: {PRESETS['delta'].about}")


def _card(name: str, run: Run) -> tuple[str, str]:
    ended = {"converged": "", "stalled": "stalled after ", "cycle": "cycles after "}
    head = f"{name}: {ended.get(run.trace.outcome, 'cut off at ')}{counted(run.updates, 'update')}"
    first, last = (
        about(root(run.growth.value(w))) for w in run.trace.scaled_weights([0, run.updates])
    )
    promise = "No bound applies." if run.bound is None else f"The bound is {count(run.bound)}."
    return head, f"‖w‖ goes from {first} to {last}. {promise}"
