"""The chart of the view "KKT conditions", which places each point on the graph of its task's loss.

The loss has a kink, or two in regression, and that separates the three states of a multiplier α. Where the
loss is flat, α = 0. Where it slopes, α is at its upper bound. Only on a kink can α be in between.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.models.regression import Regression
from explorer.scene.protocol.blocks import Chart
from explorer.ui import charts
from explorer.ui.blocks import chart
from explorer.ui.number_format import format_number
from explorer.ui.options import SwitchOption
from explorer.views.context import Context
from explorer.views.optimisation.weights import has_weighted_bounds

SHOW_ALPHA_STATES = SwitchOption("account-kinds", default=True)
"""Whether the chart marks the three states of α. A lesson turns this off until it has introduced α."""

# The heights of the labels, as shares of the chart's height.
_TOP = 0.98
_MIDDLE = 0.55


@dataclass(frozen=True)
class LossPlot:
    """The parts of the chart that differ from task to task."""

    point_xs: Floats  # each point's position on the horizontal axis
    loss_curves: list[charts.Trace]
    x_axis: charts.Settings
    max_loss: float  # the top of the vertical axis
    shapes: list[charts.Settings]  # a shaded band where the loss slopes, and a vertical line at each kink
    state_labels: list[charts.Settings]  # what α is in each region


def loss_chart(context: Context, rows: Ints) -> Chart:
    """Return the chart with the points in these rows of the scene."""
    model = context.solved_model
    if isinstance(model, Regression):
        plot = _regression_plot(context, rows, model)
        description = "The points on the ε-insensitive loss"
    elif context.scene.task == "novelty":
        plot = _novelty_plot(context, rows)
        description = "The points on the hinge loss"
    else:
        plot = _classification_plot(context, rows)
        description = "The points on the hinge loss"
    return chart("losses", _assemble_figure(context, rows, plot), description)


def bound_symbol(context: Context, common_symbol: str) -> str:
    """Return the symbol for α's upper bound: `common_symbol`, or "Cᵢ" if weights change any point's bound."""
    fit = context.solved_model.machine
    return "Cᵢ" if has_weighted_bounds(fit) else common_symbol


def _assemble_figure(context: Context, rows: Ints, plot: LossPlot) -> charts.PlotlyFigure:
    """Return the figure with the plot's parts, and with each point at the height of its loss ξ."""
    model = context.solved_model
    positions = np.column_stack([plot.point_xs, model.slack[rows]])
    if SHOW_ALPHA_STATES.read(context.scene):
        # Given the model, this draws rings around the support vectors.
        point_traces = charts.linked_points(context.scene, rows, positions, model)
        annotations = [label | {"yref": "paper"} for label in plot.state_labels]
    else:
        point_traces = charts.linked_points(context.scene, rows, positions)
        annotations = []

    unclipped_point_traces = [trace | {"cliponaxis": False} for trace in point_traces]
    return charts.figure(
        plot.loss_curves + unclipped_point_traces,
        plot.x_axis | {"showgrid": False},
        charts.axis("loss ξ", range=[-0.08 * plot.max_loss, plot.max_loss], nticks=6),
        shapes=plot.shapes,
        annotations=annotations,
    )


def _kink_line(x: float) -> charts.Settings:
    """Return a vertical line that marks a kink of the loss."""
    return charts.vertical_line(x) | {"line": charts.line_style("accent", 2), "layer": "below"}


