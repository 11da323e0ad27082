"""All the files of one piece of homework, and the marks for the answers to it."""

import hashlib
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from perceptron_core import status
from perceptron_core.course.homework import assignment
from perceptron_core.course.homework.gradebook import Gradebook, marked
from perceptron_core.course.homework.problems import Request, problems_for
from perceptron_core.course.homework.students import identity, read_answers, read_roster
from perceptron_core.data.formatting import counted, listed, typed
from perceptron_core.data.writing import as_csv, downloaded
from perceptron_core.handouts.sheets import key_page, sheets_page
from perceptron_core.learning.presets import PRESETS
from perceptron_core.player.homework import PRACTICE
from perceptron_core.runs.run import Run
from perceptron_core.scenes.links import is_local, link_to
from perceptron_core.scenes.saving import to_code, to_file
from perceptron_core.scenes.scene import Scene

_SAFE = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w .,'@+-]*\w)?", re.I)
"""A name that every system allows for a file."""
_LONGEST_STEM = 100


class Homework(NamedTuple):
    """The files by their names, what to tell the teacher, and the first student's sheet."""

    files: dict[str, bytes]
    notes: list[str]
    sample: str


def homework_for(
    roster: bytes, request: Request, base: str, earlier: Mapping[str, Scene] | None = None
) -> Homework:
    """Make the problems, with links to the app or the site at `base`.

    `earlier` is the homework that this will replace.
    """
    request, (names, understood) = request.checked(), read_roster(roster)
    is_private = is_local(link_to(base, "", {}))
    problems = problems_for(names, request, earlier or ())
    status.tell("Writing the sheets", ahead=len(names) / 300)
    runs = {name: Run(scene.data, scene.settings) for name, scene in problems.items()}
    paths = {name: f"scenes/{stem}.json" for name, stem in _stems(names).items()}
    links = {
        name: link_to(base, "lessons", {"homework": to_code(scene) or "", "hide": "nav,sidebar"})
        for name, scene in problems.items()
    }
    key: list[list[object]] = [["student", "updates", "weights", "trace", "scene", "link"]]
    for name, run in runs.items():
        path = [listed(list(map(typed, run.trace.weights(m)))) for m in range(1, run.updates + 1)]
        key.append([name, run.updates, path[-1], " / ".join(path), paths[name], links[name]])
    files = {
        "sheets.html": sheets_page(problems, request),
        "key.html": key_page(problems, runs),
        "key.csv": as_csv(key),
        "links.csv": as_csv([("student", "link"), *links.items()]),
        assignment.NAME: assignment.assignment_file(problems),
        **{paths[name]: to_file(scene) for name, scene in problems.items()},
    }
    notes = [understood, *_departures(request), *_changes(earlier or {}, problems)]
    notes += ["The links work only on this computer. Give your site's address."] * is_private
    sample = sheets_page({names[0]: problems[names[0]]}, request)
    return Homework(
        {name: text.encode() for name, text in files.items()}, [*notes, PRACTICE], sample
    )


def _departures(request: Request) -> Iterable[str]:
    wanted, used = PRESETS[request.preset].settings, request.blank.settings
    if wanted["order"] != used.order:
        yield "So that there is one right trace, the sheets say to take the first wrong point."
    if wanted["rule"] != used.rule:
        yield "The sheets ask for the updates, and not for the mean or the vote."


def _changes(earlier: Mapping[str, Scene], problems: Mapping[str, Scene]) -> Iterable[str]:
    now = {identity(name): (each.data, each.settings) for name, each in problems.items()}
    lost = sum(now.get(identity(n)) != (each.data, each.settings) for n, each in earlier.items())
    if lost:
        yield (
            f"Take care: this has replaced or removed {counted(lost, 'problem')} in the folder. If "
            "those were given out, run it again with the roster and the options that made them."
        )


def _stems(names: Iterable[str]) -> dict[str, str]:
    """A name that is not safe as a file's keeps its letters, and gets a code of its own."""
    stems = {}
    for name in names:
        if _SAFE.fullmatch(name) and len(name.encode()) <= _LONGEST_STEM:
            stems[name] = name
        else:
            letters = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", name)))[:30]
            stems[name] = f"{letters or 'student'}~{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    return stems


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Pack the files into one download."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"homework/{name}", downloaded(name, content))
    return packed.getvalue()


def gradebook_for(assigned: bytes, answers: bytes) -> Gradebook:
    """Mark a table of answers against the file homework.json."""
    status.tell("Reading the problems", ahead=len(assigned) / 500_000)
    problems = assignment.read_assignment(assigned)
    return marked(problems, read_answers(answers, problems))
