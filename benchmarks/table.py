"""Taking a figure, and the rows that a benchmark prints."""

import subprocess
import sys
import timeit
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    """One figure, beside what it is compared with."""

    work: str
    ours: str
    baseline: str = ""
    ratio: str = ""


def best_ms(work: Callable[[], object], repeat: int = 5) -> float:
    """The least time of a few tries."""
    return 1000 * min(timeit.repeat(work, number=1, repeat=repeat))


def in_turns(
    ours: Callable[[], object], baseline: Callable[[], object], repeat: int = 7
) -> tuple[float, float]:
    """The least time of each. They take turns, so that a busy moment favours neither."""
    mine, theirs = zip(
        *((best_ms(ours, 1), best_ms(baseline, 1)) for _ in range(repeat)), strict=True
    )
    return min(mine), min(theirs)


def in_fresh_process(statement: str, setup: str = "import pandas") -> tuple[float, float]:
    """The statement's time in ms, and the peak memory of its whole process in MB (Linux only)."""
    script = (
        f"import time, perceptron_core as pc\n{setup}\n"
        f"began = time.perf_counter()\n{statement}\n"
        "peak = open('/proc/self/status').read().split('VmHWM:')[1].split()[0]\n"
        "print(time.perf_counter() - began, peak)"
    )
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", script]).split()[-2:]
    return 1000 * float(seconds), int(kilobytes) / 1000


def timed(work: str, ours_ms: float, baseline_ms: float) -> Row:
    """A row for two times."""
    speed = baseline_ms / ours_ms
    ratio = f"{speed:.1f}× as fast" if speed >= 1 else f"{1 / speed:.2f}× the time"
    ours, baseline = (f"{ms:,.{int(ms < 20)}f} ms" for ms in (ours_ms, baseline_ms))
    return Row(work, ours, baseline, ratio)


def print_table(rows: list[Row]) -> None:
    """As Markdown, ready for docs/performance.md."""
    print("| Work | Perceptron Lab | Baseline | |\n|---|---|---|---|")
    for row in rows:
        print("| " + " | ".join(row) + " |")
