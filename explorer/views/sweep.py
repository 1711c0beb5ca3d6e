"""What happens along C, or along one of the kernel's parameters."""

import base64
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import contourpy
import numpy as np
from dash import html

from core.arrays import Floats, Ints, Mask
from core.errors import InputError
from core.field import field
from core.fitting import fit
from core.kernels import Kernel
from core.kernels.base import Parameter
from core.model import Fit, Status
from core.selection import cross_validate, stratified_folds
from explorer import charts, readout
from explorer.fits import FULL_SECONDS, SLICE_SECONDS, require_both_classes
from explorer.memo import Memo
from explorer.scene import Scene, Window
from explorer.style import colour, number, percent, say
from explorer.views.blocks import Block, button, chart, heading, note, row
from explorer.views.context import Context, View
from explorer.views.controls import choice

MOST, PATHS, FOLDS, THUMBNAIL = 2000, 300, 5, 96
COST = Parameter("C", 1e-3, 1e6)
MEASURES = ("support vectors", "‖@w‖", "margin 1/‖@w‖", "mean hinge loss")


@dataclass(frozen=True, eq=False)
class Stop:
    """The fit at one value. Errors are training, cross-validated and test; NaN stands for no answer."""

    errors: tuple[float, ...] = (math.nan,) * 3
    measures: tuple[float, ...] = (math.nan,) * len(MEASURES)
    alpha: Floats | None = None
    outline: str = ""  # an SVG path around the region f > 0


_stops: Memo[Stop] = Memo(16 * 2**20, lambda stop: 500 + 8 * PATHS + len(stop.outline))


def values_of(parameter: Parameter) -> list[float]:
    if parameter.scale == "integer":
        return list(range(1, 11))
    if parameter.scale == "signed":
        return [-10, -3, -1, -0.3, 0, 0.3, 1, 3, 10]
    decades = range(round(math.log10(parameter.low)), round(math.log10(parameter.high)) + 1)
    return [float(f"{lead}e{decade}") for decade in decades for lead in (1, 3)][:-1]


def _outline(result: Fit) -> str:
    f = np.nan_to_num(field(result, *Window.around(result.X).grid(THUMBNAIL, THUMBNAIL)))[::-1]
    rings = contourpy.contour_generator(z=np.pad(f, 1, constant_values=-1e300).clip(-1e6, 1e6)).lines(1e-9)
    return "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in np.asarray(ring).tolist()) + "Z" for ring in rings
    )


