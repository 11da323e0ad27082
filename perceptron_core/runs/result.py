"""What follows from a trace: the weights to answer with, the certificate, and the bound."""

from fractions import Fraction

from perceptron_core.caching import cached_property
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.trace import Trace
from perceptron_core.learning.training import trace_of
from perceptron_core.runs.answers import Averages, Pocket, Scaled, pocket_of
from perceptron_core.theory.certificate import PENDING, Certificate, certificate_of
from perceptron_core.theory.envelopes import Growth, Progress, bound


class Result:
    """Training happens at once. All else that is not given is worked out when it is asked for."""

    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        certificate: Certificate | None = None,
        test: Dataset | None = None,
        trace: Trace | None = None,
        pocket: Pocket | None = None,
    ) -> None:
        self.data, self.settings, self.test = data, settings, test
        self.trace = trace or trace_of(data, settings)
        self.problem, self.rule = self.trace.problem, settings.rule_type
        self._certificate, self._pocket = certificate, pocket

    @property
    def updates(self) -> int:
        """The number of updates made."""
        return self.trace.updates

    @property
    def is_whole(self) -> bool:
        """False while a page still waits for some of the updates, or for the certificate."""
        return self.trace.outcome != "unfinished" and self._certificate is not PENDING

    @property
    def has_other_answer(self) -> bool:
        """Whether the run answers with other weights than its last."""
        return self.settings.answer != "last"

    @cached_property
    def pocket(self) -> Pocket:
        """The best weights so far, at every step."""
        return self._pocket or pocket_of(self.trace)

    @cached_property
    def averages(self) -> Averages:
        """The mean weights so far, at every step."""
        return Averages(self.trace, self.settings)

    def answer_at(self, answer: str, m: int) -> Scaled:
        """Give the last, the pocket's or the averaged weights after m updates."""
        if answer == "pocket":
            return self.pocket.at(m)
        if answer == "averaged":
            return self.averages.at(m)
        return Scaled(self.trace.scaled_weights([m])[0], self.problem.scale)

    @cached_property
    def answer(self) -> Scaled:
        """The weights that the run ends with."""
        return self.answer_at(self.settings.answer, self.updates)

    @property
    def certificate(self) -> Certificate:
        """The best separator, a witness that there is none, or why neither is known."""
        if self._certificate is None:
            self._certificate = certificate_of(self.problem)
        return self._certificate

    @cached_property
    def separable(self) -> bool | None:
        """Whether the points are separable, as the certificate or else the last w shows."""
        if (known := self.certificate.separable) is not None or self.trace.outcome != "converged":
            return known
        last = self.trace.scaled_weights([self.updates])[0]
        return True if self.rule.has_many_classes or self.problem.z.signs(last).min() > 0 else None

    @cached_property
    def radius_squared(self) -> Fraction | None:
        """R², the largest ‖x̃‖², if there are any points."""
        z = self.problem.z
        return Fraction(z.longest_squared(), z.scale**2) if len(z) else None

    @property
    def witness(self) -> list[int]:
        """The rows of points that cannot be separated even on their own; empty if all can be."""
        if (witness := self.certificate.witness) is None:
            return []
        each = len(self.problem.constraints) // len(self.data)
        return sorted({row // each for row in witness.rows})

    @cached_property
    def growth(self) -> Growth:
        """The growth of ‖w‖², with its ceiling."""
        return Growth(self.problem, self.radius_squared or Fraction(0))

    @cached_property
    def progress(self) -> Progress | None:
        """⟨u,w⟩ and its floor, when there is a u."""
        separator = self.certificate.separator
        return Progress(self.problem, separator) if separator else None

    @cached_property
    def bound(self) -> int | None:
        """The most updates that the theorem allows from this start, if it is about this rule."""
        return bound(self.progress, self.growth) if self.progress and self.rule.envelopes else None
