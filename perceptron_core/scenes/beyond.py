"""The four parts of the page Beyond. A scene's settings say which part it belongs to."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from perceptron_core.data.splitting import held_out
from perceptron_core.errors import InputError
from perceptron_core.learning.settings import Settings
from perceptron_core.scenes.document import read
from perceptron_core.scenes.scene import Scene

HELD_OUT = "0.3"


def _made(title: str, kind: str, size: int, knob: float) -> dict[str, Any]:
    return {"title": title, "recipe": {"kind": kind, "size": size, "seed": 1, "knob": knob}}


@dataclass(frozen=True)
class Part:
    """A row of the table of parts: its settings, and the scenes that show it well, by title."""

    title: str
    about: str
    rule: str
    lift: str
    samples: dict[str, dict[str, Any]]


PARTS = {
    "fails": Part(
        "Why it fails",
        "When the two classes' **hulls** overlap, no line can pass between them. Nothing pulls w "
        "one way for long, so it goes round, and ‖w‖² stays far below its ceiling.",
        "perceptron",
        "none",
        {"Overlap": {"example": "overlap"}, "XOR": {"example": "xor"}},
    ),
    "pocket": Part(
        "Pocket and averaged",
        "The run is unchanged, bad updates and all. The **pocket** only remembers the best w so "
        "far. The **averaged** w is the mean over every visit.",
        "pocket",
        "none",
        {
            "Noisy labels": _made("Noisy labels", "noise", 100, 0.08),
            "Blobs": _made("Blobs", "blobs", 100, 0.8),
        },
    ),
    "lift": Part(
        "Lift the features",
        "Give each point five features, (x₁, x₂, x₁², x₁x₂, x₂²). A flat boundary up there is a "
        "curve down here, and the theorem holds with γ and R **of the lifted points**.",
        "perceptron",
        "quadratic",
        {
            "XOR clouds": _made("XOR clouds", "xor", 40, 0.35),
            "Circles": _made("Circles", "circles", 40, 0.06),
        },
    ),
    "classes": Part(
        "Many classes",
        "Each class has its own w. A wrong point is added to its class's w and taken from its "
        "best rival's. That is the plain rule on longer vectors, so m ≤ 2R²/γ².",
        "multiclass",
        "none",
        {
            "Three classes": _made("Three classes", "classes", 30, 3),
            "Three irises": {"example": "irises"},
        },
    ),
}


def part_showing(settings: Settings) -> str:
    """Name the part that shows a run with these settings."""
    if settings.answer != "last":
        return "pocket"
    if settings.rule_type.has_many_classes:
        return "classes"
    return "fails" if settings.lift == "none" else "lift"


@cache
def sample_scene(name: str, title: str | None = None) -> Scene:
    """Give one of a part's own scenes; by default its first."""
    part = PARTS[name]
    document = part.samples[title] if title else next(iter(part.samples.values()))
    scene = read(document | {"settings": {"rule": part.rule, "lift": part.lift}})
    return with_test_points(scene) if name == "pocket" else scene


def with_test_points(scene: Scene) -> Scene:
    """Set a share of a scene's points aside as test points."""
    data, test = held_out(scene.data, HELD_OUT, scene.settings.seed)
    return replace(scene.edited(data), is_edited=scene.is_edited, test=test)


def in_part(scene: Scene, name: str) -> Scene | None:
    """Give the same points under a part's rule and lift, or None if the part cannot show them."""
    if part_showing(scene.settings) == name:
        return scene
    try:
        shown = scene.adjusted("lift", PARTS[name].lift).adjusted("rule", PARTS[name].rule)
    except InputError:
        return None
    return replace(shown, allowance=scene.allowance)
