"""Single runs, beside scikit-learn's `fit`, which is told the passes and keeps no record."""

import numpy as np
from sklearn.linear_model import Perceptron

import perceptron_core as pc
from benchmarks.table import Row, best_ms, in_fresh_process, timed
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.families import zigzag
from perceptron_core.data.generators import recipe

_MOST = 1_000_000


def measure() -> list[Row]:
    """Both get the same arrays of floats."""
    statement = f"pc.train([[0, 0.002], [1, 0.002], [1, -0.002]], [1, 1, -1], max_updates={_MOST})"
    return [
        _beside_fit("100,000 points at γ = 0.01", recipe("band", 100_000, 0, 0.01).make()),
        _beside_fit("100,000 points at γ = 0.001", recipe("band", 100_000, 0, 0.001).make()),
        _beside_fit("The zig-zag at γ = 0.002", zigzag("0.002")),
        Row(
            "Peak memory of a process that makes that run",
            f"{in_fresh_process(statement, '')[1]:.0f} MB",
        ),
    ]


def _beside_fit(work: str, data: Dataset) -> Row:
    points, labels = np.array(data.points), data.labels.astype(int)
    run = pc.train(points, labels, max_updates=_MOST)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=run.trace.passes)
    return timed(
        f"{work}: {run.updates:,} updates in {run.trace.passes:,} passes",
        best_ms(lambda: pc.train(points, labels, max_updates=_MOST).weights, 9),
        best_ms(lambda: theirs.fit(points, labels), 9),
    )
