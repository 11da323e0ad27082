"""The part of a square that is on the right side of some lines, in floats."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_SLIVER = 1e-12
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


def convex_hull(points: Floats) -> Floats:
    """Give the corners, anticlockwise. SciPy could, but a browser's Python does not have it."""
    ordered, corners = np.unique(points.dot([1, 1j])).tolist(), []
    for way in (ordered, ordered[::-1]):
        side: list[complex] = []
        for point in way:
            while len(side) > 1 and ((point - side[-1]) / (side[-1] - side[-2])).imag <= 0:
                side.pop()
            side.append(point)
        corners += side[:-1]
    return np.array([[each.real, each.imag] for each in corners or ordered]).reshape(-1, 2)


def area(corners: Floats) -> float:
    """Give the area of a polygon."""
    x, y = corners.T
    return abs(float(x.dot(np.roll(y, 1)) - y.dot(np.roll(x, 1)))) / 2


def disagreement(f: Floats, g: Floats) -> float:
    """Give the share of the square [−1, 1]² in which two lines (a, b, c) give different signs."""
    return sum(area(inside(np.array([side * f, -side * g]), 1)[0]) for side in (1, -1)) / 4
