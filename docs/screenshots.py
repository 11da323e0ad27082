"""Take the pictures in the README and the manual, from the running app."""

from pathlib import Path

from benchmarks.harness import chromium, server

HERE = Path(__file__).parent
SHOTS = {
    "playground": ("", ["Step"] * 4),
    "or-example": ("or-example", ["End"]),
    "margin": ("margin", []),
}

with server() as url, chromium() as browser:
    for name, (path, buttons) in SHOTS.items():
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{url}/{path}")
        for button in buttons:
            page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_timeout(4000)
        page.screenshot(path=HERE / f"{name}.png")
