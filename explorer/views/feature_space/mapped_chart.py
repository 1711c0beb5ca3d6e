"""Draws the mapped points φ(x) in a second plane, in which the SVM's boundary is a straight line.

With two features, those are the axes, and faint curves show where φ takes the plane's grid. With one, the
points lie on a line. With more, the chart looks along the separating hyperplane.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.kernels import Mapped
from core.models.fit import Fit
from explorer.data.table_points import share_a_scale
from explorer.scene.protocol.blocks import Chart
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import chart
from explorer.ui.notation import in_notation
from explorer.views.chords import clip_line_to_window
from explorer.views.feature_space.typed_lift import feature_names

MAX_POINTS = 2000  # Of more points, a sample is drawn.

_GRID_LINES = 9  # in each direction
_VERTICES_PER_GRID_LINE = 60
_REACH = 4  # Lines and shading reach this many windows out, since equal scales can widen an axis.


class _Projection(NamedTuple):
    """The features in the chart's two coordinates."""

    positions: Floats
    titles: list[str]
    w: Floats | None  # f = ⟨w, position⟩ + b. It is None if there is no boundary.
    b: float


def mapped_chart(scene: Scene, kernel: Mapped, rows: Ints, fit: Fit | None) -> Chart:
    """Return the chart of the points in these rows, linked to the same points on the plane."""
    phi = kernel.feature_map.apply(scene.points.X[rows])
    projection = _project(phi, feature_names(kernel, phi.shape[1]), fit)
    window = Window.around(projection.positions)
    layers = scene.panel.layers

    traces = []
    if projection.w is not None:
        traces += _boundary_traces(scene, projection.w, projection.b, window)
    if phi.shape[1] == 2:
        traces.append(_mapped_grid(scene, kernel))
    traces += charts.linked_points(scene, rows, projection.positions, fit if "support" in layers else None)

    x_title, y_title = map(charts.escape_for_plotly, projection.titles)
    x_axis = charts.axis(x_title, range=list(window.x), showgrid=False, zeroline=False, showline=True)
    y_axis = charts.axis(y_title, range=list(window.y), showgrid=False, zeroline=False, showline=True)
    if phi.shape[1] == 1:
        y_axis |= {"visible": False}
    elif len(rows) > 1 and share_a_scale(projection.positions):
        y_axis |= {"scaleanchor": "x"}  # Then the margins have their true width.
    figure = charts.figure(traces, x_axis, y_axis, showlegend=False)
    return chart("mapped", figure, "The mapped points, and the straight boundary between them")


def _project(phi: Floats, names: list[str], fit: Fit | None) -> _Projection:
    w = None if fit is None or fit.is_constant else fit.w
    b = 0.0 if fit is None else fit.b
    if phi.shape[1] == 1:
        return _Projection(
            np.pad(phi, ((0, 0), (0, 1))), [names[0], ""], None if w is None else np.append(w, 0.0), b
        )
    if phi.shape[1] == 2 or w is None:
        return _Projection(phi[:, :2], names[:2], w, b)

    norm = float(np.linalg.norm(w))
    across = (phi @ w + b) / norm
    within_hyperplane = phi - np.outer(across, w / norm)
    within_hyperplane -= within_hyperplane.mean(axis=0)
    widest_direction = np.linalg.svd(within_hyperplane, full_matrices=False).Vh[0]
    widest_direction *= np.sign(widest_direction[np.abs(widest_direction).argmax()])  # so that it never flips
    titles = [in_notation("distance from the hyperplane, along @w"), "widest direction within it"]
    positions = np.column_stack([across, within_hyperplane @ widest_direction])
    return _Projection(positions, titles, np.array([norm, 0.0]), 0.0)


def _boundary_traces(scene: Scene, w: Floats, b: float, window: Window) -> list[charts.Trace]:
    """Return the two shaded sides, the boundary and the margins, as far as the panel's layers have them."""
    corners = np.array([window.x, window.y]).T
    size = np.ptp(corners, axis=0).max()
    surroundings = Window.around(corners + _REACH * size * np.array([[-1], [1]]))
    layers = scene.panel.layers
    traces = []
    if "field" in layers:
        for sign, tint, _ in charts.sign_styles(scene):
            side = _positive_part(sign * w, sign * b, surroundings)
            shading = {"fill": "toself", "fillcolor": charts.translucent_colour(tint, 0.13)}
            traces.append(charts.curve(side, tint=tint, width=0) | shading)
    if "margins" in layers:
        for level in (-1, 1):
            margin = clip_line_to_window(w, b - level, surroundings)
            traces.append(charts.curve(margin, f"f = {level}", width=1.4, dash="dash"))
    if "boundary" in layers:
        traces.append(charts.curve(clip_line_to_window(w, b, surroundings), "f = 0", width=3))
    return traces


def _positive_part(w: Floats, b: float, window: Window) -> Floats:
    """Return the corners of the part of the window in which ⟨w, x⟩ + b ≥ 0."""
    (left, right), (bottom, top) = window.x, window.y
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    outline = []
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        f_start, f_end = start @ w + b, end @ w + b
        if f_start >= 0:
            outline.append(start)
        if (f_start >= 0) != (f_end >= 0):
            outline.append(start + f_start / (f_start - f_end) * (end - start))
    return np.array(outline).reshape(-1, 2)


@np.errstate(all="ignore")  # Where φ is undefined, a curve has a gap.
def _mapped_grid(scene: Scene, kernel: Mapped) -> charts.Trace:
    """Return the images of horizontal and vertical lines across the region of the points."""
    window = Window.around(scene.points.X)
    line_xs, line_ys = window.grid(_GRID_LINES, _GRID_LINES)
    xs, ys = window.grid(_VERTICES_PER_GRID_LINE, _VERTICES_PER_GRID_LINE)
    lines = [np.column_stack([xs, np.full_like(xs, y)]) for y in line_ys]
    lines += [np.column_stack([np.full_like(ys, x), ys]) for x in line_xs]
    gap = np.full((1, 2), np.nan)
    images = [part for line in lines for part in (kernel.feature_map.apply(line), gap)]
    return charts.curve(np.concatenate(images), "the plane's grid", "muted", width=1) | {"opacity": 0.35}
