"""The usual answer, the last w. The other answers change the parts that differ."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Trace
from perceptron_core.runs.predicting import Predictor, Scaled


class Answer:
    """What a run would answer after m updates. In its sentences, $w is the notation's symbol."""

    title: ClassVar[str] = "Weights"
    whose: ClassVar[str] = ""
    """The word that stands before its w in a sentence."""
    about: ClassVar[str] = ""
    """What it changes. `meaning` says what its line in the plane is."""
    meaning: ClassVar[str] = ""
    shown_with: ClassVar[tuple[str, ...]] = ()
    """The answers that the page compares with the running w, when this one is chosen."""
    is_one_w: ClassVar[bool] = True

    def __init__(self, trace: Trace, settings: Settings, prepared: Any = None) -> None:
        self.trace, self.settings, self._prepared = trace, settings, prepared

    @staticmethod
    def prepare(trace: Trace) -> Any:
        """Do any long work ahead of time. The result can be given as `prepared`."""

    @property
    def is_quick(self) -> bool:
        """Whether a page can follow it through the whole run."""
        return True

    def since(self, m: int) -> int:
        """Give the step since which the answer has stayed as it is."""
        return m

    def weights(self, m: int) -> Scaled:
        """Give the weights."""
        return Scaled(self.trace.scaled_weights([m])[0], self.trace.problem.scale)

    def labels(self, points: Predictor, m: int) -> NDArray[np.int8]:
        """Predict some points."""
        return points.labels(self.weights(m))

    def scores(self, points: Predictor, m: int) -> tuple[NDArray[Any], int]:
        """Give the numbers that decide those predictions, as whole numbers and a scale."""
        return points.scores(self.weights(m))

    def errors(self, m: int) -> int:
        """Count the training errors."""
        (whole, scale), problem = self.weights(m), self.trace.problem
        return int(problem.finer(scale // problem.scale).errors(whole).sum())

    def error_on(self, points: Predictor, m: int) -> float:
        """Give the share of some points that is predicted wrongly."""
        return float(np.mean(self.labels(points, m) != points.wanted))

    def reported(self, m: int) -> dict[str, Any]:
        """Give anything that it adds to the steps of a report."""
        return {}

    def sentence(self, m: int) -> str:
        """Say what update m has done to the answer."""
        return ""
