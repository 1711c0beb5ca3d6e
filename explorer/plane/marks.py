"""What a view draws on the plane. Marks are plain data in its coordinates; colours are the theme's names."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats, Ints
from core.models.fit import MARGIN_TOLERANCE, Fit
from explorer.scene.protocol.frames import Discs, Handle, Label, Line, Mark, Polygon
from explorer.scene.protocol.space import Lifted
from explorer.scene.value import Layer
from explorer.ui.charts import values

MOST_SLACKS = 500
Pair = Sequence[float] | Floats


@dataclass
class Overlay:
    marks: list[Mark] = field(default_factory=list)
    layers: tuple[Layer, ...] = ()  # drawn beside the panel's own
    fit: Fit | None = None  # drawn in place of the panel's own
    only: Ints | None = None  # the points that `fit` was fitted on; the others fade
    shade: Floats | None = None  # in [−1, 1] on a grid over the window, in place of f's
    conceal: bool = False  # hide the solution
    unfinished: bool = False  # it left something out to keep up with a drag
    lifted: Lifted | None = None  # goes to the view's figure with each frame
    click: str | None = None  # the option that a click on the plane sets, instead of adding a point


def path(line: Floats, colour: str = "accent", width: float = 2, dashed: bool = False) -> Line:
    """Points in rows; a row of NaN lifts the pen."""
    return Line(x=values(line[:, 0]), y=values(line[:, 1]), colour=colour, width=width, dashed=dashed)


def pieces(starts: Floats, ends: Floats) -> Floats:
    """Separate segments as one line."""
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, starts.shape[1])


def slacks(X: Floats, y: Floats, w: Floats, slack: Floats) -> Mark:
    """For a linear f: from each point with slack straight to its own margin."""
    rows = np.flatnonzero(slack > MARGIN_TOLERANCE)[:MOST_SLACKS]
    return path(pieces(X[rows], X[rows] + np.outer(y[rows] * slack[rows], w / (w @ w))), "slack", 1.6)


def polygon(corners: Floats, colour: str, filled: bool) -> Polygon:
    return Polygon(x=corners[:, 0].tolist(), y=corners[:, 1].tolist(), colour=colour, filled=filled)


def arrow(start: Pair, end: Pair, colour: str = "accent") -> Line:
    return path(np.array([start, end], float), colour, 2.5).model_copy(update={"kind": "arrow"})


def label(at: Pair, text: str, colour: str = "accent") -> Label:
    return Label(x=at[0], y=at[1], text=text, colour=colour)


def discs(centres: Floats, radii: Floats, colour: str) -> Discs:
    """Radii are in pixels."""
    return Discs(x=centres[:, 0].tolist(), y=centres[:, 1].tolist(), r=radii.round(1).tolist(), colour=colour)


def handle(option: str, at: Pair, origin: Pair = (0, 0), axis: Pair | None = None) -> Handle:
    along = None if axis is None else (axis[0], axis[1])
    return Handle(option=option, x=at[0], y=at[1], origin=(origin[0], origin[1]), axis=along)
