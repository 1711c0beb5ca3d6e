"""The quadratic kernel's feature space: the plane becomes a cone, and the boundary a cut through it."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from core.analysis.field import field
from core.arrays import Floats
from core.errors import InputError
from core.kernels import Quadratic
from core.models.fit import Fit
from explorer.data import loading
from explorer.plane import readout
from explorer.plane.picture import contours
from explorer.plane.settings import WAYS_OUT, set_kernel
from explorer.scene.edits import ShowView, new_data
from explorer.scene.protocol.blocks import Button
from explorer.scene.protocol.frames import FixName
from explorer.scene.protocol.reactions import edited
from explorer.scene.value import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, note, row, text
from explorer.ui.controls import action_button, button
from explorer.ui.options import (
    option_slider,
)
from explorer.ui.style import colour, format_number, remark_in_notation
from explorer.views.context import Context, Need, View

MOST = 2000
GAP = np.full((1, 2), np.nan)


def lifted(X: Floats, radius: float, height: float) -> Floats:
    """On the way from the floor of the box (height 0) to φ(x) (height 1)."""
    flat = np.column_stack([radius * (radius + X[:, 0]) / 2, radius * X[:, 1] / 2, np.zeros(len(X))])
    return (1 - height) * flat + height * Quadratic().features(X)


def plane_in_box(w: Floats, level: float, box: Floats) -> Floats:
    """The corners, in order, of the polygon where ⟨w, p⟩ = level cuts the box; `box` has a row per axis."""
    corners = np.array(list(product(*box)))
    heights = corners @ w - level
    edges = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
    cuts = np.array([
        corners[a] + (corners[b] - corners[a]) * heights[a] / (heights[a] - heights[b])
        for a, b in edges
        if (heights[a] < 0) != (heights[b] < 0)
    ])  # fmt: skip
    if len(cuts) < 3:
        return np.empty((0, 3))
    spokes = (cuts - cuts.mean(axis=0)) @ np.linalg.svd(w[None])[2][1:].T
    return np.asarray(cuts[np.argsort(np.arctan2(spokes[:, 1], spokes[:, 0]))])


def _net(radius: float) -> Floats:
    """Circles and rays in the plane, which the map bends into the cone."""
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    curves = [share * radius * circle for share in (0.4, 0.6, 0.8, 1)]
    curves += [np.outer(np.linspace(0, radius, 9), direction) for direction in circle[:72:3]]
    return np.concatenate([part for curve in curves for part in (curve, GAP)])


def _planes(fit: Fit, box: Floats) -> Iterator[charts.Trace]:
    for level, tint, opacity, name in [
        (0, "accent", 0.3, "f = 0"),
        (-1, "negative", 0.13, "f = −1"),
        (1, "positive", 0.13, "f = +1"),
    ]:
        polygon = plane_in_box(fit.w, level - fit.b, box)
        fan = list(range(1, len(polygon) - 1))
        sheet = dict(zip("xyz", polygon.T.tolist(), strict=True)) | {
            "i": [0] * len(fan),
            "j": fan,
            "k": [n + 1 for n in fan],
        }
        yield sheet | {
            "type": "mesh3d",
            "color": colour(tint),
            "opacity": opacity,
            "hoverinfo": "skip",
            "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
        }
        yield charts.curve(
            np.concatenate([polygon, polygon[:1]]), name, tint, 3, "dash" if level else "solid"
        )


def _way_out(scene: Scene, name: FixName) -> Button:
    return button(WAYS_OUT[name].label, on_press=lambda: edited(*WAYS_OUT[name].edits(scene, scene.active)))


def render(context: Context) -> Blocks:
    scene = context.scene
    yield text(
        r"$@phi(x) = (x_1^2,\ \sqrt{2}\,x_1x_2,\ x_2^2)$ bends the plane into a cone. "
        r"A flat plane cuts the cone, and the cut is the boundary."
    )
    height, control = option_slider(context.scene, "lift", "Height", 0, 1, 1, step=0.01)
    yield row(action_button("Lift the plane", "animate", "lift", "primary"), control)
    rows = context.rows(MOST)
    try:
        fit, remark = context.fit, context.fit.remark if not context.hurried else ""
    except InputError as refusal:
        fit, remark = None, str(refusal)

    # The radius moves in steps, so that the box stands still during a drag.
    radius = 1.1 ** math.ceil(math.log(max(np.hypot(*scene.points.X.T).max(), 1e-50), 1.1))
    if radius > 1e50:
        raise InputError("The features overflow on these points. Standardise the data.")
    box = radius**2 * np.array([[0, 1], [-(0.5**0.5), 0.5**0.5], [0, 1]])
    traces = [charts.curve(lifted(_net(radius), radius, height), tint="line", width=2)]
    traces[0]["line"]["color"] = "#9094a0"  # solid, since WebGL blends a faded line wrongly on dark paper
    if fit and not fit.flat:
        axis = np.linspace(-radius, radius, 120)
        (boundary,) = contours(axis, axis, field(fit, axis, axis), (0.0,))
        boundary = np.where((np.hypot(*boundary.T) <= radius)[:, None], boundary, np.nan)
        traces += [
            *(_planes(fit, box) if height == 1 else []),
            charts.curve(lifted(boundary, radius, height), "boundary", "ink", 7),
        ]
    traces += charts.linked_points(scene, rows, lifted(scene.points.X[rows], radius, height), fit)
    titles = ("x₁²", "√2·x₁x₂", "x₂²") if height == 1 else ("", "", "")
    axes = [
        charts.axis(title, range=ends.tolist(), showticklabels=height == 1)
        for title, ends in zip(titles, box + 0.01 * radius**2 * np.array([-1, 1]), strict=True)
    ]
    yield chart(
        "cone",
        charts.figure3d(traces, axes, (0.65, -1.9, 0.6), (0.9, 0.9 * 2**0.5, 0.9)),
        "The points on the cone, and the separating plane",
        "tall",
    )
    advice = readout.off_centre(scene.points.X)
    yield note(advice.text or remark_in_notation(remark))
    ways_out = [_way_out(scene, name) for name in advice.fixes]
    if fit is None or fit.training_error > 0.2:
        ways_out.append(
            button(
                "Load rings, which suit this kernel",
                on_press=lambda: edited(*new_data(loading.generated("rings").data)),
            )
        )
    yield row(*ways_out) if ways_out else None
    yield (
        facts(("@w", f"({', '.join(format_number(v, 3) for v in fit.w)})"), ("@b", format_number(fit.b, 3)))
        if fit
        else None
    )
    yield context.sampling(rows)


NEED = Need(
    lambda scene: isinstance(scene.panel.k, Quadratic),
    "This picture belongs to the quadratic kernel, whose feature space has exactly three dimensions.",
    lambda scene: [
        button("Use the quadratic kernel", set_kernel(scene.active, "quadratic"), look="primary"),
        button("Show this kernel's f(x) in 3D", ShowView(view="surface")),
    ],
)
VIEW = View("The quadratic lift in 3D", "Feature space", render, need=NEED)
