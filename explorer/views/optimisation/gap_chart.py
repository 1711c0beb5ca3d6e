"""The chart of the view "The dual by hand", which shows the duality gap of the student's multipliers α.

One block comes down from the top to the primal value, and another rises from the bottom to the dual value.
The optimum is a dotted line between them, and a gauge on their right measures the gap. As α improves, the
blocks close in on the optimum.

The vertical axis is squeezed: a value is drawn at a height between −1 and 1, with the optimum at 0.
"""

import math

from core.analysis.manual_multipliers import TrialSolution
from explorer.scene.protocol.blocks import Chart
from explorer.ui import charts
from explorer.ui.blocks import chart
from explorer.ui.number_format import format_number
from explorer.views.large_text import large_annotation

_AXIS_END = 1.38  # The heights reach ±1, and the labels need room beyond that.
_TICKS = (-math.inf, -3, 0, 1, 2, 5, math.inf)  # as multiples of the optimum
_OPTIMUM_LABEL_HEIGHT = 0.24  # The optimum is labelled only if a block leaves more room than this.

# These two are shares of the chart's width.
_BLOCK_WIDTH = 0.66
_GAUGE_X = 0.7


def gap_chart(trial: TrialSolution, optimum: float) -> Chart:
    """Return the chart for the student's multipliers. The optimum must be positive."""
    primal_height = _squeezed_height(trial.primal, optimum)
    dual_height = _squeezed_height(trial.dual, optimum)
    traces = [
        charts.line([0, _BLOCK_WIDTH], [0, 0], "optimum", "muted", width=2, dash="dot"),
        *_block_traces("primal", primal_height, _AXIS_END, "ink"),
        *_block_traces("dual", dual_height, -_AXIS_END, "alpha"),
        _gauge_trace(dual_height, primal_height),
    ]
    figure = charts.figure(
        traces,
        charts.axis(range=[0, 1], visible=False),
        _squeezed_axis(optimum),
        annotations=_labels(trial, optimum, primal_height, dual_height),
        showlegend=False,
    )
    return chart("gap", figure, "The primal and the dual value, and the gap between them")


def _squeezed_height(value: float, optimum: float) -> float:
    """Return the height at which an objective's value is drawn.

    It is nearly linear near the optimum, and ±∞ is at ±1. So one fixed axis serves every α, however bad.
    """
    excess = value / optimum - 1
    if not math.isfinite(excess):
        return math.copysign(1, excess)
    return excess / (abs(excess) + 2)


def _squeezed_axis(optimum: float) -> charts.Settings:
    """Return the vertical axis, whose ticks are labelled with the objective's true values."""
    tick_values = [multiple * optimum for multiple in _TICKS]
    return charts.axis(
        "objective, on a squeezed scale",
        range=[-_AXIS_END, _AXIS_END],
        showgrid=False,
        zeroline=False,
        tickvals=[_squeezed_height(value, optimum) for value in tick_values],
        ticktext=[format_number(value, 3) for value in tick_values],
        ticks="outside",
        tickcolor=charts.translucent_colour("line", 1),
        showline=True,
    )


def _block_traces(name: str, height: float, axis_end: float, tint: str) -> list[charts.Trace]:
    """Return a pale rectangle from one end of the axis to this height, and a thick line at the height."""
    corner_xs = [0, _BLOCK_WIDTH, _BLOCK_WIDTH, 0]
    corner_ys = [height, height, axis_end, axis_end]
    rectangle = charts.line(
        corner_xs,
        corner_ys,
        tint=tint,
        width=0,
        fill="toself",
        fillcolor=charts.translucent_colour(tint, 0.14),
    )
    edge = charts.line([0, _BLOCK_WIDTH], [height, height], name, tint, width=5)
    return [rectangle, edge]


def _gauge_trace(dual_height: float, primal_height: float) -> charts.Trace:
    """Return a vertical line between the two heights, with a short crossbar at each end."""
    line = charts.line([_GAUGE_X, _GAUGE_X], [dual_height, primal_height], "gap", "ink", width=2)
    crossbar = {"symbol": "line-ew", "size": 12, "line": charts.line_style("ink", 2)}
    return line | {"mode": "lines+markers", "marker": crossbar}


def _labels(
    trial: TrialSolution, optimum: float, primal_height: float, dual_height: float
) -> list[charts.Settings]:
    """Return the labels with the primal value, the dual value, the gap and, if it fits, the optimum."""
    block_middle = _BLOCK_WIDTH / 2
    gauge_middle = (_GAUGE_X, (primal_height + dual_height) / 2)
    gap_text = f"gap<br>{_bold(trial.gap)}" if trial.is_feasible else "α is not<br>feasible"
    labels = [
        large_annotation(
            (block_middle, primal_height), f"primal {_bold(trial.primal)}", "ink", up=4, size=24
        ),
        large_annotation((block_middle, dual_height), f"dual {_bold(trial.dual)}", "alpha", up=-4, size=24),
        large_annotation(gauge_middle, gap_text, right=14, size=24),
    ]

    has_room_above = primal_height > _OPTIMUM_LABEL_HEIGHT
    has_room_below = dual_height < -_OPTIMUM_LABEL_HEIGHT
    if has_room_above or has_room_below:
        pixels_up = 2 if has_room_above else -2
        labels.append(large_annotation((block_middle, 0), f"optimum {_bold(optimum)}", "muted", up=pixels_up))
    return labels


def _bold(value: float) -> str:
    return f"<b>{format_number(value, 3)}</b>"
