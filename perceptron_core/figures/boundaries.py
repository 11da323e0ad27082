"""The traces for what w draws in the plane: a line, a curve, or a region for each class.

They are styled here and left empty. static/plane/boundary.js fills them for what is in view.
"""

from collections.abc import Sequence
from typing import Literal

from perceptron_core.figures.classes import looks
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.parts import Json, region, stroke
from perceptron_core.learning.lifting import BIASES
from perceptron_core.runs.run import Run

ANSWER_COLOURS = {"pocket": LIGHT.third, "averaged": LIGHT.first}


def kind_of(run: Run) -> Literal["line", "conic", "regions"]:
    """Say whether w draws a line, a curve, or a region for each class."""
    if run.rule.has_many_classes:
        return "regions"
    return "line" if run.settings.lift == "none" else "conic"


def line_of(run: Run, w: Sequence[int], scale: int | None = None) -> list[float]:
    """Give the weights of the features and then the offset, for each weight vector in turn.

    For a line that is (a, b, c), with w·x̃ = a·x₁ + b·x₂ + c.
    """
    parts = map(BIASES[run.settings.bias].split, run.problem.parts(w))
    return [value / (scale or run.problem.scale) for a, b in parts for value in [*a, b]]


def boundary_traces(run: Run, w: str) -> list[Json]:
    """Make the empty traces of the boundary and its sides. `w` is the symbol for the weights."""
    kind = kind_of(run)
    if kind == "regions":
        sides = [region(f"side {i}", look.side) for i, look in enumerate(looks(run.data).values())]
        return [*sides, stroke("line", LIGHT.weights, 2.5)]
    label = {"color": LIGHT.weights, "size": 17, "weight": 700}
    arrow = stroke("arrow", LIGHT.weights, 2) | {
        "mode": "lines+text",
        "text": [w],
        "textfont": label,
    }
    return [
        region("positive side", LIGHT.positive_side),
        region("negative side", LIGHT.negative_side),
        stroke("line", LIGHT.weights, 3),
        *([arrow] if kind == "line" else []),
    ]


def other_lines(run: Run) -> list[Json]:
    """Give the old line, and those of the weights that the rule keeps."""
    if kind_of(run) == "regions":
        return []
    kept = ANSWER_COLOURS if run.has_other_answer else {}
    return [
        stroke("ghost", LIGHT.muted, 1.5, dash="dot"),
        *(stroke(name, colour, 3, dash="dash") for name, colour in kept.items()),
    ]
