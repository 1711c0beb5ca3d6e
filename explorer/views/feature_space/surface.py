"""The decision function as a landscape over the plane."""

import numpy as np

from core.analysis.field import field
from core.arrays import Floats
from explorer.plane.contours import contours
from explorer.plane.picture import LEVELS
from explorer.scene.protocol.space import Chart3D, Level, Surface
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import Blocks, main_figure, note, text
from explorer.views import charts3d
from explorer.views.context import Context, View

MOST, FEW, NODES = 2000, 10, 56


def _ground(X: Floats) -> Window:
    """Round a few points, there is room for their bumps."""
    room = 0.25 * np.ptp(X, axis=0).max() * (len(X) <= FEW)
    return Window.around(X - room, X + room)


def render(context: Context) -> Blocks:
    scene, fit, rows = context.scene, context.fit, context.rows(MOST)
    xs, ys = _ground(fit.X).grid(NODES, NODES)
    f = np.nan_to_num(field(fit, xs, ys))
    top = float(np.ceil(2 * max(1.5, np.quantile(np.abs(fit.f), 0.95) * 1.15)) / 2)
    top = min(top, float(np.ceil(10 * np.abs(f).max(initial=1)) / 10))
    lines = () if fit.flat else contours(xs, ys, f, LEVELS)
    axes = [*map(charts3d.axis, scene.axes, (xs, ys)), charts3d.axis("f(x)", np.array([-top, top]))]
    yield main_figure(
        Chart3D(
            name="surface",
            pair=context.scene.sides,
            description="The surface of f over the plane",
            axes=axes,
            aspect=(1, 0.8, 0.42),
            camera=(-0.45, 0.55),
            points=charts3d.dots(
                scene, rows, np.column_stack([fit.X[rows], fit.f[rows].clip(-top, top)]), fit
            ),
            surface=Surface(x=xs.tolist(), y=ys.tolist(), f=f.clip(-top, top).round(6).tolist()),
            levels=[
                Level(f=round(level), x=charts.values(line[:, 0]), y=charts.values(line[:, 1]))
                for level, line in zip(LEVELS, lines, strict=False)
                if ("margins" if round(level) else "boundary") in scene.panel.layers
            ],
        ),
        look="tall",
    )
    yield text(
        r"The height is $f(x)$. The boundary is its shore at $f = 0$, and the margins are at $f = \pm 1$."
    )
    yield note(f"Heights beyond ±{top:g} are cut off flat." if np.abs(f).max() > top else "", "quiet")
    yield context.caveat()
    yield context.sampling(rows)


VIEW = View("Decision function in 3D", "f as a landscape", "Feature space", render)
