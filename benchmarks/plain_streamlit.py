"""The baseline: one step as plain Streamlit does it, with a button and three charts in a fragment.

The run is computed once and cached, so a step costs only the rerun and the charts.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from perceptron_core import Run
from perceptron_core.data.generators import recipe
from perceptron_core.learning.settings import Settings


@st.cache_resource
def trained() -> tuple[Run, NDArray[np.float64], dict[str, float]]:
    run = Run(recipe("band", 200, 0, 0.005).make(), Settings())
    report = run.report(steps=True)
    return run, np.array(report["path"]), report


@st.fragment
def player() -> None:
    run, path, report = trained()
    m = st.session_state["m"] = st.session_state.get("m", 0) + st.button("Step")
    a, b, c = path[m % run.updates + 1]
    steps = np.arange(m + 1)
    so_far = path[steps % len(path)]
    x = np.array([-1, 1])
    plane = go.Figure(go.Scatter(x=x, y=-(a * x + c) / (b or 1e-9), mode="lines"))
    for label in (1, -1):
        points = run.data.points[run.data.labels == label]
        plane.add_scatter(x=points[:, 0], y=points[:, 1], mode="markers")
    plane.update_yaxes(range=[-1, 1])
    progress = go.Figure(go.Scatter(x=steps, y=so_far @ np.array(report["separator"])))
    progress.add_scatter(x=steps, y=steps * report["margin"])
    growth = go.Figure(go.Scatter(x=steps, y=(so_far**2).sum(axis=1)))
    growth.add_scatter(x=steps, y=steps * report["radius_squared"])
    left, right = st.columns([7, 5])
    for name, column, figure in [("a", left, plane), ("b", right, progress), ("c", right, growth)]:
        figure.update_layout(title=f"step {m}", height=480 if column is left else 240)
        column.plotly_chart(figure, key=name)


st.set_page_config(layout="wide")
player()
