"""The panels as one Plotly figure, for export and for `explorer.plot`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.models.fit import AlphaState, Fit, Position, Status
from explorer.plane import readout
from explorer.plane.marks import Overlay
from explorer.plane.picture import alpha_shares, picture, shading
from explorer.scene.protocol.frames import Discs, Handle, Label, Line, Polygon, Tags
from explorer.scene.value import USUAL_LAYERS, Ghost, Layer, Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.charts import Figure, Trace, literal
from explorer.ui.style import colour, format_number

SIDES = ("middle", "top", "bottom"), ("center", "right", "left")  # by the sign of a way up, and right


@dataclass
class Plane:
    title: str
    fit: Fit | None
    window: Window
    overlay: Overlay = field(default_factory=Overlay)
    ghost: Ghost | None = None
    layers: tuple[Layer, ...] = USUAL_LAYERS


def caption(scene: Scene, fit: Fit) -> str:
    rows = [] if fit.status == Status.NOT_SEPARABLE else readout.statistics(scene, fit)
    details = [f"{name} {value}" for name, value in rows if not name.startswith(("‖", "mean"))]
    details += [fit.status.value] * (fit.status != Status.OPTIMAL)
    title = f"{readout.formula(fit.kernel)},  C = {format_number(fit.C)}"
    return f"{title}<br><span style='font-size: 13px'>{' · '.join(details)}</span>"


def planes_figure(scene: Scene, planes: Sequence[Plane]) -> Figure:
    columns = min(len(planes), 2)
    rows = -(-len(planes) // columns)
    traces, annotations, axes, named = [], [], {}, set()
    for index, plane in enumerate(planes):
        suffix, (row, column) = str(index + 1) if index else "", divmod(index, columns)
        for trace in _traces(scene, plane):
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


def _traces(scene: Scene, plane: Plane) -> list[Trace]:
    fit = plane.overlay.fit or plane.fit
    if plane.overlay.conceal or (fit and fit.status == Status.NOT_SEPARABLE):
        fit = None
    traces = _field(fit, plane) if fit else []
    if ghost := plane.ghost:
        traces.append(("ghost", charts.line(ghost.x, ghost.y, "pinned boundary", "accent", 2.5, "dot")))
    size = 9 if len(scene.points) < 400 else 5
    for sign, tint, symbol in charts.CLASSES:
        name = literal(scene.class_name(sign))
        hollow = {"color": colour(tint), "symbol": f"{symbol}-open", "size": 5}
        traces.append(("test", charts.dots(scene.test.X[scene.test.signs == sign], hollow, f"{name} (test)")))
        solid = {
            "color": colour(tint),
            "symbol": symbol,
            "size": size,
            "line": {"color": colour("paper"), "width": 0.7},
        }
        places = scene.points.X[scene.points.signs == sign]
        traces.append(("points", charts.dots(places, solid, name, hoverinfo="x+y")))
    if fit:
        diameters = size * (1.5 + 0.8 * np.sqrt(alpha_shares(fit)))
        for state, name, tint, width in [
            (AlphaState.FREE, "free support vector", "ink", 2),
            (AlphaState.AT_C, "support vector at C", "muted", 0.8),
        ]:
            own = fit.alpha_states == state
            rings = charts.ring(0, tint, width) | {"size": diameters[own].tolist(), "opacity": 1}
            traces.append(("support", charts.dots(fit.X[own], rings, name)))
        cross = {"symbol": "x-thin", "size": size, "line": {"color": colour("ink"), "width": 1.5}}
        wrong = fit.X[fit.positions == Position.MISCLASSIFIED]
        traces.append(("errors", charts.dots(wrong, cross, "misclassified")))
    return [
        *(trace for layer, trace in traces if layer in plane.layers),
        *(_mark(mark) for mark in plane.overlay.marks if not isinstance(mark, Tags)),
    ]


def _field(fit: Fit, plane: Plane) -> list[tuple[Layer, Trace]]:
    view = picture(fit, plane.window, 1200, 750)
    shade = shading(view.f) if plane.overlay.shade is None else plane.overlay.shade
    xs, ys = plane.window.grid(*shade.shape[::-1])
    heat = {
        "type": "heatmap",
        "x": xs.tolist(),
        "y": ys.tolist(),
        "z": shade.round(3).tolist(),
        "zsmooth": "best",
    }
    heat |= {
        "zmin": -1,
        "zmax": 1,
        "colorscale": charts.diverging(0.45),
        "showscale": False,
        "opacity": 0.75 if "grid" in plane.layers else 1,  # Plotly draws the grid under it
        "hoverinfo": "skip",
    }
    below, boundary, above = view.lines
    margins = np.concatenate([below, [[np.nan, np.nan]], above])
    return [
        ("field", heat),
        ("margins", charts.curve(margins, "margins f = ±1", "ink", 1.2, "dash")),
        ("boundary", charts.curve(boundary, "boundary f = 0", "ink", 2.5)),
    ]


def _mark(mark: Line | Label | Discs | Handle | Polygon) -> Trace:
    if isinstance(mark, Line):
        trace = charts.line(mark.x, mark.y, "", mark.colour, mark.width, "dash" if mark.dashed else "solid")
        tip = {"mode": "lines+markers", "marker": {"symbol": "arrow", "angleref": "previous", "size": 14}}
        return trace | tip if mark.kind == "arrow" else trace
    if isinstance(mark, Polygon):
        fill: Trace = {"fill": "toself", "fillcolor": charts.faded(mark.colour, 0.2)} if mark.filled else {}
        x, y = ([*axis, axis[0]] for axis in (mark.x, mark.y))
        return charts.line(x, y, "", mark.colour, 1.5, "solid" if mark.filled else "dot") | fill
    at = np.column_stack([mark.x, mark.y])
    if isinstance(mark, Label):
        right, up = mark.offset or (1, 1)
        side = f"{SIDES[0][int(np.sign(up))]} {SIDES[1][int(np.sign(right))]}"
        font = {"color": colour(mark.colour)}
        return charts.dots(at, {}, mode="text", text=[literal(mark.text)], textposition=side, textfont=font)
    if isinstance(mark, Discs):
        return charts.dots(at, {"size": [2 * r for r in mark.r], "color": charts.faded(mark.colour, 0.4)})
    return charts.dots(at, {"size": 12, "symbol": "square", "color": colour("accent")})
