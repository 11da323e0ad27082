"""The product's terms. The Lessons page lists them, and the tooltips quote them.

In a meaning, $w, $x, $u and $R stand for the symbols of the notation in use.
"""

from perceptron_core.data.formatting import filled

GLOSSARY = {
    "Weights w": "The numbers that the perceptron learns. They are at right angles to its line, "
    "and point to the + side.",
    "Lifted point x̃": "A point x with one constant input joined to it. Its weight lets the "
    "line leave the origin.",
    "Signed point z": "$x times the label y = ±1. $w is right about a point when $w·z > 0.",
    "Score": "$w·$x. Above 0 it predicts +, and otherwise −.",
    "Update": "At a wrong point, $w becomes $w + ηz. m counts updates, and one step is one update.",
    "Rate η": "How much of z an update adds.",
    "Pass": "One trip down the list of points.",
    "Prediction mistakes": "The updates at which the prediction was wrong. A − point that scores "
    "exactly 0 is predicted rightly, and by default still causes an update.",
    "Training errors": "How many points $w gets wrong now.",
    "Separable": "Some $w is strictly right about every point.",
    "Separator u": "A direction of length 1 whose line is right about every point. The best one "
    "leaves the widest gap.",
    "Margin γ": "The gap that the best line leaves: the distance from it to the nearest point.",
    "Radius R": "The distance from the origin to the farthest point.",
    "Progress ⟨u,w⟩": "How far $w reaches in the direction $u of the best line.",
    "Growth ‖w‖²": "The squared length of $w.",
    "Bound": "The most updates that the theorem allows, in any order of the points.",
    "Witness": "A few points that cannot be separated, which proves that all of them cannot.",
}
GLOSSARY_TEXT = "\n\n".join(f"**{term}.** {filled(meaning)}" for term, meaning in GLOSSARY.items())
"""All of it, as Markdown."""
