"""Regression's tube, and the slack of the points outside it."""

import numpy as np

from core.models.fit import MARGIN_TOLERANCE
from core.models.regression import Regression
from explorer.plane import marks
from explorer.plane.layers.subject import Subject
from explorer.scene.protocol.frames import Mark


def band(subject: Subject) -> list[Mark]:
    if not (isinstance(subject.model, Regression) and subject.picture):
        return []
    below, _, above = subject.picture.lines
    tube = marks.polygon(
        np.concatenate([below[::3], below[-1:], above[::-3], above[:1]]), "negative", filled=True
    )
    return [tube.model_copy(update={"outlined": False})]


def excess(subject: Subject) -> list[Mark]:
    """From each point straight up or down to the tube."""
    if not isinstance(model := subject.model, Regression):
        return []
    rows = np.flatnonzero(model.slack > MARGIN_TOLERANCE * model.machine.unit)[: marks.MOST_SLACKS]
    X = subject.scene.points.X[rows]
    edge = model.f[rows] + np.sign(X[:, 1] - model.f[rows]) * model.epsilon
    return [
        marks.path(marks.pieces(X, np.column_stack([X[:, 0], edge])), "slack", 2 if len(rows) <= 60 else 0.7)
    ]
