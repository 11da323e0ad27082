"""What is said about each step: its sentence, and its row in the table of the trace."""

from fractions import Fraction

from perceptron_core.data.notation import counted, decimal, signed, vector
from perceptron_core.figures.parts import Json
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.settings import TIES
from perceptron_core.learning.vectors import dot
from perceptron_core.player.notations import NOTATIONS
from perceptron_core.runs.run import Run
from perceptron_core.runs.steps import Step
from perceptron_core.runs.verdict import ending
from perceptron_core.scenes.scene import Style

SIGNS = {1: "+", -1: "−"}


class Narrator:
    """The Playground's words."""

    name_prefix = ""
    """What stands before a point's number in the plane."""

    def __init__(self, run: Run, style: Style | None = None) -> None:
        style = style or Style()
        self.run = run
        self.rule = run.trace.rule
        self.notation = NOTATIONS[style.notation]
        self.fractions = style.fractions

    def columns(self) -> list[str]:
        """The headings of the table."""
        when = "Visit" if self.run.trace.passes is None else "Pass"
        return ["m", when, "Point", "x̃", "Score w·x̃", "Prediction", "w afterwards", "Wrong now"]

    def cells(self, step: Step) -> list[str | Json]:
        """The step's row of the table."""
        after, wrong = self.weights(step.after), f"{step.wrong:,}"
        if step.row is None:
            return ["0", "", "", "", "", "", after, wrong]
        trace = self.run.trace
        when = trace.visits if trace.passes is None else trace.pass_numbers
        return [
            f"{step.m:,}",
            f"{when[step.m - 1]:,}",
            self.point(step.row),
            self.lifted(step.row),
            self.score(step.before, step.row),
            "wrong" if self.rule.is_mistake(step.before, step.row) else "right",
            after,
            wrong,
        ]

    def sentence(self, step: Step) -> str:
        """What happened, with the arithmetic."""
        if step.row is None:
            return self._opening(step)
        row, old, new = step.row, self.weights(step.before), self.weights(step.after)
        text = f"Point {self.point(row)} scored w·x̃ = {self.score(step.before, row)}"
        if self.run.settings.rule == "reflection":
            return (
                f"{text}, so w = {old} is mirrored in its wall: w ← w − 2(w·x̃)/(x̃·x̃)·x̃ = {new}. "
                f"Now it scores {self.score(step.after, row)}."
            )
        if not self.rule.is_mistake(step.before, row):
            text += f": predicted rightly as {self._class(-1)}, but a zero score still updates"
        elif not dot(step.before, self._z(row)):
            text += f", which predicts {self._class(-self._label(row))}"
        rate = self.run.settings.rate
        times = f" {SIGNS[self._sign(row)]} " + (f"{self.number(rate)}·" if rate != 1 else "")
        named = f"x̃{self.notation.index(row + 1)}"
        text += f", so w ← w{times}{named} = {old}{times}{self.lifted(row)} = {new}."
        if step.still_wrong:
            text += f" It is still wrong afterwards, with a score of {self.score(step.after, row)}."
        return text

    def passed(self, w: list[int], row: int) -> str:
        """A visit that changes nothing."""
        return f"point {self.point(row)} scores {self.score(w, row)}, so w stays as it is."

    def approach(self, w: list[int], row: int) -> list[str]:
        """The visit, the score and the verdict that lead to an update."""
        score, x = self.score(w, row), self.lifted(row)
        side = "above" if self._sign(row) > 0 else "below"
        return [
            f"Visit: the next point is {self.point(row)}, with x̃ = {x}.",
            f"Score: w·x̃ = {self.weights(w)}·{x} = {score}.",
            f"Verdict: this point needs a score {side} 0, and has {score}. It is wrong, so w "
            "must change.",
        ]

    def ending(self) -> str:
        """What to add at the last step."""
        return ending(self.run) if len(self.run.data) else ""

    def checks(self) -> list[str]:
        """Short items to list beneath the ending."""
        return []

    def no_line(self, w: list[int]) -> str:
        """What to say in the plane when these weights draw no line in it; empty when they do."""
        normal, offset = BIASES[self.run.settings.bias].split(w)
        if any(normal) or not len(self.run.data):
            return ""
        if offset:
            side = SIGNS[1 if offset > 0 else -1]
            return f"No line: only the bias counts, so the whole plane is {side}"
        return "No line: w = 0, so every score is 0"

    def weights(self, w: list[int]) -> str:
        """Scaled weights as a vector."""
        return vector(w, self.rule.scale, digits=4, fractions=self.fractions)

    def number(self, value: Fraction) -> str:
        """An exact number."""
        return decimal(*value.as_integer_ratio(), fractions=self.fractions)

    def point(self, row: int) -> str:
        """A point's number and class."""
        return f"{row + 1} ({self._class(self._label(row))})"

    def lifted(self, row: int) -> str:
        """x̃, or z in a notation that signs its points."""
        entries = [self._sign(row) * entry for entry in self._z(row)]
        return vector(entries, self.rule.z.scale, fractions=self.fractions)

    def score(self, w: list[int], row: int) -> str:
        """w times that vector."""
        scale = self.rule.scale * self.rule.z.scale
        return signed(self._sign(row) * dot(w, self._z(row)), scale, 4, self.fractions)

    def _opening(self, step: Step) -> str:
        size = len(self.run.data)
        if not size:
            return (
                "There are no points yet. Choose a class, then click or tap the plane to add one."
            )
        prompt = " Press Step to make the first update." if self.run.updates else ""
        if any(step.after):
            wrong = f"{step.wrong:,} of the {counted(size, 'point')} wrong"
            return f"The run starts from w = {self.weights(step.after)}, with {wrong}.{prompt}"
        updated = TIES[self.run.settings.tie].updates
        who = (
            "counts as wrong" if len(updated) == 2 else f"is wrong for a {SIGNS[updated[0]]} point"
        )
        start = f"w = {self.weights(step.after)}, so there is no line yet"
        return f"{start}: every point scores 0, which {who}.{prompt}"

    def _label(self, row: int) -> int:
        return int(self.run.data.labels[row])

    def _z(self, row: int) -> list[int]:
        z: list[int] = self.rule.z.integers[row].tolist()
        return z

    def _sign(self, row: int) -> int:
        return 1 if self.notation.is_signed else self._label(row)

    def _class(self, label: int) -> str:
        return self.notation.classes[label < 0]
