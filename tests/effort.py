"""How hard the property tests try. `make check` sets EFFORT low, and `make test` leaves it at 1."""

import os

from hypothesis import settings

EFFORT = float(os.environ.get("EFFORT", 1))


def scaled(count):
    return max(round(count * EFFORT), 3)


def examples(count):
    return settings(max_examples=scaled(count))
