"""Slack, as the way from each point that has some to its own margin."""

import numpy as np

from core.analysis.field import field
from core.arrays import Floats, Ints
from core.models.fit import MARGIN_TOLERANCE
from explorer.plane import marks
from explorer.plane.contours import contours
from explorer.plane.layers.subject import Subject
from explorer.scene.protocol.frames import Mark

NODES = 110  # a side, of the grid on which a curved margin is found
MOST_CANDIDATES = 4000


def _nearest(candidates: Floats, X: Floats) -> Ints:
    """‖c − x‖² is ‖c‖² − 2⟨c, x⟩ and a constant. A long margin is thinned, to bound the table."""
    step = 1 + len(candidates) // MOST_CANDIDATES
    kept = candidates[::step]
    return step * ((kept**2).sum(axis=1) - 2 * X @ kept.T).argmin(axis=1)


def segments(subject: Subject) -> list[Mark]:
    """With the linear kernel the way is ξ/‖w‖ long. A curved margin is met at its nearest point in view."""
    if not (fit := subject.sloped_fit):
        return []
    if subject.is_linear:
        return [marks.slacks(fit.X, fit.y, fit.w, fit.slack)]
    xs, ys = subject.canvas.window.grid(NODES, NODES)
    rows, drawn = np.flatnonzero(fit.slack > MARGIN_TOLERANCE)[: marks.MOST_SLACKS], list[Mark]()
    for sign, line in zip((-1, 1), contours(xs, ys, field(fit, xs, ys), (-1.0, 1.0)), strict=True):
        # The line's corners lie a cell apart, so points along its edges are candidates too.
        margin = np.linspace(line[:-1], line[1:], 6).reshape(-1, 2)
        margin, X = margin[~np.isnan(margin).any(axis=1)], fit.X[rows[fit.y[rows] == sign]]
        if len(margin) and len(X):
            nearest = _nearest(subject.pixels(margin), subject.pixels(X))
            drawn.append(marks.path(marks.pieces(X, margin[nearest]), "slack", 1.6))
    return drawn
