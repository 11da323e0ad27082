"""What stands around the charts for a whole run: its figures, a notice, and the plane's key."""

from dataclasses import replace

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.notation import about, count, decimal, equation, surd
from perceptron_core.data.numbers import root
from perceptron_core.figures.classes import looks
from perceptron_core.figures.parts import Json
from perceptron_core.figures.plane import Overlays
from perceptron_core.learning.lifting import BIASES
from perceptron_core.runs.run import Run
from perceptron_core.runs.verdict import ending, witness_sentence
from perceptron_core.scenes.scene import next_allowance
from perceptron_core.theory.glossary import GLOSSARY

_NONE = "none"


def stats(run: Run, fractions: bool = False) -> list[Json]:
    """The numbers along the top, each with what it means."""
    separator, square = run.certificate.separator, run.radius_squared
    lifting = BIASES[run.settings.bias].title
    if run.settings.lift != "none":
        lifting += ", where x also holds the products of its features"
    twice = "2" * bool(run.data.classes)
    signed = "x̃ in its class's place and −x̃ in a rival's" if twice else "x̃ times the label ±1"
    exact_square = f" Here {equation('R²', decimal(*square.as_integer_ratio()))}." if square else ""
    length = surd if fractions else lambda square: about(root(square), 3)
    moved = any(run.trace.rule.start)
    unfinished = {"converged": "", "cycle": ", then repeats", "limit": " so far"}
    unfinished["stalled"] = ", then stalls"
    rows = [
        (
            "updates",
            "Updates" + unfinished[run.trace.outcome],
            count(run.updates),
            GLOSSARY["Update"],
        ),
        (
            "bound",
            "Bound"
            if not run.has_envelopes
            else "Bound from w₀"
            if moved
            else f"Bound {twice}R²/γ²",
            _NONE if run.bound is None else count(run.bound),
            f"{GLOSSARY['Bound']} It is "
            + (
                f"the largest m with ⟨u,w₀⟩ + mηγ ≤ √(‖w₀‖² + {twice}mη²R²)."
                if moved
                else f"{twice}R²/γ², rounded down, and needs separable points."
            ),
        ),
        (
            "margin",
            "Margin γ",
            length(separator.margin_squared) if separator else _NONE,
            f"{GLOSSARY['Margin γ']} u has length 1, z is {signed}, and {lifting}.",
        ),
        (
            "radius",
            "Radius R",
            _NONE if square is None else length(square),
            f"{GLOSSARY['Radius R']} Each point is lifted to {lifting}.{exact_square}",
        ),
        (
            "prediction-mistakes",
            "Prediction mistakes",
            count(run.trace.prediction_mistakes),
            GLOSSARY["Prediction mistakes"],
        ),
        ("point-count", "Points", count(len(run.data)), "How many points are trained on."),
    ]
    return [dict(zip(("id", "label", "value", "meaning"), row, strict=True)) for row in rows]


def notice(run: Run) -> Json | None:
    """What must be said at once: no separator exists, the run stopped short, or has no bound."""
    if not run.certificate.separable:
        kind, text = "witness", witness_sentence(run)
    elif run.trace.outcome == "limit":
        kind, text = "limit", ending(run)
    elif not run.has_envelopes:
        return noted(
            "limit",
            "No envelopes: they assume that each update adds ηz. A reflection's step can be "
            "as small as it likes, so there is no floor and no bound.",
        )
    else:
        return None
    more = next_allowance(run)
    return noted(kind, text, f"Allow {more:,} updates" if more else "", op="more", updates=more)


def noted(kind: str, text: str, button: str = "", **edit: object) -> Json:
    """A notice, perhaps with a button that makes an edit."""
    return {
        "kind": kind,
        "text": text,
        "offer": {"label": button, "edit": edit} if button else None,
    }


def tools(data: Dataset) -> list[Json]:
    """Adding a point of each class, or of one more among many; flipping one and erasing one."""
    if 0 < len(data.classes) < limits.PAGE_CLASSES:
        data = replace(data, classes=(*data.classes, ""))
    adding = [
        {
            "id": "add",
            "class": label,
            "mark": look.name,
            "label": sign,
            "name": f"Add {sign} points",
        }
        | {"hint": f"Click the plane to add a point of class {sign}"}
        for (label, sign), look in zip(data.signs.items(), looks(data).values(), strict=True)
    ]
    return [
        *adding,
        {"id": "flip", "label": "Flip", "hint": "Click a point to change its class"},
        {"id": "erase", "label": "Erase", "hint": "Click a point to remove it"},
    ]


def keyed(mark: str, label: str, meaning: str) -> Json:
    """One entry of the key."""
    return {"mark": mark, "label": label, "meaning": meaning}


def key(run: Run, overlays: Overlays, has_band: bool) -> list[Json]:
    """The marks in the plane, each with what it means."""
    data = run.data
    rows = [
        (
            look.name,
            f"{data.signs[label]} " * bool(data.classes) + name,
            f"The class {name} is {data.signs[label]}.",
        )
        for label, look in looks(data).items()
        if (name := data.class_name(label))
    ]
    rows += [
        ("wrong", "wrong now", "A point that calls for an update under the present w."),
        ("cause", "caused this update", "The point that was just added to w, or taken from it."),
    ]
    if not data.classes:
        rows.append(("ghost", "old line", "Where the line was before this update."))
    if run.test:
        rows.append(("test", "test point", "A hollow point is predicted, but never trained on."))
    if run.witness:
        rows.append(("witness", "witness", GLOSSARY["Witness"]))
    if overlays.separator and run.certificate.separator:
        rows.append(
            (
                "band",
                "best separator" if has_band else "best separator: no line",
                "The line u·x̃ = 0 in its band |u·x̃| < γ, which reaches γ/‖(u₁,u₂)‖ to each side."
                if has_band
                else "The best u has u₁ = u₂ = 0: it gives the whole plane one class.",
            )
        )
    if overlays.radius and len(data):
        drawn = "R" if run.settings.bias == "none" else "√(R² − 1), as the bias input adds 1 to R²"
        rows.append(("radius", "‖x̃‖ = R", f"This circle holds every point. Its radius is {drawn}."))
    return [keyed(*row) for row in rows]
