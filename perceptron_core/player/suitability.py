"""Why the page on show cannot draw the user's scene, and what would help."""

from typing import NamedTuple

from perceptron_core.protocol import Choose, Offer, Press
from perceptron_core.runs.run import Run

_STARTER = Offer(label="Load the starter points", edit=Choose("points", "example", "opening"))
_PLAIN = Offer(label="Use the perceptron rule", edit=Press("plain rule"))
_REFLECTION = Offer(label="Switch to reflection", edit=Choose("setting", "rule", "reflection"))


class Unsuited(NamedTuple):
    """A host shows this in place of the page's picture."""

    why: str
    offer: Offer


def unsuited(page: str, look: str, run: Run) -> Unsuited | None:
    """`look` is the page's main choice: the proof's move, or the look of weight space."""
    if page not in ("proof", "weight-space") or look == "formal":
        return None
    is_proof = page == "proof"
    if run.rule.has_many_classes:
        why = (
            "is drawn for two classes, and your scene has more. The page Beyond "
            "separable shows those."
        )
        return Unsuited(f"{'This proof' if is_proof else 'Weight space'} {why}", _STARTER)
    if is_proof and "proof" not in run.rule.pictures:
        return needs_plain_rule("This proof is about the plain rule", run)
    if is_proof:
        return None if len(run.data) else Unsuited("The proof needs points to work on.", _STARTER)
    if "walls" not in run.rule.pictures:
        return needs_plain_rule("Weight space is drawn with each wall at w·z = 0", run)
    if look == "rules" and not len(run.data):
        return Unsuited("Choose some points, and both rules are run on them.", _STARTER)
    if look == "folding" and "folding" not in run.rule.pictures:
        why = (
            "Folding is what the reflection rule does. Your scene uses the "
            f"{run.settings.rule} rule."
        )
        return Unsuited(why, _REFLECTION)
    return None


def needs_plain_rule(what: str, run: Run) -> Unsuited:
    """Say that a view is not about the scene's rule."""
    used = [f"a {name.replace('_', ' ')}" for name in run.settings.variations] or [
        run.settings.rule
    ]
    return Unsuited(f"{what}, and your scene uses {used[0]}.", _PLAIN)
