"""Taking a figure, and the rows that a benchmark prints."""

import subprocess
import sys
import timeit
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.harness import children_of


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


class Alone(NamedTuple):
    """A statement's time, the peak memory of its whole process, and its last printed word."""

    ms: float
    megabytes: float
    said: str


def in_fresh_process(statement: str, setup: str = "import pandas") -> Alone:
    """Run a statement in a new process (Linux only)."""
    script = (
        f"import time, perceptron_core as pc\n{setup}\nprint('nothing')\n"
        f"began = time.perf_counter()\n{statement}\n"
        "peak = open('/proc/self/status').read().split('VmHWM:')[1].split()[0]\n"
        "print(time.perf_counter() - began, peak)"
    )
    said, seconds, kilobytes = subprocess.check_output([sys.executable, "-c", script]).split()[-3:]
    return Alone(1000 * float(seconds), int(kilobytes) / 1000, said.decode())


def megabytes_of(pid: int) -> float:
    """The memory that a process and its children now use."""
    kilobytes = 0
    for each in [pid, *children_of(pid)]:
        with suppress(OSError, IndexError):  # it has just ended
            kilobytes += int(Path(f"/proc/{each}/status").read_text().split("VmRSS:")[1].split()[0])
    return kilobytes / 1000


def slow_end(seconds: Sequence[float]) -> float:
    """The 95th percentile."""
    return quantiles(seconds, n=20, method="inclusive")[-1]


def spread(seconds: Sequence[float]) -> str:
    """The middle and the slow end of some times."""
    middle, slow = median(seconds), slow_end(seconds)
    return f"median {1000 * middle:,.0f} ms, 95th percentile {1000 * slow:,.0f} ms"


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
