"""One user's edits, while another opens the heaviest scenes that a link may hold."""

import asyncio
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from benchmarks.harness import children_of, server_process
from benchmarks.table import Row, slow_end, spread
from benchmarks.visitor import scene_query, visiting
from perceptron_core import limits

BESIDE_S = 15
PAUSE_S = 0.1
_BAND = {"kind": "band", "size": limits.PAGE_POINTS, "seed": 1, "knob": 0.001}
_NOISE = {"kind": "noise", "size": limits.PAGE_POINTS, "seed": 1, "knob": 0.1}
_LONGEST = {"max_updates": limits.PAGE_UPDATES, "order": "least-wrong", "rule": "pocket"}
HEAVIEST: dict[str, dict[str, Any]] = {
    "20,000 × 26, lifted": {
        "recipe": _BAND | {"dimension": 26},
        "settings": _LONGEST | {"lift": "quadratic"},
    },
    "20,000 × 100": {"recipe": _BAND | {"dimension": 100}, "settings": _LONGEST},
    "20,000 noisy points": {"recipe": _NOISE, "settings": _LONGEST},
    "the same under reflection": {
        "recipe": _NOISE,
        "settings": _LONGEST | {"rule": "reflection", "start": "random"},
    },
}


def measure() -> list[Row]:
    """Each scene allows 1,000,000 updates. The edits begin as its link is opened."""
    with server_process() as (url, pid), ProcessPoolExecutor(1) as apart:
        apart.submit(int).result()  # so that reading a large reply cannot delay the other's clock
        return asyncio.run(_rows(url, pid, apart))


async def _rows(url: str, pid: int, apart: Executor) -> list[Row]:
    await _edits(url, 5)  # a new server is still importing
    alone = await _edits(url, BESIDE_S)
    rows = [Row("An edit alone", spread(alone))]
    for title, document in HEAVIEST.items():
        opening = asyncio.get_running_loop().run_in_executor(apart, _opened, url, pid, document)
        beside = await _edits(url, BESIDE_S)
        ratio = slow_end(beside) / slow_end(alone)
        shown, ended = await opening
        rows += [
            Row(
                f"An edit beside {title}",
                spread(beside),
                "",
                f"{ratio:.1f}× at the 95th percentile",
            ),
            Row("Its first updates are sent after", f"{shown:.1f} s"),
            Row(
                "Its work ends after its tab closes",
                "had finished" if ended is None else f"{ended:.1f} s",
            ),
        ]
    return rows


async def _edits(url: str, seconds: float) -> list[float]:
    """Move one of the starter's points about, to a new place each time."""
    times: list[float] = []
    until = time.perf_counter() + seconds
    async with visiting(url) as user:
        while time.perf_counter() < until:
            at = [user.reply["view"]["plane"][axis][0] for axis in "xy"]
            to = [round(at[0] + 0.0001, 4), at[1]]
            times.append(await user.tell({"op": "Move", "row": 0, "at": at, "to": to, "drag": 0}))
            await asyncio.sleep(PAUSE_S)
    return times


def _opened(url: str, pid: int, document: dict[str, Any]) -> tuple[float, float | None]:
    return asyncio.run(_heavy(url, pid, document))


async def _heavy(url: str, pid: int, document: dict[str, Any]) -> tuple[float, float | None]:
    began = time.perf_counter()
    async with visiting(url, scene_query(document)) as user:
        shown = time.perf_counter() - began
        with suppress(TimeoutError):
            await asyncio.wait_for(user.wait_for_work(), BESIDE_S - shown)
        workers, began = len(children_of(pid)), time.perf_counter()
    while user.timer and len(children_of(pid)) >= workers > 0:
        await asyncio.sleep(0.02)
    return shown, time.perf_counter() - began if user.timer else None
