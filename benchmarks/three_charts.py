"""The baseline for starting up: three Plotly charts in plain Streamlit, and nothing else."""

import plotly.graph_objects as go
import streamlit as st

for power in (1, 2, 3):
    st.plotly_chart(go.Figure(go.Scatter(y=[x**power for x in range(16)])))
