"""A sweep with its data, margins and bounds, beside a loop of scikit-learn fits with none."""

import numpy as np
from sklearn.linear_model import Perceptron

import perceptron_core as pc
from benchmarks.table import Row, best_ms, in_fresh_process, timed

MARGINS = np.geomspace(0.005, 0.4, 20).round(4).tolist()


def measure() -> list[Row]:
    """The baseline gets its points ready-made, and is told how many passes each run needs."""
    ready = []
    for row in pc.sweep("band", MARGINS).to_dict("records"):
        arguments = pc.trial({str(name): value for name, value in row.items()})
        passes = pc.train(**arguments).report()["passes"]
        ready.append((np.array(arguments["points"], float), np.array(arguments["labels"]), passes))

    def baseline() -> None:
        for points, labels, passes in ready:
            Perceptron(shuffle=False, tol=None, max_iter=passes).fit(points, labels)

    ours = best_ms(lambda: pc.sweep("band", MARGINS))
    tenfold = best_ms(lambda: pc.sweep("band", MARGINS, trials=1000))
    _, megabytes, _ = in_fresh_process(f"pc.sweep('band', {MARGINS}, trials=1000)")
    return [
        timed("2,000 runs of 100 points, with data, γ and bound", ours, best_ms(baseline)),
        Row("20,000 runs", f"{tenfold:,.0f} ms", "", f"{tenfold / ours:.1f}× the time of 2,000"),
        Row("Peak memory of that process", f"{megabytes:.0f} MB"),
    ]
