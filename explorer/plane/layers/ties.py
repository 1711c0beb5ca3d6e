"""Hatching where the votes of many classes tie."""

import numpy as np

from core.models.vote import Vote
from explorer.plane import marks, regions
from explorer.plane.layers.subject import Subject
from explorer.scene.protocol.frames import Mark

SPACING = 9.0  # pixels between the strokes, at the least


def hatching(subject: Subject) -> list[Mark]:
    """Each stroke follows a diagonal of the grid for as long as its nodes are tied."""
    if not (isinstance(model := subject.model, Vote) and (view := subject.picture)):
        return []
    xs, ys = view.xs, view.ys
    tied = model.tied(view.f.reshape(-1, view.f.shape[-1])).reshape(view.f.shape[:2])
    if not tied.any():
        return []
    every = max(round(SPACING * len(xs) / subject.canvas.width), 1)
    drawn = np.pad(tied & (np.subtract.outer(np.arange(len(ys)), np.arange(len(xs))) % every == 0), 1)
    half, ends = np.array([xs[1] - xs[0], ys[1] - ys[0]]) / 2, []
    for way, beyond in ((-1, drawn[:-2, :-2]), (1, drawn[2:, 2:])):
        i, j = np.nonzero(drawn[1:-1, 1:-1] & ~beyond)
        order = np.lexsort((i, i - j))
        ends.append(np.column_stack([xs[j[order]], ys[i[order]]]) + way * half)
    digits = 1 + int(np.ceil(np.log10(subject.scale.max())))  # for a tenth of a pixel
    outline = regions.borders(xs, ys, view.f, tied, model.tied)
    return [marks.path(np.concatenate([marks.pieces(*ends), outline]).round(digits), "muted", 0.7)]
