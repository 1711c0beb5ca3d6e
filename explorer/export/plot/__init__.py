"""`explorer.plot`: a fitted estimator as a Plotly figure."""
