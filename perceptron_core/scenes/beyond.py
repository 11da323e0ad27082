"""The parts of the page Beyond. A scene's settings say which part it belongs to."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from perceptron_core.data.splitting import held_out
from perceptron_core.errors import InputError
from perceptron_core.learning.settings import NO_VARIATION
from perceptron_core.scenes.document import read
from perceptron_core.scenes.own_line import usual_margin
from perceptron_core.scenes.scene import Scene

HELD_OUT = "0.3"


def _made(title: str, kind: str, size: int, knob: float) -> dict[str, Any]:
    return {"title": title, "recipe": {"kind": kind, "size": size, "seed": 1, "knob": knob}}


@dataclass(frozen=True)
class Part:
    """A row of the table of parts: its settings, and the scenes that show it well, by title."""

    title: str
    about: str
    settings: dict[str, Any]
    samples: dict[str, dict[str, Any]]


PARTS = {
    "fails": Part(
        "Why it fails",
        "Stretch a rubber band round each class: that is its **hull**. When the hulls overlap, no "
        "line can pass between them, so the weights go round and round.",
        {"rule": "perceptron", "lift": "none", "kernel": None},
        {"Overlap": {"example": "overlap"}, "XOR": {"example": "xor"}},
    ),
    "shortfall": Part(
        "The theorem anyway",
        "Drag any line u and any margin γ. A point that misses the margin has a **shortfall**, and "
        "each update on it makes the floor sag by just that much (Freund and Schapire).",
        {"rule": "perceptron", "lift": "none", **NO_VARIATION},
        {
            "One stray point": _made("One stray point", "noise", 20, 0.05)
            | {"settings": {"max_passes": 6}},
            "Overlap": {"example": "overlap"},
        },
    ),
    "pocket": Part(
        "Pocket and averaged",
        "If the line never settles, the **pocket** remembers the best one so far, and the "
        "**averaged** line is their mean. Hollow points are kept back, to **test** each "
        "on new data.",
        {"rule": "pocket", "lift": "none"},
        {
            "Noisy labels": _made("Noisy labels", "noise", 100, 0.08),
            "Blobs": _made("Blobs", "blobs", 100, 0.8),
        },
    ),
    "lift": Part(
        "Lift the features",
        "Give each point five features, (x₁, x₂, x₁², x₁x₂, x₂²). A flat boundary up there is a "
        "curve down here, and the theorem holds with γ and R **of the lifted points**.",
        {"rule": "perceptron", "lift": "quadratic", "kernel": None},
        {
            "XOR clouds": _made("XOR clouds", "xor", 40, 0.35),
            "Circles": _made("Circles", "circles", 40, 0.06),
        },
    ),
    "kernel": Part(
        "Kernels",
        "A **kernel** K says how alike two points are, and each past mistake pulls on "
        "those like it. "
        "That is a line in a far larger space, yet the bound **has no dimension in it**.",
        {"rule": "perceptron", "kernel": "gaussian"},
        {
            "Circles": _made("Circles", "circles", 40, 0.06),
            "XOR clouds": _made("XOR clouds", "xor", 40, 0.35),
        },
    ),
    "classes": Part(
        "Many classes",
        "Each class has its own w. A wrong point is added to its class's w and taken from its "
        "best rival's. That is the plain rule on longer vectors, so m ≤ 2R²/γ².",
        {"rule": "multiclass", "lift": "none"},
        {
            "Three classes": _made("Three classes", "classes", 30, 3),
            "Three irises": {"example": "irises"},
        },
    ),
}


def part_showing(scene: Scene) -> str:
    """Name the part that shows this scene."""
    settings = scene.settings
    if settings.answer != "last":
        return "pocket"
    if settings.rule_type.has_many_classes:
        return "classes"
    if settings.kernel or settings.lift != "none":
        return "kernel" if settings.kernel else "lift"
    return "shortfall" if scene.own_margin and "proof" in settings.rule_type.pictures else "fails"


@cache
def sample_scene(name: str, title: str | None = None) -> Scene:
    """Give one of a part's own scenes; by default its first."""
    part = PARTS[name]
    document = part.samples[title] if title else next(iter(part.samples.values()))
    scene = read(document | {"settings": part.settings | document.get("settings", {})})
    return with_test_points(scene) if name == "pocket" else _with_margin(scene, name)


def with_test_points(scene: Scene) -> Scene:
    """Set a share of a scene's points aside as test points."""
    data, test = held_out(scene.data, HELD_OUT, scene.settings.seed)
    return replace(scene.edited(data), is_edited=scene.is_edited, test=test)


def in_part(scene: Scene, name: str) -> Scene | None:
    """Give the same points under a part's settings, or None if the part cannot show them."""
    if part_showing(scene) == name:
        return scene
    try:
        shown = scene.with_settings(PARTS[name].settings)
    except InputError:
        return None
    return _with_margin(replace(shown, allowance=scene.allowance), name)


def _with_margin(scene: Scene, name: str) -> Scene:
    wanted = (scene.own_margin or usual_margin(scene)) if name == "shortfall" else None
    return replace(scene, own_margin=wanted)
