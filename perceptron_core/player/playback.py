"""A run as the browser gets it: one view of the whole, and a window of frames at a time.

static/types.d.ts describes both.
"""

import base64
from collections.abc import Sequence
from functools import cached_property
from uuid import uuid4

import numpy as np

from perceptron_core.experiments.folding import Folding
from perceptron_core.figures.boundaries import kind_of, line_of
from perceptron_core.figures.curves import curve_panel, curves, share_panel
from perceptron_core.figures.palette import PALETTES
from perceptron_core.figures.panel import Panel, Sample, sample
from perceptron_core.figures.parts import Json
from perceptron_core.figures.pictures import mirror_picture
from perceptron_core.figures.plane import Overlays, plane
from perceptron_core.figures.projection import projection_panel
from perceptron_core.player import headline
from perceptron_core.player.beats import beats
from perceptron_core.player.narration import Narrator
from perceptron_core.runs.steps import Step, steps

WINDOW = 256
"""Frames sent at a time. With 20,000 points, their marks come to under 1 MB."""
GLIMPSE = 16
"""Frames sent in answer to an edit, when the next edit may be on its way."""
_QUIET_VISITS = 300


class Playback:
    """The Playground's. Other pages change the parts that differ."""

    layout = "playground"

    def __init__(self, narrator: Narrator, overlays: Overlays) -> None:
        self.narrator = narrator
        self.run = narrator.run
        self.overlays = overlays if kind_of(self.run) == "line" else Overlays()
        self.has_plane = self.run.data.dimension == 2

    @cached_property
    def sample(self) -> Sample:
        """The steps that every curve is drawn through."""
        return sample(self.run)

    @cached_property
    def panels(self) -> list[Panel]:
        """The charts beside the plane."""
        needs_projection = len(self.run.data) and not self.has_plane
        return self.make_panels() + ([projection_panel(self.run)] if needs_projection else [])

    @cached_property
    def view(self) -> Json:
        """Everything that is the same at every step."""
        drawn = self.make_plane() if self.has_plane else None
        spoken = self.narrator.notation.spoken
        return {
            "id": uuid4().hex,
            "layout": self.layout,
            "total": self.run.updates,
            "points": len(self.run.data),
            "stats": self.stats(),
            "notice": self.notice(),
            "plane": drawn,
            "tools": self.tools(),
            "key": self.key(drawn) if drawn else [],
            "panels": [panel.view | {"meaning": spoken(panel.meaning)} for panel in self.panels],
            "columns": list(map(spoken, self.narrator.columns())),
            "ending": spoken(self.narrator.ending()),
            "checks": self.narrator.checks(),
            "palettes": PALETTES,
        }

    def frames(self, around: int, size: int = WINDOW, slow: bool = False) -> list[Json]:
        """A window around a step. The first and last frames always come too."""
        total = self.run.updates
        first = max(0, min(around - size // 2, total + 1 - size))
        wanted = sorted({0, total, *range(first, min(first + size, total + 1))})
        near = min(around, total)
        return [
            self.frame(step, _QUIET_VISITS * (slow and abs(step.m - near) < GLIMPSE // 2))
            for step in steps(self.run, wanted)
        ]

    def frame(self, step: Step, quiet_visits: int = 0) -> Json:
        """Everything that depends on the step; for slow motion, if quiet visits are asked for."""

        def spoken(text: str) -> str:
            return self.narrator.notation.spoken(text).replace("= ≈", "≈ ")

        panels = [panel.at(step) for panel in self.panels]
        slow = beats(self.narrator, step, quiet_visits) if quiet_visits else None
        return ({} if slow is None else {"beats": [(row, spoken(text)) for row, text in slow]}) | {
            "step": step.m,
            "sentence": spoken(self.narrator.sentence(step)),
            "cells": self.narrator.cells(step),
            "ledger": self.ledger(step),
            "cause": step.row,
            "wrong": base64.b64encode(np.packbits(step.errors).tobytes()).decode(),
            "panels": [
                panel | {"caption": list(map(spoken, panel["caption"]))} for panel in panels
            ],
            "plane": self.plane_at(step) if self.has_plane else None,
        }

    def make_panels(self) -> list[Panel]:
        """The two curves; for reflection, its mirror and its folding too."""
        run = self.run
        panels = [curve_panel(curve, self.sample, self.narrator.fractions) for curve in curves(run)]
        if run.settings.rule == "reflection":
            panels += [mirror_picture(run), share_panel(Folding(run.trace), self.sample)]
        return panels

    def make_plane(self) -> Json:
        """The plane's figures and points."""
        return plane(self.run, self.overlays, self.narrator.name_prefix, self.narrator.notation.w)

    def plane_at(self, step: Step) -> Json:
        """The plane's lines."""
        return {
            "line": line_of(self.run, step.after),
            "ghost": line_of(self.run, step.before) if step.m else None,
            "noLine": self.narrator.notation.spoken(self.narrator.no_line(step.after)),
        }

    def stats(self) -> list[Json]:
        """The numbers along the top."""
        return headline.stats(self.run, self.narrator.fractions)

    def notice(self) -> Json | None:
        """What must be said at once."""
        return headline.notice(self.run)

    def tools(self) -> list[Json]:
        """What a click in the plane can do."""
        return headline.tools(self.run.data)

    def key(self, drawn: Json) -> list[Json]:
        """What the marks in the plane mean."""
        return headline.key(self.run, self.overlays, bool(drawn["band"]))

    def ledger(self, step: Step) -> Sequence[Sequence[str]]:
        """Lines of arithmetic to stand above the charts."""
        return []
