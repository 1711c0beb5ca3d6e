"""Plotly figures in the app's look, as plain dictionaries, which are far quicker to build than objects."""

import html
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Mask
from core.models.fit import AlphaState, Fit
from core.models.model import Model
from explorer.scene.points import Points
from explorer.scene.protocol.blocks import Figure
from explorer.scene.value import Scene
from explorer.ui.client import CLIENT
from explorer.ui.style import FONT, SHAPES, TINTS, colour, in_notation

Trace = dict[str, Any]
Settings = dict[str, Any]
"""Both are Plotly's own structures: a trace, and an axis, a marker or a shape."""
SYMBOLS = (*SHAPES, "hexagon")  # as TINTS
RINGS = ((AlphaState.FREE, "free", "ink", 2), (AlphaState.AT_C, "at C", "muted", 1.2))


def sides(scene: Scene) -> list[tuple[int, str, str]]:
    """The signs of the two classes, with their colours and symbols."""
    return [(sign, TINTS[own], SYMBOLS[own]) for sign, own in zip((-1, 1), scene.sides, strict=True)]


def tints_of(scene: Scene) -> tuple[str, str]:
    """The colours of f below and above 0."""
    return ("muted", TINTS[0]) if scene.task == "novelty" else (TINTS[scene.sides[0]], TINTS[scene.sides[1]])


def groups(scene: Scene, points: Points) -> list[tuple[Mask, str, str, str]]:
    """The points of each class, with its name, colour and symbol. Other tasks have one group."""
    if scene.task != "classify":
        return [(np.ones(len(points), bool), "points", TINTS[0], SYMBOLS[0])]
    looks = scene.sides if scene.mode == "two" else range(len(scene.classes))
    return [
        (points.targets == n, literal(name), TINTS[own], SYMBOLS[own])
        for n, (name, own) in enumerate(zip(scene.classes, looks, strict=True))
    ]


def literal(text: str) -> str:
    """A user's text, so that Plotly takes none of it for a tag, a formula or a template."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def faded(name: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour(name)[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def tinted(name: str, strength: float) -> str:
    """The paper with this share of a colour in it. Unlike a faded colour, it covers what is behind."""
    paper, own = (np.array(list(bytes.fromhex(colour(part)[1:]))) for part in ("paper", name))
    return "rgb({:.0f},{:.0f},{:.0f})".format(*paper + strength * (own - paper))


def diverging(strength: float = 1.0, low: str = "negative", high: str = "positive") -> list[list[Any]]:
    """From one colour through the paper's to the other."""
    return [[0, tinted(low, strength)], [0.5, colour("paper")], [1, tinted(high, strength)]]


def values(array: ArrayLike) -> list[float | None]:
    """As JSON can hold them: None stands for NaN, and leaves a gap in a line."""
    numbers = np.asarray(array, float)
    return cast(list[float | None], np.where(np.abs(numbers) < 1e300, numbers, np.array(None)).tolist())


def pen(tint: str, width: float) -> Settings:
    return {"color": colour(tint), "width": width}


def line(
    x: Any, y: Any, name: str = "", tint: str = "ink", width: float = 2.5, dash: str = "solid", **more: Any
) -> Trace:
    thick = 1.5 if CLIENT.get().style.presenting else 1
    return {
        "type": "scatter", "mode": "lines", "x": values(x), "y": values(y),
        "name": in_notation(name), "showlegend": bool(name),
        "line": {"color": colour(tint), "width": width * thick, "dash": dash, "simplify": False},
        "hoverinfo": "skip",
    } | more  # fmt: skip


def curve(points: Floats, name: str = "", tint: str = "ink", width: float = 2, dash: str = "solid") -> Trace:
    """A line through the rows of `points`."""
    return line(points[:, 0], points[:, 1], name, tint, width, dash)


def dots(points: Floats, marker: Settings, name: str = "", **more: Any) -> Trace:
    """Markers at the rows of `points`."""
    return (
        line(points[:, 0], points[:, 1], mode="markers", marker=marker)
        | {"name": name, "showlegend": bool(name)}
        | more
    )


def words(at: ArrayLike, text: str, tint: str = "ink", right: float = 0, up: float = 0) -> Settings:
    """An annotation. `right` and `up` say on which side of its place it stands, and how many pixels away."""
    x, y = np.asarray(at, float).tolist()
    return {
        "x": x, "y": y, "text": in_notation(text), "showarrow": False, "font": {"color": colour(tint)},
        "xanchor": "left" if right > 0 else "right" if right < 0 else "center", "xshift": right,
        "align": "left" if right > 0 else "right" if right < 0 else "center",
        "yanchor": "bottom" if up > 0 else "top" if up < 0 else "middle", "yshift": up,
    }  # fmt: skip


