"""Starting the app, from a checkout or from an installed wheel."""

import os
import socket

from streamlit.web import cli

from perceptron_core.errors import InputError
from perceptron_core.web.navigation import HOME

LESSONS_VARIABLE = "PERCEPTRON_LAB_LESSONS"


def launch(host: str, port: int | None, open_browser: bool, lessons: str | None = None) -> None:
    """Serve the app until it is interrupted."""
    _check_address(host, port)
    if lessons:
        os.environ[LESSONS_VARIABLE] = lessons
    options = [f"--server.address={host}", f"--server.headless={not open_browser}"]
    if port is not None:
        options.append(f"--server.port={port}")
    cli.main(["run", str(HOME / "app.py"), *options], prog_name="streamlit")


def _check_address(host: str, port: int | None) -> None:
    """Streamlit would answer a bad address with a traceback."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except (OSError, TypeError) as error:
        where = host if port is None else f"{host}, port {port}"
        raise InputError(f"The app cannot listen on {where}: {error}.") from None
