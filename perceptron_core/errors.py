"""The error that bad input raises, and the checks that every layer shares."""

import re
from collections.abc import Collection
from numbers import Integral


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a user."""


def quoted(value: object) -> str:
    """A user's value as it appears in a message: in quotes, on one line, and never long."""
    text = " ".join(str(value)[:200].splitlines())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def one_of(name: str, value: object, options: Collection[str]) -> str:
    """The value, which must be one of the options."""
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} must be one of {', '.join(options)}, not {quoted(value)}.")
    return value


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """The value, which must be a whole number from low to high."""
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,30}\s*", value):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(value)
