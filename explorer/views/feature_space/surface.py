"""The "Decision function in 3D" view, which draws f(x) as a surface over the plane.

The student sees each point at its height f(x), and the boundary and the margins as contour lines. This
teaches that the SVM computes a number everywhere, and that the boundary is only the place where that number
is 0.
"""

import numpy as np

from core.analysis.decision_grid import decision_on_grid
from core.arrays import Floats
from explorer.plane.contours import contour_lines
from explorer.plane.picture import CONTOUR_LEVELS
from explorer.scene.protocol.figures_3d import Chart3D, LevelCurve, Surface
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import Blocks, main_figure, note, text
from explorer.views import charts3d
from explorer.views.context import Context
from explorer.views.view import View

MAX_POINTS = 2000  # Of more points, a sample is shown.

_GRID_SIZE = 56  # nodes along each axis
_MAX_POINTS_FOR_EXTRA_ROOM = 10
_EXTRA_ROOM = 0.25  # on each side, as a share of the points' extent


def render(context: Context) -> Blocks:
    scene = context.scene
    fit = context.fit
    rows = context.sample_rows(MAX_POINTS)
    xs, ys = _base_window(fit.X).grid(_GRID_SIZE, _GRID_SIZE)
    f_on_grid = np.nan_to_num(decision_on_grid(fit, xs, ys))
    limit = _height_limit(fit.f, f_on_grid)

    x_name, y_name = scene.axes
    point_positions = np.column_stack([fit.X[rows], fit.f[rows].clip(-limit, limit)])
    figure = Chart3D(
        name="surface",
        pair=scene.class_pair,
        description="The surface of f over the plane",
        axes=[
            charts3d.axis(x_name, xs),
            charts3d.axis(y_name, ys),
            charts3d.axis("f(x)", np.array([-limit, limit])),
        ],
        aspect=(1, 0.8, 0.42),
        camera=(-0.45, 0.55),
        points=charts3d.dots(scene, rows, point_positions, fit),
        surface=Surface(x=xs.tolist(), y=ys.tolist(), f=f_on_grid.clip(-limit, limit).round(6).tolist()),
        levels=[] if fit.is_constant else _contour_lines(scene, xs, ys, f_on_grid),  # A constant f has none.
    )
    yield main_figure(figure, look="tall")
    yield text(r"The height is $f(x)$. The boundary is at $f = 0$, and the margin lines at $f = \pm 1$.")
    if np.abs(f_on_grid).max() > limit:
        yield note(f"Heights beyond ±{limit:g} are cut off flat.", "quiet")
    yield context.remark_note()
    yield context.sampling_note(rows)


def _base_window(X: Floats) -> Window:
    """Return the rectangle under the surface. A few points get extra room for their bumps."""
    if len(X) > _MAX_POINTS_FOR_EXTRA_ROOM:
        return Window.around(X)
    room = _EXTRA_ROOM * np.ptp(X, axis=0).max()
    return Window.around(X - room, X + room)


def _height_limit(f_at_points: Floats, f_on_grid: Floats) -> float:
    """Return the |f| beyond which the surface is cut off, so that large values do not dwarf the rest."""
    # Leave room for the margins and for nearly all the points, rounded up to a half.
    needed_height = max(1.5, np.quantile(np.abs(f_at_points), 0.95) * 1.15)
    limit = float(np.ceil(2 * needed_height) / 2)
    # But go no higher than the surface or the margins do, rounded up to a tenth.
    surface_height = np.abs(f_on_grid).max(initial=1)
    return min(limit, float(np.ceil(10 * surface_height) / 10))


def _contour_lines(scene: Scene, xs: Floats, ys: Floats, f_on_grid: Floats) -> list[LevelCurve]:
    """Return the boundary and the margins, as far as the selected panel has their layers switched on."""
    visible_lines = []
    for level, line in zip(CONTOUR_LEVELS, contour_lines(xs, ys, f_on_grid, CONTOUR_LEVELS), strict=True):
        height = round(level)  # The boundary is traced just above 0.
        layer = "boundary" if height == 0 else "margins"
        if layer in scene.panel.layers:
            visible_lines.append(
                LevelCurve(
                    f=height, x=charts.to_json_numbers(line[:, 0]), y=charts.to_json_numbers(line[:, 1])
                )
            )
    return visible_lines


VIEW = View(title="Decision function in 3D", summary="f as a landscape", group="Main views", render=render)
