"""The table that courses ask for, with a row for each visit."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from perceptron_core import limits, status
from perceptron_core.data.formatting import decimal, filled, vector
from perceptron_core.errors import InputError
from perceptron_core.learning.visits import Visit, every_visit, visits_by
from perceptron_core.runs.result import Result


def visit_count(run: Result) -> int:
    """Count the visits of the whole run."""
    return visits_by(run.trace, run.settings, run.updates)


def check_listable(run: Result) -> None:
    """Refuse a run whose visits would make too large a table."""
    count, each = visit_count(run), len(run.problem.start) + run.data.dimension
    if count > (most := min(limits.VISITS, limits.TRACE_NUMBERS // max(each, 1))):
        raise InputError(
            f"A table of these points' visits holds at most {most:,}, and this run has "
            f"{count:,}. A lower limit on updates or passes gives the start of the run."
        )


def all_visits(run: Result) -> Iterator[Visit]:
    """Give every visit of a run that has not too many."""
    check_listable(run)
    count = visit_count(run)
    for visit in every_visit(run.trace, run.settings, range(1, count + 1)):
        status.tell("Listing the visits", visit.number, count)
        yield visit


def weights_symbol(run: Result, w: str = "w") -> str:
    """Give the symbol for what the run keeps: w, or under a kernel the counts α."""
    return filled(run.rule.weights_are, w=w, rate="" if run.settings.rate == 1 else "η")


def headings(run: Result, w: str = "w") -> list[str]:
    """Give the headings for `cells`."""
    kept = f"{weights_symbol(run, w)} afterwards"
    return ["Visit", "Pass", "Point", "x", "y", "Score", "Prediction", "Update?", kept]


def cells(run: Result, visit: Visit, fractions: bool = False) -> list[str]:
    """Write one visit for people to read."""
    data, problem = run.data, run.problem
    return [
        str(visit.number),
        str(visit.pass_number or ""),
        str(visit.row + 1),
        vector(data.numerators[visit.row].tolist(), data.scale, True, fractions=fractions),
        label_text(run, data.labels.item(visit.row)),
        ", ".join(scores(run, visit, lambda n: decimal(*n.as_integer_ratio(), 6, fractions))),
        label_text(run, problem.predicted(visit.before, visit.row)),
        "yes" if visit.is_update else "no",
        " ".join(
            vector(part, problem.scale, True, fractions=fractions)
            for part in problem.parts(visit.after)
        ),
    ]


def scores(run: Result, visit: Visit, written: Callable[[Fraction], str]) -> list[str]:
    """Write the point's score, or each class's."""
    return list(map(written, run.problem.scores(visit.before, visit.row)))


def label_text(run: Result, label: int) -> str:
    """Write a label as +1 or −1, or as its class's letter."""
    return run.data.signs[label] + ("" if run.data.classes else "1")


def visit_lines(run: Result, fractions: bool = False) -> Iterator[str]:
    """Give the whole table in columns, for a terminal."""
    rows = [headings(run), *(cells(run, visit, fractions) for visit in all_visits(run))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *others, last in rows:
        yield "  ".join([*map(str.rjust, others, widths), last])
