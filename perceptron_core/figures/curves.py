"""The charts that follow a run: each a curve against its envelope, on axes that fit the run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

import numpy as np

from perceptron_core.data.notation import about
from perceptron_core.data.numbers import rounded
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.parts import CLEAR, Json, axis, layout, note, region, scatter, stroke
from perceptron_core.runs.run import Run

Weights: TypeAlias = Sequence[int]

SAMPLES = 400
"""A longer run is drawn through this many of its steps, evenly spaced."""
_DOTTED_UP_TO = 40


@dataclass(frozen=True)
class Envelope:
    """A straight line that the theorem keeps a curve above (a floor) or below (a ceiling)."""

    formula: str
    is_floor: bool
    at: Callable[[int], Decimal]


@dataclass(frozen=True)
class Curve:
    """A quantity that depends on the weights."""

    name: str
    meaning: str
    value: Callable[[Weights], Decimal]
    envelope: Envelope | None = None
    colour: str = LIGHT.weights

    def readout(self, m: int, value: Decimal) -> list[str]:
        """The value, then how it compares with the envelope."""
        text = f"{self.name} = {about(value)}"
        if self.envelope is None:
            return [text, ""]
        sign = "≥" if self.envelope.is_floor else "≤"
        limit = f"{sign} {self.envelope.formula} = {about(self.envelope.at(m))}"
        return [text, limit]


def curves(run: Run) -> list[Curve]:
    """⟨u,w⟩, or the training errors where there is no u; then ‖w‖²."""
    rule = run.trace.rule
    moved, scaled = any(rule.start), run.settings.rate != 1
    growth = Curve(
        "‖w‖²",
        "Growth: the squared length of w. An update adds at most η²R² to it, so it stays "
        "out of the shaded region. m counts updates, and η is the rate.",
        lambda w: rounded(run.growth.value(w)),
        Envelope(
            ("‖w₀‖² + " if moved else "") + ("mη²R²" if scaled else "mR²"),
            is_floor=False,
            at=lambda m: rounded(run.growth.ceiling(m)),
        )
        if len(run.data)
        else None,
    )
    if run.progress is None:
        errors = Curve(
            "Training errors",
            "How many points w gets wrong now. With no separator u, there is no ⟨u,w⟩ to follow.",
            lambda w: Decimal(int(rule.are_wrong(w).sum())),
            colour=LIGHT.wrong,
        )
        return [errors, growth]
    progress = Curve(
        "⟨u,w⟩",
        "Progress: how far w reaches along the best separator u. An update adds at least ηγ to "
        "it, so it stays out of the shaded region. m counts updates, and η is the rate.",
        run.progress.value,
        Envelope(
            ("⟨u,w₀⟩ + " if moved else "") + ("mηγ" if scaled else "mγ"),
            is_floor=True,
            at=run.progress.floor,
        ),
    )
    return [progress, growth]


def sampled_steps(updates: int) -> list[int]:
    """Every step of a short run, or an even sample of a long one with both of its ends."""
    steps: list[int] = (
        np.linspace(0, updates, min(updates, SAMPLES) + 1).round().astype(int).tolist()
    )
    return steps


def drawable(value: Decimal) -> float | None:
    """The value as a float, or a gap if it is too large for one."""
    return number if math.isfinite(number := float(value)) else None


def curve_figure(curve: Curve, steps: list[int], weights: Sequence[Weights]) -> Json:
    """The whole run, faintly. The player fills in the part so far, and the present step."""
    values = [drawable(curve.value(w)) for w in weights]
    last = max(steps[-1], 1)
    ends = [drawable(curve.envelope.at(m)) for m in (0, last)] if curve.envelope else []
    fitted = [0.0, *(value for value in values + ends[:1] if value is not None)]
    low, high = min(fitted), max(fitted)
    span = (high - low) or 1.0
    low, high = low - 0.05 * span, low + 1.25 * span

    traces: list[Json] = []
    notes: list[Json] = []
    if curve.envelope and ends[0] is not None and ends[1] is not None:
        traces, notes = _envelope(curve.envelope, ends[0], ends[1], last, low, high)
    dots = {"mode": "lines+markers"} if last <= _DOTTED_UP_TO else {}
    now = {"size": 11, "color": curve.colour, "line": {"color": LIGHT.paper, "width": 1.5}}
    traces += [
        stroke("whole run", LIGHT.faint, 1.5, steps, values),
        stroke("so far", curve.colour, 2.2) | dots | {"marker": {"size": 5, "color": curve.colour}},
        scatter("now", "markers", marker=now, cliponaxis=False),
    ]
    whole_ticks = {"dtick": 1} if last <= 10 else {}
    counts = {"dtick": 1} if curve.envelope is None and span <= 5 else {}
    xaxis = axis("updates m", range=[0, last], tickformat=",d", **whole_ticks)
    yaxis = axis(range=[low, high], **counts)
    return {
        "data": traces,
        "layout": layout(52, 22, 6, 42, xaxis=xaxis, yaxis=yaxis, annotations=notes),
    }


def _envelope(
    envelope: Envelope, first: float, final: float, last: int, low: float, high: float
) -> tuple[list[Json], list[Json]]:
    """The line, the region that it rules out, and their labels. All are cut off at the top."""
    end = last if final <= high else last * (high - first) / (final - first)
    final = min(final, high)
    kind, ink, line, shade, edge = (
        ("floor", LIGHT.margin, LIGHT.margin_line, LIGHT.margin_shade, low)
        if envelope.is_floor
        else ("ceiling", LIGHT.radius, LIGHT.radius_line, LIGHT.radius_shade, high)
    )
    traces = [
        region("ruled out", shade, [0, end, end, 0], [first, final, edge, edge]),
        # Wide and pale, so that it still shows when the curve lies exactly on it.
        stroke(kind, line, 7, [0, end], [first, final]),
    ]
    part = 0.72 if envelope.is_floor else 0.99
    x, y = part * end, first + part * (final - first)
    if envelope.is_floor:
        under = (y - low) / (high - low) > 0.25 and len(envelope.formula) < 5
        anchor = ("left", "top") if under else ("right", "bottom")
    else:
        anchor = ("left", "top") if end < 0.45 * last else ("right", "bottom")
        y = min(y, high - 0.14 * (high - low)) if anchor[1] == "bottom" else y
        x = end * (y - first) / (final - first) if final > first else x
    backing = LIGHT.paper if anchor[1] == "top" and not envelope.is_floor else CLEAR
    return traces, [note(f"{kind} {envelope.formula}", x, y, ink, anchor) | {"bgcolor": backing}]
