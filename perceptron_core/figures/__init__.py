"""Pure functions from a run to Plotly figures, written as plain dictionaries."""
