"""What is said about each step: the parts that fill its sentences, and its row in the table."""

from perceptron_core.data.formatting import counted, decimal, signed, vector
from perceptron_core.learning.fast.vectors import dot
from perceptron_core.learning.lifting import BIASES
from perceptron_core.player import sentences
from perceptron_core.protocol import Cell
from perceptron_core.runs.run import Run
from perceptron_core.runs.steps import Step
from perceptron_core.runs.verdict import ending
from perceptron_core.scenes.scene import Style


class Narrator:
    """The words for a run of any rule. Many classes are always written in the usual notation."""

    name_prefix = ""
    """What stands before a point's number in the plane."""
    prompt = sentences.PROMPT

    def __init__(self, run: Run, style: Style | None = None) -> None:
        style = style or Style()
        self.run, self.problem, self.fractions = run, run.problem, style.fractions
        self.is_many = len(run.problem.owners) > 1
        self.notation = sentences.NOTATIONS["novikoff" if self.is_many else style.notation]
        self.say = self.notation.say

    def columns(self) -> list[str]:
        """Give the headings of the table."""
        when = "Visit" if self.run.trace.passes is None else "Pass"
        return [self.say(heading, when=when) for heading in sentences.COLUMNS]

    def cells(self, step: Step) -> list[str | Cell]:
        """Give the step's row of the table."""
        after, wrong = self.weights(step.after), f"{step.wrong:,}"
        if step.row is None:
            return ["0", "", "", "", "", "", after, wrong]
        trace = self.run.trace
        when = trace.visits if trace.passes is None else trace.pass_numbers
        return [
            f"{step.m:,}",
            f"{when[step.m - 1]:,}",
            self.point(step.row),
            self.coordinates(step.row),
            self.score(step.before, step.row),
            "wrong" if self.problem.is_mistake(step.before, step.row) else "right",
            after,
            wrong,
        ]

    def sentence(self, step: Step) -> str:
        """Say what happened at a step, with the arithmetic."""
        if step.row is None:
            return self._opening(step)
        templates = [self.run.rule.sentence]
        if step.still_wrong:
            templates.append(self.run.rule.still_wrong)
        text = self.say(" ".join(templates), **self._parts(step.before, step.row, step.after))
        return f"{text} {self._pocket(step)}" if self.run.has_other_answer else text

    def quiet_visit(self, w: list[int], row: int) -> str:
        """Describe a visit that changes nothing."""
        return self.say(sentences.QUIET_VISIT, point=self.point(row), score=self.score(w, row))

    def approach(self, w: list[int], row: int) -> list[str]:
        """Describe the visit, the score and the verdict that lead to an update."""
        parts, score = self._parts(w, row, w), sentences.SCORES if self.is_many else sentences.SCORE
        templates = [sentences.VISIT, score, f"Verdict: {self.run.rule.verdict}"]
        return [self.say(template, **parts) for template in templates]

    def ending(self) -> str:
        """Say how the run ended. It is added at the last step."""
        return ending(self.run, self.notation.w) if len(self.run.data) else ""

    def checks(self) -> list[str]:
        """Give short items to list beneath the ending."""
        return []

    def no_line(self, w: list[int]) -> str:
        """Say why these weights draw nothing in the plane; nothing, if they do draw something."""
        normal, offset = BIASES[self.run.settings.bias].split(w)
        if not len(self.run.data) or any(w if self.is_many else normal):
            return ""
        template = sentences.ONLY_BIAS if offset else sentences.NO_LINE
        return self.say(template, sign="+" if offset > 0 else "−")

    def weights(self, w: list[int]) -> str:
        """Write scaled weights, as one vector or one for each class."""
        scale, parts = self.problem.scale, self.problem.parts(w)
        return " ".join(vector(part, scale, digits=4, fractions=self.fractions) for part in parts)

    def point(self, row: int) -> str:
        """Write a point's number and class."""
        return f"{row + 1} ({self._class(int(self.run.data.labels[row]))})"

    def coordinates(self, row: int) -> str:
        """Write x̃, or z in a notation that signs its points."""
        return vector(self._x(row), self.problem.z.scale, fractions=self.fractions)

    def score(self, w: list[int], row: int) -> str:
        """Write the product of the weights with that vector; among many classes, each class's."""
        scale, x = self.problem.scale * self.problem.z.scale, self._x(row)
        scores = (signed(dot(part, x), scale, 4, self.fractions) for part in self.problem.parts(w))
        pairs = zip(self.problem.owners, scores, strict=True)
        return ", ".join(f"{owner} {score}".strip() for owner, score in pairs)

    def _parts(self, before: list[int], row: int, after: list[int]) -> dict[str, str]:
        problem, is_added = self.problem, self._sign(row) > 0
        rate = decimal(*problem.rate.as_integer_ratio(), fractions=self.fractions)
        parts = {
            "point": self.point(row),
            "x_i": self.notation.x + self.notation.index(row + 1),
            "coordinates": self.coordinates(row),
            "sign": "+" if is_added else "−",
            "side": "above" if is_added else "below",
            "score": self.score(before, row),
            "new_score": self.score(after, row),
            "old": self.weights(before),
            "new": self.weights(after),
            "rate": "" if problem.rate == 1 else f"{rate}·",
            "tie": "",
        }
        if not self.is_many and not dot(before, self._x(row)):
            is_mistake = problem.is_mistake(before, row)
            template = sentences.TIE_IS_WRONG if is_mistake else sentences.TIE_IS_RIGHT
            parts["tie"] = self.say(template, predicted=self._class(problem.tie.predicts))
        named = problem.rule.named_classes(problem.vector(before), *problem.rule.points[row])
        for name, label in named.items():
            parts[name] = problem.owners[label]
            parts[f"{name}_new"] = self.weights(list(problem.parts(after)[label]))
        return parts

    def _opening(self, step: Step) -> str:
        data, is_zero = self.run.data, not any(step.after)
        if not len(data):
            return sentences.NO_POINTS
        parts = {"wrong": f"{step.wrong:,}", "points": counted(len(data), "point")}
        if self.is_many:
            start = "zero, so all classes tie" if is_zero else "the start you gave"
            return self.say(sentences.FROM_MANY, start=start, **parts)
        which = ", which counts as wrong" if step.wrong else ""
        if 0 < step.wrong < len(data):
            which = f", which is wrong for a {data.signs[data.labels[step.errors][0]]} point"
        template = sentences.FROM_ZERO if is_zero else sentences.FROM_START
        return self.say(template, new=self.weights(step.after), which=which, **parts)

    def _pocket(self, step: Step) -> str:
        pocket, errors = self.run.pocket, counted(step.wrong, "error")
        if (since := pocket.since(step.m)) == step.m:
            return self.say(sentences.POCKET_CHANGES, errors=errors)
        best = int(self.problem.errors(pocket.at(step.m).whole).sum())
        return self.say(sentences.POCKET_STAYS, errors=errors, since=f"{since:,}", best=f"{best:,}")

    def _sign(self, row: int) -> int:
        return 1 if self.notation.is_signed or self.is_many else int(self.run.data.labels[row])

    def _x(self, row: int) -> list[int]:
        z = self.problem.z.rows[row]
        return z if self._sign(row) > 0 else [-entry for entry in z]

    def _class(self, label: int) -> str:
        return self.problem.owners[label] if self.is_many else self.notation.classes[label < 0]
