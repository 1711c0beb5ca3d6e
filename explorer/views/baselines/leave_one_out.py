"""Computes and draws the linear SVM's leave-one-out error along C, with its upper bound.

The leave-one-out error is the share of points that the SVM gets wrong when it is fitted without them. Leaving
out a point that is no support vector changes nothing, so

    leave-one-out error  ≤  share of support vectors.

The student sees both as curves, and learns why an SVM with few support vectors can be expected to generalise.
"""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.analysis.model_selection import leave_one_out_error
from core.errors import InputError
from core.formulations.c_svm import CSvm
from explorer.cache import Cache, ResultCache
from explorer.plane.models import CROSS_VALIDATION_SECONDS, solve_cached
from explorer.scene.protocol.blocks import Chart
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number, format_percent
from explorer.ui.style import colour
from explorer.views.baselines.methods import linear_svm
from explorer.views.context import Context
from explorer.views.large_text import large_annotation
from explorer.views.tuning.incremental_jobs import Job, gap_notice, run_jobs

MAX_POINTS = 200  # Of more points a sample is used, because each support vector costs a fit at each C.

_LOW_EXPONENT, _HIGH_EXPONENT = -1, 3  # The curves cover at least C = 10⁻¹ to 10³.
_C_VALUE_COUNT = 13
_TICK_INTERVALS = 6  # on the axis of C, at most
_AXIS_PADDING_DIVISOR = 40  # An axis reaches 1/40 of its length beyond the curves.
_HEADROOM = 1.18  # The vertical axis is this many times as high as the curves.


class _Measurement(NamedTuple):
    """Two shares of the points, at one C. Both are NaN if a fit found no optimum."""

    error: float = math.nan  # the leave-one-out error
    support_share: float = math.nan  # the share of support vectors

    @property
    def is_known(self) -> bool:
        return not math.isnan(self.error)


_measurement_cache: Cache[_Measurement] = ResultCache(1024)


def panel_leave_one_out_error(context: Context) -> float:
    """Return the leave-one-out error of the selected panel's SVM, or NaN if it could not be computed."""
    svm = _sampled_svm(context)
    key = _cache_key(svm, svm.C)
    measurement = _measurement_cache.get(key)
    if measurement is None:
        measurement = _measure(svm, svm.C)
    if measurement.is_known:
        _measurement_cache.put(key, measurement)
    return measurement.error


def leave_one_out_blocks(context: Context) -> Blocks:
    """Yield the chart, which fills in over several requests, the counts at the panel's C, and the notes."""
    svm = _sampled_svm(context)
    measurements = _measure_along_C(context, svm)
    yield main_figure(_bound_chart(measurements, svm.C), look="low")

    at_panel_C = measurements[svm.C]
    if at_panel_C.is_known:
        point_count = len(svm.y)
        yield facts(
            ("wrong when left out", f"{round(at_panel_C.error * point_count)} of {point_count}"),
            ("support vectors", f"{round(at_panel_C.support_share * point_count)} of {point_count}"),
        )
    yield gap_notice(context, has_gaps=not all(measurement.is_known for measurement in measurements.values()))
    yield context.sampling_note(context.sample_rows(MAX_POINTS))
    explanation = (
        "If @w is not 0, a point that is no support vector is still classified correctly when it is left "
        "out. Then only support vectors can be errors. If @w = 0, the error can be above the bound."
    )
    yield note(in_notation(explanation), "quiet")


def _sampled_svm(context: Context) -> CSvm:
    return linear_svm(context).subset(np.sort(context.sample_rows(MAX_POINTS)))


def _cache_key(svm: CSvm, C: float) -> tuple[bytes, float]:
    """Return the key of the measurement at C. It omits the panel's C, which has no effect on the curves."""
    return replace(svm, C=1.0).key, C


def _measure(svm: CSvm, C: float) -> _Measurement:
    try:
        svm = replace(svm, C=C)
        model = solve_cached(svm)
        error = leave_one_out_error(svm, model, CROSS_VALIDATION_SECONDS)
    except InputError:
        return _Measurement()
    if math.isnan(error):
        return _Measurement()
    return _Measurement(error, len(model.machine.support) / len(svm.y))


def _measure_along_C(context: Context, svm: CSvm) -> dict[float, _Measurement]:
    """Return a measurement for each C. Those that this request had no time for are NaN."""
    low, high = _exponent_range(svm.C)
    grid = np.logspace(low, high, _C_VALUE_COUNT).tolist()
    C_values = [svm.C] + [C for C in grid if C != svm.C]  # The panel's C is computed first.
    jobs = [Job(_cache_key(svm, C), partial(_measure, svm, C)) for C in C_values]
    results = run_jobs(context, _measurement_cache, jobs, is_complete=lambda result: result.is_known)
    return {
        C: _Measurement() if result is None else result for C, result in zip(C_values, results, strict=True)
    }


