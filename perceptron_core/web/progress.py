"""Which tasks a student has done. The browser keeps it, so the server needs no accounts."""

from dataclasses import dataclass, field

import streamlit as st

from perceptron_core.web.component import exchange


@dataclass
class Progress:
    """The best score for each task that has been done. Most tasks score 0."""

    scores: dict[str, float] = field(default_factory=dict)
    forgotten: int = 0
    """How many times the student has asked to start again."""

    def record(self, task: str, score: float) -> None:
        """Note that a task has been done."""
        self.scores[task] = max(score, self.scores.get(task, score))

    def forget(self) -> None:
        """Start again."""
        self.scores, self.forgotten = {}, self.forgotten + 1


def kept_progress() -> Progress:
    """This session's progress."""
    progress: Progress = st.session_state.setdefault("progress", Progress())
    return progress


def keep_progress() -> None:
    """Have the browser merge it with what it has stored, and send back anything new."""
    progress = kept_progress()

    def merge(message: dict[str, dict[str, object]]) -> None:
        for task, score in message.get("scores", {}).items():
            if isinstance(score, int | float):
                progress.record(task, score)

    exchange("progress", vars(progress), merge)
