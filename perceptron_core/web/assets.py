"""The player's files and plotly.js, served by the app itself so that no other host is needed."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path, PurePosixPath

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

_PLAYER = Path(str(files("perceptron_core.player") / "static"))
_PLOTLY = Path(str(files("plotly") / "package_data"))
ICON = _PLAYER / "icon.svg"
LOGO = _PLAYER / "logo.svg"

_HEAD = """<head>
<script>window.__streamlit = {BACKEND_BASE_URL: new URL(".", location).href}</script>
<script type="module" async src="./%s/main.js"></script>"""


@cache
def folder() -> str:
    """Where the files are, relative to any page. It changes with them, so none is ever stale."""
    content = b"".join(path.read_bytes() for path in sorted(_PLAYER.glob("*.*")))
    return "lab-assets/" + hashlib.sha256(content + version("plotly").encode()).hexdigest()[:12]


def routes(page_paths: Iterable[str]) -> list[BaseRoute]:
    """The routes for `st.App`."""
    base = PurePosixPath("/", st.get_option("server.baseUrlPath").strip("/"))
    return [
        Mount(str(base / folder() / "plotly"), StaticFiles(directory=_PLOTLY)),
        Mount(str(base / folder()), StaticFiles(directory=_PLAYER)),
        *(Route(f"{str(base).rstrip('/')}/{path}", _page) for path in page_paths),
    ]


def _page(_request: Request) -> HTMLResponse:
    """Streamlit's own page, which loads the player early and is told where the server is.

    Untold, it first tries the page's path as the server's, and logs two failed requests.
    """
    page = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(
        page.replace("<head>", _HEAD % folder()), headers={"Cache-Control": "no-cache"}
    )
