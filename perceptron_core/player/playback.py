"""A run as the browser gets it: one view of the whole, and a window of frames at a time.

static/types.d.ts describes both.
"""

import base64
from functools import cached_property
from uuid import uuid4

import numpy as np

from perceptron_core.figures.curves import curve_figure, curves, drawable, sampled_steps
from perceptron_core.figures.palette import PALETTES
from perceptron_core.figures.parts import Json
from perceptron_core.figures.plane import Overlays, line_of, plane
from perceptron_core.player import headline
from perceptron_core.player.narration import Narrator, Step

WINDOW = 256
"""Frames sent at a time. With 20,000 points, their marks come to under 1 MB."""
GLIMPSE = 16
"""Frames sent in answer to an edit, when the next edit may be on its way."""


class Playback:
    """The view is built once. Frames are built when they are asked for."""

    def __init__(self, narrator: Narrator, overlays: Overlays) -> None:
        self.narrator = narrator
        self.run = narrator.run
        self.overlays = overlays
        self.curves = curves(self.run)
        self.has_plane = self.run.data.dimension == 2

    @cached_property
    def view(self) -> Json:
        """Everything that is the same at every step."""
        run = self.run
        steps = sampled_steps(run.updates)
        weights = run.trace.scaled_weights(steps)
        drawn = plane(run, self.overlays, self.narrator.name_prefix) if self.has_plane else None
        return {
            "id": uuid4().hex,
            "total": run.updates,
            "stats": headline.stats(run),
            "notice": headline.notice(run),
            "plane": drawn,
            "key": headline.key(run, self.overlays, bool(drawn["band"])) if drawn else [],
            "curves": [
                {"meaning": curve.meaning, "figure": curve_figure(curve, steps, weights)}
                for curve in self.curves
            ],
            "columns": self.narrator.columns(),
            "ending": self.narrator.ending(),
            "checks": self.narrator.checks(),
            "palettes": PALETTES,
        }

    def frames(self, around: int, size: int = WINDOW) -> list[Json]:
        """A window around a step. The first and last frames always come too."""
        total = self.run.updates
        first = max(0, min(around - size // 2, total + 1 - size))
        wanted = sorted({0, total, *range(first, min(first + size, total + 1))})
        needed = sorted({*wanted, *(m - 1 for m in wanted if m)})
        weights = dict(zip(needed, self.run.trace.scaled_weights(needed), strict=True))
        return [self._frame(m, weights[max(m - 1, 0)], weights[m]) for m in wanted]

    def _frame(self, m: int, before: list[int], after: list[int]) -> Json:
        run, narrator = self.run, self.narrator
        wrong = run.trace.rule.are_wrong(after)
        row = int(run.trace.rows[m - 1]) if m else None
        step = Step(m, row, before, after, int(wrong.sum()), row is not None and bool(wrong[row]))
        values = [curve.value(after) for curve in self.curves]
        frame: Json = {
            "step": m,
            "sentence": narrator.sentence(step),
            "cells": narrator.cells(step),
            "values": [drawable(value) for value in values],
            "readouts": [c.readout(m, value) for c, value in zip(self.curves, values, strict=True)],
        }
        if self.has_plane:
            frame["plane"] = {
                "line": line_of(run, after),
                "ghost": line_of(run, before) if m else None,
                "cause": row,
                "wrong": base64.b64encode(np.packbits(wrong).tobytes()).decode(),
                "noLine": narrator.no_line(after),
            }
        return frame
