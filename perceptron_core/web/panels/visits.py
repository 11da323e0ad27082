"""The table of every visit, a part at a time."""

import streamlit as st

from perceptron_core.data.formatting import counted
from perceptron_core.player.controls import Control
from perceptron_core.player.messages import Set
from perceptron_core.player.narration import Narrator
from perceptron_core.player.tables import visits_at_a_time, visits_html
from perceptron_core.runs.visit_table import visit_count
from perceptron_core.scenes.fields import Field
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import button, show_control
from perceptron_core.web.widgets.text import present_button


def visits_panel() -> None:
    """Show the visits from the chosen one on. Those that updated stand out."""
    state, run = tab().state, tab().run()
    count, rows = visit_count(run), visits_at_a_time(run)
    first = max(min(state.choice("from"), count), 1)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        so_far = " so far" if run.trace.outcome == "unfinished" else ""
        st.markdown(
            f"**Every visit**  \nThe run has {counted(count, 'visit')}{so_far} and "
            f"{counted(run.updates, 'update')}. Share has the table as CSV and as LaTeX."
        )
        st.space("stretch")
        if count > rows:
            field = Field("From visit", 1, low=1, high=count, step=rows)
            show_control(Control("choice", "from", field, first), width=170)
        button("Back to the plane", Set("choice", "show", "playground"))
        present_button()
    style = state.scene.style
    st.html(visits_html(run, first, style.fractions, Narrator(run, style).notation.w))
