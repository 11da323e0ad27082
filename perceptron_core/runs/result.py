"""What follows from a trace: the weights to answer with, the certificate, and the bound."""

from fractions import Fraction
from functools import cached_property

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.lifting import is_stackable
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.training import trace_of
from perceptron_core.runs.answers import Averages, Pocket, Scaled, pocket_of
from perceptron_core.theory.certificate import Certificate, certify
from perceptron_core.theory.envelopes import Growth, Progress, bound

MARGIN_LEFT_OUT = (
    "The margin and the bound were left out: for so many points, features and classes they would "
    f"take more than the limit of {limits.STACKED_ENTRIES:,} numbers to find."
)


class Result:
    """The result of training, which happens at once.

    All else is worked out when it is asked for.
    """

    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        certificate: Certificate | None = None,
        test: Dataset | None = None,
    ) -> None:
        self.data, self.settings, self.test = data, settings, test
        self.trace = trace_of(data, settings)
        self.problem, self.rule = self.trace.problem, settings.rule_type
        self._certificate = certificate

    @property
    def updates(self) -> int:
        """The number of updates made."""
        return self.trace.updates

    @property
    def has_other_answer(self) -> bool:
        """Whether the run answers with other weights than its last."""
        return self.settings.answer != "last"

    @cached_property
    def pocket(self) -> Pocket:
        """The best weights so far, at every step."""
        return pocket_of(self.trace)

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
        """The best separator, or a witness that there is none."""
        if self._certificate is None:
            self._certificate = certify(self.problem.constraints)
        return self._certificate

    @property
    def has_certificate(self) -> bool:
        """False if there are so many points, features and classes that the margin is left out."""
        return is_stackable(self.data, len(self.problem.start))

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
