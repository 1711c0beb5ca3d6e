"""Plotly figures in the app's look, as plain dictionaries, which are far quicker to build than objects."""

import html
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.models.fit import Fit
from explorer.scene.protocol.blocks import Figure
from explorer.scene.value import Scene
from explorer.ui.client import CLIENT
from explorer.ui.style import FONT, colour, in_notation

Trace = dict[str, Any]
Settings = dict[str, Any]
"""Both are Plotly's own structures: a trace, and an axis, a marker or a shape."""
CLASSES = ((-1, "negative", "circle"), (1, "positive", "diamond"))


def literal(text: str) -> str:
    """A user's text, so that Plotly takes none of it for a tag, a formula or a template."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def faded(name: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour(name)[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def diverging(strength: float = 1.0) -> list[list[Any]]:
    """From the negative class's colour through the paper's to the positive class's."""
    paper = np.array(list(bytes.fromhex(colour("paper")[1:])))
    ends = [
        paper + strength * (list(bytes.fromhex(colour(name)[1:])) - paper)
        for name in ("negative", "positive")
    ]
    return [
        [place, "rgb({:.0f},{:.0f},{:.0f})".format(*rgb)]
        for place, rgb in zip((0, 0.5, 1), (ends[0], paper, ends[1]), strict=True)
    ]


def sequential() -> list[list[Any]]:
    return [[0, colour("paper")], [1, colour("accent")]]


def values(array: ArrayLike) -> list[float | None]:
    """As JSON can hold them: None stands for NaN, and leaves a gap in a line."""
    return [value if abs(value) < 1e300 else None for value in np.asarray(array, float).tolist()]


def line(
    x: Any, y: Any, name: str = "", tint: str = "ink", width: float = 2, dash: str = "solid", **more: Any
) -> Trace:
    thick = 1.5 if CLIENT.get().style.presenting else 1
    return {
        "type": "scatter", "mode": "lines", "x": values(x), "y": values(y),
        "name": in_notation(name), "showlegend": bool(name),
        "line": {"color": colour(tint), "width": width * thick, "dash": dash}, "hoverinfo": "skip",
    } | more  # fmt: skip


def curve(points: Floats, name: str = "", tint: str = "ink", width: float = 2, dash: str = "solid") -> Trace:
    """A line through the rows of `points`, in two or three dimensions."""
    depth: Trace = {"type": "scatter3d", "z": values(points[:, 2])} if points.shape[1] == 3 else {}
    return line(points[:, 0], points[:, 1], name, tint, width, dash) | depth


def dots(points: Floats, marker: Settings, name: str = "", **more: Any) -> Trace:
    """Markers at the rows of `points`, in two or three dimensions."""
    trace: Trace = {
        "type": "scatter3d" if points.shape[1] == 3 else "scatter",
        "mode": "markers",
        "marker": marker,
    }
    trace |= {axis: values(column) for axis, column in zip("xyz", points.T, strict=False)}
    return trace | {"name": name, "showlegend": bool(name), "hoverinfo": "skip"} | more


def ring(size: float, tint: str = "accent", width: float = 3) -> Settings:
    return {
        "symbol": "circle-open",
        "size": size,
        "color": colour(tint),
        "line": {"width": width, "color": colour(tint)},
    }


def linked_points(scene: Scene, rows: Ints, places: Floats, fit: Fit | None = None) -> list[Trace]:
    """The scene's points `rows` at `places`, by class. Pointing at one marks it on the plane, and back."""
    flat, ids, traces = places.shape[1] == 2, scene.points.ids[rows], []
    scale = 1.0 if len(rows) <= 150 else 0.65
    for sign, tint, symbol in CLASSES:
        own = scene.points.signs[rows] == sign
        size = scale * (
            8.0 if flat else 3.5 if sign > 0 else 5.5
        )  # WebGL draws diamonds far larger than discs
        marker = {"color": colour(tint), "symbol": symbol, "size": size}
        link = {
            "customdata": ids[own].tolist(),
            "meta": "points",
            "text": [f"point {row + 1}" for row in rows[own]],
        }
        traces.append(dots(places[own], marker, literal(scene.class_name(sign)), hoverinfo="text", **link))
    if fit:
        support = fit.alpha[rows] > 0
        link = {"customdata": ids[support].tolist(), "meta": "points", "hoverinfo": "none"}
        traces.append(
            dots(places[support], ring(scale * (16 if flat else 9), "ink", 1.5), "support vector", **link)
        )
    traces.append(dots(places[np.isin(ids, scene.selected)], ring(22 if flat else 13), meta="selected"))
    return [*traces, dots(places[:0], ring(26 if flat else 16), meta="mark")]


def axis(title: str = "", **more: Any) -> Settings:
    look = {"gridcolor": faded("line", 0.6), "linecolor": colour("line"), "zerolinecolor": colour("line")}
    return (
        look | {"title": {"text": title, "standoff": 6}, "automargin": True, "exponentformat": "power"} | more
    )


def log_axis(title: str, decades: int = 1) -> Settings:
    return axis(title, type="log", dtick=decades)


def upright(x: float) -> Settings:
    """A shape that marks the present value on a horizontal axis."""
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": colour("muted"), "width": 1},
    }


def figure(
    traces: Sequence[Trace], x: Settings | None = None, y: Settings | None = None, **layout: Any
) -> Figure:
    base = {
        "paper_bgcolor": colour("paper"),
        "plot_bgcolor": colour("paper"),
        "font": {"family": FONT, "size": 15 if CLIENT.get().style.presenting else 12, "color": colour("ink")},
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "hovermode": "closest",
        "dragmode": False,
        "xaxis": x or axis(),
        "yaxis": y or axis(),
    }
    return {"data": list(traces), "layout": base | layout}


def figure3d(
    traces: Sequence[Trace],
    axes: Sequence[Settings],
    eye: Sequence[float],
    aspect: Sequence[float] = (1, 1, 1),
) -> Figure:
    scene: Settings = {
        f"{name}axis": {key: value for key, value in settings.items() if key != "automargin"}
        | {
            "title": {"text": settings["title"]["text"]},
            "showspikes": False,
            "nticks": 5,
            "gridcolor": colour("line"),
        }
        for name, settings in zip("xyz", axes, strict=True)
    }
    scene |= {
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", aspect, strict=True)),
        "camera": {"eye": dict(zip("xyz", eye, strict=True)), "center": {"x": 0, "y": 0, "z": -0.14}},
        "dragmode": "turntable",
    }
    traces = [trace | {"showlegend": False} if trace.get("meta") == "points" else trace for trace in traces]
    result = figure(traces, scene=scene, margin={"l": 0, "r": 0, "t": 0, "b": 0})
    result["layout"]["legend"] |= {"yanchor": "top", "bgcolor": faded("paper", 0)}
    for flat_only in ("xaxis", "yaxis", "dragmode"):
        del result["layout"][flat_only]
    return result
