"""The errors of the running, the pocket and the averaged weights, over time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from perceptron_core.figures.boundaries import ANSWER_COLOURS
from perceptron_core.figures.curves import against_updates, curve_figure, fitted_range
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.panel import Panel, Sample, followed
from perceptron_core.figures.parts import Json, axis, note
from perceptron_core.protocol import PanelFrame
from perceptron_core.runs.predicting import Predictor
from perceptron_core.runs.run import Run
from perceptron_core.runs.steps import Step

_COLOURS = {"running": LIGHT.weights, **ANSWER_COLOURS}
_WIDTHS = {"running": 1, "pocket": 5, "averaged": 2}
"""The last two often lie on top of each other."""


def training_panel(run: Run, sample: Sample) -> Panel:
    """Draw the training errors as a share of the points trained on."""
    meaning = (
        "The running $w goes on making bad updates. The pocket does not stop them: it only "
        "remembers the best $w so far, so its error never rises. A point on the line is an error "
        "if it calls for an update."
    )

    def error(w: Sequence[int]) -> float:
        return int(run.problem.errors(w).sum()) / max(len(run.data), 1)

    return _panel("Training error", meaning, run, sample, error)


def test_panel(run: Run, sample: Sample, test: Predictor) -> Panel:
    """Draw the test errors as a share of the points that training never saw."""
    meaning = (
        "Wrong predictions on the hollow points, which are never trained on. Here even the pocket "
        "can get worse."
    )
    panel = _panel("Test error", meaning, run, sample, test.error)

    def at(step: Step) -> PanelFrame:
        """At zero, training counts every point as wrong, but a prediction is right for some."""
        if step.m or any(step.after):
            return panel.at(step)
        why = f"{test.error(step.after):.0%}, as $w = 0 gives every point the same class"
        return {**panel.at(step), "caption": [panel.name, why]}

    return replace(panel, at=at)


def _panel(
    name: str, meaning: str, run: Run, sample: Sample, error: Callable[[Sequence[int]], float]
) -> Panel:
    known = lru_cache(8)(error)  # the pocket stays the same for long

    def errors(m: int, w: Sequence[int]) -> dict[str, float]:
        return {"running": known(tuple(w))} | {
            rule: known(tuple(run.answer_at(rule, m).whole)) for rule in ANSWER_COLOURS
        }

    rows = [errors(m, w) for m, w in zip(*sample, strict=True)]
    traces: list[Json] = []
    for series, colour in _COLOURS.items():
        values = [row[series] for row in rows]
        traces += followed(colour, sample.steps, values, series, width=_WIDTHS[series])
    _, high = fitted_range([value for row in rows[1:] or rows for value in row.values()])
    notes = [
        note(series, 0.4 + 0.3 * i, 1, colour, ("right", "top"))
        | {"xref": "paper", "yref": "paper"}
        for i, (series, colour) in enumerate(_COLOURS.items())
    ]
    yaxis = axis(range=[-0.04 * high, high], tickformat=".0%")

    def at(step: Step) -> PanelFrame:
        now = errors(step.m, step.after)
        caption = [name, " · ".join(f"{series} {value:.0%}" for series, value in now.items())]
        return {"caption": caption, "values": {series: [step.m, now[series]] for series in now}}

    figure = curve_figure(traces, max(run.updates, 1), yaxis, notes)
    return Panel(name, meaning, figure, at, against_updates(sample.steps))
