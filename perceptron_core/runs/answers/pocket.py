"""The pocket: the weights with the fewest training errors so far."""

from bisect import bisect_right

from perceptron_core.caching import cached_property
from perceptron_core.data.formatting import counted
from perceptron_core.learning.fast.fewest_errors import records_of_errors
from perceptron_core.learning.trace import Trace
from perceptron_core.runs.answers.last import Answer
from perceptron_core.runs.predicting import Scaled


class Pocket(Answer):
    """Only strictly fewer errors replace the weights in it."""

    title = "Pocket"
    whose = "pocket's"
    about = "The run is unchanged, and answers with the best $w that it has met."
    meaning = "The $w with the fewest training errors so far."
    shown_with = ("pocket", "averaged")

    @staticmethod
    def prepare(trace: Trace) -> dict[int, list[int]]:
        """Give each step at which the pocket changed, with its weights."""
        return dict(records_of_errors(trace))

    def since(self, m: int) -> int:
        steps = list(self._changes)
        return steps[bisect_right(steps, m) - 1]

    def weights(self, m: int) -> Scaled:
        return Scaled(self._changes[self.since(m)], self.trace.problem.scale)

    def sentence(self, m: int) -> str:
        now = counted(Answer(self.trace, self.settings).errors(m), "error")
        if (since := self.since(m)) == m:
            return f"With {now}, it is the pocket's new best."
        return (
            f"It makes {now}, so the pocket keeps the $w of update {since:,}, "
            f"with {self.errors(m):,}."
        )

    @cached_property
    def _changes(self) -> dict[int, list[int]]:
        return self._prepared or self.prepare(self.trace)
