"""The table of every visit, a part at a time."""

import streamlit as st

from perceptron_core.data.formatting import counted
from perceptron_core.learning.visits import every_visit
from perceptron_core.player.controls import Control
from perceptron_core.player.messages import Set
from perceptron_core.runs.visit_table import cells, headings, visit_count
from perceptron_core.scenes.fields import Field
from perceptron_core.web.host.tab import tab
from perceptron_core.web.widgets.controls import button, show_control
from perceptron_core.web.widgets.text import table

_ROWS = 200
_NUMBERS = 10_000
"""A run with many weights has fewer rows at a time."""


def visits_panel() -> None:
    """Show the visits from the chosen one on. Those that updated stand out."""
    state, run = tab().state, tab().run()
    count, rows = visit_count(run), min(_ROWS, _NUMBERS // (len(run.problem.start) + 1) + 1)
    first = max(min(state.choice("from"), count), 1)
    visits = list(every_visit(run.trace, run.settings, range(first, min(first + rows, count + 1))))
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
    written = [cells(run, visit, state.scene.style.fractions) for visit in visits]
    updates = [i for i, visit in enumerate(visits) if visit.is_update]
    table("Every visit", [headings(run), *written], updates)
