"""The marks of a whole class, and what they show."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from perceptron_core import status
from perceptron_core.course.homework.scoring import Score, score_of
from perceptron_core.course.homework.students import Submission, identity, likeness
from perceptron_core.data.formatting import counted, series
from perceptron_core.data.writing import as_csv
from perceptron_core.errors import InputError, quoted
from perceptron_core.scenes.scene import Scene

_NAMES_LISTED = 12
_NAMES_GUESSED = 50
_WRITING = re.compile(r"[^\s,;()\[\]]+")
"""Two answers that differ only in brackets, commas and spacing are the same."""
_UNMARKED = {
    "missing": "No answer",
    "doubled": "Several different answers",
    "unreadable": "Could not be read",
    "unknown": "Not on the roster",
}


class Entry(NamedTuple):
    """A student's row. It has a score, or else a `trouble` for the teacher to settle."""

    student: str
    score: Score | None
    comment: str
    trouble: str = ""


class Gradebook(NamedTuple):
    """A row for each student on the roster, and then one for each answer from anyone else."""

    entries: list[Entry]

    @property
    def rows(self) -> list[list[str]]:
        """The table, with its headings. An answer that is not marked has no score, not 0."""
        return [["student", "score", "first_wrong_line", "comment"]] + [
            [name, f"{float(score.share):.4g}", str(score.line or ""), comment]
            if score
            else [name, "", "", comment]
            for name, score, comment, _ in self.entries
        ]

    def csv(self) -> str:
        """Write the table for a spreadsheet."""
        return as_csv(self.rows)

    def summary(self) -> list[str]:
        """Say how the class did, which errors were commonest, and who was not marked."""
        scores = [each.score for each in self.entries if each.score]
        students = sum(each.trouble != "unknown" for each in self.entries)
        lines = [f"Marked {len(scores):,} of {counted(students, 'student')}."]
        if scores:
            mean, right = (
                sum(s.share for s in scores) / len(scores),
                sum(s.share == 1 for s in scores),
            )
            lines[0] += f" The mean score is {float(mean):.2f}, and {right:,} had it all right."
        if causes := Counter(each.cause for each in scores if each.cause).most_common():
            said = "; ".join(f"{count:,} {cause.value}" for cause, count in causes)
            lines.append(f"The commonest first errors: {said}.")
        for trouble, words in _UNMARKED.items():
            names = [quoted(each.student) for each in self.entries if each.trouble == trouble]
            more = [f"{len(names) - _NAMES_LISTED:,} more"] * (len(names) > _NAMES_LISTED)
            lines += [f"{words}: {series(names[:_NAMES_LISTED] + more)}."] if names else []
        return lines


def marked(problems: Mapping[str, Scene], answers: Sequence[Submission]) -> Gradebook:
    """Mark each student's answer against their own problem."""
    given = defaultdict(list)
    known, alike = set(map(identity, problems)), defaultdict(list)
    for name in problems:
        alike[likeness(name)].append(identity(name))
    for answer in answers:
        who, similar = identity(answer.student), alike[likeness(answer.student)]
        given[similar[0] if who not in known and len(similar) == 1 else who].append(answer)
    entries: list[Entry] = []
    for name, scene in problems.items():
        with status.counting("Marking", len(entries), len(problems)):
            entries.append(_entry(name, scene, given.pop(identity(name), [])))
    absent = {likeness(each.student): each.student for each in entries if each.trouble == "missing"}
    for number, answer in enumerate(each for some in given.values() for each in some):
        near = (
            get_close_matches(likeness(answer.student), absent, 1)
            if number < _NAMES_GUESSED
            else []
        )
        why = "a name that is not on the roster" if answer.student else "no name"
        guess = f" It may be {quoted(absent[near[0]])}, who has no answer." if near else ""
        comment = f"Not marked: row {answer.row:,} has {why}.{guess}"
        entries.append(Entry(answer.student, None, comment, "unknown"))
    return Gradebook(entries)


def _entry(name: str, scene: Scene, answers: list[Submission]) -> Entry:
    written = [each for each in answers if each.trace]
    if not written:
        why = (
            f"the answer in row {answers[0].row:,} is empty" if answers else "the answer is missing"
        )
        return Entry(name, None, f"Not marked: {why}.", "missing")
    rows = series([each.row for each in written[:_NAMES_LISTED]])
    if len({tuple(_WRITING.findall(each.trace.replace("−", "-"))) for each in written}) > 1:
        each_one = [_entry(name, scene, [each]).score for each in written[:_NAMES_LISTED]]
        scores = series([f"{float(each.share):.2g}" if each else "nothing" for each in each_one])
        comment = (
            f"Not marked: there is more than one answer, in rows {rows}. They would score "
            f"{scores}. Keep one, and mark again."
        )
        return Entry(name, None, comment, "doubled")
    try:
        score = score_of(scene, written[0].trace)
    except InputError as error:
        return Entry(name, None, f"Not marked: the answer is unreadable. {error}", "unreadable")
    twice = f" The same answer is there more than once, in rows {rows}." * (len(written) > 1)
    return Entry(name, score, score.comment + twice)
