"""What weights say about any points, trained on or not."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.numbers import Integers, with_room
from perceptron_core.learning.rules.rule import TIES
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.setup import vectors_for
from perceptron_core.runs.answers import Scaled


class Predictor:
    """Some points, lifted as a run's settings lift them."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        self._wanted = data.labels
        self._x = vectors_for(replace(data, labels=np.ones(len(data), dtype=np.int8)), settings)
        self._tie = TIES[settings.tie].predicts

    def labels(self, w: Sequence[int]) -> NDArray[np.int8]:
        """Predict each point exactly. Of many classes, the first with the highest score wins."""
        if len(w) > self._x.width:
            return np.asarray(self._products(w).argmax(axis=1), dtype=np.int8)
        signs = self._x.signs(w)
        return np.where(signs == 0, self._tie, signs).astype(np.int8)

    def error(self, w: Sequence[int]) -> float:
        """Give the share of the points that are predicted wrongly."""
        return float(np.mean(self.labels(w) != self._wanted))

    def scores(self, kept: Scaled) -> NDArray[np.float64]:
        """Give w·x̃, with a column for each weight vector. It is rounded only at the end."""
        exactly = self._products(kept.whole).astype(object)
        return np.asarray(exactly / (self._x.scale * kept.scale), dtype=np.float64)

    def _products(self, w: Sequence[int]) -> Integers:
        largest = (sum(map(abs, w)) + 1) * self._x.peak
        parts = with_room(np.array(w, dtype=object), largest).reshape(-1, self._x.width)
        return np.asarray(with_room(self._x.integers, largest).dot(parts.T))
