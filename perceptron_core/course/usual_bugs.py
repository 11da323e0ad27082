"""The usual wrong perceptrons. A student's function that answers as one does may have its bug."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.rules.rule import TIES
from perceptron_core.learning.settings import Settings

BUGS = {
    "strict": "The test is strict: y·score < 0. From w = 0 every score is 0, so no point ever "
    "counts as wrong. Use ≤.",
    "doubled": "The step is doubled. With labels ±1, y − prediction is ±2. Add y·x, or halve it.",
    "doubled but for ties": "The step is doubled. With labels ±1, y − sign(score) is ±2 unless the "
    "score is 0. Add y·x.",
    "0/1 in the update": "The labels are turned into 0 and 1, so an update on a negative point "
    "adds 0·x. Keep them as −1 and +1.",
    "0/1 prediction": "The prediction is 0 or 1, but it is compared with a label that is −1 or +1.",
    "0/1 error": "The error y − prediction mixes a label of ±1 with a prediction of 0 or 1.",
    "bias for each feature": "The bias is updated once for each feature. Move its update out of "
    "the loop over the features.",
    "bias sign": (
        "The bias is updated with the wrong sign. If the score is w·x + b, then b gains y."
    ),
    "bias unchanged": "The bias is never updated.",
    "bias without label": "The bias gains 1 whatever the label is. It should gain y.",
    "sign": "The update has the wrong sign: it subtracts y·x.",
    "no label": "The update adds x whatever the label is. It should add y·x.",
    "label only in bias": "The weights gain x whatever the label is. They should gain y·x.",
    "test without label": "The test looks at the score alone. It should look at y·score.",
    "ones": "The weights start at 1. Start them at 0.",
    "stale": "The scores are stale: they are found once for a whole pass. Each point must be "
    "scored with the weights as the last update left them.",
    "ends at update": "A pass ends at its first update, and the next starts from the top. Go on "
    "to the next point. (If your course does restart, give check_function order='restart'.)",
    "ends at right point": "A pass ends early, at the first point that is right.",
    "one pass": "It stops after one pass. Go on until a whole pass makes no update.",
    "last point decides": "It stops when the last point of a pass is right, though an earlier one "
    "was updated.",
    "skips last": "A pass ends early: the last point is never visited.",
    "skips first": "The first point is never visited.",
    "few passes": "It stops too soon. Go on until a whole pass makes no update.",
}
_PASSES = 1000


def passes_with(
    bug: str, points: Sequence[Sequence[int]], labels: Sequence[int], settings: Settings
) -> Iterator[list[Fraction]]:
    """Give the weights after each pass of a loop that has this bug, until it stops or gives up."""
    bias, tie = BIASES[settings.bias], TIES[settings.tie]
    lifted = [[*bias.before, *x, *bias.after] for x in points]
    is_bias = [True] * len(bias.before) + [False] * len(points[0]) + [True] * len(bias.after)
    kept = {"skips last": slice(-1), "skips first": slice(1, None)}.get(bug, slice(None))
    w = [int(bug == "ones")] * len(is_bias)
    for _ in range(1 if bug == "one pass" else _PASSES):
        at_first, has_updated = w, False
        for x, y in list(zip(lifted, labels, strict=True))[kept]:
            score = sum(a * b for a, b in zip(at_first if bug == "stale" else w, x, strict=True))
            predicted = int(score > 0 or (score == 0 and tie.predicts > 0))
            is_wrong = {
                "strict": y * score < 0,
                "0/1 in the update": y < 0 or score <= 0,
                "test without label": score <= 0,
                "0/1 prediction": predicted != y,
                "0/1 error": predicted != y,
            }.get(bug, tie.is_wrong(y * score, y))
            has_updated = is_wrong or (has_updated and bug != "last point decides")
            if is_wrong:
                steps = _steps(bug, y, score, predicted, len(points[0]))
                w = [a + steps[c] * b for a, b, c in zip(w, x, is_bias, strict=True)]
            ends_at_update = bug == "ends at update" or settings.order == "restart"
            if ends_at_update if is_wrong else bug == "ends at right point":
                break
        yield [settings.rate * weight for weight in w]
        if not has_updated:
            return


def _steps(bug: str, y: int, score: int, predicted: int, features: int) -> tuple[int, int]:
    """Give the multiple of x that is added to the features' weights, and to the bias."""
    step = {
        "doubled": 2 * y,
        "doubled but for ties": 2 * y if score else y,
        "0/1 in the update": max(y, 0),
        "0/1 error": y - predicted,
        "sign": -y,
        "no label": 1,
        "label only in bias": 1,
    }.get(bug, y)
    of_bias = {
        "bias for each feature": features * y,
        "bias sign": -y,
        "bias unchanged": 0,
        "label only in bias": y,
        "bias without label": 1,
    }
    return step, of_bias.get(bug, step)
