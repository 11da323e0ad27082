"""The Weight space page's player."""

from dataclasses import replace

from perceptron_core.data.formatting import about, count, counted, vector
from perceptron_core.data.numbers import root
from perceptron_core.experiments.folding import Folding
from perceptron_core.experiments.starts import mapping_starts
from perceptron_core.figures.curves import share_panel
from perceptron_core.figures.panel import Panel
from perceptron_core.figures.plane import Overlays
from perceptron_core.figures.weight_space import WeightSpace
from perceptron_core.player.narration import Narrator
from perceptron_core.player.playback import Playback
from perceptron_core.protocol import Notice
from perceptron_core.runs.run import Run
from perceptron_core.work import Work

_ABOUT_LOOKS = {
    "walk": "On the right, each place is a choice of weights. Each point is a **wall** there, and "
    "the green **cone** is on the good side of them all. Learning is a walk into it, "
    "across the red walls.",
    "ball": "With three weights, each wall is a ring on a ball. Drag the ball to turn it, or the ◇ "
    "start in the flat slice.",
    "starts": "The stronger a start's colour, the more updates it needs. Point at one for its "
    "count, or drag the ◇ start there. Red ones were cut off.",
    "folding": "Each reflection folds a whole cloud of starts along one wall. Those in the cone "
    "never move, so their share never falls.",
    "rules": "Each rule runs on your points just as it would in the Playground.",
}


def about_look(look: str, run: Run) -> str:
    """Say in Markdown what a look shows. Two weights make no ball."""
    return _ABOUT_LOOKS["walk" if look == "ball" and len(run.problem.start) == 2 else look]


class WeightPlayback(Playback):
    """`look` is "walk", "ball", "starts" or "folding"."""

    layout = "weights"

    def __init__(self, narrator: Narrator, look: str) -> None:
        super().__init__(narrator, Overlays())
        self.look = look
        self.width = len(self.run.problem.start)
        self.has_space = self.width in (2, 3) and "walls" in self.run.rule.pictures

    def make_panels(self) -> list[Panel]:
        if not self.has_space:
            return super().make_panels()
        space = WeightSpace(self.run, self.sample)
        if isinstance(self.worked, Folding):
            return [space.whole(self.worked), share_panel(self.worked, self.sample)]
        starts = self.worked
        if self.width == 2:
            return [space.whole(starts=starts)]
        if self.look == "walk":
            return [replace(space, level=self.run.updates).from_above()]
        return [space.cut(starts)] if self.look == "starts" else [space.whole(), space.cut(None)]

    def notice(self) -> Notice | None:
        said = super().notice()
        if not self.has_space:
            text = (
                f"These points need {counted(self.width, 'weight')}, and weight space can be drawn "
                "for two or three. The curves work for any number."
            )
            return {"kind": "limit", "text": text, "offer": None}
        if said and said["kind"] == "witness":
            said["text"] = "The cone is empty. " + said["text"]
        if self.look == "starts" and not self.run.certificate.separator:
            why = "no start ever converges" if self.run.witness else "the margin is not known"
            why = why if len(self.run.data) else "there are no points"
            said = said or {"kind": "limit", "text": "", "offer": None}
            said["text"] = f"The starts have no colours, as {why}. {said['text']}"
        return said

    @property
    def work(self) -> Work | None:
        run = self.run
        if self.look == "folding" or not self.has_space:
            return super().work
        if self.look != "starts" or not run.certificate.separator:
            return None
        # The map's size does not depend on the start, so it holds still under a drag.
        step = float(run.settings.rate) * float(run.growth.radius_squared) ** 0.5
        return mapping_starts(run, 2 * step if run.rule.envelopes else 1)


def rival_card(name: str, run: Run) -> tuple[str, str]:
    """Sum up one rule's run, under a few words in bold."""
    ended = {
        "converged": "",
        "stalled": "stalled after ",
        "cycle": "cycles after ",
        "unfinished": "so far ",
    }
    head = f"{name}: {ended.get(run.trace.outcome, 'cut off at ')}{counted(run.updates, 'update')}"
    ends = run.trace.scaled_weights([0, run.updates])
    first, last = (about(root(run.growth.value(w))) for w in ends)
    start = f"From w₀ = {vector(ends[0], run.problem.scale)}, ‖w‖ goes from {first} to {last}."
    why = run.rule.needs_start if run.settings.start == "random" else ""
    promise = (
        run.certificate.unknown or "No bound applies."
        if run.bound is None
        else f"The bound is {count(run.bound)}."
    )
    return head, f"{start} {promise} {why}".strip()
