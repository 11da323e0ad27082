"""The Margin lab's experiment: making its runs, and showing what they say."""

import streamlit as st

from perceptron_core import limits
from perceptron_core.data.formatting import count, counted, equation, measured
from perceptron_core.data.generators import Recipe
from perceptron_core.errors import InputError
from perceptron_core.experiments.job import Job
from perceptron_core.experiments.questions import QUESTIONS, Question
from perceptron_core.experiments.results import Results
from perceptron_core.experiments.sweeps import FAMILIES
from perceptron_core.figures.parts import Json
from perceptron_core.figures.sweeps import histogram_figure, margin_figure, settings_figure
from perceptron_core.figures.thumbnail import thumbnail
from perceptron_core.player.address import parameters_of
from perceptron_core.player.controls import Control, experiment_of
from perceptron_core.player.messages import LoadScene, Set
from perceptron_core.scenes.fields import Field
from perceptron_core.scenes.scene import Scene
from perceptron_core.web.dialogs.share import share_button
from perceptron_core.web.host import navigation
from perceptron_core.web.host.component import show_figure
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import choose, show_control
from perceptron_core.web.widgets.text import cards, problem

_JOBS_KEPT = 12
_SLICE = 0.5
"""Seconds of work between two looks at the page."""
_PICTURED = {"band": 0.15, "zigzag": 0.1, "basis": 0.45, "exponential": 0.054}


def experiment() -> None:
    """Run the chosen experiment, unless it has been run, and show its answer and its chart."""
    name, controls = experiment_of(tab().state)
    question, jobs = QUESTIONS[name], tab().memory.setdefault("jobs", {})
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(question.question, anchor=False)
        if "sidebar" not in tab().state.hidden:
            share_button()
    try:
        job = jobs[name, controls] = jobs.pop((name, controls), None) or Job(
            question.plan(controls)
        )
    except InputError as error:
        problem(str(error))
        return
    for oldest in list(jobs)[:-_JOBS_KEPT]:
        del jobs[oldest]
    # Streamlit leaves the last experiment on the page until this script has drawn over it. So the
    # script works for one slice only, and a timer does the rest.
    job.work_for(_SLICE)
    so_far = st.fragment(_so_far, run_every=_SLICE / 2 if job.running else None)
    so_far(name, job, job.running, tab().state.revision)


def _so_far(name: str, job: Job, has_timer: bool, revision: int) -> None:
    """Show the progress and the results. It goes on with the work once they have been sent."""
    if has_timer != job.running or revision != tab().state.revision:
        st.rerun()  # only a run of the whole page starts or stops the timer, or writes the address
    with st.container(horizontal=True, vertical_alignment="center", key="sweep-progress"):
        _progress(job)
    if job.rows:
        _results(name, QUESTIONS[name], job)
    job.work_for(_SLICE)


def _progress(job: Job) -> None:
    made, total = len(job.rows), len(job.planned)
    if job.running:
        st.button("Stop", on_click=setattr, args=(job, "paused", True))
        st.progress(made / total, f"Making run {made + 1:,} of {total:,}")
    elif job.over_budget:
        st.markdown(
            f"Stopped after {made:,} of {total:,} runs: they used up the page's budget of "
            f"{limits.PAGE_BUDGET:,} updates."
        )
    elif not job.finished:
        st.button("Continue", on_click=setattr, args=(job, "paused", False))
        st.markdown(f"Stopped after {made:,} of {total:,} runs.")


def _results(name: str, question: Question, job: Job) -> None:
    findings = st.container(key="findings")
    chart, side = st.columns([11, 4], gap="medium")
    with chart.container(horizontal=True):
        measure = choose("measure")
        scale = choose("against") if name == "margin" else ""
    # While runs are coming in, the chart is redrawn only when their number has doubled.
    results = job.results(measure, 2 ** (len(job.rows).bit_length() - 1) if job.running else None)
    if not job.running:
        with findings:
            cards(question.answer(results))
    inputs = (job, len(results.rows), measure, scale)
    figure = tab().remembered("sweep_figure", inputs, lambda: _figure(question, results, scale))
    number = max(min(tab().state.choice("run"), len(job.rows)), 1) - 1

    def clicked(number: int) -> None:
        tab().send(Set("choice", "run", number + 1))

    with side:
        prompt = "Click a dot, or choose a run" if scale or question.x_title else "Choose a run"
        field = Field(prompt, 1, low=1, high=len(job.planned))
        show_control(Control("choice", "run", field, number + 1))
        _chosen_run(job, number)
    with chart:
        height = "max(340px, 100dvh - 400px)"
        show_figure("sweep-chart", figure, question.question, height, name, number, clicked)
        st.caption(question.method + _limits_met(results))
    with side:
        st.download_button(
            "Download all runs as CSV",
            job.csv,
            f"{name}.csv",
            "text/csv",
            on_click="ignore",
            width="stretch",
        )


def _figure(question: Question, results: Results, scale: str) -> Json:
    if scale:
        return margin_figure(results, against_bound=scale == "bound")
    if question.x_title:
        return settings_figure(results, question.x_title)
    return histogram_figure(results)


def _limits_met(results: Results) -> str:
    if not results.stopped:
        return ""
    return (
        f" **{counted(results.stopped, 'run')} stopped at the limit of "
        f"{limits.DEFAULT_UPDATES:,} updates**, and would have taken more."
    )


def _chosen_run(job: Job, number: int) -> None:
    trial, row = job.planned[number].trial, job.rows[number]
    data = trial.data()
    show_figure("run-points", thumbnail(data), "The points of the chosen run", "170px")
    ended = "" if row["outcome"] == "converged" else "stopped at "
    st.markdown(
        f"**{ended}{counted(row['updates'], 'update')}**, bound {count(row['bound'])}  \n"
        f"{row['family']}, {counted(len(data), 'point')} in {data.dimension}-D  \n"
        f"{equation('γ', measured(row['margin'], 3))}, "
        f"{equation('R²', measured(row['radius_squared'], 3))}"
    )
    if st.button("Open in the Playground", type="primary", width="stretch"):
        title = f"Run {number + 1:,} of the Margin lab ({row['family']})"
        recipe = trial.recipe if trial.change == "none" else None
        tab().send(LoadScene(Scene(data, trial.settings, title, recipe)))
        navigation.go_to("", parameters_of(tab().state))


def family_cards() -> None:
    """Show each family's picture, and why it behaves as it does."""
    for column, (name, family) in zip(st.columns(len(FAMILIES)), FAMILIES.items(), strict=True):
        with column:
            st.markdown(f"**{name}**")
            data = Recipe(name, 60, 0, _PICTURED[name]).make()
            show_figure(f"family-{name}", thumbnail(data), f"Points of the {name} family", "140px")
            st.caption(family.why)
