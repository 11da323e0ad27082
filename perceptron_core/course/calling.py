"""Calling a student's function, which may raise, print, return anything, or never return."""

import io
import sys
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from perceptron_core.errors import quoted


class Outcome(NamedTuple):
    """The weights that came back; or else what happened, in words that follow "it"."""

    weights: list[float] | None
    instead: str = ""
    is_endless: bool = False


class _OutOfSteps(BaseException):
    """It is not an Exception, so that the student's own `except Exception` lets it by."""


def called(
    function: Callable[..., Any], points: Sequence[Sequence[int]], labels: Sequence[int], steps: int
) -> Outcome:
    """Give it fresh arrays, and stop it once it has run so many steps of Python."""
    left = steps

    def count(frame: FrameType, *_: object) -> Any:
        nonlocal left
        frame.f_trace_opcodes = True  # or `while True: pass` would never be counted
        if (left := left - 1) < 0:
            raise _OutOfSteps
        return count

    arrays, debugger = (np.array(points, dtype=float), np.array(labels)), sys.gettrace()
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            sys.settrace(count)
            try:
                returned = function(*arrays)
            finally:
                sys.settrace(debugger)
    except _OutOfSteps:
        return Outcome(None, f"was still going after {steps:,} steps of Python", is_endless=True)
    except (Exception, SystemExit) as error:
        own = traceback.extract_tb(error.__traceback__)[1:2]
        where = f" at line {own[0].lineno} of {own[0].name}" if own else ""
        return Outcome(None, f"raised {type(error).__name__}{where}: {str(error)[:300]}")
    return _weights_in(returned)


def _weights_in(returned: Any) -> Outcome:
    """A pair such as (w, b) is joined up."""
    parts = returned if isinstance(returned, tuple | list) else [returned]
    try:
        if returned is not None and not isinstance(returned, str):
            return Outcome([float(n) for part in parts for n in np.ravel(part)])
    except (TypeError, ValueError, OverflowError):
        pass
    return Outcome(None, f"returned {quoted(returned)}, which is not a list of weights")
