"""The decision function as a landscape over the plane."""

import numpy as np

from core.analysis.field import field
from explorer.plane.picture import LEVELS, contours
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, note, text
from explorer.ui.style import colour
from explorer.views.context import Context, View

MOST = 2000


def render(context: Context) -> Blocks:
    yield text(
        "The height is $f(x)$. The boundary is the level $f = 0$, "
        "and the margins are the levels $f = \\pm 1$."
    )
    scene, fit, rows = context.scene, context.fit, context.rows(MOST)
    xs, ys = Window.around(fit.X).grid(70, 70)
    f = field(fit, xs, ys)
    top = float(np.ceil(2 * max(1.5, np.quantile(np.abs(fit.f), 0.95) * 1.15)) / 2)
    surface = {
        "type": "surface",
        "x": xs.tolist(),
        "y": ys.tolist(),
        "z": np.nan_to_num(f).clip(-top, top).round(4).tolist(),
    }
    surface |= {
        "colorscale": [[0, colour("negative")], [0.5, colour("line")], [1, colour("positive")]],
        "cmin": -top,
        "cmax": top,
        "showscale": False,
        "hoverinfo": "skip",
    }
    surface |= {"opacity": 0.6, "contours": {axis: {"highlight": False} for axis in "xyz"}}
    traces = [surface]
    for level, curve in zip(LEVELS, () if fit.flat else contours(xs, ys, f, LEVELS), strict=False):
        at_level = np.column_stack([curve, np.full(len(curve), level)])
        name, tint = {-1: ("f = −1", "negative"), 0: ("f = 0", "ink"), 1: ("f = +1", "positive")}[
            round(level)
        ]
        traces.append(charts.curve(at_level, name, tint, 5 if round(level) else 8))
    traces += charts.linked_points(
        scene, rows, np.column_stack([fit.X[rows], fit.f[rows].clip(-top, top)]), fit
    )
    axes = [
        *(charts.axis(charts.literal(name)) for name in scene.axes),
        charts.axis("f(x)", range=[-1.05 * top, 1.05 * top]),
    ]
    yield chart(
        "surface",
        charts.figure3d(traces, axes, (-0.85, -1.7, 1.1), (1.35, 1.15, 0.7)),
        "The surface of f over the plane",
        "tall",
    )
    yield note(f"Heights beyond ±{top:g} are cut off flat." if np.abs(f).max() > top else "", "quiet")
    yield context.caveat()
    yield context.sampling(rows)


VIEW = View("The surface of f(x)", "Feature space", render)
