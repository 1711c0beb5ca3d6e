"""Platt's probabilities over the plane: as its shading, and as level lines."""

from dataclasses import replace

import numpy as np

from core.analysis.probability import Calibration
from core.arrays import Floats
from core.models.vote import Vote
from explorer.plane import marks
from explorer.plane.contours import contours
from explorer.plane.layers.labels import captions
from explorer.plane.layers.subject import Subject
from explorer.plane.picture import Picture
from explorer.scene.protocol.frames import Label, Mark

TRIED = 9  # places on a line, for its name


def shaded(view: Picture, calibration: Calibration) -> Picture:
    """With many classes, each node has the likeliest one's colour."""
    model, shape = calibration.model, view.f.shape[:2]
    p = calibration(view.f.reshape(-1, len(model.machines)))
    if not isinstance(model, Vote):
        return replace(view, shade=(2 * p[:, 1] - 1).reshape(shape))
    depth = (p.max(axis=1) * p.shape[1] - 1) / (p.shape[1] - 1)
    return replace(view, shade=depth.reshape(shape), regions=model.classes[p.argmax(axis=1)].reshape(shape))


def _freest(subject: Subject, line: Floats) -> Floats:
    """The place on the line that is farthest from the points, the other names and the edge."""
    places = line[~np.isnan(line[:, 0])]
    places = places[:: len(places) // TRIED + 1]
    pixels, room = subject.pixels(places), np.array([subject.canvas.width, subject.canvas.height])
    others = np.concatenate([subject.pixels(subject.scene.whole.points.X[:500]), *subject.taken])
    clear = np.linalg.norm(pixels[:, None] - others, axis=2).min(axis=1)
    return places[np.minimum(clear, np.minimum(pixels, room - pixels).min(axis=1) / 2).argmax()]


def levels(subject: Subject) -> list[Mark]:
    """Of P(+1), or with many classes of the likeliest one's probability."""
    if not (subject.calibration and (view := subject.picture) and view.shade is not None):
        return []
    model = subject.calibration.model
    count = len(model.classes) if isinstance(model, Vote) else 2
    p = (1 + view.shade * (count - 1)) / count
    wanted, drawn, names = (0.9,) if isinstance(model, Vote) else (0.1, 0.5, 0.9), list[Mark](), list[Label]()
    for level, line in zip(wanted, contours(view.xs, view.ys, p, wanted), strict=True):
        if len(line):
            drawn.append(marks.path(line, width=2.5 if level == 0.5 else 1.3))
            names.append(marks.label(place := _freest(subject, line), f"{level:.0%}"))
            subject.taken.append(subject.pixels(place[None]))
    return drawn + (captions(subject, *names) if names else [])
