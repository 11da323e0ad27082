"""A loop of its own for each variation, as a student would write it. Each lists every visit.

A visit is its pass, its row from 1, its score, its prediction, whether it updated, and w after it.
"""

import math
from fractions import Fraction

from tests.naive import calls_for_update, dot, fraction, signed


def lifted(points, bias):
    return signed(points, [1] * len(points), bias)


def predicted(score, tie):
    return 1 if score > 0 or (score == 0 and tie == "positive") else -1


def _plus(w, factor, x):
    return [a + factor * b for a, b in zip(w, x, strict=True)]


def _started(xs, start, rate):
    return [fraction(v) for v in start or [0] * len(xs[0])], fraction(rate)


def plain(points, labels, *, bias, tie, start, rate, epochs, **_):
    xs = lifted(points, bias)
    w, rate = _started(xs, start, rate)
    for number in range(1, epochs + 1):
        for row, (x, y) in enumerate(zip(xs, labels, strict=True), start=1):
            score = dot(w, x)
            if is_wrong := calls_for_update(y * score, y, tie):
                w = _plus(w, rate * y, x)
            yield number, row, score, predicted(score, tie), is_wrong, w


def margin(points, labels, *, bias, tie, start, rate, epochs, dead_zone):
    xs = lifted(points, bias)
    w, rate = _started(xs, start, rate)
    for number in range(1, epochs + 1):
        for row, (x, y) in enumerate(zip(xs, labels, strict=True), start=1):
            score = dot(w, x)
            if is_wrong := y * score <= fraction(dead_zone):
                w = _plus(w, rate * y, x)
            yield number, row, score, predicted(score, tie), is_wrong, w


def threshold(points, labels, *, bias, tie, start, rate, epochs, fixed_threshold):
    xs = lifted(points, bias)
    w, rate = _started(xs, start, rate)
    for number in range(1, epochs + 1):
        for row, (x, y) in enumerate(zip(xs, labels, strict=True), start=1):
            score = dot(w, x) - fraction(fixed_threshold)
            if is_wrong := calls_for_update(y * score, y, tie):
                w = _plus(w, rate * y, x)
            yield number, row, score, predicted(score, tie), is_wrong, w


def batch(points, labels, *, bias, tie, start, rate, epochs, rule):
    xs = lifted(points, bias)
    w, rate = _started(xs, start, rate)
    for number in range(1, epochs + 1):
        after = w
        for row, (x, y) in enumerate(zip(xs, labels, strict=True), start=1):
            score = dot(w, x)
            if is_wrong := calls_for_update(y * score, y, tie):
                after = _plus(after, rate * y, x)
            yield (
                number,
                row,
                score,
                predicted(score, tie),
                is_wrong,
                after if row == len(xs) else w,
            )
        w = after


def likeness(a, b, *, kernel, degree=2, width=1):
    if kernel == "polynomial":
        return dot(a, b) ** degree
    square = sum(((float(p) - float(q)) / width) ** 2 for p, q in zip(a, b, strict=True))
    return Fraction(math.exp(-square / 2))


def kernel(points, labels, *, bias, tie, start, rate, epochs, **options):
    xs, counts = lifted(points, bias), [0] * len(points)
    table = [[likeness(a, b, **options) for b in xs] for a in xs]
    for number in range(1, epochs + 1):
        for row, y in enumerate(labels):
            terms = zip(counts, labels, table[row], strict=True)
            score = fraction(rate) * sum(count * label * k for count, label, k in terms)
            is_wrong = calls_for_update(y * score, y, tie)
            counts[row] += is_wrong
            yield number, row + 1, score, predicted(score, tie), is_wrong, None


def first_of_equals(points, labels, *, bias, rate, epochs, classes, **_):
    xs = lifted(points, bias)
    ws = [[0] * len(xs[0]) for _ in classes]
    for number in range(1, epochs + 1):
        for row, (x, y) in enumerate(zip(xs, labels, strict=True), start=1):
            scores = [dot(w, x) for w in ws]
            if (guess := scores.index(max(scores))) != y:
                ws = [
                    _plus(w, fraction(rate) * ((k == y) - (k == guess)), x)
                    for k, w in enumerate(ws)
                ]
            yield number, row, scores, guess, guess != y, ws


def vote(path, x):
    """`path` has w after every visit."""
    return 1 if sum(1 if dot(w, x) > 0 else -1 for w in path) > 0 else -1
