"""A step, a run or a lesson as pictures: one Plotly figure a page, saved by Plotly's Kaleido."""
