"""A run in forms to take away: a spreadsheet, a LaTeX table, and Python that makes it again."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, repeat
from unicodedata import normalize

from perceptron_core import limits, status
from perceptron_core.data.formatting import about, typed, typed_over, vector
from perceptron_core.data.writing import as_csv, plain_points
from perceptron_core.errors import InputError
from perceptron_core.learning.lifting import BIASES
from perceptron_core.runs.run import Run
from perceptron_core.scenes.document import settings_written

LATEX_ROWS = 500
_LATEX_LINES = 35
_LATEX_WIDTH = 45
"""Lines and characters that fit on a page of an article, even in 12-point type."""
_AT_ONCE = 2_000


def trace_csv(run: Run) -> str:
    """Write a row for the start and for each update. An endless decimal gets 17 digits."""
    owners = run.problem.owners
    names = BIASES[run.settings.bias].names(len(run.problem.start) // len(owners))
    weights = [normalize("NFKC", f"{name} {owner}").strip() for owner in owners for name in names]
    check_writable(run)
    return as_csv([["update", "visit", "pass", "point", "label", *weights]]) + "".join(_lines(run))


def check_writable(run: Run) -> None:
    """Refuse a trace that would make too large a file."""
    if (numbers := run.updates * len(run.problem.start)) > limits.TRACE_NUMBERS:
        raise InputError(
            f"A trace as CSV holds at most {limits.TRACE_NUMBERS:,} weights, and this run has "
            f"{numbers:,}. A lower update limit gives the start of the run."
        )


def _lines(run: Run) -> Iterator[str]:
    """These hold only numbers and the letters of classes, so nothing in them needs quoting."""
    trace, data = run.trace, run.data
    written = typed_over(trace.problem.scale, _decimal)
    labels = [data.signs[label] if data.classes else label for label in data.labels.tolist()]
    passes = repeat("") if trace.passes is None else trace.pass_numbers.data
    columns = zip(trace.visits.data, passes, trace.rows.data, strict=False)
    causes = chain([",,,"], (f"{v},{p},{row + 1},{labels[row]}" for v, p, row in columns))
    for first in range(0, run.updates + 1, _AT_ONCE):
        status.tell("Writing the trace", first, run.updates)
        steps = range(first, min(first + _AT_ONCE, run.updates + 1))
        for m, w in zip(steps, trace.scaled_weights(steps), strict=True):
            yield f"{m},{next(causes)},{','.join(map(written, w))}\n"


def _decimal(value: Fraction) -> str:
    text = typed(value)
    return about(value, 17).replace("−", "-") if "/" in text else text


def trace_latex(run: Run, fractions: bool = False) -> str:
    """Write tabulars that need no package.

    Each is short, as LaTeX breaks a page only between two.
    """
    trace = run.trace
    shown = min(run.updates, LATEX_ROWS)
    rows = []
    for m, w in enumerate(trace.scaled_weights(range(shown + 1))):
        row = int(trace.rows[m - 1]) if m else None
        cause = " & " if row is None else f"{row + 1} & ${run.data.signs[run.data.labels[row]]}$"
        rows.append((f"{m} & {cause}", vector(w, trace.problem.scale, True, fractions=fractions)))
    longest = max(len(weights) for _, weights in rows)
    is_wide = longest > _LATEX_WIDTH
    columns = r"rrrp{0.65\linewidth}" if is_wide else "rrrl"
    # In a formula, LaTeX would not break the line after a comma.
    comma = r",\allowbreak " if is_wide else ", "
    lines = [rf"{cause} & ${weights.replace(', ', comma)}$ \\" for cause, weights in rows]
    if shown < run.updates:
        lines.append(rf"\multicolumn{{4}}{{l}}{{and {run.updates - shown} more updates}} \\")
    top = [rf"\begin{{tabular}}{{{columns}}}", r"$m$ & point & $y$ & $w$ \\ \hline"]
    each = max(_LATEX_LINES // math.ceil(longest / _LATEX_WIDTH), 1)
    tables = (
        "\n".join([*top, *lines[first : first + each], r"\end{tabular}", ""])
        for first in range(0, len(lines), each)
    )
    text = "\n\\medskip\n".join(tables).replace("−", "-").replace("≈", r"\approx")
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return re.sub(r"(\d)e(-?\d+)", r"\1\\cdot10^{\2}", text)


def python_source(run: Run) -> str:
    """Numbers that a float would change are written as text, which `train` takes exactly."""
    options = "".join(
        f", {name}={value!r}" for name, value in settings_written(run.settings).items()
    )
    if run.rule.has_many_classes:
        options += f", classes={list(run.data.signs)}"
    if run.test:
        options += f", test=({plain_points(run.test)}, {run.test.labels.tolist()})"
    return (
        "import perceptron_core as pc\n\n"
        f"points = {plain_points(run.data)}\n"
        f"labels = {run.data.labels.tolist()}\n"
        f"run = pc.train(points, labels{options})\n"
        "report = run.report(steps=True)\n"
        'rows, path = report.pop("rows"), report.pop("path")\n'
        'print(f"Start: w = {path[0]}")\n'
        "for m, (row, w) in enumerate(zip(rows, path[1:]), start=1):\n"
        '    print(f"Update {m}, on point {row}: w = {w}")\n'
        "print(report)\n"
    )
