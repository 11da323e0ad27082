"""`train`: from a caller's points and options to a run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset, dataset
from perceptron_core.data.numbers import Number
from perceptron_core.data.splitting import part_of
from perceptron_core.errors import InputError
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.settings import Settings
from perceptron_core.runs.run import Run


def train(
    points: Iterable[Any],
    labels: Iterable[Any],
    bias: str = "append",
    order: str = "cyclic",
    tie: str = "update",
    rule: str = "perceptron",
    start: Iterable[Any] | str | None = None,
    rate: Number = 1,
    seed: int = 0,
    max_updates: int = limits.DEFAULT_UPDATES,
    max_passes: int | None = None,
    *,
    first: int = 1,
    picks: Sequence[int] = (),
    lift: str = "none",
    classes: Iterable[Any] | None = None,
    test: tuple[Iterable[Any], Iterable[Any]] | None = None,
) -> Run:
    """Run the perceptron on points of shape (n, d), deciding exactly on the numbers as typed.

    Of two classes in `labels`, the larger number or the later name is +1. `start` is a list of
    weights in the order of x̃, or "random". Bad input raises `InputError`, a `ValueError`.
    """
    given = locals()
    settings = Settings().checked(**{name: given[name] for name in vars(Settings())})
    many = settings.rule == "multiclass"
    if classes is not None and not many:
        raise InputError("classes lists the classes of the rule multiclass, and of no other.")
    if test is not None:
        data, held = _with_test(points, labels, test, many, classes)
        return Run(data, settings, test=held)
    data = dataset(points, labels, many, classes)
    if not data.dimension and isinstance(settings.start, tuple):
        # An empty list of points has no dimension of its own, so it takes the start's.
        dimension = max(len(settings.start) - BIASES[bias].inputs, 0)
        data = replace(data, numerators=np.zeros((0, dimension), dtype=np.int64))
    return Run(data, settings)


def _with_test(
    points: Any, labels: Any, test: Any, many: bool, classes: Iterable[Any] | None
) -> tuple[Dataset, Dataset]:
    """Both are read as one, so that a class has the same label in each."""
    try:
        rows, names, test_rows, test_names = (
            list(np.asarray(each) if hasattr(each, "__array__") else each)
            for each in (points, labels, *test)
        )
    except (TypeError, ValueError):
        raise InputError("test must be a pair: some points, and their labels.") from None
    if not test_rows or len(test_rows) != len(test_names):
        raise InputError("test needs at least one point, and one label for each.")
    both = dataset(rows + test_rows, names + test_names, many, classes)
    is_test = np.arange(len(both)) >= len(rows)
    return part_of(both, ~is_test), part_of(both, is_test)
