"""The formal statement: its eight results, checked on the user's points."""

import inspect

import streamlit as st

from perceptron_core.data.formatting import series
from perceptron_core.figures.lemmas import lemma_diagram
from perceptron_core.player.controls import Control
from perceptron_core.player.formal_check import checking
from perceptron_core.player.messages import Set
from perceptron_core.player.suitability import needs_plain_rule
from perceptron_core.runs.run import Run
from perceptron_core.scenes.fields import Field
from perceptron_core.theory import formal
from perceptron_core.theory.lemmas import LEMMAS
from perceptron_core.web.host.component import show_figure
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import choose, show_control, stands_in
from perceptron_core.web.widgets.text import cards, present_button, remark


def formal_panel() -> None:
    """Show the diagram, and the result that is chosen in it."""
    diagram, result = st.columns([5, 6], gap="large")
    with result.container(horizontal=True, vertical_alignment="bottom"):
        number = int(choose("result", "usual"))
        present_button()
    with diagram:
        st.markdown(
            "The theorem holds in any dimension and over any linearly ordered commutative ring, "
            "with no unit vector. An arrow leads to a result that rests on another. Click one."
        )
        about = "The eight results, and which rests on which"
        show_figure("lemmas", lemma_diagram(), about, "24rem", chosen=number, on_click=_choose)
    with result:
        lemma = LEMMAS[number]
        rests = f" It rests on {series(lemma.rests_on)}." if lemma.rests_on else ""
        st.markdown(lemma.statement + rests)
        _check(number, tab().run())
    with st.container(key="aside"), st.expander("The three definitions, as they run here"):
        st.code("\n\n".join(inspect.getsource(f) for f in (formal.step, formal.run, formal.train)))


def _choose(number: int) -> None:
    tab().send(Set("choice", "result", str(number)))


def _check(number: int, run: Run) -> None:
    if not len(run.data) or run.rule.has_many_classes:
        st.info("Choose some points of two classes, and the result is checked on them.")
        return
    if not run.has_weights or not run.rule.has_margin:
        stands_in(needs_plain_rule("The results are checked under the plain rule", tab().run()))
        return
    if run.certificate.unknown:
        st.info(run.certificate.unknown)
        return
    for checked in tab().jobs.follow(checking(run, number, tab().state.choice("passes"))):
        if checked.passes:
            field = Field("Passes n", 0, low=0, high=checked.passes[1])
            show_control(Control("choice", "passes", field, checked.passes[0]), width=160)
        if checked.remark:
            st.info(checked.remark)
        cards(checked.cards)
        remark(checked.caption)
