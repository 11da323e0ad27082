"""A run's charts at one step, as Plotly figures for a notebook or a script."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_core.data.formatting import filled
from perceptron_core.errors import InputError, whole_number
from perceptron_core.figures.boundaries import kind_of, line_of
from perceptron_core.figures.classes import class_traces, looks
from perceptron_core.figures.cone import Floats, inside
from perceptron_core.figures.curves import curve_panel, curves
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.panel import sample
from perceptron_core.figures.parts import Json, axis, layout, literal, region, stroke
from perceptron_core.figures.plane import halo_trace, marker_size
from perceptron_core.runs.run import Run, checked_run
from perceptron_core.runs.steps import Step, steps


def plane_figure(run: Run, step: int | None = None) -> Any:
    """Draw the points, with the line after so many updates; by default, after all."""
    now = _step(run, step)
    data, title = run.data, f"Update {now.m:,} of {run.updates:,}"
    if run.has_other_answer:
        w = run.answer_at(run.settings.answer, now.m).whole
        now, title = (
            replace(now, after=w, errors=run.problem.errors(w)),
            f"{title}: the {run.settings.answer} w",
        )
    if data.dimension != 2 or not len(data):
        raise InputError("The plane needs points, each with two features.")
    if kind_of(run) == "regions" and run.settings.lift != "none":
        raise InputError("The plane cannot show many classes with lifted features.")
    size = marker_size(len(data))
    halos = halo_trace(size) | dict(zip("xy", data.points[now.errors].T.tolist(), strict=True))
    marks = [halos, *class_traces(data, size, data.points)]
    low, high = data.points.min(axis=0), data.points.max(axis=0)
    room = 0.15 * (float((high - low).max()) or 1)
    draw = _curve if kind_of(run) == "conic" else _regions
    sides = draw(run, now, low - 6 * room, high + 6 * room) if any(now.after) else []
    x_name, y_name = map(literal, data.axis_names)
    xaxis = axis(x_name, range=[low[0] - room, high[0] + room])
    yaxis = axis(y_name, range=[low[1] - room, high[1] + room], scaleanchor="x")
    figure = {"data": sides + marks, "layout": layout(56, 6, 6, 44, xaxis=xaxis, yaxis=yaxis)}
    return _finished(figure, title)


def progress_figure(run: Run, step: int | None = None) -> Any:
    """Draw ⟨u,w⟩ over its floor; or the training errors, when no separator exists."""
    return _curve_figure(run, _step(run, step), 0)


def growth_figure(run: Run, step: int | None = None) -> Any:
    """Draw ‖w‖² under its ceiling."""
    return _curve_figure(run, _step(run, step), 1)


def _regions(run: Run, now: Step, low: Floats, high: Floats) -> list[Json]:
    """Two classes are a case of many: one scores w·x̃, and the other 0."""
    lines = np.reshape(line_of(run, now.after), (-1, 3))
    lines = lines if len(lines) > 1 else np.vstack([lines, [0, 0, 0]])
    traces = []
    for own, look in enumerate(looks(run.data).values()):
        leads = lines[own] - np.delete(lines, own, axis=0)
        if leads.any(axis=1).all():
            x, y = inside(leads, 10 * np.abs([low, high]).max())[0].T.tolist()
            edge = stroke("line", LIGHT.weights, 3, x + x[:1], y + y[:1])
            traces += [region("side", look.side, x, y), edge]
    return traces


def _curve(run: Run, now: Step, low: Floats, high: Floats) -> list[Json]:
    xs, ys = np.linspace(low, high, 200).T
    x, y = np.meshgrid(xs, ys)
    scores = np.tensordot(line_of(run, now.after), [x, y, x * x, x * y, y * y, x * 0 + 1], 1)
    parts = [("<", 0, LIGHT.positive_side), (">", 0, LIGHT.negative_side), ("=", 3, LIGHT.weights)]
    return [
        {"type": "contour", "name": "line" if width else "side", "x": xs, "y": ys, "z": scores}
        | {"contours": {"type": "constraint", "operation": shaded_unless, "value": 0}}
        | {"line": {"color": colour, "width": width}, "showlegend": False}
        | ({} if width else {"fillcolor": colour})
        for shaded_unless, width, colour in parts
    ]


def _step(run: Run, step: int | None) -> Step:
    checked_run(run)
    m = run.updates if step is None else whole_number("step", step, 0, run.updates)
    return next(steps(run, [m]))


def _curve_figure(run: Run, now: Step, which: int) -> Any:
    panel = curve_panel(curves(run)[which], sample(run))
    frame = panel.at(now)
    whole, so_far, present = panel.figure["data"][-3:]
    past = sum(m < now.m for m in whole["x"])
    for letter, value in zip("xy", frame["values"][""], strict=True):
        so_far[letter], present[letter] = [*whole[letter][:past], value], [value]
    return _finished(panel.figure, filled(" ".join(frame["caption"])))


def _finished(figure: Json, title: str) -> Any:
    from plotly.graph_objects import Figure  # importing the package must not load Plotly

    figure["layout"] |= {"title": {"text": title}, "paper_bgcolor": LIGHT.paper}
    figure["layout"]["margin"]["t"] = 44
    return Figure(figure)
