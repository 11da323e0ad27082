"""Rosenblatt's perceptron: at a wrong point, w ← w + ηyx."""

from perceptron_core.learning.rules.rule import Envelopes, Rule, Vector

# An update is made only when w·z ≤ 0, so ‖w + ηz‖² = ‖w‖² + 2η(w·z) + η²‖z‖² ≤ ‖w‖² + η²R².
NOVIKOFF = Envelopes(lambda rate, radius_squared: rate**2 * radius_squared, "mη²R²", "mR²", "R²/γ²")


class Perceptron(Rule):
    """The rule that Novikoff's theorem is about."""

    def is_wrong(self, w: Vector, x: Vector, y: int) -> bool:
        score = y * (w @ x)
        return bool(score < 0 or (score == 0 and y in self.tie.updates))

    def update(self, w: Vector, x: Vector, y: int) -> Vector:
        return w + self.rate * y * x

    title = "add the point"
    envelopes = NOVIKOFF
    sentence = (
        "Point $point scored $w·$x = $score$tie, so $w ← $w $sign $rate$x_i = "
        "$old $sign $rate$coordinates = $new."
    )
    verdict = "this point needs a score $side 0, and has $score. It is wrong, so $w must change."
    converged = "every point is on its own side."
