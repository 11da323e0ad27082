"""Checking a trace that was worked out by hand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, cycle, groupby, islice, product, repeat
from typing import Any, TypeAlias

from perceptron_core import limits
from perceptron_core.data.notation import counted, decimal, listed, series
from perceptron_core.data.numbers import exact
from perceptron_core.errors import InputError
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.posing import weight_count
from perceptron_core.learning.presets import PRESETS, preset_of
from perceptron_core.learning.settings import TIES
from perceptron_core.learning.trace import Trace
from perceptron_core.learning.training import learn
from perceptron_core.scenes.scene import Scene

Weights: TypeAlias = tuple[Fraction, ...]

_ROUNDING = Fraction(6, 1000)
"""A weight that no short decimal ends may be rounded to two places."""
_POINTS_TRIED = 200
_FIRSTS_TRIED = 8


@dataclass(frozen=True)
class Marked:
    """What is to be said of a trace, and a scene whose conventions it does follow, if any."""

    agrees: bool
    sentences: list[str]
    instead: Scene | None = None


def marked(scene: Scene, text: str) -> Marked:
    """Compare one w a line with the scene's run. The start and repeats may be left out."""
    rows = _rows(text, weight_count(scene.data, scene.settings))
    trace, mine = _trace_for(scene, rows)
    m = _first_difference(trace, mine)
    if m is None:
        goes_on = next(islice(_moves(trace), len(mine), None), None) is not None
        rest = "The run goes on from there." if goes_on else "That is the whole run."
        return Marked(
            True, [f"Your trace agrees for all of its {counted(len(mine), 'update')}. {rest}"]
        )
    line, w = mine[m - 1]
    sentences = [f"Line {line}, update {m}, is the first that differs.", *_why(scene, trace, m, w)]
    for other in _conventions(scene, rows):
        theirs, updates = _trace_for(other, rows)
        if updates and _first_difference(theirs, updates) is None:
            return Marked(False, [*sentences, _named(scene, other)], other)
    return Marked(False, [*sentences, "No other bias, tie rule or order gives your trace."])


def _rows(text: str, width: int) -> list[tuple[int, Weights]]:
    rows = []
    for number, line in enumerate(text.splitlines(), start=1):
        line = re.split(r"[=:→←]", line)[-1]
        line = line.replace(",", ".") if ";" in line else line
        words = re.findall(r"[^\s,;|&()\[\]{}\\$ᵀ]+", line)
        if any(re.match(r"[-+−–]?\.?\d", word) for word in words):
            name = f"Each weight on line {number}"
            rows.append((number, tuple(exact(word.replace("–", "-"), name) for word in words)))
        if len(rows) > limits.PICKS:
            raise InputError(f"A trace to be checked may have at most {limits.PICKS:,} lines.")
    if not rows:
        raise InputError("Type the weights after each update, one w a line, such as 1, 0, −1.")
    firsts = [w[0] for _, w in rows]
    is_numbered = firsts in ([*range(len(rows))], [*range(1, len(rows) + 1)])
    if is_numbered and len(rows) > 1 and all(len(w) == width + 1 for _, w in rows):
        rows = [(number, w[1:]) for number, w in rows]
    return [next(same) for _, same in groupby(rows, key=lambda row: row[1])]


def _trace_for(
    scene: Scene, rows: list[tuple[int, Weights]]
) -> tuple[Trace, list[tuple[int, Weights]]]:
    """The run as far as the rows go, and the rows without the start."""
    idle = int((~scene.data.numerators.astype(bool).any(axis=1)).sum())
    most = (len(rows) + 1) * (idle + 1)
    trace = learn(scene.data, replace(scene.settings, max_updates=most, max_passes=None))
    return trace, rows[_same(rows[0][1], trace.weights(0)) :]


def _first_difference(trace: Trace, rows: list[tuple[int, Weights]]) -> int | None:
    for m, ((_, w), step) in enumerate(
        zip(rows, chain(_moves(trace), repeat(None)), strict=False), start=1
    ):
        if step is None or not _same(w, trace.weights(step)):
            return m
    return None


