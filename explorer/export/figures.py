"""The panels as one Plotly figure, for export and for `explorer.plot`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.models.fit import AlphaState, Status
from core.models.model import Model
from explorer.plane import readout
from explorer.plane.marks import Overlay
from explorer.plane.picture import Picture
from explorer.plane.traces import field_traces
from explorer.scene.protocol.frames import Discs, Handle, Label, Line, Polygon, Tags
from explorer.scene.value import USUAL_LAYERS, Ghost, Layer, Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.charts import Figure, Trace, literal
from explorer.ui.style import colour

SIDES = ("middle", "top", "bottom"), ("center", "right", "left")  # by the sign of a way up, and right


EXPORTED = 1200, 750  # the pixels for which a picture is computed


@dataclass
class Plane:
    title: str
    scene: Scene  # as the panel shows it
    model: Model | None
    picture: Picture | None
    window: Window
    overlay: Overlay = field(default_factory=Overlay)
    ghost: Ghost | None = None
    layers: tuple[Layer, ...] = USUAL_LAYERS


def heading(scene: Scene, index: int, model: Model | None) -> str:
    panel = scene.panels[index]
    kernel = model.machines[0].kernel if model else scene.resolved(panel.k)
    title = f"{readout.formula(kernel)},  {literal(readout.settings(scene, index))}"
    if model is None:
        return title
    details = [
        f"{name} {value}"
        for name, value in readout.statistics(scene, panel, model)
        if not name.startswith(("‖", "mean"))
    ]
    details += [model.status.value] * (model.status != Status.OPTIMAL)
    return f"{title}<br><span style='font-size: 13px'>{' · '.join(details)}</span>"


def planes_figure(planes: Sequence[Plane]) -> Figure:
    scene = planes[0].scene
    columns = min(len(planes), 2)
    rows = -(-len(planes) // columns)
    traces, annotations, axes, named = [], [], {}, set()
    for index, plane in enumerate(planes):
        suffix, (row, column) = str(index + 1) if index else "", divmod(index, columns)
        for trace in _traces(plane):
            trace["showlegend"] = (
                trace.get("showlegend", False) and trace["name"] not in named and len(trace["x"]) > 0
            )
            named |= {trace["name"]} if trace["showlegend"] else set()
            traces.append(trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"})
        across = [column / columns + 0.03 * column, (column + 1) / columns - 0.03 * (columns - 1 - column)]
        up = [1 - (row + 1) / rows + 0.09 * (rows - 1 - row), 1 - row / rows - 0.09 * row]
        frame = {
            "showgrid": "grid" in plane.layers,
            "zeroline": False,
            "showline": True,
            "mirror": True,
            "constrain": "domain",
        }
        axes[f"xaxis{suffix}"] = charts.axis(
            literal(scene.axes[0]), domain=across, range=plane.window.x, anchor=f"y{suffix}", **frame
        )
        axes[f"yaxis{suffix}"] = charts.axis(
            literal(scene.axes[1]), domain=up, range=plane.window.y, anchor=f"x{suffix}", **frame
        )
        if scene.equal_axes:
            axes[f"yaxis{suffix}"]["scaleanchor"] = f"x{suffix}"
        place = {
            "xref": f"x{suffix} domain",
            "yref": f"y{suffix} domain",
            "x": 0.5,
            "y": 1,
            "yanchor": "bottom",
        }
        annotations.append(
            place | {"text": plane.title, "showarrow": False, "font": {"size": 20 - 3 * columns}}
        )
        annotations += [
            {"xref": f"x{suffix}", "yref": f"y{suffix}", "x": x, "y": y, "xshift": right, "yshift": up}
            | {"text": text, "showarrow": False, "font": {"size": 12, "color": colour(mark.colour)}}
            for mark in plane.overlay.marks
            if isinstance(mark, Tags)
            for x, y, right, up, text in mark.tags
        ]
    legend = {
        "orientation": "h",
        "x": 0.5,
        "xanchor": "center",
        "y": 0,
        "yref": "container",
        "yanchor": "bottom",
    }
    margin = {"l": 60, "r": 20, "t": 60, "b": 90}
    figure = charts.figure(
        traces, annotations=annotations, legend=legend, margin=margin, dragmode="zoom", **axes
    )
    figure["layout"]["font"]["size"] = 14
    return figure


def _traces(plane: Plane) -> list[Trace]:
    scene, model = plane.scene, plane.model
    traces: list[tuple[Layer, Trace]] = []
    if view := plane.picture:
        view = view if plane.overlay.shade is None else replace(view, shade=plane.overlay.shade)
        traces = field_traces(view, scene, plane.window, "grid" in plane.layers)
    if ghost := plane.ghost:
        traces.append(("ghost", charts.line(ghost.x, ghost.y, "pinned boundary", "accent", 2.5, "dot")))
    sizes = (9 if len(scene.points) < 400 else 5) * np.sqrt(scene.points.weights).clip(0.5, 3)
    tested = charts.groups(scene, scene.test)
    for (own, name, tint, symbol), (own_test, *_) in zip(
        charts.groups(scene, scene.points), tested, strict=True
    ):
        hollow = {"color": colour(tint), "symbol": f"{symbol}-open", "size": 5}
        traces.append(("test", charts.dots(scene.test.X[own_test], hollow, f"{name} (test)")))
        solid = {"color": colour(tint), "symbol": symbol, "size": sizes[own].tolist(), "opacity": 1}
        solid["line"] = charts.pen("paper", 0.7)
        traces.append(("points", charts.dots(scene.points.X[own], solid, name, hoverinfo="x+y")))
    if model:
        rows = slice(None) if plane.overlay.only is None else plane.overlay.only
        X, sizes = scene.points.X[rows], sizes[rows]
        diameters = sizes * (1.5 + 0.8 * np.sqrt(model.alpha / (model.alpha.max() or 1.0)))
        for state, name, tint, width in [
            (AlphaState.FREE, "free support vector", "ink", 2),
            (AlphaState.AT_C, "support vector at C", "muted", 0.8),
        ]:
            own = model.alpha_states == state
            rings = charts.ring(0, tint, width) | {"size": diameters[own].tolist(), "opacity": 1}
            traces.append(("support", charts.dots(X[own], rings, name)))
        cross = {"symbol": "x-thin", "size": sizes[model.mistakes].tolist(), "line": charts.pen("ink", 1.5)}
        name = "outlier" if scene.task == "novelty" else "misclassified"
        traces.append(("errors", charts.dots(X[model.mistakes], cross, name)))
    return [
        *(trace for layer, trace in traces if layer in plane.layers),
        *(_mark(mark) for mark in plane.overlay.marks if not isinstance(mark, Tags)),
    ]


def _mark(mark: Line | Label | Discs | Handle | Polygon) -> Trace:
    if isinstance(mark, Line):
        trace = charts.line(mark.x, mark.y, "", mark.colour, mark.width, "dash" if mark.dashed else "solid")
        tip = {"mode": "lines+markers", "marker": {"symbol": "arrow", "angleref": "previous", "size": 14}}
        return trace | tip if mark.kind == "arrow" else trace
    if isinstance(mark, Polygon):
        fill: Trace = {"fill": "toself", "fillcolor": charts.faded(mark.colour, 0.2)} if mark.filled else {}
        x, y = ([*axis, axis[0]] for axis in (mark.x, mark.y))
        return (
            charts.line(x, y, "", mark.colour, 1.5 * mark.outlined, "solid" if mark.filled else "dot") | fill
        )
    at = np.column_stack([mark.x, mark.y])
    if isinstance(mark, Label):
        right, up = mark.offset or (1, 1)
        side = f"{SIDES[0][int(np.sign(up))]} {SIDES[1][int(np.sign(right))]}"
        font = {"color": colour(mark.colour)}
        return charts.dots(at, {}, mode="text", text=[literal(mark.text)], textposition=side, textfont=font)
    if isinstance(mark, Discs):
        return charts.dots(at, {"size": [2 * r for r in mark.r], "color": charts.faded(mark.colour, 0.4)})
    return charts.dots(at, {"size": 12, "symbol": "square", "color": colour("accent")})
