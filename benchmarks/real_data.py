"""100,000 updates on ordinary tables, beside scikit-learn and beside a student's loop in floats."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import Perceptron

import perceptron_core as pc
from benchmarks.table import Row, in_fresh_process, in_turns, timed

Table = tuple[NDArray[np.float64], NDArray[np.int64]]
UPDATES = 100_000
_VARIATIONS = [
    {"order": "shuffle"},
    {"order": "most-wrong"},
    {"rule": "pocket"},
    {"rule": "averaged"},
]


def noisy_table(size: int, noise: float, features: int = 30) -> Table:
    """Make features of 17 digits, with a linear rule's labels and so much noise."""
    rng = np.random.default_rng(0)
    points = rng.normal(size=(size, features))
    return points, np.where(points[:, 0] + noise * rng.normal(size=size) > 0, 1, -1)


def measure() -> list[Row]:
    """All get the same arrays of floats, and the two sides of a row take turns."""
    cancer, wine = load_breast_cancer(return_X_y=True), load_wine(return_X_y=True)
    plane = noisy_table(200, 0.5, 2)
    return [
        _beside_fit("Breast cancer, 569 × 30", cancer),
        _beside_fit("Noisy labels, 569 × 30, 17 digits", noisy_table(569, 0.5)),
        _beside_fit("Random labels, 569 × 30, 17 digits", noisy_table(569, 1000)),
        _beside_loop("Wine, 178 × 13, three classes", wine, _loop_of_many, rule="multiclass"),
        _beside_loop("A noisy plane of 200 points", plane, _loop_of_two),
        *(_beside_cyclic("Breast cancer", cancer, {}, each) for each in _VARIATIONS),
        *(_beside_cyclic("Wine", wine, {"rule": "multiclass"}, each) for each in _VARIATIONS[:2]),
        *(_beside_cyclic("The noisy plane", plane, {}, each) for each in _VARIATIONS),
        *_tenfold(),
    ]


def _trained(table: Table, **options: Any) -> Callable[[], object]:
    run = pc.train(*table, **options)
    if run.updates != UPDATES:
        raise RuntimeError(f"{run} is too short to be compared.")
    return lambda: pc.train(*table, **options).weights


def _beside_fit(work: str, table: Table) -> Row:
    theirs = Perceptron(shuffle=False, tol=None, max_iter=pc.train(*table).trace.passes)
    return timed(
        f"{work}, beside scikit-learn", *in_turns(_trained(table), lambda: theirs.fit(*table))
    )


def _beside_loop(work: str, table: Table, loop: Callable[[Table], None], **options: Any) -> Row:
    times = in_turns(_trained(table, **options), lambda: loop(table), 2)
    return timed(f"{work}, beside a NumPy loop", *times)


def _beside_cyclic(work: str, table: Table, usual: dict[str, str], other: dict[str, str]) -> Row:
    times = in_turns(_trained(table, **usual, **other), _trained(table, **usual), 3)
    return timed(f"{work}, `{next(iter(other.values()))}` beside `cyclic`", *times)


def _tenfold() -> list[Row]:
    setup = "from benchmarks.real_data import noisy_table\ntable = noisy_table({}, 0.5)"
    statement = "pc.train(*table, max_updates={}).weights"
    (usual, memory, _), *larger = (
        in_fresh_process(statement.format(updates), setup.format(size))
        for size, updates in [(569, UPDATES), (5690, UPDATES), (569, 10 * UPDATES)]
    )
    return [
        Row(
            f"Noisy labels, ten times the {what}",
            f"{ms:,.0f} ms, {megabytes:.0f} MB",
            f"{usual:,.0f} ms, {memory:.0f} MB",
            f"{ms / usual:.1f}× the time",
        )
        for what, (ms, megabytes, _) in zip(("points", "updates"), larger, strict=True)
    ]


def _loop_of_two(table: Table) -> None:
    zs = list(np.column_stack([table[0], np.ones(len(table[0]))]) * table[1][:, None])
    w, updates = np.zeros(len(zs[0])), 0
    while updates < UPDATES:
        for z in zs:
            if w @ z <= 0:
                w += z
                updates += 1


def _loop_of_many(table: Table) -> None:
    xs = list(np.column_stack([table[0], np.ones(len(table[0]))]))
    w, updates, labels = np.zeros((3, len(xs[0]))), 0, table[1].tolist()
    while updates < UPDATES:
        for x, y in zip(xs, labels, strict=True):
            if (guess := (w @ x).argmax()) != y:
                w[y] += x
                w[guess] -= x
                updates += 1
