"""The learning loop. Every run, of every rule and in every order, goes through it."""

from collections.abc import Callable

from perceptron_core.learning.rules.rule import Points, Vector


def learn(
    w: Vector,
    points: Points,
    next_wrong: Callable[[Vector], int | None],
    update: Callable[[Vector, Vector, int], Vector],
) -> Vector:
    """Update w on one wrong point after another, until none is left.

    `update` is the rule's: rules/perceptron.py has w + rate * y * x. `next_wrong` follows one of
    the orders in orders.py, and also says None when the run has met a limit or a cycle.
    """
    while (i := next_wrong(w)) is not None:
        x, y = points[i]
        w = update(w, x, y)
    return w
