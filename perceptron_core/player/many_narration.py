"""What is said about each step of the rule for many classes."""

from collections.abc import Sequence

from perceptron_core.data.notation import counted, series, signed, subscript, vector
from perceptron_core.learning.many_classes import ManyClasses
from perceptron_core.player.narration import Narrator
from perceptron_core.runs.run import Run
from perceptron_core.runs.steps import Step
from perceptron_core.scenes.scene import Style


class ManyNarrator(Narrator):
    """Classes go by their letters, and w(A) is the weight vector of class A."""

    rule: ManyClasses

    def __init__(self, run: Run, style: Style | None = None) -> None:
        super().__init__(run, Style(fractions=bool(style and style.fractions)))
        self.signs = run.data.signs

    def columns(self) -> list[str]:
        headings = super().columns()
        return [*headings[:4], "Scores", *headings[5:]]

    def sentence(self, step: Step) -> str:
        if step.row is None:
            if not len(self.run.data):
                return super().sentence(step)
            start = "the start you gave" if any(step.after) else "zero, so all classes tie"
            return (
                f"Each class has its own w, and predicts where its score is highest. They begin at "
                f"{start}, with {counted(step.wrong, 'point')} wrong."
            )
        row, rival = step.row, self.rule.rival(step.before, step.row)[0]
        own, new = self._label(row), self.rule.parts(step.after)
        rate = self.run.settings.rate
        x = (f"{self.number(rate)}·" if rate != 1 else "") + f"x̃{subscript(row + 1)}"
        moves = [
            f"w({self.signs[j]}) {sign} {x} = {self._vector(new[j])}"
            for j, sign in [(own, "+"), (rival, "−")]
        ]
        return (
            f"Point {self.point(row)} scored {self.score(step.before, row)}. "
            f"{self.signs[own]} does not beat {self.signs[rival]}, so {series(moves)}."
            + " It is still wrong afterwards."
            * step.still_wrong
        )

    def approach(self, w: list[int], row: int) -> list[str]:
        own, rival = self.signs[self._label(row)], self.signs[self.rule.rival(w, row)[0]]
        return [
            super().approach(w, row)[0],
            f"Score: {self.score(w, row)}.",
            f"Verdict: {own} must be strictly highest, and does not beat {rival}. So w must "
            "change.",
        ]

    def no_line(self, w: list[int]) -> str:
        return "" if any(w) or not len(self.run.data) else "No regions: every score is 0"

    def weights(self, w: list[int]) -> str:
        return " ".join(self._vector(part) for part in self.rule.parts(w))

    def score(self, w: list[int], row: int) -> str:
        scale = self.rule.scale * self.rule.z.scale
        scores = zip(self.signs.values(), self.rule.scores(w, row), strict=True)
        return ", ".join(f"{sign} {signed(s, scale, 4, self.fractions)}" for sign, s in scores)

    def _vector(self, part: Sequence[int]) -> str:
        return vector(part, self.rule.scale, digits=4, fractions=self.fractions)

    def _sign(self, row: int) -> int:
        return 1

    def _class(self, label: int) -> str:
        return self.signs[label]
