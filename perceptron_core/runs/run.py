"""The run that `train` returns: a result that can report on itself."""

from collections.abc import Sequence
from typing import Any

from perceptron_core.errors import InputError
from perceptron_core.runs.predicting import Predictor
from perceptron_core.runs.result import Result
from perceptron_core.runs.summary import summary_html


class Run(Result):
    """One run of the perceptron. `updates`, `weights` and `report` are its public face."""

    def __repr__(self) -> str:
        return (
            f"<Run: {self.trace.outcome} after {self.updates} updates on {len(self.data)} points>"
        )

    def _repr_html_(self) -> str:
        return summary_html(self)

    @property
    def weights(self) -> list[Any]:
        """The rule's answer, in the order of x̃. Among many classes, one such list for each."""
        return self._floats(*self.answer)

    def report(self, steps: bool = False) -> dict[str, Any]:
        """Give the run and its certificate, ready for JSON. With `steps`, every update too."""
        trace, square, separator = self.trace, self.radius_squared, self.certificate.separator
        report: dict[str, Any] = {
            "outcome": trace.outcome,
            "points": len(self.data),
            "dimension": self.data.dimension,
            "updates": trace.updates,
            "prediction_mistakes": trace.prediction_mistakes,
            "passes": trace.passes,
            "weights": self.weights,
            "separable": self.separable,
            "radius_squared": None if square is None else float(square),
            "margin": float(separator.margin) if separator else None,
            "separator": self._floats(separator.unit, 1) if separator else None,
            "bound": self.bound,
            "witness": [row + 1 for row in self.witness] or None,
        }
        if self.certificate.unknown:
            report["left_out"] = self.certificate.unknown
        if self.rule.has_many_classes:
            report["classes"] = list(self.data.classes)
        if self.has_other_answer:
            report["last_weights"] = self._floats(*self.answer_at("last", trace.updates))
            report["training_errors"] = int(trace.problem.errors(self.answer.whole).sum())
        if self.test:
            report["test_error"] = Predictor(self.test, self.settings).error(self.answer.whole)
        if steps:
            path = trace.scaled_weights(range(trace.updates + 1))
            report["rows"] = (trace.rows + 1).tolist()
            report["path"] = [self._floats(w, trace.problem.scale) for w in path]
        return report

    def _floats(self, w: Sequence[float], scale: int) -> list[Any]:
        floats = [weight / scale for weight in w]
        return self.problem.parts(floats) if self.rule.has_many_classes else floats


def checked_run(run: object) -> Run:
    """Give the argument of a public function, which must be a run."""
    if not isinstance(run, Run):
        raise InputError("This needs a run: what train returns, or a fitted Perceptron's run_.")
    return run
