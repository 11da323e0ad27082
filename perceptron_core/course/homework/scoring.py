"""The score of one trace. A line is judged from the one before it, so a slip is paid for once."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from perceptron_core.course.checker import compared
from perceptron_core.course.entries import Written
from perceptron_core.course.following import Walk, walk
from perceptron_core.course.slips import Cause, Slip
from perceptron_core.data.formatting import counted, decimal, vector
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.training import trace_of
from perceptron_core.scenes.scene import Scene


class Score(NamedTuple):
    """`share` is from 0 to 1. `cause` is that of the first fault, if there is one."""

    share: Fraction
    line: int | None
    comment: str
    cause: Cause | None


def score_of(scene: Scene, trace: str) -> Score:
    """Of a run's M updates, each wrong or missing line costs 1/M. Unreadable text is refused."""
    comparison = compared(scene.data, scene.settings, trace)
    verdict, found = comparison.verdict(), comparison.found
    total = max(trace_of(scene.data, scene.settings).updates, 1)
    if verdict.ok and not found.ahead:
        return Score(Fraction(1), None, "Every line is right.", None)
    if verdict.ok:
        comment = (
            f"It is right as far as it goes, but stops after {found.updates} of {total} updates. "
            f"Point {found.ahead[0].row + 1} is still wrong: go on until no point is. "
            f"That is {found.updates} out of {total}."
        )
        return Score(Fraction(found.updates, total), None, comment, Cause.STOPPED)
    causes, wrong, missing = _faults(scene, found, comparison.reading.entries, total)
    costs = [counted(wrong, "wrong line")] * bool(wrong)
    costs += [counted(missing, "missing line")] * bool(missing)
    share = max(1 - Fraction(wrong + missing, total), Fraction(0))
    cost = f"With {' and '.join(costs)}, that is {share * total} out of {total}."
    cause = Cause.CONVENTION if verdict.convention else causes[0]
    if missing and causes[-1] is Cause.UNEXPLAINED:
        cost += " A w that no update leads to does not finish the run."
    working = "" if verdict.convention else _working(scene, found)
    return Score(share, verdict.line, f"{verdict.message} {working}{cost}", cause)


def _working(scene: Scene, found: Walk) -> str:
    """Give the arithmetic of the first update that was missed."""
    if not found.ahead or scene.settings.rule_type.takes_all:
        return ""
    (row, after), problem = found.ahead[0], found.problem
    score = decimal(*problem.scores(found.w, row)[0].as_integer_ratio())
    label = "+1" if scene.data.labels[row] > 0 else "−1"
    step = vector([b - a for a, b in zip(found.w, after, strict=True)], problem.scale)
    return (
        f"At update {found.updates + 1}, point {row + 1} has the label {label} and the score "
        f"{score}, and the update adds {step}. "
    )


def _faults(
    scene: Scene, found: Walk, entries: Sequence[Written], total: int
) -> tuple[list[Cause], int, int]:
    """Give the cause of each slip, and count the wrong lines and the missing ones."""
    data, settings = scene.data, scene.settings
    causes: list[Cause] = []
    wrong, missing, reached = 0, 0, found.updates
    while found.agreed < len(entries) and wrong < total:
        typed, entries = (
            entries[found.agreed].under(BIASES[settings.bias]),
            entries[found.agreed + 1 :],
        )
        slip, is_whole = Slip(data, settings, found, typed), len(typed) == len(found.w)
        causes.append(slip.cause[0] if is_whole else Cause.UNEXPLAINED)
        skipped = slip.updates_missing if causes[-1] is Cause.LEFT_OUT else 0
        wrong, missing = wrong + (not skipped), missing + skipped
        ways = (slip.carried_on() if is_whole else []) + slip.mended() or [settings]
        settings, found = max(((way, walk(data, way, entries)) for way in ways), key=_merit)
        reached += skipped + 1 + found.updates
    # A slip may lead to a shorter run. But a w out of nowhere is no way to finish early.
    is_finished = not found.ahead and (found.updates or causes[-1] is not Cause.UNEXPLAINED)
    return causes, wrong, missing + (0 if is_finished else max(total - reached, 0))


def _merit(tried: tuple[Settings, Walk]) -> tuple[int, bool]:
    return tried[1].agreed, not tried[1].ahead
