"""The ways to answer from a run, one file each. The run itself is the same for all."""

from perceptron_core.runs.answers.averaged import Averaged
from perceptron_core.runs.answers.last import Answer
from perceptron_core.runs.answers.pocket import Pocket
from perceptron_core.runs.answers.voted import Voted

__all__ = ["ANSWER_TYPES", "Answer", "Voted"]

ANSWER_TYPES: dict[str, type[Answer]] = {
    "last": Answer,
    "pocket": Pocket,
    "averaged": Averaged,
    "voted": Voted,
}
