"""Where do I start?"""

import streamlit as st

from perceptron_core.course.measures import MEASURES
from perceptron_core.data.formatting import filled
from perceptron_core.player.controls import setting_controls
from perceptron_core.player.messages import Check, Press
from perceptron_core.theory.glossary import GLOSSARY
from perceptron_core.web.host.tab import course, tab
from perceptron_core.web.panels.player import player
from perceptron_core.web.widgets.controls import button, choose, show_control, show_refusal
from perceptron_core.web.widgets.text import problem

state = tab().state
lesson, task = state.lesson, state.task
key = lesson.keys[state.task_number - 1]


def answer_form() -> None:
    """Take the answer. A callback sends it, as a quick second message can cut the script short."""
    own, typed = tab(), f"typed_{key}"

    def check() -> None:
        own.send(Check(st.session_state.get(typed) or ""))

    with (
        st.form(f"answer_{key}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        if task.answer and isinstance(task.answer.value(tab().run()), bool):
            st.radio("Your answer", ["Yes", "No"], None, horizontal=True, key=typed)
        elif task.answer:
            st.text_input("Your answer", autocomplete="off", key=typed)
        st.form_submit_button("Check", type="primary", on_click=check)


def verdict() -> None:
    """Say how the last answer was marked."""
    show_refusal("answer")
    if state.verdict and state.verdict.is_right:
        st.success(f"**Right.** {state.verdict.text}")
    elif state.verdict:
        st.warning(state.verdict.text)
    if task.best and key in state.scores:
        st.caption(f"Your best for {MEASURES[task.best.measure][0]}: {state.scores[key]:.1f}")


words, scene = st.columns([3, 7], gap="medium")
with words:
    for fault in course()[1]:
        problem(fault)
    choose("lesson", "usual", label_visibility="collapsed")
    with st.container(horizontal=True, vertical_alignment="center"):
        choose(f"task_{lesson.name}")
        st.caption(
            f"{sum(each in state.scores for each in lesson.keys)} of {len(lesson.keys)} done"
        )
    st.markdown(task.say)
    st.markdown(f"**{task.ask}**")
    # An error that appeared above Check would move the button from under the user's finger.
    controls = [
        control
        for name, control in setting_controls(state, tab().run()).items()
        if name in task.controls
    ]
    for control in controls:
        show_control(control, explains=False)
    answer_form()
    with st.container(key="verdict"):
        for control in controls:
            show_refusal(f"setting {control.name}")
        verdict()
    is_last = key == lesson.keys[-1]
    if key in state.scores and not (is_last and lesson.name == list(state.course)[-1]):
        button("Next lesson" if is_last else "Next task", Press("onward"), width="stretch")
    with st.container(horizontal=True):
        with st.popover("Hint"):
            st.markdown(task.hint)
        with st.popover("Glossary"), st.container(width=420):
            st.markdown(
                "\n\n".join(f"**{term}.** {filled(text)}" for term, text in GLOSSARY.items())
            )
        with st.popover("Progress"):
            for each in state.course.values():
                is_done = all(name in state.scores for name in each.keys)
                st.text(f"{'✓' if is_done else '○'} {each.numbered_title}")
            button("Forget my progress", Press("forget"))
        if task.controls or not state.is_locked:
            button("Start again", Press("reset"), help="Put back the task's points and settings.")
with scene:
    player()
