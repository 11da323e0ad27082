"""A run's charts at one step, as Plotly figures for a notebook or a script."""

from typing import Any

import numpy as np

from perceptron_core.errors import InputError, whole_number
from perceptron_core.figures.cone import inside
from perceptron_core.figures.curves import Curve, curve_panel, curves
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.panel import sample
from perceptron_core.figures.parts import Json, axis, layout, literal, region, stroke
from perceptron_core.figures.plane import class_traces, halo_trace, line_of, marker_size
from perceptron_core.runs.run import Run
from perceptron_core.runs.steps import Step, steps


def plane_figure(run: Run, step: int | None = None) -> Any:
    """The points, with the line after so many updates; by default, after all."""
    data, now = run.data, _step(run, step)
    if data.dimension != 2 or not len(data):
        raise InputError("The plane needs points, each with two features.")
    size = marker_size(len(data))
    marks = [halo_trace(size), *class_traces(size)]
    for trace, among in zip(marks, [now.errors, data.labels > 0, data.labels < 0], strict=True):
        trace["x"], trace["y"] = data.points[among].T.tolist()
    low, high = data.points.min(axis=0), data.points.max(axis=0)
    room = 0.15 * (float((high - low).max()) or 1)
    reach = 20 * (float(np.abs(data.points).max()) + room)
    line, sides = np.array([line_of(run, now.after)]), []
    for sign, colour in [(1, LIGHT.positive_side), (-1, LIGHT.negative_side)] * any(now.after):
        x, y = inside(sign * line, reach)[0].T.tolist()
        sides += [
            region("side", colour, x, y),
            stroke("line", LIGHT.weights, 3, x + x[:1], y + y[:1]),
        ]
    x_name, y_name = map(literal, data.axis_names)
    xaxis = axis(x_name, range=[low[0] - room, high[0] + room])
    yaxis = axis(y_name, range=[low[1] - room, high[1] + room], scaleanchor="x")
    figure = {"data": sides + marks, "layout": layout(56, 6, 6, 44, xaxis=xaxis, yaxis=yaxis)}
    return _finished(figure, f"Update {now.m:,} of {run.updates:,}")


def progress_figure(run: Run, step: int | None = None) -> Any:
    """⟨u,w⟩ over its floor; or the training errors, when no separator exists."""
    return _curve_figure(run, curves(run)[0], _step(run, step))


def growth_figure(run: Run, step: int | None = None) -> Any:
    """‖w‖² under its ceiling."""
    return _curve_figure(run, curves(run)[1], _step(run, step))


def _step(run: Run, step: int | None) -> Step:
    m = run.updates if step is None else whole_number("step", step, 0, run.updates)
    return next(steps(run, [m]))


def _curve_figure(run: Run, curve: Curve, now: Step) -> Any:
    panel = curve_panel(curve, sample(run))
    frame = panel.at(now)
    whole, so_far, present = panel.figure["data"][-3:]
    past = sum(m < now.m for m in whole["x"])
    for letter, value in zip("xy", frame["values"][""], strict=True):
        so_far[letter], present[letter] = [*whole[letter][:past], value], [value]
    return _finished(panel.figure, " ".join(frame["caption"]))


def _finished(figure: Json, title: str) -> Any:
    from plotly.graph_objects import Figure  # importing the package must not load Plotly

    figure["layout"] |= {"title": {"text": title}, "paper_bgcolor": LIGHT.paper}
    figure["layout"]["margin"]["t"] = 44
    return Figure(figure)
