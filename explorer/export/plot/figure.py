"""Builds the Plotly figure that `explorer.plot` returns, from a description of what it should show."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core.arrays import Floats
from core.models.fit import AlphaState
from explorer.export.roles import MAX_RING_SIZE, Roles, alpha_states, are_misclassified, ring_sizes
from explorer.plane.picture import Picture
from explorer.plane.plotly_traces import picture_traces
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.charts import PlotlyFigure, Trace, escape_for_plotly
from explorer.ui.style import colour

# Sizes are diameters in pixels.
_MARKER_SIZE = 9
_SMALL_MARKER_SIZE = 5  # for test points, and for training points where there are many
_MANY_POINTS = 400
_WEIGHT_SCALE_RANGE = (0.5, 3)  # the limits of the factor by which a point's weight changes its size


@dataclass
class PlotContent:
    """All that the figure of a fitted model shows. The title and details are already escaped for Plotly."""

    title: str
    details: list[str]  # phrases for the title's second line, such as "error 5.0%"
    scene: Scene  # the training and test points, the names of classes and axes, and the axes' ranges
    picture: Picture | None  # the model's shading and lines, or None if it has no solution
    roles: Roles  # which training points are support vectors, and which are misclassified
    renamed_lines: dict[str, str] = field(default_factory=dict)  # new names in the legend, by the usual ones


def build_plotly_figure(content: PlotContent) -> PlotlyFigure:
    """Return the figure as a dictionary in Plotly's format."""
    scene = content.scene
    x_name, y_name = scene.axes
    x_axis = _framed_axis(x_name, scene.window.x)
    y_axis = _framed_axis(y_name, scene.window.y)
    if scene.equal_axes:
        y_axis["scaleanchor"] = "x"

    traces = [trace | {"showlegend": _is_in_legend(trace)} for trace in _all_traces(content)]
    figure = charts.figure(
        traces,
        x_axis,
        y_axis,
        annotations=[_title_annotation(content)],
        legend={
            "orientation": "h",
            "x": 0.5,
            "xanchor": "center",
            "y": 0,
            "yref": "container",
            "yanchor": "bottom",
        },
        margin={"l": 60, "r": 20, "t": 60, "b": 90},
        dragmode="zoom",
    )
    figure["layout"]["font"]["size"] = 14
    return figure


def _framed_axis(name: str, limits: tuple[float, float]) -> dict[str, Any]:
    """Return an axis without grid lines, whose line is repeated on the opposite side to frame the plot."""
    return charts.axis(
        escape_for_plotly(name),
        range=limits,
        showgrid=False,
        zeroline=False,
        showline=True,
        mirror=True,
        constrain="domain",
    )


def _title_annotation(content: PlotContent) -> dict[str, Any]:
    """Return the title and its details as an annotation that stands directly above the plot's frame."""
    text = content.title
    if content.details:
        text += f"<br><span style='font-size: 13px'>{' · '.join(content.details)}</span>"
    return {
        "xref": "x domain",
        "yref": "y domain",
        "x": 0.5,
        "y": 1,
        "yanchor": "bottom",
        "showarrow": False,
        "text": text,
        "font": {"size": 17},
    }


def _is_in_legend(trace: Trace) -> bool:
    """Say whether the legend lists a trace. One that draws nothing is left out."""
    if not trace.get("showlegend", False):
        return False
    coordinates = np.array([trace["x"], trace["y"]], float)
    return bool(np.isfinite(coordinates).all(axis=0).any())


def _all_traces(content: PlotContent) -> list[Trace]:
    """Return the figure's traces, from back to front."""
    marker_sizes = _marker_sizes(content.scene)
    point_traces = _point_traces(content.scene, marker_sizes)
    if content.picture is None:
        return point_traces
    return [
        *_model_traces(content, content.picture),
        *point_traces,
        *_ring_traces(content, marker_sizes),
        _cross_trace(content, marker_sizes),
    ]


def _marker_sizes(scene: Scene) -> Floats:
    """Return the size of each training point's marker, whose area grows with the point's weight."""
    size = _MARKER_SIZE if len(scene.points) < _MANY_POINTS else _SMALL_MARKER_SIZE
    return size * np.sqrt(scene.points.weights).clip(*_WEIGHT_SCALE_RANGE)


def _model_traces(content: PlotContent, picture: Picture) -> list[Trace]:
    """Return the shading and the lines of the model."""
    traces = picture_traces(picture, content.scene, content.scene.window)
    for trace in traces:
        if trace.get("name") in content.renamed_lines:
            trace["name"] = content.renamed_lines[trace["name"]]
    return traces


def _point_traces(scene: Scene, marker_sizes: Floats) -> list[Trace]:
    """Return two traces for each class: its test points, which are hollow, and its training points."""
    traces = []
    training_groups = charts.group_by_class(scene, scene.points)
    test_groups = charts.group_by_class(scene, scene.test)
    for training_group, test_group in zip(training_groups, test_groups, strict=True):
        training_rows, class_name, colour_name, symbol = training_group
        test_rows, *_ = test_group
        hollow_marker = {"color": colour(colour_name), "symbol": f"{symbol}-open", "size": _SMALL_MARKER_SIZE}
        solid_marker = {
            "color": colour(colour_name),
            "symbol": symbol,
            "size": marker_sizes[training_rows].tolist(),
            "opacity": 1,
            "line": charts.line_style("paper", 0.7),
        }
        traces.append(charts.dots(scene.test.X[test_rows], hollow_marker, f"{class_name} (test)"))
        traces.append(charts.dots(scene.points.X[training_rows], solid_marker, class_name, hoverinfo="x+y"))
    return traces


def _ring_traces(content: PlotContent, marker_sizes: Floats) -> list[Trace]:
    """Return the rings around the free support vectors and around those at C. A ring grows with α."""
    diameters = marker_sizes * (1.5 + 0.8 * ring_sizes(content.roles) / MAX_RING_SIZE)
    traces = []
    for state, name, colour_name, line_width in [
        (AlphaState.FREE, "free support vector", "ink", 2),
        (AlphaState.AT_C, "bounded support vector", "muted", 0.8),
    ]:
        rows = alpha_states(content.roles) == state
        marker = charts.ring(0, colour_name, line_width)
        marker["size"] = diameters[rows].tolist()  # Each ring has its own size, in place of the 0 above.
        marker["opacity"] = 1
        traces.append(charts.dots(content.scene.points.X[rows], marker, name))
    return traces


def _cross_trace(content: PlotContent, marker_sizes: Floats) -> Trace:
    """Return the crosses on the misclassified points, or on the outliers of novelty detection."""
    rows = are_misclassified(content.roles)
    marker = {"symbol": "x-thin", "size": marker_sizes[rows].tolist(), "line": charts.line_style("ink", 1.5)}
    name = "outlier" if content.scene.task == "novelty" else "misclassified"
    return charts.dots(content.scene.points.X[rows], marker, name)
