"""How a run ended, in words. The page and the command line say the same."""

from perceptron_core.data.notation import count, counted, series
from perceptron_core.runs.run import MARGIN_LEFT_OUT, Run

_WITNESS_LISTED = 8


def witness_sentence(run: Run) -> str:
    """Why no separator exists; empty when one does."""
    if not run.has_certificate:
        return MARGIN_LEFT_OUT
    numbers = [row + 1 for row in run.witness]
    if not numbers:
        return ""
    shape = {1: "threshold", 2: "line", 3: "plane"}.get(run.data.dimension, "hyperplane")
    if run.settings.lift != "none":
        shape = "quadratic boundary"
    if run.data.classes:
        shape = "set of weight vectors"
    elif run.settings.bias == "none":
        shape += " through the origin"
    if len(numbers) == 1:
        why = f"point {numbers[0]} is the origin, which scores 0 under every w"
    elif len(numbers) <= _WITNESS_LISTED:
        why = f"points {series(numbers)} cannot be separated even on their own"
    else:
        why = f"{len(numbers)} of the points cannot be separated even on their own"
    return f"No {shape} separates the classes: {why}."


def ending(run: Run) -> str:
    """The outcome, with what it does and does not say about the data."""
    trace = run.trace
    if not len(run.data):
        return "There are no points, so there is nothing to learn."
    after = counted(trace.updates, "update")
    if trace.outcome == "converged":
        return f"Converged after {after}: " + _why_converged(run)
    if trace.outcome == "stalled":
        left = trace.rule.errors(trace.scaled_weights([trace.updates])[0]).nonzero()[0] + 1
        others = f" and {len(left) - 1:,} more" if len(left) > 1 else ""
        return (
            f"Stalled after {after}: w scores 0 on point {left[0]}{others}, and a w on the "
            "mirror is its own image."
        )
    if trace.cycle_start is not None:
        since = f"after update {trace.cycle_start:,}" if trace.cycle_start else "at the start"
        length = trace.updates - trace.cycle_start
        again = f"{length:,} updates repeat" if length > 1 else "update repeats"
        return f"A cycle: w is back to what it was {since}, so the last {again} for ever."
    limit = f"the limit of {after}"
    if trace.updates < run.settings.max_updates and run.settings.max_passes is not None:
        limit = f"the limit of {counted(run.settings.max_passes, 'pass', 'passes')}"
    if not run.has_certificate:
        return f"Stopped at {limit}."
    if not run.certificate.separable:
        return f"Stopped at {limit}. The points are not separable, so the theorem sets no bound."
    if run.bound is None:
        return f"Separable, but stopped at {limit}. The theorem sets no bound for this rule."
    return (
        f"Separable, but stopped at {limit}. "
        f"Left to run, it must converge within {counted(run.bound, 'update')}."
    )


def _why_converged(run: Run) -> str:
    trace = run.trace
    last = trace.scaled_weights([trace.updates])[0]
    on_the_line = 0 if run.data.classes else int((trace.rule.z.signs(last) == 0).sum())
    why = f"every point is {'in its own region' if run.data.classes else 'on its own side'}."
    if run.keeps:
        why = f"under the last w, {why}"
    if on_the_line:
        tied = counted(on_the_line, "point")
        why = f"none is wrong, as the tie rule accepts the score of 0 on {tied}."
    if not run.has_certificate:
        return why
    if not run.certificate.separable:
        return why + " The points are still not strictly separable."
    return why if run.bound is None else why + f" The bound allowed {count(run.bound)}."
