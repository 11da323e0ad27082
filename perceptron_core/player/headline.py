"""What stands around the charts for a whole run: its figures, a notice, and the plane's key."""

from dataclasses import replace
from fractions import Fraction

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.formatting import about, count, decimal, equation, filled, surd, typed
from perceptron_core.data.numbers import root
from perceptron_core.figures.classes import looks
from perceptron_core.figures.plane import Overlays
from perceptron_core.learning.kernels import KERNELS
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.rules.perceptron import NOVIKOFF
from perceptron_core.protocol import Allow, KeyEntry, Notice, Offer, Stat, Tool
from perceptron_core.runs.run import Run
from perceptron_core.runs.verdict import ending, feature_space, witness_sentence
from perceptron_core.scenes.scene import next_allowance
from perceptron_core.theory.glossary import GLOSSARY

_UNFINISHED = {
    "cycle": ", then repeats",
    "limit": " so far",
    "unfinished": " so far",
    "stalled": ", then stalls",
}


def stats(run: Run, fractions: bool = False) -> list[Stat]:
    """Give the numbers along the top, each with what it means."""

    def stat(name: str, label: str, value: str, meaning: str) -> Stat:
        return {"id": name, "label": label, "value": value, "meaning": filled(meaning)}

    none = "unknown" if run.certificate.unknown else "none"

    def length(square: Fraction | None) -> str:
        return none if square is None else surd(square) if fractions else about(root(square), 3)

    separator, square, envelopes = run.certificate.separator, run.radius_squared, run.rule.envelopes
    lifting = BIASES[run.settings.bias].title
    if run.settings.lift != "none":
        lifting += ", where x also holds the products of its features"
    radius = f"{GLOSSARY['Radius R']} Each point is lifted to {lifting}."
    if run.settings.kernel:
        lifting = f"K(x,x′) = {KERNELS[run.settings.kernel].formula}"
        radius = "The length of the longest point in the feature space: R² is the largest K(x,x)."
    radius += f" Here {equation('R²', decimal(*square.as_integer_ratio()))}." if square else ""
    margin = f"{GLOSSARY['Margin γ']} u has length 1, z is {run.rule.z_is}, and {lifting}."
    if envelopes is None:
        bound, how = "Bound", run.rule.no_envelopes
    elif any(run.problem.start):
        bound = "Bound from w₀"
        m = envelopes.counter
        how = f"It is the largest {m} with ⟨u,w₀⟩ + {m}ηγ ≤ √(‖w₀‖² + {envelopes.ceiling})."
    else:
        bound = f"Bound {envelopes.bound}"
        how = f"It is {envelopes.bound}, rounded down, and needs separable points."
        how += "" if envelopes is NOVIKOFF else f" {envelopes.letters}"
    updates, mistakes = "Updates" + _UNFINISHED.get(run.trace.outcome, ""), "Prediction mistakes"
    update = GLOSSARY["Update"] if envelopes else "m counts updates, and one step is one update."
    totals = [
        stat("updates", updates, count(run.updates), update),
        stat(
            "prediction-mistakes",
            mistakes,
            count(run.trace.prediction_mistakes),
            GLOSSARY[mistakes],
        ),
    ]
    totals[0]["secretLabel"], totals[1]["secretLabel"] = "Updates", mistakes
    most = "none" if envelopes is None else none if run.bound is None else count(run.bound)
    return [
        totals[0],
        stat("bound", bound, most, f"{GLOSSARY['Bound']} {how}"),
        stat("margin", "Margin γ", length(separator.margin_squared if separator else None), margin),
        stat("radius", "Radius R", length(square), radius),
        totals[1],
        stat("point-count", "Points", count(len(run.data)), "How many points are trained on."),
    ]


def notice(run: Run) -> Notice | None:
    """Give what must be said at once: no separator exists, the run stopped, or it has no bound."""
    more = next_allowance(run)
    offer: Offer | None = (
        {"label": f"Allow {more:,} updates", "edit": Allow(more)} if more else None
    )
    if run.certificate.unknown:
        return {"kind": "limit", "text": run.certificate.unknown, "offer": offer}
    if run.witness:
        return {"kind": "witness", "text": witness_sentence(run), "offer": offer}
    if run.trace.outcome == "limit":
        return {"kind": "limit", "text": ending(run), "offer": offer}
    if run.rule.envelopes is None:
        return {"kind": "limit", "text": run.rule.no_envelopes, "offer": None}
    if run.settings.kernel and run.bound is not None:
        text = f"{feature_space(run)} The bound of {count(run.bound)} has only γ and R in it."
        return {"kind": "own", "text": text, "offer": None}
    return None


def tools(data: Dataset) -> list[Tool]:
    """Give the tools that add a point of each class, or of one more among many, flip and erase."""
    if 0 < len(data.classes) < limits.PAGE_CLASSES:
        data = replace(data, classes=(*data.classes, ""))
    adding = [
        Tool(
            id="add",
            adds=label,
            mark=look.name,
            label=sign,
            name=f"Add {sign} points",
            hint=f"Click the plane to add a point of class {sign}",
        )
        for (label, sign), look in zip(data.signs.items(), looks(data).values(), strict=True)
    ]
    return [
        *adding,
        {"id": "flip", "label": "Flip", "hint": "Click a point to change its class"},
        {"id": "erase", "label": "Erase", "hint": "Click a point to remove it"},
    ]


def key_entry(mark: str, label: str, meaning: str) -> KeyEntry:
    """Make one entry of the key."""
    return {"mark": mark, "label": label, "meaning": meaning}


def key(run: Run, overlays: Overlays, has_band: bool) -> list[KeyEntry]:
    """Give the marks in the plane, each with what it means."""
    data, is_many = run.data, run.rule.has_many_classes
    rows = [
        (look.name, f"{sign} {name}" if is_many else name, f"The class {name} is {sign}.")
        for (label, sign), look in zip(data.signs.items(), looks(data).values(), strict=True)
        if (name := data.class_name(label))
    ]
    rows += [
        ("wrong", run.rule.wrong_is, "A point that calls for an update under the present w."),
        ("cause", "caused this update", "The point that w was just updated on."),
    ]
    if not is_many:
        rows.append(("ghost", "old line", "Where the line was before this update."))
    if zone := run.problem.dead_zone:
        meaning = f"The scores within δ = {typed(zone)} of 0. It narrows as w grows longer."
        rows.append(("zone", "dead zone", meaning))
    if run.test:
        rows.append(("test", "test point", "A hollow point is predicted, but never trained on."))
    if run.witness:
        rows.append(("witness", "witness", GLOSSARY["Witness"]))
    if has_band:
        meaning = "The line u·x̃ = 0 in its band |u·x̃| < γ, which reaches γ/‖(u₁,u₂)‖ to each side."
        rows.append(("band", "best separator", meaning))
    elif overlays.separator and run.certificate.separator:
        meaning = "The best u has u₁ = u₂ = 0: it gives the whole plane one class."
        rows.append(("band", "best separator: no line", meaning))
    if overlays.radius and len(data):
        drawn = "R" if run.settings.bias == "none" else "√(R² − 1), as the bias input adds 1 to R²"
        rows.append(("radius", "‖x̃‖ = R", f"This circle holds every point. Its radius is {drawn}."))
    return [key_entry(*row) for row in rows]