def _classification_plot(context: Context, rows: Ints) -> LossPlot:
    """Return the hinge loss max(0, 1 − y·f) against y·f, with the 0/1 loss for comparison."""
    fit = context.fit
    margins = (fit.y * fit.f)[rows]

    # The axis holds every point that has a loss. Points far to the right are drawn at its end instead, which
    # is at most at 3, unless the labels to the right of the kink need more room.
    padding = 0.15
    low = min(float(margins.min()) - padding, -1)
    end_for_points = min(float(margins.max()) + padding, 3)
    end_for_labels = float(f"{1 + 0.6 * (1 - low):.2g}")  # rounded to two digits, since the title may give it
    high = max(end_for_points, end_for_labels)
    x_title = "y·f(x)"
    if margins.max() > high:
        x_title += f", cut off at {format_number(high)}"

    if math.isfinite(fit.C):
        bound = bound_symbol(context, "C")
        inside_margin = f"α = {bound}"
        on_margin = f"0 ≤ α ≤ {bound}"
    else:
        inside_margin = "no point"
        on_margin = "α ≥ 0"

    return LossPlot(
        point_xs=margins.clip(max=high),
        loss_curves=[
            charts.line([low, 0, 0, high], [1, 1, 0, 0], "0/1 loss", "muted", width=2, dash="dash"),
            charts.line([low, 1, high], [1 - low, 0, 0], "hinge loss", "slack", width=3),
        ],
        x_axis=charts.axis(x_title, range=[low, high]),
        max_loss=1 - low,
        shapes=[charts.vertical_band(low, 1, "line"), _kink_line(1)],
        state_labels=[
            charts.text_annotation((1, _TOP), f"inside the margin<br>{inside_margin}", right=-12, up=-1),
            charts.text_annotation((1, _MIDDLE), f"on it<br>{on_margin}", "accent", right=5),
            charts.text_annotation((high, _TOP), "outside<br>α = 0", right=-8, up=-1),
        ],
    )


def _regression_plot(context: Context, rows: Ints, model: Regression) -> LossPlot:
    """Return the ε-insensitive loss max(0, |y − f| − ε) against the residual y − f."""
    scene = context.scene
    epsilon = model.epsilon
    residuals = (scene.targets(scene.points) - model.f)[rows]

    # The axis runs from −limit to limit. It holds all points and part of both slopes, and is never empty.
    limit = max(1.1 * float(np.abs(residuals).max()), 2.2 * epsilon) or 1.0
    max_loss = limit - epsilon
    corner_xs = [-limit, -epsilon, epsilon, limit]
    corner_ys = [max_loss, 0, 0, max_loss]

    bound = bound_symbol(context, "C")
    state_labels = [
        charts.text_annotation((-epsilon, _TOP), f"below<br>α* = {bound}", right=-8, up=-1),
        charts.text_annotation((epsilon, _TOP), f"above<br>α = {bound}", right=8, up=-1),
    ]
    tube_has_room_for_label = epsilon > 0.2 * limit
    if tube_has_room_for_label:
        state_labels.append(charts.text_annotation((0, _TOP), "in the tube<br>α = α* = 0", up=-1))

    return LossPlot(
        point_xs=residuals,
        loss_curves=[charts.line(corner_xs, corner_ys, "ε-insensitive loss", "slack", width=3)],
        x_axis=charts.axis("y − f(x)", range=[-limit, limit], zeroline=False),
        max_loss=max_loss,
        shapes=[
            charts.vertical_band(-limit, -epsilon, "line"),
            charts.vertical_band(epsilon, limit, "line"),
            _kink_line(-epsilon),
            _kink_line(epsilon),
        ],
        state_labels=state_labels,
    )


def _novelty_plot(context: Context, rows: Ints) -> LossPlot:
    """Return the one-class SVM's hinge loss max(0, −f) against f."""
    f = context.solved_model.f[rows]

    # The axis holds all points, and has room for the labels on both sides of the kink.
    largest_size = float(np.abs(f).max()) or 1.0
    room_for_labels = 0.6 * largest_size
    low = 1.08 * min(float(f.min()), -room_for_labels)
    high = 1.08 * max(float(f.max()), room_for_labels)

    bound = bound_symbol(context, "1")
    return LossPlot(
        point_xs=f,
        loss_curves=[charts.line([low, 0, high], [-low, 0, 0], "hinge loss", "slack", width=3)],
        x_axis=charts.axis("f(x)", range=[low, high]),
        max_loss=-low,
        shapes=[charts.vertical_band(low, 0, "line"), _kink_line(0)],
        state_labels=[
            charts.text_annotation((0, _TOP), f"outliers<br>α = {bound}", right=-12, up=-1),
            charts.text_annotation((0, _MIDDLE), f"on the boundary<br>0 ≤ α ≤ {bound}", "accent", right=5),
            charts.text_annotation((high, _TOP), "inside<br>α = 0", right=-8, up=-1),
        ],
    )
