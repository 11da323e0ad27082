"""The words of the OR example, in the notation of IIT Bombay's CS621, for any two-input gate."""

from functools import cache

from perceptron_core.data.formatting import decimal, series, subscript, vector
from perceptron_core.data.gates import GATES, Gate, gate_points
from perceptron_core.learning.fast.vectors import dot
from perceptron_core.player.narration import Narrator
from perceptron_core.player.playback import Playback
from perceptron_core.protocol import Cell
from perceptron_core.runs.run import Run
from perceptron_core.runs.steps import Step
from perceptron_core.scenes.scene import Scene, Style

LISTED_IN_LECTURE = [
    [0, 0, 0], [-1, 0, 1], [0, 0, 1], [-1, 1, 1], [0, 1, 2], [1, 1, 2], [0, 2, 2], [1, 2, 2],
]  # fmt: skip
"""The weights that the lecture's transcript gives for OR. They mark rows, and compute nothing."""


@cache
def lecture_scene(gate: Gate) -> Scene:
    """Set a gate up as the lecture does: θ is the first weight, and each search starts at X1."""
    return Scene(gate_points(gate.lecture_order), title=gate.title).following("iit")


class LecturePlayback(Playback):
    """The player with the table beside the plane."""

    layout = "lecture"


class LectureNarrator(Narrator):
    """Speaks of X1 to X4, the signed vectors, and ends on the rule that was learned."""

    name_prefix = "X"
    prompt = "Press Step to add the first one that fails."

    def __init__(self, run: Run, gate: Gate) -> None:
        super().__init__(run, Style("iit"))
        self.gate = gate
        self.vectors = self.problem.z.integers.tolist()
        self.final = run.trace.scaled_weights([run.updates])[0]

    def columns(self) -> list[str]:
        """Give the headings of the table."""
        remark = ["Lecture"] if self.gate == GATES["or"] else [] if self._converged else [""]
        return ["m", "w = (θ, w₁, w₂)", "w·X1", "w·X2", "w·X3", "w·X4", "Fails", *remark]

    def cells(self, step: Step) -> list[str | Cell]:
        """Give the sum that made this w, its four scores, and the first that is not above 0."""
        scores = [dot(step.after, x) for x in self.vectors]
        failing = next((f"X{i}" for i, score in enumerate(scores, 1) if score <= 0), "none")
        total = "" if step.row is None else f"{self.weights(step.before)} + X{step.row + 1} = "
        return [
            str(step.m),
            {"text": total + self.weights(step.after), "tone": "sum"},
            *(Cell(text=decimal(s), tone="wrong" if s <= 0 else "") for s in scores),
            failing,
            *self._remark(step),
        ]

    def sentence(self, step: Step) -> str:
        """Say which vector failed, and the sum."""
        if step.row is None:
            named = series([f"X{i} = {vector(x)}" for i, x in enumerate(self.vectors, start=1)])
            return (
                f"w = {self.weights(step.after)}, so there is no line yet. After the three moves, "
                f"w·X must be above 0 for {named}."
            )
        name, x = f"X{step.row + 1}", self.vectors[step.row]
        text = (
            f"w·{name} = {decimal(dot(step.before, x))} is not above 0, so w ← w + {name} = "
            f"{self.weights(step.before)} + {vector(x)} = {self.weights(step.after)}."
        )
        if step.still_wrong:
            text += f" It still fails afterwards: w·{name} = {decimal(dot(step.after, x))}."
        if self.gate == GATES["or"] and step.after not in LISTED_IN_LECTURE:
            text += " The lecture's transcript leaves this w out."
        return text

    def ending(self) -> str:
        """Give the rule in words, or the cycle."""
        if self._converged:
            theta, *weights = self.final
            return f"None fails now. The unit outputs 1 when {_sum(weights)} > {decimal(theta)}."
        start = self.run.trace.cycle_start
        added = series([f"X{row + 1}" for row in self.run.trace.rows[start:]])
        return f"A cycle: this is the w of row {start} again, so adding {added} repeats for ever."

    def checks(self) -> list[str]:
        """Give the truth table, put through the last weights."""
        theta, *weights = self.final
        items = []
        for inputs, wanted in self.gate.truth_table:
            total = dot(weights, inputs)
            output = int(total > theta)
            comparison = f"{decimal(total)} {'>' if output else '≤'} {decimal(theta)}"
            verdict = " ✓" if output == wanted else f", but it should be {wanted}"
            items.append(f"x = {vector(inputs)}: {comparison}, output {output}{verdict}")
        return items

    @property
    def _converged(self) -> bool:
        return self.run.trace.outcome == "converged"

    def _remark(self, step: Step) -> list[str | Cell]:
        if self.gate == GATES["or"]:
            listed = step.after in LISTED_IN_LECTURE
            return ["listed" if listed else {"text": "left out", "tone": "remark"}]
        if self._converged:
            return []
        start = self.run.trace.cycle_start
        remarks = {start: "cycle starts", self.run.updates: f"as row {start}"}
        return [{"text": remarks.get(step.m, ""), "tone": "remark"}]


def _sum(weights: list[int]) -> str:
    """Write a weighted sum of the inputs, such as 2x₁ − x₂."""
    terms = [
        f"{'−' if w < 0 else '+'} {abs(w) if abs(w) != 1 else ''}x{subscript(i)}"
        for i, w in enumerate(weights, start=1)
        if w
    ]
    text = " ".join(terms) or "0"
    return "−" + text[2:] if text.startswith("−") else text.removeprefix("+ ")
