"""A class of 60 on one server process. Each student is a websocket that acts as the player."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.harness import server_process
from benchmarks.table import Row

STUDENTS = 60
PAUSE_S = 5
EDITS = 24
PATIENCE_S = 120


@dataclass
class Tally:
    """What the whole class saw."""

    seconds: list[float] = field(default_factory=list)
    lost: int = 0
    foreign: int = 0
    megabytes: list[float] = field(default_factory=list)


def measure() -> list[Row]:
    """Once alone, and once beside a user who runs the largest sweep."""
    rows = []
    for title, with_sweep in [("60 students", False), ("The same beside the largest sweep", True)]:
        with server_process() as (url, pid):
            tally = asyncio.run(
                _lecture(url.replace("http", "ws") + "/_stcore/stream", pid, with_sweep)
            )
        middle, slow = 1000 * median(tally.seconds), 1000 * quantiles(tally.seconds, n=20)[-1]
        third = len(tally.megabytes) // 3
        memory = [tally.megabytes[i] for i in (third, 2 * third, -1)]
        rows += [
            Row(f"{title}: an edit", f"median {middle:,.0f} ms, 95th percentile {slow:,.0f} ms"),
            Row(
                "Edits made, lost, and seen by another",
                f"{len(tally.seconds):,}, {tally.lost}, {tally.foreign}",
            ),
            Row("Memory at 40, 80 and 120 s", ", ".join(f"{each:.0f}" for each in memory) + " MB"),
        ]
    return rows


async def _lecture(url: str, pid: int, with_sweep: bool) -> Tally:
    tally = Tally()
    ready = asyncio.Barrier(STUDENTS + 1)
    students = asyncio.gather(*(_student(url, number, ready, tally) for number in range(STUDENTS)))
    await asyncio.wait_for(ready.wait(), PATIENCE_S)
    sweeping = asyncio.create_task(_sweeper(url)) if with_sweep else None
    while not students.done():
        status = Path(f"/proc/{pid}/status").read_text()
        tally.megabytes.append(int(status.split("VmRSS:")[1].split()[0]) / 1000)
        await asyncio.wait([students], timeout=1)
    if sweeping and not sweeping.cancel():
        sweeping.result()
    await students
    return tally


async def _student(url: str, number: int, ready: asyncio.Barrier, tally: Tally) -> None:
    """Each adds points at a height of its own, so that another's would be noticed."""
    height = 2 + number / 100
    async with _connection(url) as socket:
        await _rerun(socket, "")
        widget, fragment, token, reply = await _player_reply(socket, 0)
        first = reply["view"]["plane"]["y"]
        await ready.wait()
        began = time.perf_counter() + PAUSE_S * number / STUDENTS
        for serial in range(1, EDITS + 1):
            await asyncio.sleep(began + PAUSE_S * (serial - 1) - time.perf_counter())
            edit = {"op": "Add", "to": [serial / 10, height], "label": 1}
            message = {"client": str(number), "serial": serial, "edits": [[serial, edit]]}
            message |= {"place": reply["place"], "atEnd": True, "guess": None}
            sent = time.perf_counter()
            await _rerun(socket, "", fragment, {widget: {"message": [token, message]}})
            *_, reply = await asyncio.wait_for(_player_reply(socket, serial), PATIENCE_S)
            tally.seconds.append(time.perf_counter() - sent)
            added = reply["view"]["plane"]["y"][len(first) :]
            tally.foreign += sum(y != height for y in added)
        tally.lost += EDITS - added.count(height)


async def _sweeper(url: str) -> None:
    """20,000 runs, again and again, each time from a new seed."""
    for seed in range(EDITS * PAUSE_S):
        async with _connection(url) as socket:
            await _rerun(socket, f"question=shift&trials_shift=4000&seed={seed}", page="margin")
            has_run = await _kept_running(socket)
            if not has_run:
                raise RuntimeError("The sweep did not start.")


async def _kept_running(socket: ClientConnection) -> bool:
    """Answer the page's timer as a browser would, until the sweep ends. False if it never ran."""
    fragment, has_run = "", False
    while True:
        is_running = False
        while not (message := ForwardMsg.FromString(await socket.recv(decode=False))).HasField(
            "script_finished"
        ):
            is_running |= "of 20,000" in message.delta.new_element.progress.text
            fragment = message.auto_rerun.fragment_id or fragment
        if not is_running:
            return has_run
        has_run = True
        await _rerun(socket, "", fragment, page="margin")


def _connection(url: str) -> connect:
    return connect(
        url,
        subprotocols=[Subprotocol("streamlit")],
        max_size=None,
        ping_interval=None,
        proxy=None,
        open_timeout=PATIENCE_S,
    )


async def _rerun(
    socket: ClientConnection,
    query: str,
    fragment: str = "",
    states: dict[str, Any] | None = None,
    page: str = "",
) -> None:
    message = BackMsg()
    asked = message.rerun_script
    asked.query_string, asked.fragment_id, asked.page_name = query, fragment, page
    for widget, value in (states or {}).items():
        asked.widget_states.widgets.add(id=widget, json_value=json.dumps(value))
    await socket.send(message.SerializeToString())


async def _player_reply(socket: ClientConnection, serial: int) -> tuple[str, str, str, Any]:
    """Give the widget, its fragment, the session's token and the reply to this message."""
    while True:
        delta = ForwardMsg.FromString(await socket.recv(decode=False)).delta
        component = delta.new_element.bidi_component
        token, reply = json.loads(component.bytes or '["", {}]')
        if reply.get("kind") == "player" and reply["acknowledged"][1] == serial:
            return component.id, delta.fragment_id, token, reply
