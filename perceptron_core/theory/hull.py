"""The point of a convex hull that is nearest to the origin, exactly.

If p is that point of the z's hull, then z·p ≥ p·p for every z, so u = p/‖p‖ has the margin ‖p‖. And
no u has more, because u·p is an average of the u·z and is at most ‖p‖. So γ = ‖p‖.

p is a weighted mean of a few z's. Floats guess which. Wolfe's algorithm then checks the guess in
whole numbers: while some z has z·p < p·p, it adds that z and moves to the nearest point again.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import cast

import numpy as np
from flint import ctx, fmpq_mat, fmpz_mat

from perceptron_core.learning.fast.vectors import Vectors, dot

_FEW_ENTRIES = 64


@dataclass(frozen=True)
class Mixture:
    """The point Σλz over some rows, where λ = shares/total and the point is scaled/total."""

    rows: list[int]
    shares: list[int]
    total: int
    scaled: list[int]

    @property
    def weights(self) -> list[Fraction]:
        """The λ's, which sum to 1."""
        return [Fraction(share, self.total) for share in self.shares]


def nearest_to_origin(z: Vectors) -> Mixture:
    """Give the nearest point p, as a mixture of at most width + 1 rows, each with λ > 0."""
    p = _first_guess(z)
    while any(p.scaled):
        row = z.lowest(p.scaled)
        if dot(z.integers[row].tolist(), p.scaled) * p.total >= dot(p.scaled, p.scaled):
            break  # z·p ≥ p·p for every z, so nothing in the hull is nearer
        p = _descend(z, [*p.rows, row], [*p.weights, Fraction(0)])
    ctx.cleanup()  # FLINT's cache would outlive this thread, and a server starts one for each edit
    return p


def _first_guess(z: Vectors) -> Mixture:
    """Give a mixture with positive weights on the rows that non-negative least squares picks."""
    if z.integers.size <= _FEW_ENTRIES:
        return _nearest_in_span(z, [0])
    from scipy.optimize import nnls  # importing it takes longer than a small set does without it

    system = np.ones((z.width + 1, len(z)))
    system[:-1] = z.shrunk.T
    target = np.zeros(z.width + 1)
    target[-1] = 1
    try:
        rows = np.flatnonzero(nnls(system, target)[0]).tolist() or [0]
        while min((p := _nearest_in_span(z, rows)).shares) <= 0:
            rows = [row for row, share in zip(rows, p.shares, strict=True) if share > 0]
    except (RuntimeError, ZeroDivisionError):  # nnls gave up, or chose dependent rows
        return _nearest_in_span(z, [0])
    return p


def _descend(z: Vectors, rows: list[int], weights: list[Fraction]) -> Mixture:
    """Walk toward the nearest point of the rows' span, dropping each row whose λ reaches 0."""
    while min((goal := _nearest_in_span(z, rows)).shares) <= 0:
        pairs = list(zip(weights, goal.weights, strict=True))
        part = min(now / (now - then) for now, then in pairs if then <= 0)
        weights = [now + part * (then - now) for now, then in pairs]
        rows = [row for row, weight in zip(rows, weights, strict=True) if weight]
        weights = [weight for weight in weights if weight]
    return goal


def _nearest_in_span(z: Vectors, rows: list[int]) -> Mixture:
    """Give the nearest Σλz with Σλ = 1 and λ of any sign. Such λ solve (ZZᵀ + 11ᵀ)λ ∝ 1."""
    chosen = z.integers[rows].tolist()
    extended = fmpz_mat([[*vector, 1] for vector in chosen])
    ones = fmpz_mat([[1]] * len(rows))
    solution = cast(fmpq_mat, (extended * extended.transpose()).solve(ones))
    shares = [int(share) for share in solution.numer_denom()[0].entries()]
    scaled = [dot(shares, column) for column in zip(*chosen, strict=True)]
    return Mixture(rows, shares, sum(shares), scaled)
