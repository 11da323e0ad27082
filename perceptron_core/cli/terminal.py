"""A line on the terminal that says how far long work has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from perceptron_core import status

_PATIENCE_S = 0.5
_BETWEEN_LINES_S = 0.1


@contextmanager
def progress_line() -> Iterator[None]:
    """Show the line once the work has taken a while, and wipe it however the work ends."""
    due, width = time.monotonic() + _PATIENCE_S, 0

    def show(said: status.Status) -> None:
        nonlocal due, width
        if time.monotonic() + said.ahead > due and sys.stderr.isatty():
            due, width = time.monotonic() + _BETWEEN_LINES_S, max(width, len(said.text))
            print(f"\r{said.text:{width}}", end="", file=sys.stderr, flush=True)

    try:
        with status.listening(show):
            yield
    finally:
        print(f"\r{'':{width}}\r" * bool(width), end="", file=sys.stderr, flush=True)
