"""Fast paths for the rule for many classes."""

import numpy as np
from numpy.typing import NDArray

from perceptron_core.learning.fast.vectors import ALL, Rows
from perceptron_core.learning.fast.whole_numbers import InWholeNumbers
from perceptron_core.learning.problem import Problem, Weights


class FastMulticlass(InWholeNumbers):
    """Each point's lead over its best rival is found in floats, and exactly only near 0."""

    def are_wrong(self, w: Weights, rows: Rows = ALL) -> NDArray[np.bool_]:
        leads = self._leads(w, rows)
        wrong: NDArray[np.bool_] = leads < 0
        for place in np.flatnonzero(np.abs(leads) <= 2 * self.z.error):
            wrong[place] = self.is_wrong(w, int(self.z.numbers[rows][place]))
        return wrong

    def extreme(self, w: Weights, among: NDArray[np.intp], lowest: bool) -> int:
        leads = (1 if lowest else -1) * self._leads(w, among)
        return Problem.extreme(self, w, among[leads <= leads.min() + 4 * self.z.error], lowest)

    def _leads(self, w: Weights, rows: Rows) -> NDArray[np.float64]:
        largest = max(map(abs, w)) or 1
        shrunk = np.array([weight / largest for weight in w]).reshape(-1, self.z.width)
        scores = self.z.shrunk[rows].dot(shrunk.T)
        own = np.arange(len(scores)), self.data.labels[rows]
        true, scores[own] = scores[own], -np.inf
        return np.asarray(true - scores.max(axis=1))
