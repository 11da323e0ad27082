"""What a student has done in the lessons, as a table to hand in."""

from collections.abc import Mapping

from perceptron_core.course.lesson import Lesson
from perceptron_core.data.writing import as_csv

RESULTS_FILE = "lesson-results.csv"


def results_file(name: str, course: Mapping[str, Lesson], scores: Mapping[str, float]) -> bytes:
    """Write a row for each question. Excel reads UTF-8 only after a byte-order mark."""
    rows: list[list[object]] = [["student", "lesson", "card", "question", "done", "best"]]
    for lesson in course.values():
        for number, task in enumerate(lesson.tasks, start=1):
            if task.is_question:
                score, words = (
                    scores.get(lesson.key(task)),
                    " ".join((task.ask or task.say).split()),
                )
                best = f"{score:.4g}" if task.best and score is not None else ""
                done = "no" if score is None else "yes"
                rows.append([name.strip(), lesson.numbered_title, number, words, done, best])
    return as_csv(rows).encode("utf-8-sig", errors="replace")
