"""From starting the server to the first chart in the browser, beside plain Streamlit."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.harness import LAB, chromium, server, streamlit_run
from benchmarks.table import Row, timed

TRIES = 7


def measure() -> list[Row]:
    """The two take turns, each time with a new server and an empty browser cache."""
    plain = streamlit_run(Path(__file__).with_name("three_charts.py"))
    with chromium() as browser:
        times = [(_first_chart(browser, LAB), _first_chart(browser, plain)) for _ in range(TRIES)]
    return [timed("Server start to first chart", *map(median, zip(*times, strict=True)))]


def _first_chart(browser: Browser, command: Sequence[str]) -> float:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    began = time.perf_counter()
    with server(command) as url:
        page.goto(url, wait_until="commit")
        page.wait_for_function("document.querySelector('.scatterlayer .trace')", polling=10)
        took = time.perf_counter() - began
        page.context.close()
    return 1000 * took
