"""The fast path for a run that makes the same few updates again and again.

Each round of them adds the same Δ to w, so every score changes by a fixed amount a round. One
division then tells how many rounds go by before any score changes its sign, and until one does, an
order that reads the list must make the same decisions.
"""

from collections.abc import Sequence
from itertools import accumulate

from perceptron_core.learning.perceptron import Rule, Weights
from perceptron_core.learning.vectors import dot

LONGEST_ROUND = 24
_MOST_PRODUCTS = 2_000


def round_length(rows: Sequence[int]) -> int | None:
    """The fewest updates after which the latest rows repeat, three times over."""
    lengths = range(1, min(LONGEST_ROUND, len(rows) // 4) + 1)
    return next((p for p in lengths if rows[-3 * p :] == rows[-4 * p : -p]), None)


def leap(rule: Rule, w: Weights, rows: Sequence[int], most: int) -> tuple[int, list[int]]:
    """How many more rounds of these rows, which led to w, are sure to come; and w after them."""
    if rule.size * len(rows) * len(w) > _MOST_PRODUCTS:
        return 0, list(w)
    *path, end = accumulate(rows, rule.updated, initial=list(w))
    delta = [after - before for before, after in zip(w, end, strict=True)]
    rounds = most if any(delta) else 0  # a true cycle is left to be found as one
    for row in range(rule.size):
        z = rule.z.rows[row]
        drift = dot(delta, z)
        for weights in path if drift else ():
            known = dot(weights, z) - drift  # the score in the round that has been made
            if known * drift <= 0:
                # One round is kept in hand, because the next round's first point is already chosen.
                rounds = min(rounds, max((abs(known) - 1) // abs(drift) - 1, 0))
    return rounds, [weight + rounds * step for weight, step in zip(w, delta, strict=True)]
