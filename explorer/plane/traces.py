"""A picture's field and lines as Plotly traces."""

import numpy as np

from explorer.plane.picture import Picture
from explorer.scene.value import Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.charts import Trace
from explorer.ui.style import TINTS


def _shades(view: Picture, scene: Scene, window: Window) -> list[Trace]:
    """Each of many classes has a sheet of its own, since Plotly would blend their numbers."""
    if (shade := view.shade) is None:
        return []
    xs, ys = window.grid(*shade.shape[::-1])
    heat = {"type": "heatmap", "x": xs.tolist(), "y": ys.tolist(), "zsmooth": "best", "zmax": 1}
    heat |= {"showscale": False, "hoverinfo": "skip"}
    if view.regions is None:
        look = {"zmin": -1, "colorscale": charts.diverging(0.45, *charts.tints_of(scene))}
        return [heat | look | {"z": shade.round(3).tolist()}]
    return [
        heat
        | {"z": np.where(view.regions == own, shade, 0).round(3).tolist(), "zmin": 0}
        | {"colorscale": [[end, charts.faded(TINTS[own], 0.45 * end)] for end in (0, 1)]}
        for own in np.unique(view.regions).tolist()
    ]


def field_traces(view: Picture, scene: Scene, window: Window) -> list[Trace]:
    below, boundary, above = view.lines
    names = {"regress": ("tube f ± ε", "f"), "many": ("", "borders")}.get(
        scene.mode, ("margins f = ±1", "boundary f = 0")
    )
    traces = _shades(view, scene, window)
    if scene.mode in ("two", "regress"):
        margins = np.concatenate([below, [[np.nan, np.nan]], above])
        traces.append(charts.curve(margins, names[0], "ink", 1.2, "dash"))
    return [*traces, charts.curve(boundary, names[1], "ink", 2.5)]
