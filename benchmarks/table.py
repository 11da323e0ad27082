"""The rows that a benchmark prints."""

from typing import NamedTuple


class Row(NamedTuple):
    """One figure, beside what it is compared with."""

    work: str
    ours: str
    baseline: str = ""
    ratio: str = ""


def timed(work: str, ours_ms: float, baseline_ms: float) -> Row:
    """A row for two times."""
    ratio = f"{baseline_ms / ours_ms:.1f}× as fast"
    return Row(work, f"{ours_ms:,.0f} ms", f"{baseline_ms:,.0f} ms", ratio)


def print_table(rows: list[Row]) -> None:
    """As Markdown, ready for docs/performance.md."""
    print("| Work | Perceptron Lab | Baseline | |\n|---|---|---|---|")
    for row in rows:
        print("| " + " | ".join(row) + " |")
