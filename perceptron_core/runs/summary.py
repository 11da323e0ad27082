"""A run in a few lines, for a terminal or a notebook."""

from collections.abc import Iterator
from html import escape

from perceptron_core.data.formatting import about, count, counted, decimal, equation, listed, vector
from perceptron_core.data.numbers import root
from perceptron_core.learning.lifting import BIASES
from perceptron_core.runs.predicting import Predictor
from perceptron_core.runs.result import Result
from perceptron_core.runs.verdict import ending, witness_sentence


def summary(run: Result, fractions: bool = False) -> str:
    """Say how it ended, then one fact a line."""
    facts = "\n".join(f"{name:<21}{value}" for name, value in _facts(run, fractions))
    return f"{ending(run)} {witness_sentence(run)}".strip() + "\n\n" + facts


def summary_html(run: Result) -> str:
    """Write a run's summary as HTML, for a notebook."""
    cell = '<td style="text-align:left">{}</td>'.format
    rows = "".join(f"<tr>{cell(name)}{cell(escape(value))}</tr>" for name, value in _facts(run))
    return f"<p><b>{escape(ending(run))}</b> {witness_sentence(run)}</p><table>{rows}</table>"


def step_lines(run: Result, fractions: bool = False) -> Iterator[str]:
    """Give a table of every update."""
    trace = run.trace
    yield f"{'update':>7} {'point':>7}  w"
    rows = ["", *(trace.rows + 1).tolist()]
    for m, w in enumerate(trace.scaled_weights(range(trace.updates + 1))):
        yield f"{m:>7} {rows[m]:>7}  {vector(w, trace.problem.scale, True, fractions=fractions)}"


def _facts(run: Result, fractions: bool = False) -> Iterator[tuple[str, str]]:
    trace = run.trace
    yield "Points", count(len(run.data))
    yield "Updates", count(trace.updates)
    yield "Prediction mistakes", count(trace.prediction_mistakes)
    if trace.passes is not None:
        yield "Passes", count(trace.passes)
    whole, scale = run.answer
    title = f"{run.settings.answer.capitalize()} w" if run.has_other_answer else "Weights w"
    lifting = BIASES[run.settings.bias].title
    lifting += "" if run.settings.lift == "none" else ", with x lifted"
    for owner, part in zip(run.problem.owners, run.problem.parts(whole), strict=False):
        w = vector(part, scale, True, fractions=fractions)
        yield (f"{title}({owner})", w) if owner else (title, f"{w} for {lifting}")
    if run.has_other_answer:
        yield "Its training errors", count(int(trace.problem.errors(whole).sum()))
    if run.test:
        error = Predictor(run.test, run.settings).error(whole)
        yield "Test error", f"{about(error)} on {counted(len(run.test), 'point')}"
    yield "Separable", {True: "yes", False: "no", None: "unknown"}[run.separable]
    if (square := run.radius_squared) is not None:
        exactly = equation("R²", decimal(*square.as_integer_ratio(), 6, fractions))
        yield "Radius R", f"{about(root(square), 6)} ({exactly})"
    if separator := run.certificate.separator:
        yield "Margin γ", about(separator.margin, 6)
        yield "Best separator u", listed([about(entry) for entry in separator.unit])
        yield "Bound", "none for this rule" if run.bound is None else count(run.bound)
