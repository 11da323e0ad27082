"""A run as the browser gets it: one view of the whole, and a window of frames at a time."""

import base64
from collections.abc import Sequence
from copy import copy
from typing import Any, Self
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from perceptron_core.caching import cached_property
from perceptron_core.experiments.folding import Folding, folding_of
from perceptron_core.figures.boundaries import kind_of, line_of
from perceptron_core.figures.curves import curve_panel, curves, share_panel
from perceptron_core.figures.palette import PALETTES
from perceptron_core.figures.panel import Panel, Sample, affordable, sample
from perceptron_core.figures.pictures import mirror_picture
from perceptron_core.figures.plane import Overlays, plane
from perceptron_core.figures.projection import projection_panel
from perceptron_core.player import headline
from perceptron_core.player.narration import Narrator
from perceptron_core.player.question import Question
from perceptron_core.player.sentences import STOPS
from perceptron_core.player.slow_motion import stages
from perceptron_core.protocol import (
    Frame,
    KeyEntry,
    Notice,
    PlaneFrame,
    PlaneView,
    Stat,
    Tool,
    View,
)
from perceptron_core.runs.steps import Step, steps
from perceptron_core.work import Work, at_once, call

WINDOW = 256
"""Frames sent at a time. With 20,000 points, their marks come to under 1 MB."""
SMALL_WINDOW = 6
"""Frames sent in answer to an edit, when the next edit may be on its way."""
_SLOW_REACH = 8
_QUIET_VISITS = 300


class Playback:
    """A run as the Playground plays it. Other pages change the parts that differ."""

    layout = "playground"

    def __init__(self, narrator: Narrator, overlays: Overlays | None = None) -> None:
        self.narrator, self.run = narrator, narrator.run
        self.overlays = overlays if overlays and kind_of(self.run) == "line" else Overlays()
        self.has_plane = self.run.data.dimension == 2
        self.question: Question | None = None

    @property
    def work(self) -> Work | None:
        """Long work that a panel needs. The panel is left out, or plainer, until it is done."""
        is_folded = "folding" in self.run.rule.pictures and self.run.is_whole
        return call(folding_of, self.run.data, self.run.settings) if is_folded else None

    @cached_property
    def worked(self) -> Any:
        """The result of that work, if there is one."""
        return at_once(self.work)[0] if self.work else None

    def given(self, results: Sequence[Any]) -> Self:
        """Give this player with the results that a host has of its work, so that none is done."""
        other = copy(self)
        other.worked = results[0] if results else None
        return other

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
    def view(self) -> View:
        """Everything that is the same at every step."""
        drawn, narrator = self.make_plane() if self.has_plane else None, self.narrator
        ending, key = narrator.ending(), self.key(drawn) if drawn else []
        if drawn and self.question:
            self.question.draw(drawn)
        return {
            "id": uuid4().hex,
            "layout": self.layout,
            "total": self.run.updates,
            "goesOn": self.run.trace.outcome == "unfinished",
            "reach": min(WINDOW, affordable(self.run)) // 4,
            "points": len(self.run.data),
            "stats": self.stats(),
            "notice": self.notice(),
            "plane": drawn,
            "tools": self.tools(),
            "key": key,
            "panels": [
                {
                    **p.options,
                    "name": p.name,
                    "meaning": narrator.say(p.meaning),
                    "figure": p.figure,
                }
                for p in self.panels
            ],
            "columns": narrator.columns(),
            "prompt": narrator.prompt if self.run.updates else "",
            "ending": ending,
            "secretEnding": STOPS if self.run.trace.outcome == "limit" else ending,
            "checks": narrator.checks(),
            "palettes": PALETTES,
        }

    def frames(self, around: int, size: int = WINDOW, slow: bool = False) -> list[Frame]:
        """Give a window of frames around a step. The first and last frames always come too."""
        total, size = self.run.updates, min(size, affordable(self.run))
        first = max(0, min(around - size // 2, total + 1 - size))
        wanted = sorted({0, total, *range(first, min(first + size, total + 1))})
        near = min(around, total)
        return [
            self.frame(step, _QUIET_VISITS if slow and abs(step.m - near) < _SLOW_REACH else 0)
            for step in steps(self.run, wanted)
        ]

    def frame(self, step: Step, quiet_visits: int = 0) -> Frame:
        """Give all that depends on the step; with its stages, if quiet visits are asked for."""
        frame: Frame = {
            "step": step.m,
            "sentence": self.narrator.sentence(step),
            "cells": self.narrator.cells(step),
            "ledger": self.ledger(step) + (self.question.lines(step) if self.question else []),
            "cause": step.row,
            "wrong": _bits(step.errors),
            "panels": [panel.at(step) for panel in self.panels],
            "plane": self.plane_at(step) if self.has_plane else None,
        }
        for panel in frame["panels"]:
            panel["caption"] = [self.narrator.say(text) for text in panel["caption"]]
        if self.run.rule.takes_all and step.m:
            frame["causes"] = _bits(self.run.problem.are_wrong(step.before))
        if quiet_visits:
            frame["stages"] = stages(self.narrator, step, quiet_visits)
        return frame

    def make_panels(self) -> list[Panel]:
        """Make the two curves, and any pictures that the rule asks for."""
        run = self.run
        panels = [curve_panel(curve, self.sample, self.narrator.fractions) for curve in curves(run)]
        panels += [mirror_picture(run)] if "mirror" in run.rule.pictures else []
        is_folded = isinstance(self.worked, Folding)
        return panels + ([share_panel(self.worked, self.sample)] if is_folded else [])

    def make_plane(self) -> PlaneView:
        """Make the plane's figures and points."""
        return plane(self.run, self.overlays, self.narrator.name_prefix, self.narrator.notation.w)

    def plane_at(self, step: Step) -> PlaneFrame:
        """Give the plane's lines at a step."""
        return {
            "line": line_of(self.run, step.after),
            "others": {"ghost": line_of(self.run, step.before) if step.m else None},
            "noLine": self.narrator.no_line(step.after),
        }

    def stats(self) -> list[Stat]:
        """Give the numbers along the top."""
        return headline.stats(self.run, self.narrator.fractions)

    def notice(self) -> Notice | None:
        """Give what must be said at once, if anything."""
        return headline.notice(self.run)

    def tools(self) -> list[Tool]:
        """Give the things that a click in the plane can do."""
        return headline.tools(self.run.data)

    def key(self, drawn: PlaneView) -> list[KeyEntry]:
        """Say what the marks in the plane mean."""
        return headline.key(self.run, self.overlays, bool(drawn["band"]))

    def ledger(self, step: Step) -> list[tuple[str, str, str]]:
        """Give lines of arithmetic to stand above the charts."""
        return []


def _bits(marked: NDArray[np.bool_]) -> str:
    return base64.b64encode(np.packbits(marked).tobytes()).decode()
