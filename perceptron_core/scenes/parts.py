"""The four parts of the page Beyond. A scene's settings say which part it belongs to."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.splitting import held_out, joined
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
    rule: str
    lift: str
    samples: dict[str, dict[str, Any]]


PARTS = {
    "fails": Part(
        "Why it fails",
        "perceptron",
        "none",
        {"Overlap": {"example": "overlap"}, "XOR": {"example": "xor"}},
    ),
    "pocket": Part(
        "Pocket and averaged",
        "pocket",
        "none",
        {
            "Noisy labels": _made("Noisy labels", "noise", 100, 0.08),
            "Blobs": _made("Blobs", "blobs", 100, 0.8),
        },
    ),
    "lift": Part(
        "Lift the features",
        "perceptron",
        "quadratic",
        {
            "XOR clouds": _made("XOR clouds", "xor", 40, 0.35),
            "Circles": _made("Circles", "circles", 40, 0.06),
        },
    ),
    "classes": Part(
        "Many classes",
        "multiclass",
        "none",
        {
            "Three classes": _made("Three classes", "classes", 30, 3),
            "Three irises": {"example": "irises"},
        },
    ),
}
_STOCK = {example.title for example in EXAMPLES.values()} | {
    title for part in PARTS.values() for title in part.samples
}


def part_of(settings: Settings) -> str:
    """The part that shows a run with these settings."""
    if settings.rule in ("pocket", "averaged"):
        return "pocket"
    return (
        "classes"
        if settings.rule == "multiclass"
        else "fails"
        if settings.lift == "none"
        else "lift"
    )


def sample_scene(name: str, title: str | None = None) -> Scene:
    """One of a part's own scenes; by default its first."""
    part = PARTS[name]
    document = part.samples[title] if title else next(iter(part.samples.values()))
    scene = read(document | {"settings": {"rule": part.rule, "lift": part.lift}})
    return with_test_points(scene) if name == "pocket" else scene


def with_test_points(scene: Scene) -> Scene:
    """With a share of the points set aside."""
    data, test = held_out(scene.data, HELD_OUT, scene.settings.seed)
    return replace(scene.edited(data), title=scene.title, test=test)


def moved_to(scene: Scene, name: str) -> Scene:
    """The user's own points in another part. An unedited example gives way to the part's own."""
    if scene.title in _STOCK and len(scene.data):
        return sample_scene(name)
    if scene.test and name == "classes":
        scene = replace(scene.edited(joined(scene.data, scene.test)), test=None)
    part, data = PARTS[name], scene.data
    if bool(data.classes) != (name == "classes"):
        scene = scene.with_points(_two(data) if data.classes else _three(data), scene.title)
    return scene.adjusted("rule", part.rule).adjusted("lift", part.lift)


def _three(data: Dataset) -> Dataset:
    """+ becomes A and − becomes B. C has no points yet."""
    names = (data.positive_name, data.negative_name) + ("",) * (limits.FEWEST_CLASSES - 2)
    labels = (data.labels < 0).astype(np.int8)
    return replace(data, labels=labels, classes=names, positive_name="", negative_name="")


def _two(data: Dataset) -> Dataset:
    """A becomes +, and all the rest −."""
    labels = np.where(data.labels == 0, 1, -1).astype(np.int8)
    rest = "the rest" if data.classes[0] else ""
    return replace(
        data, labels=labels, classes=(), positive_name=data.classes[0], negative_name=rest
    )
