"""Draws the charts and the thumbnails of the "Validation curves" view.

A sweep is a series of fits at several values of one parameter. Each chart has that parameter on its
horizontal axis, and a click on a curve or a thumbnail gives the selected panel that value.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.kernels.base import Parameter
from explorer.plane import readout
from explorer.scene.protocol.blocks import Block, Chart, RowItem
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import chart, note, row
from explorer.ui.controls import thumbnail
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number
from explorer.views.tuning.sweep_results import SweepResult
from explorer.views.tuning.thumbnails import thumbnail_svg

# The name, colour and dash of each error's curve, in the order of the fields of `Errors`.
_ERROR_STYLES = (
    ("training", "ink", "solid"),
    ("{fold_count}-fold cross-validated", "accent", "solid"),
    ("test", "muted", "dash"),
)
_CURRENT_VALUE_LABEL = " your value"
_MAX_VALUES_FOR_ALL_THUMBNAILS = 10
_MAX_HIGHLIGHTED_POINTS = 4


@dataclass
class Sweep:
    """The results along one parameter, with the building blocks that all their charts share."""

    scene: Scene
    parameter: Parameter
    current_value: float  # the selected panel's
    values: list[float]
    results: list[SweepResult]  # one for each value
    fold_count: int
    set_value: Callable[[float], Reaction]  # gives the selected panel this value

    @property
    def is_logarithmic(self) -> bool:
        return self.parameter.scale in ("log", "weight")

    def clickable_curve(
        self, y: ArrayLike, name: str = "", tint: str = "ink", dash: str = "solid"
    ) -> charts.Trace:
        """Return a curve with a marker at each value. Its `meta` makes the page report clicks on it."""
        width = 3.5 if tint == "accent" else 2.5
        trace = charts.line(self.values, y, name, tint, width, dash, marker={"size": 7})
        return trace | {"mode": "lines+markers", "meta": "choices", "hoverinfo": "x+y", "cliponaxis": False}

    def figure(
        self, traces: list[charts.Trace], y_axis: charts.Settings, current_label: str = "", **layout: Any
    ) -> charts.PlotlyFigure:
        """Return a figure along the parameter, with a vertical line at the panel's value if in range."""
        symbol = self.parameter.symbol
        x_axis = charts.log_axis(symbol, self.values) if self.is_logarithmic else charts.axis(symbol)
        shapes = []
        if self.values[0] <= self.current_value <= self.values[-1]:
            shapes.append(charts.vertical_line(self.current_value, current_label))
        return charts.figure(traces, x_axis, y_axis, shapes=shapes, **layout)

    def clickable_chart(self, name: str, figure: charts.PlotlyFigure, description: str) -> Chart:
        """Return a block with this figure, in which a click on a marker sets the parameter."""

        def on_click(indices: tuple[int, ...]) -> Reaction:
            return self.set_value(self.values[indices[0]])

        return chart(f"sweep-{name}", figure, description, on_click)


def errors_chart(sweep: Sweep) -> Chart:
    """Return the chart of the training, cross-validated and test errors, as far as they are known."""
    errors = np.array([result.errors for result in sweep.results]).T
    axis_title = readout.error_name(sweep.scene).split()[-1]  # "error", "RMSE" or "outliers"
    if sweep.scene.task != "regress":
        errors = 100 * errors
        axis_title += ", %"

    curves = []
    for curve, (name, tint, dash) in zip(errors, _ERROR_STYLES, strict=True):
        if not np.isnan(curve).all():
            curves.append(sweep.clickable_curve(curve, name.format(fold_count=sweep.fold_count), tint, dash))
    y_axis = charts.axis(axis_title, rangemode="tozero", ticklabelstandoff=4)
    figure = sweep.figure(curves, y_axis, _CURRENT_VALUE_LABEL)
    return sweep.clickable_chart("errors", figure, "The errors along the sweep")


