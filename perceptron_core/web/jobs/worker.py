"""A process that does one piece of work after another. They talk in pickles, over its pipes."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from perceptron_core.work import News, Work, do_aloud

_NICENESS = 8
_LOST = "The work ended before it was done. It may have needed more memory than there is."


class Worker:
    """The server's end of one such process."""

    def __init__(self) -> None:
        alone = {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | alone,
        )
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _NICENESS)
        self.news: SimpleQueue[News] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        """Whether it can be given work."""
        return self._process.poll() is None

    def begin(self, work: Work, made: Sequence[Any]) -> None:
        """Have it go on with some work."""
        assert self._process.stdin
        with suppress(OSError):  # it has died, and its news will say so
            self._process.stdin.write(pickle.dumps((work, made)))
            self._process.stdin.flush()

    def end(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._process:
            while True:
                self.news.put(pickle.load(self._process.stdout))
        self.news.put(News("end", _LOST))


def serve() -> None:
    """Do the work that comes on standard input, until the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            work, made = pickle.load(sys.stdin.buffer)
            do_aloud(work, made, _say)


def _say(news: News) -> None:
    try:
        pickle.dump(news, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:  # nobody is left to hear it
        os._exit(0)
