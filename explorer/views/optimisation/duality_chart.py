"""The chart of the view "Primal and dual", in which the two objectives touch at the optimum.

Both objectives have many variables, so the chart follows one line through each: it scales the solution by a
factor t. The primal is evaluated at t·(w, b), and the dual at t·α. With a valid kernel, the primal curve is
never below the dual one, and the two meet at t = 1.
"""

import numpy as np

from core.arrays import Floats
from core.models.fit import Fit
from explorer.scene.protocol.blocks import Chart
from explorer.ui import charts
from explorer.ui.blocks import chart
from explorer.ui.number_format import format_number
from explorer.ui.style import colour

_MAX_T = 2
_T_VALUES = np.arange(161) / 80  # from 0 to _MAX_T, with exactly 1 among them
_TICK_TEXTS = ["× 0", "× 0.5", "the solution", "× 1.5", "× 2"]
_MAX_GAP_FOR_MEETING = 1e-4  # With a larger relative gap, the chart does not claim that the curves meet.


def duality_chart(fit: Fit) -> Chart:
    """Return the chart of both objectives against t. Each curve is drawn only where it is feasible."""
    optimum = fit.dual
    dual_t = _feasible_t_for_dual(fit)
    traces = [
        charts.line(_T_VALUES, _scaled_primal(fit, _T_VALUES), "primal: to minimise", "ink", width=3.5),
        charts.line(dual_t, _scaled_dual(fit, dual_t), "dual: to maximise", "alpha", width=3.5),
        charts.line([0, _MAX_T], [optimum, optimum], tint="muted", width=1, dash="dot"),
        charts.dots(np.array([[1, optimum]]), {"size": 14, "color": colour("ink")}),
    ]
    x_axis = charts.axis(range=[0, _MAX_T], tickvals=[0, 0.5, 1, 1.5, 2], ticktext=_TICK_TEXTS)
    axis_end = 2 * optimum or 1  # The optimum is in the middle. It may be negative, or 0.
    y_axis = charts.axis("objective", range=sorted([0, axis_end]))
    figure = charts.figure(traces, x_axis, y_axis, annotations=_annotations(fit))
    return chart("meeting", figure, "The primal and the dual meet at the optimum")


def _scaled_primal(fit: Fit, t: Floats) -> Floats:
    """Return ½‖t·w‖² + Σ Cᵢξᵢ for each t. It is ∞ where a point violates a hard margin."""
    scaled_margins = np.outer(t, fit.y * fit.f)  # with a row for each t, and a column for each point
    slack = np.maximum(1 - scaled_margins, 0).round(7)  # A rounding error must not count as slack.
    with np.errstate(invalid="ignore"):  # A hard margin gives 0·∞ = NaN, which `where` discards.
        slack_costs = np.where(slack > 0, slack * fit.bounds, 0).sum(axis=1)
        return t**2 * fit.norm_w_squared / 2 + slack_costs


def _feasible_t_for_dual(fit: Fit) -> Floats:
    """Return values of t from 0 until the first t·αᵢ reaches its bound Cᵢ, or until the axis ends."""
    if not fit.alpha.any():
        return _T_VALUES
    t_at_bounds = fit.bounds / np.maximum(fit.alpha, 1e-200)
    largest_t = min(_MAX_T, float(t_at_bounds.min()))
    return np.linspace(0, largest_t, 81)


def _scaled_dual(fit: Fit, t: Floats) -> Floats:
    """Return Σ t·αᵢ − ½‖t·w‖² for each t."""
    return t * fit.alpha.sum() - t**2 * fit.norm_w_squared / 2


def _annotations(fit: Fit) -> list[charts.Settings]:
    """Return the label for the value at t = 1, and the remarks that apply to this fit."""
    solution = (1, fit.dual)
    curves_meet = fit.gap < _MAX_GAP_FOR_MEETING
    prefix = "they meet: " if curves_meet else "dual: "
    annotations = [charts.text_annotation(solution, prefix + format_number(fit.dual), right=10, up=-8)]
    if fit.norm_w_squared < 0:
        warning = "‖@w‖² < 0 with this kernel, so this is no minimum"
        annotations.append(charts.text_annotation(solution, warning, "muted", up=12))
    return annotations