def nu_bounds_chart(sweep: Sweep) -> Chart:
    """Return the chart which shows that share of points with slack ≤ ν ≤ share of support vectors."""
    share_with_slack, share_of_support_vectors = np.array([result.nu_bounds for result in sweep.results]).T
    diagonal = [0, sweep.values[-1]]
    curves = [
        sweep.clickable_curve(share_of_support_vectors, "support vectors", "alpha"),
        charts.line(diagonal, diagonal, "ν", "muted", width=2, dash="dash"),
        sweep.clickable_curve(share_with_slack, readout.slack_points_name(sweep.scene), "slack"),
    ]
    y_axis = charts.axis("share of the points", rangemode="tozero", tickformat=".0%")
    figure = sweep.figure(curves, y_axis, _CURRENT_VALUE_LABEL)
    return sweep.clickable_chart("shares", figure, "The two shares between which ν lies")


def thumbnail_strip(sweep: Sweep) -> Block:
    """Return a row of small pictures of the models, each with its value and its training error."""
    thumbnails = [
        thumbnail(
            svg=thumbnail_svg(sweep.scene, result.outlines),
            caption=format_number(value),
            detail=readout.format_error(sweep.scene, result.errors.training),
            on_press=partial(sweep.set_value, value),
            current=value == sweep.current_value,
        )
        for result, value in zip(sweep.results, sweep.values, strict=True)
    ]
    if sweep.is_logarithmic or len(thumbnails) > _MAX_VALUES_FOR_ALL_THUMBNAILS:
        thumbnails = thumbnails[::2]  # On a logarithmic scale, this leaves the powers of ten.
    return row(*thumbnails, look="strip")


def measure_chart(sweep: Sweep, index: int, title: str) -> RowItem | None:
    """Return a small chart of the measure with this title, such as ‖w‖, or a note if it has no values.

    `index` gives the chart a name that no other has.
    """
    curve = np.array([result.measures.get(title, np.nan) for result in sweep.results])
    if np.isnan(curve).all():
        return note(in_notation(f"{title}: undefined here."), "quiet")
    is_norm_or_margin = "‖" in title  # These two span many powers of ten.
    y_axis = charts.log_axis("", curve) if is_norm_or_margin else charts.axis(rangemode="tozero")
    figure = charts.with_title(sweep.figure([sweep.clickable_curve(curve)], y_axis), title)
    figure["layout"]["xaxis"]["nticks"] = 3  # Several of these charts stand side by side.
    return sweep.clickable_chart(str(index), figure, title)


def alpha_paths_chart(sweep: Sweep, rows: Ints) -> Chart:
    """Return the regularisation path: a curve of αᵢ/C for each point, with the selected points highlighted.

    `rows` are the indices in the scene of the points whose α the results have kept.
    """
    scene = sweep.scene
    unknown = np.full(len(rows), np.nan)
    columns = [
        unknown if result.relative_alpha is None else result.relative_alpha for result in sweep.results
    ]
    paths = np.column_stack(columns)  # a row for each point, and a column for each value

    traces = []
    for sign, tint, _ in charts.sign_styles(scene):
        class_paths = paths[scene.points.signs[rows] == sign]
        trace = _paths_as_one_trace(sweep.values, class_paths, tint, dash="solid" if sign < 0 else "dot")
        traces.append(trace | {"name": charts.escape_for_plotly(scene.class_name(sign)), "showlegend": True})

    selected = np.flatnonzero(np.isin(rows, scene.selected_rows))
    for i in selected[:_MAX_HIGHLIGHTED_POINTS]:
        name = f"point {scene.point_number(rows[i])}"
        traces.append(charts.line(sweep.values, paths[i], name, "accent", width=3.5))

    # An invisible curve across the middle takes the clicks.
    click_target = sweep.clickable_curve([0.5] * len(sweep.values))
    traces.append(click_target | {"opacity": 0, "hoverinfo": "x"})
    figure = sweep.figure(traces, charts.axis("α/C"), hovermode="x")
    return sweep.clickable_chart("paths", figure, "Each multiplier's share of C")


def _paths_as_one_trace(values: list[float], paths: Floats, tint: str, dash: str) -> charts.Trace:
    """Join the rows of `paths` into one trace, with a NaN after each row to break the line."""
    x = [*values, np.nan] * len(paths)
    y = np.column_stack([paths, np.full(len(paths), np.nan)]).ravel()
    return charts.line(x, y.round(4), tint=tint, width=1, dash=dash, opacity=0.6)
