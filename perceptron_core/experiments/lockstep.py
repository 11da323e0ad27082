"""The fast path of a sweep: many band sets at once, each making one update at a time.

It covers the default settings only. It gives no answer for a set that it is not sure of, and the
plain loop takes those.
"""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.data.dataset import Dataset


class Measures(NamedTuple):
    """What a sweep wants to know of a run."""

    margin: float
    radius_squared: float
    bound: int
    updates: int
    prediction_mistakes: int
    outcome: str


def in_lockstep(bands: Sequence[Dataset], max_updates: int) -> list[Measures | None]:
    """Measure band sets of one shape and margin. Their scale is at most 10⁹, so z·z fits int64."""
    scale = bands[0].scale
    x, y = np.stack([b.numerators for b in bands]), np.stack([b.labels for b in bands])
    z = np.concatenate([x, np.full((*y.shape, 1), scale)], axis=2) * y[:, :, None]
    lengths = np.einsum("tnk,tnk->tn", z, z)
    doubled, is_nearest = _twice_nearest(z, y, lengths)
    measures: list[Measures | None] = []
    columns = (doubled, is_nearest, lengths.max(axis=1), _updates(z, max_updates), y[:, 0])
    for p, sure, longest, updates, first in zip(*(c.tolist() for c in columns), strict=True):
        square = sum(entry * entry for entry in p)
        # The first update is on a score of 0, which predicts − rightly. No later score is 0.
        mistakes = updates - (first < 0)
        if sure and updates:
            gamma, bound = math.isqrt(square) / (2 * scale), 4 * longest // square
            measures.append(
                Measures(gamma, longest / scale**2, bound, updates, mistakes, "converged")
            )
        else:
            measures.append(None)
    return measures


def _twice_nearest(
    z: NDArray[np.int64], y: NDArray[np.int8], lengths: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Give 2p, for p midway between each class's shortest z, and whether p is the nearest point.

    It is if z·p ≥ p·p for every z. That is checked along p's direction in its lowest terms.
    """
    sets, far = np.arange(len(z)), np.iinfo(np.int64).max
    plus, minus = (z[sets, np.where(y == side, lengths, far).argmin(axis=1)] for side in (1, -1))
    doubled = plus + minus
    direction = doubled // np.maximum(np.gcd.reduce(doubled, axis=1, keepdims=True), 1)
    fits = np.abs(direction).sum(axis=1) < 2**30
    least = np.einsum("tnk,tk->tn", z, direction).min(axis=1)
    return doubled, fits & (least > 0) & (2 * least == (doubled * direction).sum(axis=1))


def _updates(exact_z: NDArray[np.int64], max_updates: int) -> NDArray[np.int64]:
    """Count each set's updates in cyclic order from zero; 0 if floats cannot call a score.

    w itself is exact, since ‖w‖ ≤ √m·R stays far below 2⁵³.
    """
    z = exact_z.astype(np.float64)
    size, width = z.shape[1:]
    error = 2 * width * sys.float_info.epsilon * np.abs(z).max()
    counts = np.zeros(len(z), dtype=np.int64)
    sets, w, last = np.arange(len(z)), z[:, 0].copy(), np.zeros(len(z), dtype=np.intp)
    for m in range(1, max_updates + 1):
        scores = np.matmul(z, w[:, :, None])[:, :, 0]
        sure = np.abs(scores).min(axis=1) > error * np.abs(w).sum(axis=1)
        wrong = scores < 0
        goes_on = wrong.any(axis=1)
        counts[sets[sure & ~goes_on]] = m
        if not (keep := sure & goes_on).all():
            sets, z, w, last, wrong = (each[keep] for each in (sets, z, w, last, wrong))
        if not len(sets):
            break
        later = wrong & (np.arange(size) > last[:, None])
        last = np.where(later.any(axis=1), later.argmax(axis=1), wrong.argmax(axis=1))
        w += z[np.arange(len(z)), last]
    return counts
