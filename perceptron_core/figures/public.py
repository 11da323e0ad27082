"""A run's charts at one step, as Plotly figures for a notebook or a script."""

from dataclasses import replace
from typing import Any

from perceptron_core.data.formatting import filled
from perceptron_core.errors import InputError, whole_number
from perceptron_core.figures.boundaries import kind_of, line_of
from perceptron_core.figures.classes import class_traces
from perceptron_core.figures.curves import curve_panel, curves
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.panel import sample
from perceptron_core.figures.parts import Json, axis, layout, literal, worded
from perceptron_core.figures.plane import halo_trace, marker_size
from perceptron_core.figures.sides import side_traces
from perceptron_core.runs.run import Run, checked_run
from perceptron_core.runs.steps import Step, steps


def plane_figure(run: Run, step: int | None = None) -> Any:
    """Draw the points, with the line after so many updates; by default, after all."""
    now = _step(run, step)
    data, title = run.data, f"Update {now.m:,} of {run.updates:,}"
    kept = run.answer.weights(now.m)
    if run.has_other_answer:
        errors = run.problem.finer(kept.scale // run.problem.scale).errors(kept.whole)
        now, title = replace(now, errors=errors), f"{title}: the {run.answer.title.lower()} w"
    if data.dimension != 2 or not len(data):
        raise InputError("The plane needs points, each with two features.")
    if kind_of(run) == "regions" and run.settings.lift != "none":
        raise InputError("The plane cannot show many classes with lifted features.")
    size = marker_size(len(data))
    halos = halo_trace(size) | dict(zip("xy", data.points[now.errors].T.tolist(), strict=True))
    marks = [halos, *class_traces(data, size, data.points)]
    low, high = data.points.min(axis=0), data.points.max(axis=0)
    room = 0.15 * (float((high - low).max()) or 1)
    sides = side_traces(run, line_of(run, *kept), low - 6 * room, high + 6 * room)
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
    return _finished(worded(panel.figure), filled(" ".join(frame["caption"])))


def _finished(figure: Json, title: str) -> Any:
    from plotly.graph_objects import Figure  # importing the package must not load Plotly

    figure["layout"] |= {"title": {"text": title}, "paper_bgcolor": LIGHT.paper}
    figure["layout"]["margin"]["t"] = 44
    return Figure(figure)
