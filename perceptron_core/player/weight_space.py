"""The Weight space page's player."""

from perceptron_core.data.notation import counted
from perceptron_core.experiments.folding import Folding
from perceptron_core.experiments.starts import StartMap, start_map
from perceptron_core.figures.curves import share_panel
from perceptron_core.figures.panel import Panel
from perceptron_core.figures.parts import Json
from perceptron_core.figures.plane import Overlays
from perceptron_core.figures.weight_space import WeightSpace
from perceptron_core.player import headline
from perceptron_core.player.narration import Narrator
from perceptron_core.player.playback import Playback


class WeightPlayback(Playback):
    """`look` is "walk", "starts" or "folding"."""

    layout = "weights"

    def __init__(self, narrator: Narrator, look: str) -> None:
        super().__init__(narrator, Overlays())
        self.look = look
        self.width = len(self.run.trace.rule.start)
        self.has_space = self.width in (2, 3) and not self.run.data.classes

    def make_panels(self) -> list[Panel]:
        if not self.has_space:
            return super().make_panels()
        space = WeightSpace(self.run, self.sample)
        if self.look == "folding":
            folding = Folding(self.run.trace)
            return [space.whole(folding), share_panel(folding, self.sample)]
        starts = self._starts() if self.look == "starts" else None
        if self.width == 2:
            return [space.whole(starts=starts)]
        return [space.cut(starts)] if starts else [space.whole(), space.cut(None)]

    def notice(self) -> Json | None:
        said = super().notice()
        if not self.has_space:
            return headline.noted(
                "limit",
                f"These points need {counted(self.width, 'weight')}, and weight space can be drawn "
                "for two or three. The curves work for any number.",
            )
        if said and said["kind"] == "witness":
            return said | {"text": "The cone is empty. " + said["text"]}
        return said

    def _starts(self) -> StartMap | None:
        """The map's size does not depend on the start, so it holds still under a drag."""
        run = self.run
        if not len(run.data) or not run.certificate.separable:
            return None
        step = float(run.settings.rate) * float(run.growth.radius_squared) ** 0.5
        return start_map(run, 2 * step if run.has_envelopes else 1)
