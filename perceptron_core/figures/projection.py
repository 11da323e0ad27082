"""Points with no plane of their own, seen along one direction."""

import numpy as np

from perceptron_core.data.notation import counted
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.panel import Panel
from perceptron_core.figures.parts import axis, layout, region, stroke
from perceptron_core.figures.plane import class_traces, halo_trace, marker_size, ring_traces
from perceptron_core.learning.vectors import unit
from perceptron_core.runs.run import Run


def projection_panel(run: Run) -> Panel:
    """Across: u·x̃, or the last w where there is no u. Up: the widest spread that is left."""
    z, labels, separator = run.trace.rule.z, run.data.labels, run.certificate.separator
    lifted = z.shrunk * labels[:, None] * (z.peak / z.scale)
    direction = unit(
        separator.direction if separator else run.trace.scaled_weights([run.updates])[0]
    )
    x = lifted.dot(direction)
    rest = lifted - np.outer(x, direction)
    rest -= rest.mean(axis=0)
    y = rest.dot(np.linalg.eigh(rest.T.dot(rest))[1][:, -1])
    size = marker_size(len(x))
    classes = class_traces(size)
    for trace, label in zip(classes, (1, -1), strict=True):
        trace["x"], trace["y"] = x[labels == label].tolist(), y[labels == label].tolist()
    height, width = 1.15 * float(np.abs(y).max()) or 1, 1.1 * float(np.abs(x).max()) or 1
    gamma = float(separator.margin) if separator else 0
    traces = [
        region(
            "band", LIGHT.margin_shade, [-gamma, gamma, gamma, -gamma], [-height] * 2 + [height] * 2
        ),
        stroke(
            "separator",
            LIGHT.margin if separator else LIGHT.muted,
            2,
            [0, 0],
            [-height, height],
            "dash",
        ),
        halo_trace(size),
        *classes,
        *ring_traces(size),
    ]
    along = "the best separator u" if separator else "the last w"
    xaxis = axis(f"x̃ along {along}", range=[-width, width])
    yaxis = axis("widest spread across it", range=[-height, height])
    caption = ["A projection", f"of {counted(run.data.dimension, 'feature')}, along {along}"]
    meaning = (
        "The points are flattened onto two directions, so nearness here can mislead, and w has no "
        "line. A halo marks a point that is wrong now."
    )
    figure = {"data": traces, "layout": layout(52, 6, 6, 42, xaxis=xaxis, yaxis=yaxis)}
    extras = {"main": True, "points": np.column_stack([x, y]).tolist()}
    return Panel("projection", meaning, figure, lambda _: {"caption": caption}, extras)
