"""How a run ended, in words. The page and the command line say the same."""

from perceptron_core import limits
from perceptron_core.data.formatting import count, counted, filled, series
from perceptron_core.runs.result import Result

_WITNESS_LISTED = 8


def witness_sentence(run: Result) -> str:
    """Say why no separator exists or is known; nothing, when there is one."""
    if run.certificate.unknown:
        return run.certificate.unknown
    numbers = [row + 1 for row in run.witness]
    if not numbers:
        return ""
    shape = {1: "threshold", 2: "line", 3: "plane"}.get(run.data.dimension, "hyperplane")
    if run.settings.lift != "none":
        shape = "quadratic boundary"
    if run.rule.has_many_classes:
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


def ending(run: Result, w: str = "w") -> str:
    """Describe the outcome, with what it does and does not say about the data."""
    trace = run.trace
    if not len(run.data):
        return "There are no points, so there is nothing to learn."
    after = counted(trace.updates, "update")
    if trace.outcome == "converged":
        return f"Converged after {after}: " + filled(_why_converged(run), w=w)
    if trace.outcome == "unfinished":
        return "The run goes on from here, but its later updates have not been made yet."
    if trace.outcome == "stalled":
        left = trace.problem.errors(trace.scaled_weights([trace.updates])[0]).nonzero()[0] + 1
        others = f" and {len(left) - 1:,} more" if len(left) > 1 else ""
        why = filled(run.rule.stalled, w=w, point=f"{left[0]}{others}")
        return f"Stalled after {after}: {why}"
    if trace.cycle_start is not None:
        since = f"after update {trace.cycle_start:,}" if trace.cycle_start else "at the start"
        length = trace.updates - trace.cycle_start
        again = f"{length:,} updates repeat" if length > 1 else "update repeats"
        return f"A cycle: {w} is back to what it was {since}, so the last {again} for ever."
    limit = f"the limit of {after}"
    if trace.updates < run.settings.max_updates and trace.next_visit is not None:
        limit = f"the limit of {limits.FRACTION_DIGITS} digits in a fraction, after {after}"
    elif trace.updates < run.settings.max_updates and run.settings.max_passes is not None:
        limit = f"the limit of {counted(run.settings.max_passes, 'pass', 'passes')}"
    if run.certificate.unknown:
        return f"Stopped at {limit}."
    if not run.certificate.separable:
        return f"Stopped at {limit}. The points are not separable, so the theorem sets no bound."
    if run.bound is None:
        return f"Separable, but stopped at {limit}. The theorem sets no bound for this rule."
    return (
        f"Separable, but stopped at {limit}. "
        f"Left to run, it must converge within {counted(run.bound, 'update')}."
    )


def _why_converged(run: Result) -> str:
    why = f"under the last $w, {run.rule.converged}" if run.has_other_answer else run.rule.converged
    if run.certificate.unknown:
        return why
    last = run.trace.scaled_weights([run.updates])[0]
    if on_the_line := int((run.problem.constraints.signs(last) == 0).sum()):
        tied = counted(on_the_line, "point")
        accepter = "the rule" if run.settings.tie == "update" else "the tie rule"
        why = f"none is wrong, as {accepter} accepts the score of 0 on {tied}."
    if not run.certificate.separable:
        return why + " The points are still not strictly separable."
    return why if run.bound is None else why + f" The bound allowed {count(run.bound)}."