def _moves(trace: Trace) -> Iterator[int]:
    """The steps that change w, which one on z = 0 does not. A cycle goes on for ever."""
    moves = [m for m, row in enumerate(trace.rows.tolist(), start=1) if any(trace.rule.z.rows[row])]
    since = trace.updates if trace.cycle_start is None else trace.cycle_start
    return chain(moves, cycle(m for m in moves if m > since))


def _same(mine: Weights, right: Weights) -> bool:
    return len(mine) == len(right) and all(
        a == b or (10**6 % b.denominator and abs(a - b) <= _ROUNDING)
        for a, b in zip(mine, right, strict=True)
    )


def _why(scene: Scene, trace: Trace, m: int, mine: Weights) -> Iterator[str]:
    rule, lifting = trace.rule, BIASES[scene.settings.bias].title
    if len(mine) != len(rule.start):
        yield f"It has {counted(len(mine), 'weight')}, but {lifting} needs {len(rule.start)}."
        return
    if (step := next(islice(_moves(trace), m - 1, None), None)) is None:
        yield f"The run ends after {counted(m - 1, 'update')}: no point can change w again."
        return
    row, before = int(trace.rows[step - 1]), trace.scaled_weights([step - 1])[0]
    old, new = trace.weights(step - 1), trace.weights(step)
    yield f"Point {row + 1} is next to be wrong, so {_shown(old)} becomes {_shown(new)}."
    yield f"You have {_shown(mine)}."
    if mine == tuple(2 * a - b for a, b in zip(old, new, strict=True)):
        yield "You moved the right distance the wrong way: check the sign of the label."
        return
    for other in range(min(rule.size, _POINTS_TRIED)):
        if not any(rule.z.rows[other]) and scene.settings.rule == "reflection":
            continue
        if _same(mine, tuple(Fraction(w, rule.scale) for w in rule.updated(before, other))):
            is_wrong = rule.is_wrong(before, other)
            yield f"You updated on point {other + 1}, which " + (
                f"is wrong too, but the order {scene.settings.order} does not take it first."
                if is_wrong
                else "does not call for an update at that moment."
            )
            return
    entries = [i + 1 for i, (a, b) in enumerate(zip(mine, new, strict=True)) if a != b]
    if len(entries) < len(mine):
        yield f"The slip is in place {series(entries)} of that line; its other numbers are right."


def _conventions(scene: Scene, rows: list[tuple[int, Weights]]) -> Iterator[Scene]:
    """Other settings to try, those with the fewest changes first."""
    now, first_row = scene.settings, rows[0][1]
    firsts = range(1, min(len(scene.data), _FIRSTS_TRIED) + 1)
    choices: dict[str, Sequence[Any]] = {
        "bias": list(BIASES),
        "tie": list(TIES),
        "order": [name for name, order in ORDERS.items() if not order.is_random],
        "first": firsts if len(scene.data) <= _POINTS_TRIED else [1],
        "start": list(dict.fromkeys([now.start, None, first_row])),
        "rate": list(dict.fromkeys([now.rate, Fraction(1), Fraction(2)])),
    }
    changes = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    changes.sort(key=lambda change: sum(getattr(now, key) != change[key] for key in change))
    for change in changes:
        if weight_count(scene.data, replace(now, bias=change["bias"])) == len(first_row):
            try:
                yield replace(scene, settings=now.checked(**change, picks=()))
            except InputError:
                continue


def _named(scene: Scene, other: Scene) -> str:
    now, then = vars(scene.settings), vars(other.settings)
    start = other.settings.start
    shown = then | {"start": _shown(start) if isinstance(start, tuple) else start or "zero"}
    changes = series(
        [f"{key} {shown[key]}" for key in then if key != "picks" and then[key] != now[key]]
    )
    preset = preset_of(other.settings)
    course = f", as in the preset {PRESETS[preset].title}" if preset else ""
    return f"Your whole trace is right under another convention: {changes}{course}."


def _shown(w: Weights) -> str:
    return listed([decimal(*weight.as_integer_ratio()) for weight in w])
