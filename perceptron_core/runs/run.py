"""A run: its trace, the weights that it answers with, its certificate and its report."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError
from perceptron_core.learning.many_classes import is_stackable
from perceptron_core.learning.settings import RULES, Settings
from perceptron_core.learning.trace import Trace
from perceptron_core.learning.training import learn
from perceptron_core.runs.keeping import Kept, Pocket, averaged
from perceptron_core.runs.predicting import Predictor
from perceptron_core.theory.certificate import Certificate, certify
from perceptron_core.theory.envelopes import Growth, Progress, bound

MARGIN_LEFT_OUT = (
    "The margin and the bound were left out: for so many points, features and classes they would "
    f"take more than the limit of {limits.STACKED_ENTRIES:,} numbers to find."
)


class Run:
    """One run of the perceptron. `updates`, `weights` and `report` are its public face."""

    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        certificate: Certificate | None = None,
        test: Dataset | None = None,
    ) -> None:
        """Train at once. The certificate, unless it is known, waits until it is asked for."""
        self.data = data
        self.settings = settings
        self.test = test
        self.trace: Trace = learn(data, settings)
        self._certificate = certificate

    def __repr__(self) -> str:
        return (
            f"<Run: {self.trace.outcome} after {self.updates} updates on {len(self.data)} points>"
        )

    def _repr_html_(self) -> str:
        from perceptron_core.runs.summary import summary_html  # it imports this module

        return summary_html(self)

    @property
    def updates(self) -> int:
        """The number of updates made."""
        return self.trace.updates

    @property
    def weights(self) -> list[Any]:
        """The rule's answer, in the order of x̃. Among many classes, one such list for each."""
        return self._floats(*self.answer)

    @property
    def has_envelopes(self) -> bool:
        """Whether the theorem is about this rule."""
        return RULES[self.settings.rule].has_envelopes

    @property
    def keeps(self) -> bool:
        """Whether the rule answers with other weights than the last."""
        return RULES[self.settings.rule].keeps

    @cached_property
    def pocket(self) -> Pocket:
        """The best weights so far, at every step."""
        return Pocket(self.trace)

    def kept(self, rule: str, m: int) -> Kept:
        """What a rule would answer with after m updates."""
        if rule == "pocket":
            return self.pocket.at(m)
        if rule == "averaged":
            return averaged(self.trace, self.settings, m)
        return Kept(self.trace.scaled_weights([m])[0], self.trace.rule.scale)

    @cached_property
    def answer(self) -> Kept:
        """The weights that this run's rule ends with."""
        return self.kept(self.settings.rule, self.updates)

    @property
    def certificate(self) -> Certificate:
        """The best separator and the longest vector's square, or a witness."""
        if self._certificate is None:
            self._certificate = certify(self.trace.rule.constraints)
        return self._certificate

    @property
    def has_certificate(self) -> bool:
        """False if there are so many points, features and classes that the margin is left out."""
        return is_stackable(len(self.data), len(self.trace.rule.start), len(self.data.classes))

    @property
    def radius_squared(self) -> Fraction | None:
        """R², the largest ‖x̃‖². A stacked vector of the many-class rule has twice that."""
        if self.data.classes and len(self.data):
            return Fraction(self.trace.rule.z.longest_squared(), self.trace.rule.z.scale**2)
        return self.certificate.radius_squared

    @property
    def witness(self) -> list[int]:
        """The rows of points that cannot be separated even on their own; empty if all can be."""
        each, witness = max(len(self.data.classes) - 1, 1), self.certificate.witness
        return sorted({row // each for row in witness.rows}) if witness else []

    @cached_property
    def growth(self) -> Growth:
        """‖w‖² and its ceiling."""
        radius_squared = self.certificate.radius_squared or Fraction(0)
        return Growth(self.trace.rule, self.settings.rate, radius_squared)

    @cached_property
    def progress(self) -> Progress | None:
        """⟨u,w⟩ and its floor, when there is a u."""
        separator = self.certificate.separator
        return Progress(self.trace.rule, self.settings.rate, separator) if separator else None

    @cached_property
    def bound(self) -> int | None:
        """The most updates that the theorem allows from this start."""
        return bound(self.progress, self.growth) if self.progress and self.has_envelopes else None

    def report(self, steps: bool = False) -> dict[str, Any]:
        """The run and its certificate, ready for JSON. With `steps`, every update too."""
        trace, square = self.trace, self.radius_squared
        report: dict[str, Any] = {
            "outcome": trace.outcome,
            "points": len(self.data),
            "dimension": self.data.dimension,
            "updates": trace.updates,
            "prediction_mistakes": trace.prediction_mistakes,
            "passes": trace.passes,
            "weights": self.weights,
            "separable": True if trace.outcome == "converged" else None,
            "radius_squared": None if square is None else float(square),
        } | dict.fromkeys(("margin", "separator", "bound", "witness"))
        if self.has_certificate:
            separator = self.certificate.separator
            report["separable"] = self.certificate.separable
            report["margin"] = float(separator.margin) if separator else None
            report["separator"] = self._floats(separator.unit, 1) if separator else None
            report |= {"bound": self.bound, "witness": [row + 1 for row in self.witness] or None}
        else:
            report["left_out"] = MARGIN_LEFT_OUT
        if self.data.classes:
            report["classes"] = list(self.data.classes)
        if self.keeps:
            report["last_weights"] = self._floats(*self.kept("perceptron", trace.updates))
            report["training_errors"] = int(trace.rule.errors(self.answer.whole).sum())
        if self.test:
            report["test_error"] = Predictor(self.test, self.settings).error(self.answer.whole)
        if steps:
            path = trace.scaled_weights(range(trace.updates + 1))
            report["rows"] = (trace.rows + 1).tolist()
            report["path"] = [self._floats(w, trace.rule.scale) for w in path]
        return report

    def _floats(self, w: Sequence[float], scale: int) -> list[Any]:
        floats, width = [weight / scale for weight in w], self.trace.rule.z.width
        if not self.data.classes:
            return floats
        return [floats[first : first + width] for first in range(0, len(w), width)]


def checked_run(run: object) -> Run:
    """The argument of a public function, which must be a run."""
    if not isinstance(run, Run):
        raise InputError("This needs a run: what train returns, or a fitted Perceptron's run_.")
    return run
