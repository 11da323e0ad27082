"""An experiment in progress. It can be stopped after any run, and taken up again."""

import io
import time
from dataclasses import dataclass, field

from perceptron_core import limits
from perceptron_core.experiments.questions import Planned
from perceptron_core.experiments.results import Results
from perceptron_core.experiments.trials import RunRow, write_rows


@dataclass(eq=False)
class Job:
    """The planned runs, and the rows of those made so far."""

    planned: list[Planned]
    rows: list[RunRow] = field(default_factory=list)
    spent: int = 0
    """Updates, over all runs."""
    paused: bool = False

    @property
    def finished(self) -> bool:
        """Whether every run has been made."""
        return len(self.rows) == len(self.planned)

    @property
    def over_budget(self) -> bool:
        """Whether it may make no more runs, though some are left."""
        return not self.finished and self.spent >= limits.PAGE_BUDGET

    @property
    def running(self) -> bool:
        """Whether the experiment has more runs to make now."""
        return not (self.finished or self.over_budget or self.paused)

    def advance(self) -> None:
        """Make the next run. It is dropped if another thread has paused or advanced meanwhile."""
        number = len(self.rows)
        row = self.planned[number].trial.measure()
        if not self.paused and len(self.rows) == number:
            self.rows.append(row)
            self.spent += row["updates"]

    def work_for(self, seconds: float) -> None:
        """Make runs until so much time has gone by, or there is no more to do."""
        until = time.monotonic() + seconds
        while self.running and time.monotonic() < until:
            self.advance()

    def csv(self) -> str:
        """Give the runs so far, as the command line prints them."""
        output = io.StringIO()
        write_rows(self.rows[:], output)
        return output.getvalue()

    def results(self, measure: str, runs: int | None = None) -> Results:
        """Give the first runs, or all so far, counting updates or prediction mistakes."""
        return Results([(each.series, each.x) for each in self.planned], self.rows[:runs], measure)
