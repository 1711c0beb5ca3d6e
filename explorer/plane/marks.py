"""Builds marks: the lines, arrows, labels and other shapes that are drawn on a panel over its picture.

A mark is plain data, so both the browser's canvas and a saved figure can paint it. Its positions are in the
coordinates of the points, and its widths and radii are in pixels. Its colour is the name of one of the
theme's colours, such as "accent".

Marks come from a panel's own layers, and from the view that is open in the side pane. A view hands its marks
over in an `Overlay`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats, Ints
from core.models.fit import MARGIN_TOLERANCE, Fit
from explorer.scene.panel import Layer
from explorer.scene.protocol.figures_3d import LiftGeometry
from explorer.scene.protocol.frames import Discs, Handle, KernelTemplate, Label, Line, Mark, Polygon
from explorer.ui.charts import to_json_numbers

MAX_SLACK_SEGMENTS = 500  # The slack of at most this many points is drawn.
SLACK_LINE_WIDTH = 1.6
Vector = Sequence[float] | Floats
"""The two coordinates of a position or of a direction."""


@dataclass
class Overlay:
    """What the open view adds to the selected panel, or changes in it."""

    marks: list[Mark] = field(default_factory=list)
    layers: tuple[Layer, ...] = ()  # layers to draw in addition to those that the panel has switched on
    fit: Fit | None = None  # a fit to draw in place of the panel's model
    fitted_rows: Ints | None = None  # the rows of the points that `fit` was fitted on. The other points fade.
    shade: Floats | None = None  # values in [−1, 1] on a grid over the window, to shade by in place of f
    hides_solution: bool = False  # whether to hide the SVM's solution
    unfinished: bool = False  # whether the view left something out to keep up with a drag
    lifted: LiftGeometry | None = (
        None  # data for the view's 3D figure, which is sent with each frame of the panel
    )
    click_option: str | None = (
        None  # the name of an option that a click on the plane sets, instead of adding a point
    )


def polyline(line: Floats, colour: str = "accent", width: float = 2, dashed: bool = False) -> Line:
    """Return a mark that joins the points in the rows of `line`. A row of NaN leaves a gap."""
    return Line(
        x=to_json_numbers(line[:, 0]),
        y=to_json_numbers(line[:, 1]),
        colour=colour,
        width=width,
        dashed=dashed,
    )


def join_segments(starts: Floats, ends: Floats) -> Floats:
    """Return the segments from each start to its end as one line, with a row of NaN after each segment."""
    gaps = np.full_like(starts, np.nan)
    return np.stack([starts, ends, gaps], axis=1).reshape(-1, starts.shape[1])


def linear_slack_segments(X: Floats, y: Floats, w: Floats, slack: Floats) -> Mark:
    """Return a segment from each point with slack to the margin of its class, for a linear f.

    A point x with the slack ξ reaches its margin at x + y·ξ·w/‖w‖².
    """
    rows = np.flatnonzero(slack > MARGIN_TOLERANCE)[:MAX_SLACK_SEGMENTS]
    starts = X[rows]
    ends = starts + np.outer(y[rows] * slack[rows], w / (w @ w))
    return polyline(join_segments(starts, ends), "slack", SLACK_LINE_WIDTH)


def polygon(corners: Floats, colour: str, filled: bool) -> Polygon:
    """Return a polygon with a corner for each row. One that is not filled has a dashed outline."""
    return Polygon(x=corners[:, 0].tolist(), y=corners[:, 1].tolist(), colour=colour, filled=filled)


def arrow(start: Vector, end: Vector, colour: str = "accent") -> Line:
    """Return an arrow whose head is at `end`."""
    shaft = polyline(np.array([start, end], float), colour, width=2.5)
    return shaft.model_copy(update={"kind": "arrow"})


def label(position: Vector, text: str, colour: str = "accent") -> Label:
    """Return a text that is written beside this position."""
    return Label(x=position[0], y=position[1], text=text, colour=colour)


def discs(centres: Floats, radii: Floats, colour: str) -> Discs:
    """Return a disc around each centre. The radii are in pixels."""
    return Discs(x=centres[:, 0].tolist(), y=centres[:, 1].tolist(), r=radii.round(1).tolist(), colour=colour)


def handle(option: str, position: Vector, origin: Vector = (0, 0), axis: Vector | None = None) -> Handle:
    """Return a grip that the user can drag, which sets the scene's option of this name.

    The option becomes the pointer's offset from `origin`, or that offset's component along `axis` if given.
    """
    return Handle(
        option=option,
        x=position[0],
        y=position[1],
        origin=(origin[0], origin[1]),
        axis=None if axis is None else (axis[0], axis[1]),
    )


def kernel_handle(name: str, position: Vector, pieces: tuple[str, str, str], decimals: int) -> Handle:
    """Return a grip whose position is written into the panel's kernel, between these pieces of its text."""
    template = KernelTemplate(pieces=pieces, decimals=decimals)
    return handle(name, position).model_copy(update={"kernel": template})