def ring(size: float, tint: str = "accent", width: float = 3) -> Settings:
    return {
        "symbol": "circle-open",
        "size": size,
        "color": colour(tint),
        "line": pen(tint, width),
    }


def linked_points(scene: Scene, rows: Ints, places: Floats, fit: Fit | Model | None = None) -> list[Trace]:
    """The scene's points `rows` at `places`, by class. Pointing at one marks it on the plane, and back."""
    ids, traces, scale = scene.points.ids[rows], [], 1.0 if len(rows) <= 150 else 0.6
    for members, name, tint, symbol in groups(scene, scene.points):
        own = members[rows]
        marker = {"color": colour(tint), "symbol": symbol, "size": 11 * scale, "line": pen("paper", 1)}
        link = {
            "customdata": ids[own].tolist(),
            "meta": "points",
            "text": [f"point {scene.number(row)}" for row in rows[own]],
        }
        traces.append(dots(places[own], marker, name, hoverinfo="text", **link))
    states = fit.alpha_states[rows] if fit else rows[:0]
    for state, name, tint, width in RINGS if fit else ():
        own = states == state
        link = {"customdata": ids[own].tolist(), "meta": "points", "hoverinfo": "none"}
        dash = "solid" if state == AlphaState.FREE else "dot"
        look = ring(scale * 20, tint) | {"line": pen(tint, width) | {"dash": dash}}
        traces.append(
            dots(places[own], look, name.replace("C", "1") if scene.task == "novelty" else name, **link)
        )
    traces.append(dots(places[np.isin(ids, scene.selected)], ring(26), meta="selected"))
    return [*traces, dots(places[:0], ring(30), meta="mark")]


def axis(title: str = "", **more: Any) -> Settings:
    look = {"gridcolor": faded("line", 0.6), "linecolor": colour("line"), "zerolinecolor": colour("line")}
    return (
        look | {"title": {"text": title, "standoff": 6}, "automargin": True, "exponentformat": "power"} | more
    )


def log_axis(title: str, values: ArrayLike) -> Settings:
    """Plotly leaves out decades where room is short, but fills a short range with ticks for 2 and 5."""
    known = np.asarray(values, float)
    known = known[np.isfinite(known) & (known > 0)]
    is_short = len(known) > 0 and known.max() < 2e6 * known.min()
    return axis(title, type="log", tickangle=0, **({"dtick": 1} if is_short else {}))


def upright(x: float, name: str = "") -> Settings:
    """A shape that marks the present value on a horizontal axis."""
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": pen("muted", 1),
        "label": {"text": name, "textposition": "end", "textangle": 0, "xanchor": "left", "yanchor": "top"},
    }


def band(start: float, end: float, tint: str) -> Settings:
    """A shape that shades a stretch of the horizontal axis."""
    look = {"type": "rect", "layer": "below", "line": {"width": 0}, "fillcolor": faded(tint, 0.35)}
    return upright(start) | {"x1": end} | look


def bars(x: Any, y: Any, name: str, tint: str, opacity: float = 1.0, **more: Any) -> Trace:
    marker = {"color": faded(tint, opacity)}
    named = {"name": in_notation(name), "showlegend": bool(name)}
    return (
        {"type": "bar", "x": x, "y": y, "marker": marker, "hoverinfo": "skip", "constraintext": "none"}
        | named
        | more
    )


def figure(
    traces: Sequence[Trace], x: Settings | None = None, y: Settings | None = None, **layout: Any
) -> Figure:
    base = {
        "paper_bgcolor": colour("paper"),
        "plot_bgcolor": colour("paper"),
        "font": {"family": FONT, "size": 17 if CLIENT.get().style.presenting else 14, "color": colour("ink")},
        "margin": {"l": 10, "r": 14, "t": 10, "b": 10},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "traceorder": "normal",
            "bgcolor": faded("paper", 0),
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "hovermode": "closest",
        "dragmode": False,
        "xaxis": x or axis(),
        "yaxis": y or axis(),
    }
    return {"data": list(traces), "layout": base | layout}


def titled(plain: Figure, title: str) -> Figure:
    words = {
        "text": in_notation(title),
        "font": {"size": plain["layout"]["font"]["size"] + 1},
        "y": 1,
        "yanchor": "top",
        "pad": {"t": 6},
    }
    return plain | {
        "layout": plain["layout"] | {"title": words, "margin": plain["layout"]["margin"] | {"t": 30}}
    }
