"""The formal statement: its eight results, checked on the user's points."""

import inspect
import math
from fractions import Fraction

import streamlit as st

from perceptron_core.data.formatting import counted, decimal, fraction, series, vector
from perceptron_core.figures.lemmas import lemma_diagram
from perceptron_core.learning.settings import Settings
from perceptron_core.player.controls import Control
from perceptron_core.player.messages import Set
from perceptron_core.runs.run import Run
from perceptron_core.scenes.fields import Field
from perceptron_core.theory import formal
from perceptron_core.theory.lemmas import LEMMAS, Case, Comparison
from perceptron_core.web.host.component import show_figure
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import choose, show_control
from perceptron_core.web.widgets.text import cards

_PRODUCTS = 300_000
"""How much arithmetic one check may do. The formal definitions are plain, and so slow."""


def formal_panel() -> None:
    """Show the diagram, and the result that is chosen in it."""
    diagram, result = st.columns([5, 6], gap="large")
    with result:
        number = int(choose("result", "usual"))
    with diagram:
        st.markdown(
            "The theorem holds in any dimension and over any linearly ordered commutative ring, "
            "with no unit vector. An arrow leads to a result that rests on another. Click one."
        )
        about = "The eight results, and which rests on which"
        show_figure("lemmas", lemma_diagram(), about, "340px", chosen=number, on_click=_choose)
    with result:
        lemma = LEMMAS[number]
        rests = f" It rests on {series(lemma.rests_on)}." if lemma.rests_on else ""
        st.markdown(lemma.statement + rests)
        _check(number, tab().state.scene.run())
    with st.expander("The three definitions, as they run here"):
        st.code("\n\n".join(inspect.getsource(f) for f in (formal.step, formal.run, formal.train)))


def _choose(number: int) -> None:
    tab().send(Set("choice", "result", str(number)))


def _check(number: int, run: Run) -> None:
    z, separator = run.problem.z, run.certificate.separator
    if not len(z) or run.rule.has_many_classes:
        st.info("Choose some points of two classes, and the result is checked on them.")
        return
    most = _PRODUCTS // z.integers.size
    direction = separator.direction if separator else (1,) * z.width
    u = [entry // math.gcd(*direction) for entry in direction]
    plain = Run(
        run.data, Settings(run.settings.bias, lift=run.settings.lift, max_updates=_PRODUCTS)
    )
    needed = plain.trace.passes if plain.trace.outcome == "converged" else None
    if not most or (number == 8 and separator and (needed or most + 1) > most):
        st.info("These points need more arithmetic than the page allows. Try fewer points.")
        return
    zs = [[Fraction(entry, z.scale) for entry in row] for row in z.integers.tolist()]
    if number == 8 and separator:
        n = run.growth.radius_squared // separator.margin_squared + 1
    else:
        usual = min((needed or 3) - (number == 7), most)
        chosen = tab().state.choice("passes")
        n = usual if chosen < 0 else min(chosen, most)
        show_control(
            Control("choice", "passes", Field("Passes n", 0, low=0, high=most), n), width=160
        )
    case = Case(zs, u, n)
    compared = LEMMAS[number].check(case)
    if compared:
        cards(map(_card, compared))
    else:
        st.info(f"Nothing to check here: the result applies only when {LEMMAS[number].premise}.")
    st.caption(
        f"On your {counted(len(zs), 'point')}, as z = y·x̃, in turn and from zero, with "
        f"u = {vector(u)}, γ = {decimal(*case.gamma.as_integer_ratio())}, "
        f"R² = {decimal(*case.radius_squared.as_integer_ratio())} and n = {n:,}. "
        "The arithmetic is exact. A check on one dataset is not a proof."
    )


def _card(comparison: Comparison) -> tuple[str, str]:
    left_name, left, relation, right_name, right = comparison
    sides = [fraction(Fraction(value)) for value in (left, right)]
    claim = f"{left_name or sides[0]} {relation} {right_name or sides[1]}"
    verdict = "✓ checked on this data" if comparison.holds else "✗ fails on this data"
    return f" {relation} ".join(sides), f"{claim}: {verdict}"
