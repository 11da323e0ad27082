"""The region inside many walls, in floats. It is for drawing, and decides nothing."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_SLIVER = 1e-12
_WIDE = 1e3
_MOST_CUTS = 200


def inside(lines: Floats, reach: float) -> tuple[Floats, list[int]]:
    """Give the corners of a square's part where every a·x + b·y + c ≥ 0, and the cutting rows."""
    polygon = np.array([[-1.0, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1]])
    lines = lines * [reach, reach, 1]
    lines /= np.maximum(np.abs(lines).max(axis=1, keepdims=True, initial=0), 1e-300)
    cuts: list[int] = []
    while len(polygon) and len(lines) and len(cuts) < _MOST_CUTS:
        worst = lines.dot(polygon.T).min(axis=1)
        if worst.min() > -_SLIVER:
            break
        cuts.append(int(worst.argmin()))
        polygon = _cut(polygon, polygon.dot(lines[cuts[-1]]))
    return polygon[:, :2] * reach, cuts


def _cut(polygon: Floats, scores: Floats) -> Floats:
    kept = []
    for i in range(len(polygon)):
        if scores[i - 1] * scores[i] < 0:
            part = scores[i - 1] / (scores[i - 1] - scores[i])
            kept.append(polygon[i - 1] + part * (polygon[i] - polygon[i - 1]))
        if scores[i] >= 0:
            kept.append(polygon[i])
    return np.array(kept).reshape(-1, 3)


def across(direction: Floats) -> Floats:
    """Give two unit vectors at right angles to each other and to this one, in three dimensions."""
    return np.asarray(np.linalg.svd(direction[None])[2][1:])


def rim(walls: Floats, u: Floats) -> tuple[Floats, list[int]]:
    """Give unit vectors round the edge of a solid cone, and the rows that shape it."""
    axes = across(u)
    corners, cuts = inside(np.column_stack([walls.dot(axes.T), walls.dot(u)]), _WIDE)
    edges = _normalised(u + corners.dot(axes))
    parts = np.linspace(0, 1, 8, endpoint=False)[None, :, None]
    between = edges[:, None] * (1 - parts) + np.roll(edges, -1, axis=0)[:, None] * parts
    return _normalised(between.reshape(-1, 3)), cuts


def _normalised(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