def _exponent_range(panel_C: float) -> tuple[int, int]:
    """Return the lowest and the highest power of ten on the axis, which is widened to hold a finite C."""
    if not math.isfinite(panel_C):
        return _LOW_EXPONENT, _HIGH_EXPONENT
    exponent = math.log10(panel_C)
    return min(_LOW_EXPONENT, math.floor(exponent)), max(_HIGH_EXPONENT, math.ceil(exponent))


def _bound_chart(measurements: dict[float, _Measurement], panel_C: float) -> Chart:
    """Return the chart of both curves in per cent against log₁₀ C, with the panel's C marked."""
    low, high = _exponent_range(panel_C)
    C_values = sorted(measurements)
    x_of_infinity = high + (high - low) / _TICK_INTERVALS  # a little beyond the last power of ten
    xs = np.minimum(np.log10(C_values), x_of_infinity)
    panel_x = float(xs[C_values.index(panel_C)])
    errors, bounds = 100 * np.array([measurements[C] for C in C_values]).T

    error_curve = charts.line(xs, errors, "leave-one-out error", "accent", width=4)
    bound_curve = charts.line(xs, bounds, "share of support vectors", "ink", width=3, dash="dot")
    bound_curve |= {
        "fill": "tonexty",
        "fillcolor": charts.translucent_colour("line", 0.35),
    }  # shades the area between them
    at_panel_C = measurements[panel_C]
    traces = [
        error_curve,
        bound_curve,
        _marker(panel_x, at_panel_C.support_share, "ink"),
        _marker(panel_x, at_panel_C.error, "accent"),
    ]

    label_shift = -6 if panel_x > (low + high) / 2 else 6  # in pixels, towards the middle
    C_label = large_annotation(
        (panel_x, 1), f"C = {format_number(panel_C, 3)}", "muted", right=label_shift, up=-1
    )
    annotations = [
        _legend_line("bound: share of support vectors", at_panel_C.support_share, "ink", up=32),
        _legend_line("leave-one-out error", at_panel_C.error, "accent", up=4),
        C_label | {"yref": "paper"},
    ]

    known_shares = [share for share in (*bounds, *errors) if share > 0]  # The test skips NaN too.
    top = _HEADROOM * max(known_shares, default=100)
    figure = charts.figure(
        traces,
        _C_axis(low, high, last_x=float(xs[-1]), ends_at_infinity=math.isinf(panel_C)),
        charts.axis(
            "share of the points", range=[-top / _AXIS_PADDING_DIVISOR, top], ticksuffix="%", nticks=6
        ),
        shapes=[charts.vertical_line(panel_x) | {"layer": "below", "line": charts.line_style("muted", 1.5)}],
        annotations=annotations,
        showlegend=False,
        margin={"l": 10, "r": 14, "t": 64, "b": 10},
    )
    return chart("bound", figure, "The leave-one-out error and its bound, along C")


def _C_axis(low: int, high: int, last_x: float, ends_at_infinity: bool) -> charts.Settings:
    """Return the horizontal axis, with ticks between C = 10^low and 10^high. The curves end at `last_x`."""
    tick_step = math.ceil((high - low) / _TICK_INTERVALS)
    ticks = {float(exponent): format_number(10.0**exponent) for exponent in range(low, high + 1, tick_step)}
    if ends_at_infinity:
        ticks[last_x] = "∞"
    padding = (high - low) / _AXIS_PADDING_DIVISOR
    return charts.axis(
        "C",
        range=[low - padding, last_x + padding],
        tickvals=list(ticks),
        ticktext=list(ticks.values()),
        zeroline=False,
    )


def _marker(x: float, share: float, tint: str) -> charts.Trace:
    style = {"size": 16, "color": colour(tint), "line": charts.line_style("paper", 2)}
    return charts.dots(np.array([[x, 100 * share]]), style, cliponaxis=False)


def _legend_line(name: str, share: float, tint: str, up: float) -> charts.Settings:
    """Return a curve's name and its value at the panel's C, `up` pixels above the top right corner."""
    annotation = large_annotation((1, 1), f"{name}  <b>{format_percent(share)}</b>", tint, right=-1, up=up)
    return annotation | {"xref": "paper", "yref": "paper"}
