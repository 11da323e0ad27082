"""The weights that were read in a student's trace."""

from dataclasses import dataclass
from typing import NamedTuple

from perceptron_core.course.tokens import Typed
from perceptron_core.learning.lifting import Bias


class WeightCount(NamedTuple):
    """How many weights a run has, and among how many classes they are shared."""

    width: int
    classes: int = 1


@dataclass(frozen=True)
class Written:
    """One w of a trace. Its offset is apart from the other weights if it was given a name."""

    line: int
    weights: tuple[Typed, ...]
    offset: tuple[str, Typed] | None = None
    """Its kind is "b", "θ" for a threshold, or "w0" for whatever multiplies the constant input."""
    is_guess: bool = False
    """Whether the line could mean something else. Then it is never called wrong."""

    def under(self, bias: Bias) -> tuple[Typed, ...]:
        """Give the weights in the order of x̃."""
        if self.offset is None:
            return self.weights
        kind, value = self.offset
        if not bias.inputs:
            is_unused = kind != "w0" and not value.value
            return self.weights if is_unused else (value, *self.weights)
        is_threshold = bias.before == (-1,)
        value = -value if kind != "w0" and (kind == "θ") != is_threshold else value
        return (value, *self.weights) if bias.before else (*self.weights, value)


class Parse(NamedTuple):
    """The weights in a text, and the lines with numbers that were passed over as working."""

    entries: list[Written]
    skipped: list[int]
