"""What weights say about any points, trained on or not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.numbers import Integers, with_room
from perceptron_core.learning.rules.rule import TIES
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.setup import unsigned


class Scaled(NamedTuple):
    """The weights whole / scale."""

    whole: list[int]
    scale: int


class Predictor:
    """Some points, in the form in which a run on other points scores them."""

    def __init__(self, points: Dataset, trained_on: Dataset, settings: Settings) -> None:
        self.wanted = points.labels
        self._x, self._threshold = unsigned(points, trained_on, settings), settings.fixed_threshold
        if self._threshold:
            self._x = self._x.joined(np.full(len(points), -1, dtype=np.int8))
        self._tie, self._is_many = TIES[settings.tie].predicts, bool(trained_on.classes)

    def labels(self, w: Scaled, tie: int | None = None) -> NDArray[np.int8]:
        """Predict each point exactly. Of many classes, the first with the highest score wins."""
        if self._is_many:
            return np.asarray(self._products(w.whole).argmax(axis=1), dtype=np.int8)
        signs = self._x.signs(self._with_threshold(w).whole)
        return np.where(signs == 0, tie or self._tie, signs).astype(np.int8)

    def scores(self, w: Scaled) -> tuple[Integers, int]:
        """Give the scores as whole numbers, a column for each weight vector, and their scale."""
        whole, scale = self._with_threshold(w)
        return self._products(whole).astype(object), self._x.scale * scale

    def _with_threshold(self, w: Scaled) -> Scaled:
        if not self._threshold:
            return w
        top, bottom = self._threshold.as_integer_ratio()
        return Scaled([*(bottom * weight for weight in w.whole), top * w.scale], bottom * w.scale)

    def _products(self, w: Sequence[int]) -> Integers:
        largest = (sum(map(abs, w)) + 1) * self._x.peak
        parts = with_room(np.array(w, dtype=object), largest)
        parts = parts.reshape(-1 if self._is_many else 1, self._x.width)
        return np.asarray(with_room(self._x.integers, largest).dot(parts.T))
