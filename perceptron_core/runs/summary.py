"""A run in a few lines, for a terminal or a notebook."""

from collections.abc import Iterator
from html import escape

from perceptron_core.data.notation import about, count, decimal, listed, vector
from perceptron_core.data.numbers import root
from perceptron_core.learning.lifting import BIASES
from perceptron_core.runs.run import Run
from perceptron_core.runs.verdict import ending, witness_sentence


def summary(run: Run, fractions: bool = False) -> str:
    """How it ended, then one fact a line."""
    facts = "\n".join(f"{name:<21}{value}" for name, value in _facts(run, fractions))
    return f"{ending(run)} {witness_sentence(run)}".strip() + "\n\n" + facts


def summary_html(run: Run) -> str:
    """The same, for a notebook."""
    cell = '<td style="text-align:left">{}</td>'.format
    rows = "".join(f"<tr>{cell(name)}{cell(escape(value))}</tr>" for name, value in _facts(run))
    return f"<p><b>{escape(ending(run))}</b> {witness_sentence(run)}</p><table>{rows}</table>"


def step_lines(run: Run, fractions: bool = False) -> Iterator[str]:
    """A table of every update."""
    trace = run.trace
    yield f"{'update':>7} {'point':>7}  w"
    rows = ["", *(trace.rows + 1).tolist()]
    for m, w in enumerate(trace.scaled_weights(range(trace.updates + 1))):
        yield f"{m:>7} {rows[m]:>7}  {vector(w, trace.rule.scale, True, fractions=fractions)}"


def _facts(run: Run, fractions: bool = False) -> Iterator[tuple[str, str]]:
    trace, certificate = run.trace, run.certificate
    yield "Points", count(len(run.data))
    yield "Updates", count(trace.updates)
    yield "Prediction mistakes", count(trace.prediction_mistakes)
    if trace.passes is not None:
        yield "Passes", count(trace.passes)
    w = vector(
        trace.scaled_weights([trace.updates])[0], trace.rule.scale, True, fractions=fractions
    )
    yield "Weights w", f"{w} for {BIASES[run.settings.bias].title}"
    yield "Separable", "yes" if certificate.separable else "no"
    if (square := certificate.radius_squared) is not None:
        yield (
            "Radius R",
            f"{about(root(square), 6)} (R² = {decimal(*square.as_integer_ratio(), 6, fractions)})",
        )
    if separator := certificate.separator:
        yield "Margin γ", about(separator.margin, 6)
        yield "Best separator u", listed([about(entry) for entry in separator.unit])
        yield "Bound", "none for this rule" if run.bound is None else count(run.bound)
