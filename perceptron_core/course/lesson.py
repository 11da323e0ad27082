"""Lesson files. docs/teaching.md describes them."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from perceptron_core import limits
from perceptron_core.course.measures import MEASURES, Moment, Value
from perceptron_core.data.files.cells import check_size, decoded
from perceptron_core.data.numbers import exact
from perceptron_core.errors import InputError, fields_of, list_of, one_of, text_of, whole_number
from perceptron_core.runs.run import Run
from perceptron_core.scenes.document import read
from perceptron_core.scenes.saving import checked_step
from perceptron_core.scenes.scene import Scene
from perceptron_core.theory.envelopes import PROOF_VIEWS

COURSE = Path(__file__).with_name("lessons")
VIEWS = ("playground", "margin", "weights", *PROOF_VIEWS)
HIDEABLE = ("stats", "plane", "curves", "words", "table")
CONTROLS = ("bias", "order", "tie", "start", "rate", "first")

_TEXTS = ("say", "ask", "hint", "wrong", "right")
_TASK_KEYS = (
    *_TEXTS,
    "scene",
    "step",
    "view",
    "predict",
    "hide",
    "points",
    "controls",
    "answer",
    "goal",
    "best",
)
_QUERY_KEYS = ("measure", "step", "point")


@dataclass(frozen=True)
class Query:
    """A measure at some step and point, and for a goal, the range that it must be in."""

    measure: str
    step: int | None = None
    point: int = 1
    low: Fraction | None = None
    high: Fraction | None = None

    def value(self, run: Run) -> Value:
        """Give the measure, on this run."""
        return MEASURES[self.measure][1](Moment(run, self.step, self.point))


@dataclass(frozen=True)
class Task:
    """A scene, something to do in it, and the words around that."""

    say: str
    ask: str
    hint: str
    wrong: str
    right: str
    scene: Scene
    step: int
    view: str
    predict: bool
    hidden: tuple[str, ...]
    points: str
    """What may be done to the points: "locked", "add" or "free"."""
    controls: tuple[str, ...]
    goals: tuple[Query, ...]
    answer: Query | None
    best: Query | None
    """A measure whose highest value so far is kept as a score."""


@dataclass(frozen=True)
class Lesson:
    """`name` is its file's, and stands for it in a link."""

    name: str
    title: str
    tasks: tuple[Task, ...]

    @property
    def numbered_title(self) -> str:
        """The title, after the number that the file's name starts with, if it does."""
        number = self.name.partition("-")[0]
        return f"{number}. {self.title}" if number.isdigit() else self.title

    @property
    def keys(self) -> list[str]:
        """The name under which a browser keeps each task's score."""
        return [f"{self.name}/{number}" for number in range(1, len(self.tasks) + 1)]


def lessons_in(folders: Iterable[Path]) -> tuple[dict[str, Lesson], list[str]]:
    """Give the lessons in order of their file names, and a message for each bad file."""
    lessons, problems = {}, []
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            lessons[path.stem] = _lesson(path)
        except (InputError, tomllib.TOMLDecodeError, OSError) as error:
            problems.append(f"The lesson {path.name} cannot be used. {error}")
        except (ValueError, RecursionError):
            why = "A number in it is too long, or its lists are too deep."
            problems.append(f"The lesson {path.name} cannot be used. {why}")
    return lessons, problems


def _lesson(path: Path) -> Lesson:
    check_size(path.stat().st_size, limits.LESSON_BYTES)
    document = tomllib.loads(decoded(path.read_bytes()), parse_float=str)
    given = fields_of("A lesson", document, ("title", "task"))
    tasks = []
    for number, task in enumerate(list_of("task", given.get("task"), 20, 1), start=1):
        try:
            tasks.append(_task(fields_of("A task", task, _TASK_KEYS)))
        except InputError as error:
            raise InputError(f"Task {number}: {error}") from None
    return Lesson(path.stem, text_of("title", given.get("title")), tuple(tasks))


def _task(given: dict[str, Any]) -> Task:
    if "answer" not in given and not given.get("goal"):
        raise InputError("A task needs an answer or a goal.")
    say, ask, hint, wrong, right = (text_of(name, given.get(name)) for name in _TEXTS)
    answer, best = (_query(given[name]) if name in given else None for name in ("answer", "best"))
    controls = list_of("controls", given.get("controls", []), len(CONTROLS))
    hidden = list_of("hide", given.get("hide", []), len(HIDEABLE))
    return Task(
        say,
        ask,
        hint,
        wrong,
        right,
        read(given.get("scene")),
        checked_step(given.get("step", 0)),
        one_of("view", given.get("view", "playground"), VIEWS),
        given.get("predict") is True,
        tuple(one_of("Each part to hide", name, HIDEABLE) for name in hidden),
        one_of("points", given.get("points", "locked"), ("locked", "add", "free")),
        tuple(dict.fromkeys(one_of("Each control", name, CONTROLS) for name in controls)),
        tuple(map(_goal, list_of("goal", given.get("goal", []), 20))),
        answer,
        best,
    )


def _query(value: object, low: object = None, high: object = None) -> Query:
    given = fields_of("A measure", value, (*_QUERY_KEYS, "at_least", "at_most", "equals"))
    return Query(
        one_of("measure", given.get("measure"), MEASURES),
        checked_step(given["step"]) if "step" in given else None,
        whole_number("point", given.get("point", 1), 1, limits.PAGE_POINTS),
        None if low is None else exact(low, "at_least"),
        None if high is None else exact(high, "at_most"),
    )


def _goal(value: object) -> Query:
    given = value if isinstance(value, dict) else {}
    low, high = (given.get(name, given.get("equals")) for name in ("at_least", "at_most"))
    if (low is None and high is None) or given.get("measure") == "weights":
        raise InputError(
            "A goal needs a measure that is one number, and at_least, at_most or equals."
        )
    return _query(value, low, high)
