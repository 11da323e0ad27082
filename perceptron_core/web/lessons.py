"""The Lessons page: one task at a time, on a scene of its own."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

import streamlit as st

from perceptron_core.course.lesson import COURSE, Lesson, Task, lessons_in
from perceptron_core.course.marking import mark
from perceptron_core.course.measures import MEASURES
from perceptron_core.errors import InputError
from perceptron_core.figures.plane import Overlays
from perceptron_core.player.beyond import narrator_for, playback_for
from perceptron_core.player.playback import Playback
from perceptron_core.player.proof import ProofPlayback
from perceptron_core.player.weight_space import WeightPlayback
from perceptron_core.runs.run import Run
from perceptron_core.scenes.scene import Scene
from perceptron_core.theory.glossary import GLOSSARY
from perceptron_core.web import address, session
from perceptron_core.web.controls import switch
from perceptron_core.web.exercise import Exercise
from perceptron_core.web.launch import LESSONS_VARIABLE
from perceptron_core.web.progress import Progress, kept_progress
from perceptron_core.web.scene_player import scene_player
from perceptron_core.web.settings_panel import setting_controls
from perceptron_core.web.text import problem


def lesson_column() -> Task:
    """The choice of lesson, and its present task."""
    progress, lessons = kept_progress(), _lessons()
    name = st.selectbox(
        "Lesson",
        list(lessons),
        list(lessons).index(address.linked("lesson", next(iter(lessons)), lessons)),
        format_func=_titles(lessons).__getitem__,
        key="lesson",
        label_visibility="collapsed",
        persist_state="session",
    )
    lesson, keys = lessons[name], _keys(lessons[name])
    with st.container(horizontal=True, vertical_alignment="center"):
        numbers = {str(i): f"Task {i}" for i in range(1, len(keys) + 1)}
        index = int(switch("Task", numbers, f"task_{name}")) - 1
        tally = st.empty()
    task, key = lesson.tasks[index], keys[index]
    _open(task, key)
    st.markdown(task.say)
    st.markdown(f"**{task.ask}**")
    setting_controls(task.controls)
    if _checked(task, key, progress):
        _onward(list(lessons.values()), lesson, index)
    tally.caption(f"{sum(key in progress.scores for key in keys)} of {len(keys)} done")
    with st.container(horizontal=True):
        with st.popover("Hint"):
            st.markdown(task.hint)
        with st.popover("Glossary"), st.container(width=420):
            st.markdown("\n\n".join(f"**{term}.** {text}" for term, text in GLOSSARY.items()))
        with st.popover("Progress"):
            _overview(list(lessons.values()), progress)
    return task


def lesson_player(task: Task) -> None:
    """The task's scene."""

    def playback(scene: Scene, run: Run) -> Playback:
        narrator, shows_margin = narrator_for(run, scene.style), task.view == "margin"
        if task.view == "weights":
            return WeightPlayback(narrator, "walk")
        if task.view == "playground" or shows_margin or not run.has_envelopes or run.data.classes:
            return playback_for(run, scene.style, Overlays(shows_margin, shows_margin))
        return ProofPlayback(narrator, task.view, scene.aim)

    exercise = Exercise(task.hidden, task.points == "locked", "predict" if task.predict else "")
    scene_player(playback, task.view, exercise)


def _lessons() -> dict[str, Lesson]:
    folders = [COURSE, *map(Path, filter(None, [os.environ.get(LESSONS_VARIABLE)]))]
    lessons, problems = session.remembered("lessons", None, lambda: lessons_in(folders))
    for message in problems:
        problem(message)
    return lessons


def _title(lesson: Lesson) -> str:
    number = lesson.name.partition("-")[0]
    return f"{number}. {lesson.title}" if number.isdigit() else lesson.title


def _titles(lessons: dict[str, Lesson]) -> dict[str, str]:
    """A select box cannot tell two equal titles apart, so those get their file's name."""
    titles = {name: _title(lesson) for name, lesson in lessons.items()}
    uses = Counter(titles.values())
    return {
        name: f"{title} ({name})" if uses[title] > 1 else title for name, title in titles.items()
    }


def _keys(lesson: Lesson) -> list[str]:
    return [f"{lesson.name}/{number}" for number in range(1, len(lesson.tasks) + 1)]


def _open(task: Task, key: str) -> None:
    space = session.use_lesson_workspace(task.scene)
    if space.origin != key:
        session.save(replace(space.load(task.scene, key).cued(task.step), undo=()))


def _checked(task: Task, key: str, progress: Progress) -> bool:
    """The answer's form, and what the engine says of it. True once the task has been done."""
    run = session.current_run()
    form = st.form(f"answer_{key}", border=False)
    with form.container(horizontal=True, vertical_alignment="bottom"):
        typed = ""
        if task.answer and isinstance(task.answer.value(run), bool):
            typed = st.radio("Your answer", ["Yes", "No"], None, horizontal=True) or ""
        elif task.answer:
            typed = st.text_input("Your answer", autocomplete="off")
        is_sent = st.form_submit_button("Check", type="primary")
    with st.container(key="verdict"):
        try:
            result = mark(task, run, typed) if is_sent else None
        except InputError as error:
            problem(str(error))
            result = None
        if result and result.is_right:
            score = task.best.value(run) if task.best else 0
            progress.record(key, 0 if score is None or isinstance(score, tuple) else float(score))
            st.success(f"**Right.** {result.text}")
        elif result:
            st.warning(result.text)
        if task.best and key in progress.scores:
            st.caption(
                f"Your best for {MEASURES[task.best.measure][0]}: {progress.scores[key]:.1f}"
            )
    return key in progress.scores


def _onward(lessons: list[Lesson], lesson: Lesson, index: int) -> None:
    later = lessons[lessons.index(lesson) + 1 :]
    if index + 1 < len(lesson.tasks):
        title, change = "Next task", {f"task_{lesson.name}": str(index + 2)}
    elif later:
        title, change = "Next lesson", {"lesson": later[0].name}
    else:
        return
    st.button(title, on_click=st.session_state.update, args=(change,), width="stretch")


def _overview(lessons: list[Lesson], progress: Progress) -> None:
    for lesson in lessons:
        done = sum(key in progress.scores for key in _keys(lesson))
        st.text(f"{'✓' if done == len(lesson.tasks) else '○'} {_title(lesson)}")
    st.button("Forget my progress", on_click=progress.forget)
