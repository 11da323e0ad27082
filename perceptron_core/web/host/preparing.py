"""What a server does once, when its first visitor comes."""

import sys
from functools import cache
from importlib import import_module
from threading import Timer

from threadpoolctl import threadpool_limits

_TURN_S = 0.0005
"""How long a busy thread keeps Python from the others. An edit waits for it dozens of times."""
_AFTER_START_S = 2
_SLOW_IMPORTS = ("scipy.optimize", "bs4")
"""These find a margin and read a file. The first page needs neither."""


@cache
def prepare_server() -> None:
    """Keep one user's arithmetic to one core, and import ahead what would hold up an edit."""
    threadpool_limits(1)
    sys.setswitchinterval(_TURN_S)
    timer = Timer(_AFTER_START_S, _import_ahead)
    timer.daemon = True
    timer.start()


def _import_ahead() -> None:
    for name in _SLOW_IMPORTS:
        import_module(name)
    threadpool_limits(1)  # SciPy brings threads of its own
