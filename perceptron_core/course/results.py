"""What a student has done in the lessons, in words and as a table to hand in."""

from collections.abc import Mapping

from perceptron_core.course.lesson import Lesson
from perceptron_core.data.formatting import counted
from perceptron_core.data.writing import as_csv, downloaded

RESULTS_FILE = "lesson-results.csv"


def results_file(name: str, course: Mapping[str, Lesson], scores: Mapping[str, float]) -> bytes:
    """Write a row for each question."""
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
    return downloaded(RESULTS_FILE, as_csv(rows))


def done_in(lesson: Lesson, scores: Mapping[str, float]) -> str:
    """Say how many of a lesson's questions are done; nothing, if it has none."""
    done = sum(key in scores for key in lesson.keys)
    return f"{done} of {counted(len(lesson.keys), 'question')} done" if lesson.keys else ""


def progress_lines(course: Mapping[str, Lesson], scores: Mapping[str, float]) -> list[str]:
    """List the lessons that have questions, and tick those that are done."""
    return [
        f"{'✓' if all(key in scores for key in each.keys) else '○'} {each.numbered_title}"
        for each in course.values()
        if each.keys
    ]
