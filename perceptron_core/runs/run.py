"""`train`, and the run that it returns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset, dataset
from perceptron_core.data.numbers import Number
from perceptron_core.learning.lifting import BIASES, signed_vectors
from perceptron_core.learning.settings import RULES, TIES, Settings
from perceptron_core.learning.trace import Trace
from perceptron_core.learning.training import learn
from perceptron_core.learning.vectors import Vectors
from perceptron_core.theory.certificate import Certificate, certify
from perceptron_core.theory.envelopes import Growth, Progress, bound


class Run:
    """One run of the perceptron. `updates`, `weights` and `report` are its public face."""

    def __init__(
        self, data: Dataset, settings: Settings, certificate: Certificate | None = None
    ) -> None:
        """Train at once. The certificate, unless it is known, waits until it is asked for."""
        self.data = data
        self.settings = settings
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
    def weights(self) -> list[float]:
        """The final weights, in the order of x̃."""
        return [float(weight) for weight in self.trace.weights(self.updates)]

    @property
    def certificate(self) -> Certificate:
        """The best separator and R², or a witness."""
        if self._certificate is None:
            self._certificate = certify(self.trace.rule.z)
        return self._certificate

    @property
    def has_envelopes(self) -> bool:
        """Whether the theorem is about this rule."""
        return RULES[self.settings.rule].has_envelopes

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

    def predictions(self, data: Dataset, w: Sequence[int] | None = None) -> NDArray[np.int8]:
        """The labels that scaled weights, by default the final ones, give to any points."""
        signs = self._lifted(data).signs(self._final if w is None else w)
        return np.where(signs == 0, TIES[self.settings.tie].predicts, signs).astype(np.int8)

    def scores(self, data: Dataset) -> NDArray[np.float64]:
        """w·x̃ for any points, worked out exactly and then rounded."""
        lifted = self._lifted(data)
        exactly = lifted.integers.astype(object).dot(np.array(self._final, dtype=object))
        return np.asarray(exactly / (lifted.scale * self.trace.rule.scale), dtype=np.float64)

    def _lifted(self, data: Dataset) -> Vectors:
        unsigned = replace(data, labels=np.ones(len(data), dtype=np.int8))
        return signed_vectors(unsigned, BIASES[self.settings.bias])

    @cached_property
    def _final(self) -> list[int]:
        return self.trace.scaled_weights([self.updates])[0]

    def report(self, steps: bool = False) -> dict[str, Any]:
        """The run and its certificate, ready for JSON. With `steps`, every update too."""
        trace, certificate = self.trace, self.certificate
        separator, witness = certificate.separator, certificate.witness
        radius_squared = certificate.radius_squared
        report: dict[str, Any] = {
            "outcome": trace.outcome,
            "points": len(self.data),
            "dimension": self.data.dimension,
            "updates": trace.updates,
            "prediction_mistakes": trace.prediction_mistakes,
            "passes": trace.passes,
            "weights": self.weights,
            "separable": certificate.separable,
            "radius_squared": None if radius_squared is None else float(radius_squared),
            "margin": float(separator.margin) if separator else None,
            "separator": separator.unit if separator else None,
            "bound": self.bound,
            "witness": [row + 1 for row in witness.rows] if witness else None,
        }
        if steps:
            path = trace.scaled_weights(range(trace.updates + 1))
            report["rows"] = (trace.rows + 1).tolist()
            report["path"] = [[weight / trace.rule.scale for weight in w] for w in path]
        return report


def train(
    points: Iterable[Any],
    labels: Iterable[Any],
    bias: str = "append",
    order: str = "cyclic",
    tie: str = "update",
    rule: str = "perceptron",
    start: Iterable[Number] | str | None = None,
    rate: Number = 1,
    seed: int = 0,
    max_updates: int = limits.DEFAULT_UPDATES,
    max_passes: int | None = None,
    *,
    first: int = 1,
    picks: Sequence[int] = (),
) -> Run:
    """Run the perceptron on points of shape (n, d), deciding exactly on the numbers as typed.

    Of two classes in `labels`, the larger number or the later name is +1. `start` is a list of
    weights in the order of x̃, or "random". Bad input raises `InputError`, a `ValueError`.
    """
    settings = Settings().checked(
        bias=bias,
        order=order,
        tie=tie,
        rule=rule,
        start=start,
        rate=rate,
        seed=seed,
        max_updates=max_updates,
        max_passes=max_passes,
        first=first,
        picks=picks,
    )
    data = dataset(points, labels)
    if not data.dimension and isinstance(settings.start, tuple):
        # An empty list of points has no dimension of its own, so it takes the start's.
        dimension = max(len(settings.start) - BIASES[bias].inputs, 0)
        data = replace(data, numerators=np.zeros((0, dimension), dtype=np.int64))
    return Run(data, settings)
