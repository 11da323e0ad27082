"""The perceptron for many classes. Each class has a weight vector, and w is those end to end.

It is the plain rule on stacked vectors z, with x in the true class's place and −x in a rival's.
"""

from perceptron_core.learning.rules.rule import Envelopes, Exact, Rule, Vector


class Multiclass(Rule):
    """A point's own class must score strictly highest or, under tie="first", be predicted."""

    def is_wrong(self, w: Vector, x: Vector, y: int) -> bool:
        if self.tie.updates:
            return self.lead(w, x, y) <= 0
        return self.predict(w, x) != y

    def update(self, w: Vector, x: Vector, y: int) -> Vector:
        each = w.reshape(-1, len(x)).copy()
        each[y] += self.rate * x
        each[rival(scores(w, x), y)] -= self.rate * x
        return each.ravel()

    def predict(self, w: Vector, x: Vector) -> int:
        return int(scores(w, x).argmax())

    def lead(self, w: Vector, x: Vector, y: int) -> Exact:
        each = scores(w, x)
        lead: Exact = each[y] - each[rival(each, y)]
        return lead

    def named_classes(self, w: Vector, x: Vector, y: int) -> dict[str, int]:
        return {"own": y, "rival": rival(scores(w, x), y)}

    title = "one w a class"
    has_many_classes = True
    # A stacked vector holds x twice, so its squared length is at most 2R².
    envelopes = Envelopes(lambda t: 2 * t.rate**2 * t.radius_squared, "2mη²$R²", "2m$R²", "2$R²/γ²")
    in_short = "If a rival wins, move $x from that $w to its own."
    sentence = (
        "Point $point scored $score. $own does not beat $rival, so $w($own) + $rate$x_i = "
        "$own_new and $w($rival) − $rate$x_i = $rival_new."
    )
    still_wrong = "It is still wrong afterwards."
    verdict = "$own must come out on top, and does not beat $rival. So $w must change."
    converged = "every point is in its own region."
    ties = ("update", "first")
    pictures = ()


def scores(w: Vector, x: Vector) -> Vector:
    """Give each class's score on the point."""
    each: Vector = w.reshape(-1, len(x)) @ x
    return each


def rival(each: Vector, y: int) -> int:
    """Give the class other than y with the highest score; the first, if several have it."""
    return max((other for other in range(len(each)) if other != y), key=each.__getitem__)
