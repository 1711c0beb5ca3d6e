"""Draws the two charts of the view "Many samples".

Errors come as shares, in an array whose last axis has an entry for each of `METHODS`.
"""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from explorer.scene.protocol.blocks import Chart
from explorer.ui import charts
from explorer.ui.blocks import chart
from explorer.ui.style import colour
from explorer.views.baselines.methods import METHODS

_HALF_WIDTH_OF_CLOUD = 0.25  # of a method's dots, as a share of the distance between two methods


def _error_bars(deviations: Floats, tint: str) -> charts.Settings:
    return {
        "type": "data",
        "array": charts.to_json_numbers(deviations),
        "color": colour(tint),
        "thickness": 2,
    }


def spread_chart(test_errors: Floats, means: Floats, deviations: Floats) -> Chart:
    """Return a column of dots for each method, one for each sample, with the mean and its spread."""
    offsets = np.linspace(-_HALF_WIDTH_OF_CLOUD, _HALF_WIDTH_OF_CLOUD, len(test_errors))
    traces = []
    for index, method in enumerate(METHODS.values()):
        positions = np.column_stack([index + offsets, 100 * test_errors[:, index]])
        traces.append(
            charts.dots(positions, {"size": 6, "color": charts.translucent_colour(method.tint, 0.4)})
        )

    centres = np.column_stack([np.arange(len(METHODS)), 100 * means])
    marker = {
        "size": 14,
        "symbol": "diamond",
        "color": colour("alpha"),
        "line": charts.line_style("paper", 1),
    }
    error_bars = _error_bars(100 * deviations, "alpha")
    traces.append(charts.dots(centres, marker, "mean ± standard deviation", error_y=error_bars))

    labels = [method.label for method in METHODS.values()]
    x_range = [-0.5, len(labels) - 0.5]
    x_axis = charts.axis(tickvals=list(range(len(labels))), ticktext=labels, range=x_range, zeroline=False)
    figure = charts.figure(
        traces, x_axis | {"showgrid": False}, charts.axis("test error, %", rangemode="tozero")
    )
    return chart("spread", figure, "Each method's test error on each sample")


def learning_curve_chart(sizes: Sequence[int], training: Floats, test: Floats, deviations: Floats) -> Chart:
    """Return each method's mean test error along the sizes, and the SVM's spread and mean training error."""
    traces = []
    for index, (key, method) in enumerate(METHODS.items()):
        curve = charts.line(sizes, 100 * test[:, index], method.label, method.tint, dash=method.dash)
        traces.append(curve | {"mode": "lines+markers", "hoverinfo": "x+y"})
        if key == "svm":
            traces[-1]["error_y"] = _error_bars(100 * deviations[:, index], method.tint)
            traces.append(
                charts.line(sizes, 100 * training[:, index], "SVM, training", method.tint, dash="dot")
            )
    x_axis = charts.axis("training points", type="log", tickvals=list(sizes), tickangle=0)
    figure = charts.figure(traces, x_axis, charts.axis("mean error, %", rangemode="tozero"))
    return chart("learning-curve", figure, "The mean test error along the number of training points")
