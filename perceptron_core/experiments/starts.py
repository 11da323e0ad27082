"""How the start and the rule change a run on the same points."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from perceptron_core import status
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.settings import Settings
from perceptron_core.learning.training import trace_of
from perceptron_core.runs.run import Run
from perceptron_core.scenes.edits import start_at
from perceptron_core.scenes.scene import Scene
from perceptron_core.work import Follow, Work, at_once, call

_MOST_CELLS = 20
"""To each side of zero."""
_WORK = 100_000
"""Roughly the updates that one map may make. A run that is slow to make gets larger cells."""


@dataclass(frozen=True)
class StartMap:
    """Row j, column i is the exact run from the start (ticks[i], ticks[j])."""

    ticks: list[float]
    updates: list[list[int | None]]
    """None where the rule cannot start."""
    unfinished: list[list[bool]]


def mapping_starts(run: Run, reach: float) -> Work:
    """Describe the runs from a grid of round starts that reaches about so far."""
    start = start_at(run.data, run.settings, (0, 0))
    rounded_reach = 2.0 ** math.ceil(math.log2(reach))
    return call(_start_map, run.data, replace(run.settings, start=start, picks=()), rounded_reach)


def _start_map(data: Dataset, settings: Settings, reach: float) -> StartMap:
    def outcome(x: Fraction, y: Fraction, limit: int) -> tuple[int | None, bool]:
        start = start_at(data, settings, (x, y))
        if not any(start) and settings.rule_type.needs_start:
            return None, False
        trace = trace_of(data, replace(settings, start=start, max_updates=limit))
        return trace.updates, trace.outcome != "converged"

    limit = min(settings.max_updates, _WORK // 50)
    probe = Fraction(f"{reach:.1g}")
    typical = outcome(probe, -probe / 3, limit)[0] or 0
    cost = (typical + 20) * (1 + len(data) / 2000)
    cells = max(3, min(_MOST_CELLS, int(math.sqrt(_WORK / cost) / 2)))
    pitch = Fraction(f"{reach / cells:.2g}")
    ticks = [pitch * i for i in range(-cells, cells + 1)]
    grid = []
    for row, y in enumerate(ticks):
        with status.counting("Running from each start", row * len(ticks), len(ticks) ** 2):
            grid.append([outcome(x, y, min(limit, 10 * typical + 200)) for x in ticks])
    return StartMap(
        [float(tick) for tick in ticks],
        [[updates for updates, _ in row] for row in grid],
        [[cut for _, cut in row] for row in grid],
    )


def rivals(scene: Scene, follow: Follow = at_once) -> dict[str, Run]:
    """Run the plain rule and reflection, each just as the Playground would on choosing it."""
    names = {"Perceptron": "perceptron", "Reflection": "reflection"}
    return {
        title: (scene if scene.settings.rule == rule else scene.adjusted("rule", rule)).run(follow)
        for title, rule in names.items()
    }
