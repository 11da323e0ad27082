"""The players for what lies beyond the plain rule, and the choice of one for a run."""

from perceptron_core.figures.boundaries import ANSWER_COLOURS, line_of
from perceptron_core.figures.curves import curve_panel, growth_curve
from perceptron_core.figures.errors import test_panel, training_panel
from perceptron_core.figures.lifted import lifted_panel
from perceptron_core.figures.overlap import hull_traces, orbit_panel
from perceptron_core.figures.panel import Panel
from perceptron_core.figures.plane import Overlays
from perceptron_core.player import headline
from perceptron_core.player.narration import Narrator
from perceptron_core.player.playback import Playback
from perceptron_core.protocol import KeyEntry, Notice, PlaneFrame, PlaneView
from perceptron_core.runs.predicting import Predictor
from perceptron_core.runs.run import Run
from perceptron_core.runs.steps import Step
from perceptron_core.scenes.scene import Style


def playback_for(
    run: Run, style: Style | None = None, overlays: Overlays | None = None
) -> Playback:
    """Make the Playground's player for a run."""
    return (AnswersPlayback if run.has_other_answer else Playback)(Narrator(run, style), overlays)


class AnswersPlayback(Playback):
    """The running, the pocket and the averaged line together."""

    layout = "kept"

    def make_panels(self) -> list[Panel]:
        run = self.run
        second = (
            test_panel(run, self.sample, Predictor(run.test, run.settings))
            if run.test
            else curve_panel(growth_curve(run), self.sample)
        )
        return [training_panel(run, self.sample), second]

    def make_plane(self) -> PlaneView:
        """Three lines are enough to look at, so the witness is not ringed."""
        drawn = super().make_plane()
        traces = drawn["layers"]["points"]["data"]
        traces[:] = [trace for trace in traces if not trace["name"].startswith("witness")]
        return drawn

    def plane_at(self, step: Step) -> PlaneFrame:
        lines = {
            name: line_of(self.run, *self.run.answer_at(name, step.m)) for name in ANSWER_COLOURS
        }
        return {**super().plane_at(step), "others": {**lines}}

    def key(self, drawn: PlaneView) -> list[KeyEntry]:
        return [row for row in super().key(drawn) if row["mark"] not in {"ghost", "witness"}] + [
            headline.key_entry("pocket", "pocket", "The w with the fewest training errors so far."),
            headline.key_entry("averaged", "averaged", "The mean of w over every visit so far."),
        ]


class FailurePlayback(Playback):
    """The hulls, and the weights going round."""

    layout = "orbit"

    @property
    def has_hulls(self) -> bool:
        """Without a bias, hulls that are apart need not be separable."""
        return self.has_plane and self.run.settings.bias != "none"

    def make_panels(self) -> list[Panel]:
        if not self.has_plane or not self.run.rule.envelopes:
            return super().make_panels()
        return [
            orbit_panel(self.run, self.sample),
            curve_panel(growth_curve(self.run), self.sample),
        ]

    def make_plane(self) -> PlaneView:
        drawn = super().make_plane()
        drawn["layers"]["points"]["data"][:0] = hull_traces(self.run) if self.has_hulls else []
        return drawn

    def key(self, drawn: PlaneView) -> list[KeyEntry]:
        meaning = (
            "The outlines are each class's convex hull. A line that has a class on one side has "
            "its whole hull there, and × is in both."
        )
        overlaps = self.has_hulls and self.run.witness
        own = [headline.key_entry("overlap", "in both hulls", meaning)] if overlaps else []
        return super().key(drawn) + own

    def notice(self) -> Notice | None:
        said = super().notice()
        if said is None and self.has_hulls and len(self.run.data):
            text = (
                "These hulls are apart, so a line fits between. Drag a point into the other hull."
            )
            return {"kind": "own", "text": text, "offer": None}
        return said


class LiftPlayback(Playback):
    """The player with the lifted points in three dimensions, beside the two curves."""

    layout = "lift"

    def make_panels(self) -> list[Panel]:
        solid = lifted_panel(self.run) if self.has_plane else None
        return super().make_panels() + ([solid] if solid else [])
