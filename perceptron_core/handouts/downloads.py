"""The files that can be taken away from a scene."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from perceptron_core.data.writing import downloaded, points_csv
from perceptron_core.handouts.offline import check_exportable, offline_page
from perceptron_core.handouts.pictures.saving import EVERY_STEP
from perceptron_core.handouts.pictures.slides import check_drawable, run_pictures
from perceptron_core.player.views import Look, playback_of
from perceptron_core.protocol import Mode
from perceptron_core.runs.run import Run
from perceptron_core.runs.visit_table import check_listable, visit_count
from perceptron_core.scenes.exports import (
    check_writable,
    python_source,
    trace_csv,
    trace_latex,
    visits_csv,
    visits_latex,
)
from perceptron_core.scenes.saving import to_file
from perceptron_core.scenes.scene import Scene


class Taken(NamedTuple):
    """All that the files are made from: the scene, and how it is on show."""

    scene: Scene
    look: Look
    step: int
    mode: Mode
    hidden: tuple[str, ...]


@dataclass(frozen=True)
class Download:
    """A row of the table of files."""

    title: str
    content: Callable[[Taken], str | bytes]
    numbers: Callable[[Run], int]
    """Roughly how many it takes to write."""
    check: Callable[[Run], None] = lambda _: None
    is_picture: bool = False


def _offline(taken: Taken) -> str:
    playback = playback_of(taken.scene, taken.look)
    return offline_page(playback, taken.scene.full_title, taken.step, taken.mode, taken.hidden)


def _pictures(kind: str, taken: Taken) -> bytes:
    step = None if kind in EVERY_STEP else taken.step
    playback = playback_of(taken.scene, taken.look)
    return run_pictures(kind, playback, taken.scene.caption, step, taken.hidden)


def _picture(kind: str, title: str) -> Download:
    """A browser has to be started for it, so it always counts as long work."""
    return Download(
        title,
        partial(_pictures, kind),
        lambda _: 10**9,
        partial(check_drawable, kind in EVERY_STEP),
        True,
    )


def _points(run: Run) -> int:
    return sum(data.numerators.size for data in (run.data, run.test) if data)


def _weights(run: Run) -> int:
    return run.updates * (len(run.problem.start) + 5)


DOWNLOADS = {
    "scene.json": Download("Save the scene", lambda t: to_file(t.scene, t.step), _points),
    "points.csv": Download("Points as CSV", lambda t: points_csv(t.scene.data), _points),
    "test.csv": Download(
        "Test points as CSV", lambda t: points_csv(t.scene.test or t.scene.data), _points
    ),
    "trace.csv": Download(
        "Trace as CSV", lambda t: trace_csv(t.scene.run()), _weights, check_writable
    ),
    "trace.tex": Download(
        "Trace as LaTeX",
        lambda t: trace_latex(t.scene.run(), t.scene.style.fractions),
        lambda run: min(_weights(run), 500 * len(run.problem.start)),
    ),
    "visits.csv": Download(
        "Every visit as CSV",
        lambda t: visits_csv(t.scene.run()),
        lambda run: visit_count(run) * (len(run.problem.start) + 30),
        check_listable,
    ),
    "visits.tex": Download(
        "Every visit as LaTeX",
        lambda t: visits_latex(t.scene.run(), t.scene.style.fractions),
        lambda run: min(visit_count(run), 500) * len(run.problem.start),
    ),
    "run.py": Download("Python", lambda t: python_source(t.scene.run()), _points),
    "run.html": Download(
        "Offline player", _offline, lambda run: 100 * run.updates + _points(run), check_exportable
    ),
    "run.gif": _picture("gif", "Animated GIF"),
    "run.pdf": _picture("pdf", "PDF, a page for each step"),
    "step.svg": _picture("svg", "This step as SVG"),
    "step.png": _picture("png", "This step as PNG"),
}


def content_of(name: str, taken: Taken) -> bytes:
    """Write one of the files."""
    return downloaded(name, DOWNLOADS[name].content(taken))
