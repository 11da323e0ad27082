"""The verdict on a trace that a student worked out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from perceptron_core import limits
from perceptron_core.course.conventions import convention_of, named
from perceptron_core.course.entries import Parse, WeightCount, Written
from perceptron_core.course.following import Walk, is_same, point_used, resumed, walk
from perceptron_core.course.tokens import Typed, typed_number
from perceptron_core.course.tolerance import entries_off, is_rounding
from perceptron_core.course.written import readings, unreadable
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.formatting import counted, decimal, listed, points_named, series
from perceptron_core.errors import InputError, is_list, quoted
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.setup import weight_count
from perceptron_core.runs.run import Run, checked_run

_HOW = "Give the weights after each update, one w a line, such as 1, 0, −1."


@dataclass(frozen=True)
class Verdict:
    """Whether a trace is right, the first line that is not (counted from 1), and why."""

    ok: bool
    line: int | None
    message: str
    convention: Settings | None = field(default=None, repr=False)
    """Other settings under which the whole trace is right. This one is not public."""

    def __bool__(self) -> bool:
        return self.ok


def check(run: Run, trace: str | Iterable[Any]) -> Verdict:
    """Compare a trace with the run. The trace is text, or a list with the weights of each update.

    The start and repeats may be left out, and a right trace may stop early. A trace that cannot be
    read raises `InputError`: it is never called wrong.
    """
    run = checked_run(run)
    return check_trace(run.data, run.settings, trace)


def check_trace(data: Dataset, settings: Settings, trace: object) -> Verdict:
    """Check a trace against points and settings, without training further than it goes."""
    shape = WeightCount(weight_count(data, settings), max(len(data.classes), 1))
    if isinstance(trace, str):
        if len(trace) > limits.TRACE_CHARACTERS:
            raise InputError(f"A trace may have at most {limits.TRACE_CHARACTERS:,} characters.")
        ways, source = readings(trace, shape), trace.splitlines()
    else:
        ways, source = [Parse(_listed(trace), [])], []
    if len(ways[0].entries) > limits.TRACE_LINES:
        raise InputError(f"A trace may have at most {limits.TRACE_LINES:,} lines of weights.")
    if not ways[0].entries:
        raise InputError(f"No weights could be read in the trace. {_HOW}")
    walks = [
        (reading, walk(data, settings, reading.entries)) for reading in ways if reading.entries
    ]
    reading, found = max(walks, key=lambda pair: pair[1].agreed == len(pair[0].entries))
    return _Marker(data, settings, reading, found, source).verdict()


def _listed(trace: object) -> list[Written]:
    if hasattr(trace, "to_numpy"):
        trace = trace.to_numpy(dtype=object)
    if not is_list(trace):
        raise InputError(f"A trace is text, or a list of lists of weights, not {quoted(trace)}.")
    entries = []
    for line, w in enumerate(trace, start=1):
        if not is_list(w):
            raise InputError(f"Line {line:,} must be a list of weights, not {quoted(w)}.")
        parts = (part if is_list(part) else [part] for part in w)
        name = f"Each weight on line {line:,}"
        entries.append(Written(line, tuple(typed_number(x, name) for part in parts for x in part)))
        if line > limits.TRACE_LINES:
            break
    return entries


@dataclass(frozen=True)
class _Marker:
    data: Dataset
    settings: Settings
    reading: Parse
    found: Walk
    source: list[str]

    def verdict(self) -> Verdict:
        entries, found = self.reading.entries, self.found
        if found.agreed == len(entries) or self._ends_with_answer():
            return self._right()
        later = entries[found.agreed + 1 :]
        is_whole = len(self._typed) == len(found.w)
        carried = self._carried(later) if is_whole and later else 0
        other = convention_of(self.data, self.settings, entries, is_whole and carried == len(later))
        if other is None:
            self._check_readable()
        line = self._line(found.agreed)
        sentences = [f"Line {line:,}, update {found.updates + 1:,}, is the first that differs."]
        sentences += self._why() if is_whole else [self._length()]
        if other:
            convention = named(self.settings, other)
            sentences.append(f"Your whole trace is right under another convention: {convention}.")
        elif later:
            sentences.append(self._about_later(carried))
        return Verdict(False, line, " ".join(sentences), other)

    @property
    def _typed(self) -> tuple[Typed, ...]:
        """The first line that differs."""
        return self.reading.entries[self.found.agreed].under(BIASES[self.settings.bias])

    def _line(self, index: int) -> int:
        """In a trace that is all on one line, each w counts as a line."""
        entries = self.reading.entries
        return (
            index + 1
            if len(entries) > 1 and entries[0].line == entries[-1].line
            else entries[index].line
        )

    def _ends_with_answer(self) -> bool:
        """Say whether all that is left is a last line with the pocket's w, or the mean."""
        if self.settings.answer == "last" or self.found.agreed + 1 < len(self.reading.entries):
            return False
        if not self.found.updates:
            return False
        run = Run(self.data, replace(self.settings, max_updates=self.found.updates))
        whole, scale = run.answer.weights(run.updates)
        return is_same(self._typed, whole, whole, scale)

    def _right(self) -> Verdict:
        found, skipped = self.found, self.reading.skipped
        if found.ahead and not found.updates:
            raise InputError(
                f"The trace holds only the start, so there is nothing to check. {_HOW}"
            )
        agrees = f"all of its {found.updates:,} updates" if found.updates > 1 else "its 1 update"
        sentences = [
            f"Your trace agrees for {agrees}." if found.updates else "The start needs no update.",
            "The run goes on from there." if found.ahead else "That is the whole run.",
        ]
        if found.chose_freely:
            sentences.append("The order is random, so any wrong point was allowed at each update.")
        if skipped:
            lines = series(skipped if len(skipped) <= 5 else [*skipped[:5], "more"])
            sentences.append(f"No weights were found on line{'s' * (len(skipped) > 1)} {lines}.")
        return Verdict(True, None, " ".join(sentences))

    def _check_readable(self) -> None:
        """A line that may have been misread is not called wrong."""
        found, entries = self.found, self.reading.entries
        entry, earlier = entries[found.agreed], entries[: found.agreed]
        if entry.is_guess and sum(each.is_guess for each in earlier) < 2:
            raise unreadable(entry.line, self.source[entry.line - 1])
        if len(self._typed) != len(found.w):
            line = self._line(found.agreed)
            raise InputError(f"Line {line:,} cannot be read as a w. {self._length()}")
        since = earlier[-1].line if earlier else 0
        passed = [line for line in self.reading.skipped if since < line < entry.line]
        if passed and self._updates_missing():
            raise unreadable(passed[-1], self.source[passed[-1] - 1])

    def _length(self) -> str:
        has_weights = self.found.problem.z.has_coordinates
        what = BIASES[self.settings.bias].title if has_weights else "a kernel, with one α a point,"
        needs = f"{what} needs {len(self.found.w):,}"
        return f"It has {counted(len(self._typed), 'weight')}, but {needs}."

    def _updates_missing(self) -> int:
        """Count how many updates the line skips, if it is a later w of the run."""
        found = self.found
        same = (
            is_same(self._typed, each.after, found.w, found.problem.scale) for each in found.ahead
        )
        return next((i for i, is_it in enumerate(same) if is_it), 0)

    def _why(self) -> Iterator[str]:
        found, typed = self.found, self._typed
        if not found.ahead:
            updates = counted(found.updates, "update")
            yield f"The run ends after {updates}: no point can change w again."
            return
        row, after = found.ahead[0]
        old, new = found.vector(found.w), found.vector(after)
        is_next = (
            "one of the wrong points"
            if ORDERS[self.settings.order].is_random
            else "next to be wrong"
        )
        why = f"Point {row + 1} is {is_next}"
        if self.settings.rule_type.takes_all:
            why = f"The pass finds {points_named(found.problem.used(found.w, row))} wrong"
        yield f"{why}, so {_shown(old)} becomes {_shown(new)}."
        yield f"You have {_shown([each.value for each in typed])}."
        off = entries_off(typed, new)
        if not entries_off(typed, [2 * a - b for a, b in zip(old, new, strict=True)]):
            yield "You moved the right distance the wrong way: check the sign of the label."
        elif (other := point_used(found.problem, found.w, typed, only_wrong=False)) is not None:
            yield f"That is an update on point {other + 1}, which " + (
                f"is wrong too, but the order {self.settings.order} does not take it first."
                if found.problem.is_wrong(found.w, other)
                else "does not call for an update at that moment."
            )
        elif missing := self._updates_missing():
            later = found.updates + missing + 1
            yield f"That is the w of update {later:,}, so you left out {missing}."
        elif all(typed[i - 1].unit != 1 and is_rounding(typed[i - 1], new[i - 1]) for i in off):
            yield "That is rounded too far: write more of its digits."
        elif len(off) < len(typed):
            places = f"place{'s' * (len(off) > 1)} {series(off)}"
            yield f"The slip is in {places} of that line; its other numbers are right."

    def _carried(self, later: Sequence[Written]) -> int:
        """Count how many of the later lines follow from the slipped one by right updates."""
        found, w = self.found, tuple(each.value for each in self._typed)
        rows = {point_used(found.problem, found.w, self._typed, only_wrong=False)}
        rows |= {update.row for update in found.ahead[: self._updates_missing() + 1]}
        if self.settings.rule_type.needs_start and not any(w):
            return 0
        onward = [resumed(self.data, self.settings, w, row) for row in rows if row is not None]
        onward = onward or [replace(self.settings, start=w, picks=())]
        return max(walk(self.data, settings, later).agreed for settings in onward)

    def _about_later(self, carried: int) -> str:
        found, entries = self.found, self.reading.entries
        later = entries[found.agreed + 1 :]
        if carried == len(later):
            lines = "The later lines follow" if carried > 1 else "The later line follows"
            return f"{lines} correctly from that line, so it is the only slip."
        if found.ahead:
            row, after = found.ahead[0]
            mended = resumed(self.data, self.settings, found.vector(after), row)
            if walk(self.data, mended, later).agreed == len(later):
                return "The later lines do not follow from that line: they are the run's own again."
        line = self._line(found.agreed + 1 + carried)
        return f"The later lines do not all follow from it: line {line:,} is the first not to."


def _shown(w: Sequence[Fraction]) -> str:
    return listed([decimal(*weight.as_integer_ratio()) for weight in w])
