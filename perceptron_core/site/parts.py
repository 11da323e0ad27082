"""The parts of a site that are not this package's own. They are fetched once, by pip and npm."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from perceptron_core import status
from perceptron_core.errors import InputError
from perceptron_core.player.assets import cache_folder

PYODIDE = ("pyodide", "314.0.8")
WHEELS = {
    "numpy": "2.6.0rc1",
    "beautifulsoup4": "4.15.0",
    "soupsieve": "4.1.6",
    "typing_extensions": "4.16.0",
    "markdown-it-py": "4.4.0",
    "mdit-py-plugins": "0.8.0",
    "mdurl": "0.1.2",
    "latex2mathml": "3.81.1",
    "tomlkit": "0.15.3",
}
_FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def npm_package(name: str, version: str) -> Path:
    """Give the folder of an npm package."""

    def fetch(folder: Path) -> None:
        run(f"fetch {name} {version}", [program("npm"), "pack", f"{name}@{version}"], folder)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")

    return cached(f"{name}-{version}", fetch) / "package"


def wheel(name: str, version: str) -> Path:
    """Give the wheel of a Python package, as a browser needs it."""

    def fetch(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
        wanted = [*_FOR_PYODIDE, "--dest", str(folder), f"{name}=={version}"]
        run(f"fetch {name} {version} with pip", [*pip, *wanted], folder)

    return next(cached(f"{name}-{version}-wheel", fetch).glob("*.whl"))


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """Give a folder in the cache. It is filled elsewhere, so that none is ever left half made."""
    if not (folder := cache_folder() / name).is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as spare:
            (made := Path(spare, name)).mkdir()
            make(made)
            if not folder.is_dir():  # another build may have made it meanwhile
                made.rename(folder)
    return folder


def program(name: str) -> str:
    """Give the path of one of Node.js's programs."""
    if path := shutil.which(name):
        return path
    raise InputError(
        f"Building a site needs {name}, which comes with Node.js 20 or later. Install that first."
    )


def run(purpose: str, command: Sequence[str], folder: Path) -> None:
    """Run a program. If it fails, say what it was for and how it ended."""
    status.tell(f"Working to {purpose}", ahead=5)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.casefold()] or lines[-1:]
        raise InputError(f"Could not {purpose}. It said: {' '.join(errors[:2])[:300]}")
