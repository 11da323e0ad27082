"""Standardising: each feature moved to mean 0 and scaled to standard deviation 1."""

from dataclasses import replace

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.formatting import about, listed

_SCALE = 10_000
"""Four decimals are kept, so that the points shown are the points trained on."""


def standardised(data: Dataset, like: Dataset | None = None) -> Dataset:
    """Scale points by their own mean and deviation, or another dataset's. A constant becomes 0."""
    model = (data if like is None else like).points
    is_constant = np.ptp(model, axis=0) == 0
    mean = np.where(is_constant, model[0], model.mean(axis=0))
    scores = (data.points - mean) / np.where(is_constant, 1, model.std(axis=0))
    whole = np.rint(np.clip(scores * _SCALE, -1e18, 1e18)).astype(np.int64)
    names = tuple(f"{name}, standardised" for name in data.feature_names)
    return replace(data, numerators=whole, scale=_SCALE, feature_names=names)


def scaling_note(data: Dataset) -> str:
    """Say what must be done to a point before the weights apply to it."""
    means, deviations = (
        listed([about(value, 6) for value in each.tolist()])
        for each in (data.points.mean(axis=0), data.points.std(axis=0))
    )
    return f"Standardised: the weights are for (x − {means}) / {deviations}, entry by entry."