def _stop(scene: Scene, rows: Ints, kernel: Kernel, C: float, folds: list[Mask]) -> Stop:
    X, y = scene.points.X[rows], scene.points.signs[rows]
    try:
        result = fit(X, y, kernel, C, FULL_SECONDS)
        if result.status != Status.OPTIMAL:
            return Stop()
        held_out = cross_validate(X, y, kernel, [C], folds, FULL_SECONDS)[0] if folds else math.nan
    except InputError:  # an overflow, or C = ∞ with an offset that makes the kernel indefinite
        return Stop()
    norm = math.nan if result.flat or not result.norm_w else result.norm_w
    errors = result.training_error, held_out, readout.test_error(scene, result)
    return Stop(
        errors,
        (len(result.support), norm, 1 / norm, result.hinge),
        result.alpha[:: -(-len(y) // PATHS)] / C,
        _outline(result),
    )


def _thumbnail(stop: Stop, caption: str, edit: dict[str, Any], current: bool) -> Block:
    fills = [f'<rect width="100%" height="100%" x="1" y="1" fill="{charts.faded("negative", 0.25)}"/>'] * (
        stop.alpha is not None
    )
    fills += [
        f'<path d="{stop.outline}" fill-rule="evenodd" fill="{fill}" stroke="{colour("ink")}"/>'
        for fill in (colour("paper"), charts.faded("positive", 0.35))
    ]
    inside = f"1.6 1.6 {THUMBNAIL - 2.2} {THUMBNAIL - 2.2}"  # the outline also runs along the edge
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{inside}">{"".join(fills)}</svg>'
    image = html.Img(src="data:image/svg+xml;base64," + base64.b64encode(drawing.encode()).decode(), alt="")
    return button(
        [image, html.B(caption), html.Span(percent(stop.errors[0]))], edit, "thumbnail" + " current" * current
    )


def render(context: Context) -> Iterator[Block]:
    scene, panel = context.scene, context.scene.panel
    require_both_classes(scene.points, scene.classes)
    kernel = panel.k.resolved(scene.points.X)
    parameters = {"C": (COST, panel.cost)} | kernel.numbers()
    path, control = choice(
        context,
        "sweep",
        "Sweep",
        {
            key: f"Along {p.symbol}" + (f" ({key.replace('__', ' ')})" if "__" in key else "")
            for key, (p, _) in parameters.items()
        },
        radio=True,
    )
    yield row(control)
    (parameter, current), rows = parameters[path], context.rows(MOST)
    try:
        folds, problem = stratified_folds(scene.points.signs[rows], FOLDS), ""
    except InputError as refusal:
        folds, problem = [], str(refusal).replace(" or use fewer folds", "")
    values = values_of(parameter)
    settings = [
        (kernel, value) if path == "C" else (kernel.with_value(path, value), panel.cost) for value in values
    ]
    deadline, stops = time.perf_counter() + SLICE_SECONDS, []
    for setting in settings:
        key = scene.points.digest, scene.test.digest, setting
        if (stop := _stops.get(key)) is None and time.perf_counter() < deadline:
            stop = _stops.put(key, _stop(scene, rows, *setting, folds))
        context.again |= stop is None
        stops.append(stop or Stop())
    edits = [{"panel": {"C": C} if path == "C" else {"kernel": str(k)}} for k, C in settings]

    logarithmic = parameter.scale in ("log", "weight")
    x = charts.log_axis(parameter.symbol) if logarithmic else charts.axis(parameter.symbol)
    link: charts.Trace = {
        "mode": "lines+markers",
        "marker": {"size": 5},
        "customdata": edits,
        "meta": "edits",
        "hoverinfo": "x+y",
    }
    here = [
        {
            "type": "line",
            "x0": current,
            "x1": current,
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "line": {"color": colour("muted"), "width": 1},
        }
    ]
    here = here if values[0] <= current <= values[-1] else []
    errors = 100 * np.array([stop.errors for stop in stops]).T
    looks = [
        ("training", "ink", "solid"),
        (f"{FOLDS}-fold cross-validated", "accent", "solid"),
        ("test", "muted", "dash"),
    ]
    curves = [
        charts.line(values, curve, name, tint, 2 + (tint == "accent"), dash, **link)
        for curve, (name, tint, dash) in zip(errors, looks, strict=True)
        if not np.isnan(curve).all()
    ]
    yield chart(
        "sweep-errors",
        charts.figure(curves, x, charts.axis("error, %", rangemode="tozero"), shapes=here),
        "The errors along the sweep",
        "short",
    )
    every = slice(None, None, 2 if logarithmic else 1)
    yield row(
        *(
            _thumbnail(stop, number(value), edit, value == current)
            for stop, value, edit in zip(stops[every], values[every], edits[every], strict=True)
        ),
        kind="strip",
    )
    gaps = (
        "Where a curve has a gap, no optimum was found: no hard margin, an overflow, or not in time."
        if any(stop.alpha is None for stop in stops)
        else ""
    )
    yield note(
        "Computing…"
        if context.again
        else f"Under each picture: {parameter.symbol} and the training error. "
        f"Click a picture or a curve to set the panel. {gaps}",
        "quiet",
    )
    yield note(problem)
    small: list[Block] = []
    for name, curve in zip(MEASURES, np.array([stop.measures for stop in stops]).T, strict=True):
        y = charts.axis(**({"type": "log", "dtick": 1} if "‖" in name else {"rangemode": "tozero"}))
        small.append(
            chart(
                f"sweep-{len(small)}",
                charts.figure(
                    [charts.line(values, curve, **link)],
                    x | ({"dtick": 3} if logarithmic else {}),
                    y,
                    shapes=here,
                    title={"text": say(name), "font": {"size": 13}, "y": 0.97},
                    margin={"l": 10, "r": 10, "t": 24, "b": 10},
                ),
                name,
                "small",
            )
        )
    yield row(*small, kind="multiples")
    if path == "C":
        yield heading("Each αᵢ/C along C")
        yield _paths(
            scene,
            rows[:: -(-len(rows) // PATHS)],
            values,
            stops,
            edits,
            charts.figure([], x, charts.axis("α/C"), shapes=here),
        )
    yield context.sampling(rows)


def _paths(
    scene: Scene,
    rows: Ints,
    values: list[float],
    stops: list[Stop],
    edits: list[dict[str, Any]],
    figure: charts.Figure,
) -> Block:
    gap = np.full(len(rows), np.nan)
    shares = np.array([gap if stop.alpha is None else stop.alpha for stop in stops] + [gap]).T
    for sign, tint, _ in charts.CLASSES:
        own = shares[scene.points.signs[rows] == sign]
        lines = charts.line(
            [*values, np.nan] * len(own),
            own.ravel().round(4),
            tint=tint,
            width=1,
            dash="solid" if sign < 0 else "dot",
            opacity=0.6,
        )
        figure["data"].append(lines | {"name": charts.literal(scene.class_name(sign)), "showlegend": True})
    for i in np.flatnonzero(np.isin(rows, scene.selected))[:4]:
        figure["data"].append(charts.line(values, shares[i, :-1], f"point {rows[i] + 1}", "accent", 3.5))
    figure["data"].append(
        charts.line(values, [0.5] * len(values), width=0, customdata=edits, meta="edits", hoverinfo="x")
    )
    figure["layout"]["hovermode"] = "x"
    return chart("sweep-paths", figure, "Each multiplier's share of C", "short")


VIEW = View("Sweeps", "Tuning", render, live=False)
