"""Stepping, gliding, editing and scrubbing in a real browser, beside plain Streamlit."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Literal

from playwright.sync_api import Browser, Page, WebSocket, expect

from benchmarks.harness import choose, chromium, generate, server, streamlit_run, upload
from benchmarks.table import Row, timed

HERE = Path(__file__).parent
SAMPLES = 20
MARGIN = 0.005


class Tab:
    """A page, with the size of every message that it sent and received."""

    def __init__(self, browser: Browser, url: str, motion: Literal["reduce"] | None = None) -> None:
        self.page: Page = browser.new_page(
            viewport={"width": 1366, "height": 768}, reduced_motion=motion
        )
        self.sent: list[int] = []
        self.received: list[int] = []
        self.page.on("websocket", self._watch)
        self.page.add_init_script(path=HERE / "probes.js")
        self.page.goto(url)
        self.step = self.page.get_by_role("button", name="Step", exact=True)
        self.step.wait_for()

    def _watch(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda payload: self.sent.append(len(payload)))
        socket.on("framereceived", lambda payload: self.received.append(len(payload)))

    def probe(self, name: str, argument: object, act: Callable[[], None]) -> float:
        """Let the page come to rest, start a probe, act, and read the probe."""
        self.page.wait_for_timeout(600)
        self.page.evaluate(f"a => {{ window.result = probes.{name}(a) }}", argument)
        act()
        return float(self.page.evaluate("Promise.race([window.result, probes.timeOut()])"))

    def click_at(self, test_id_or_label: str, across: float, down: float) -> None:
        """Click at a fraction of an element's width and height."""
        named = self.page.get_by_label(test_id_or_label, exact=True)
        box = named.or_(self.page.get_by_test_id(test_id_or_label)).bounding_box()
        if box:
            self.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def measure() -> list[Row]:
    """Medians, in milliseconds from the click to the painted result."""
    with chromium() as browser:
        with server(streamlit_run(HERE / "plain_streamlit.py")) as url:
            tab = Tab(browser, url)
            plain = median(tab.probe("plainStep", m, tab.step.click) for m in range(1, SAMPLES + 1))
            tab.page.close()
        with server() as url:
            return [
                *_steps(Tab(browser, url, "reduce"), plain),
                *(_glide(Tab(browser, url), size) for size in (200, 5000)),
                _edits(Tab(browser, url), plain),
                *_long_run(Tab(browser, url)),
            ]


def _steps(tab: Tab, plain: float) -> list[Row]:
    """With the glide off, so that the time is to the finished picture."""

    def stepped(work: str) -> Row:
        tab.page.wait_for_timeout(2000)
        tab.page.get_by_role("button", name="Restart").click(force=True)
        tab.sent.clear()
        steps = range(1, min(SAMPLES, int(tab.page.get_by_test_id("updates").inner_text())) + 1)
        times = [
            tab.probe("shown", ["step-status", f"Update {m} of"], tab.step.click) for m in steps
        ]
        return timed(work, median(times), plain)

    generate(tab.page, 200, MARGIN)
    rows = [stepped("One step, three charts, 200 points")]
    rows.append(Row(f"Messages to the server in {SAMPLES} steps", str(len(tab.sent)), "one a step"))
    tab.page.get_by_text("Algorithm").click()
    tab.page.wait_for_timeout(1000)
    choose(tab.page, "Bias", "none")
    for title, view in [("Proof", "3 Squeeze"), ("Weight space", "The walk")]:
        tab.page.get_by_role("link", name=title).click()
        tab.page.get_by_text(view).click()
        rows.append(stepped(f"One step in {title}, with no bias"))
    tab.page.close()
    return rows


def _glide(tab: Tab, size: int) -> Row:
    generate(tab.page, size, MARGIN)
    tab.step.click()
    rate = median(tab.probe("glide", None, tab.step.click) for _ in range(SAMPLES // 2))
    tab.page.close()
    return Row(f"The line gliding, {size:,} points", f"{rate:.0f} frames a second")


def _edits(tab: Tab, plain: float) -> Row:
    generate(tab.page, 200, MARGIN)
    tab.page.keyboard.press("End")
    times = [
        tab.probe(
            "shown",
            ["point-count", str(201 + i)],
            partial(tab.click_at, "plane", 0.96, 0.05 + 0.04 * i),
        )
        for i in range(SAMPLES)
    ]
    tab.page.close()
    return timed("An edit among 200 points, against the baseline's step", median(times), plain)


def _long_run(tab: Tab) -> list[Row]:
    upload(tab.page, "0,0.003,1\n1,0.003,1\n1,-0.003,-1\n")
    expect(tab.page.get_by_test_id("updates")).to_have_text("100,000", timeout=60_000)
    times = [
        tab.probe("scrubbed", None, partial(tab.click_at, "Update", (7 * i % 20 + 1) / 22, 0.5))
        for i in range(SAMPLES)
    ]
    tab.page.close()
    return [
        Row("A far jump in 100,000 updates", f"{median(times):.0f} ms"),
        Row("The largest message of that run", f"{max(tab.received) / 1e6:.2f} MB"),
    ]
