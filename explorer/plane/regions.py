"""The regions of many classes on a grid, and the borders between any regions."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats, Inputs, Ints
from core.models.vote import Vote
from explorer.plane.contours import NO_LINE, contours

PALEST = 0.22  # a region keeps this much of its colour, so that a tie's winner can be seen
PROBES = (np.arange(6) + 0.5) / 6  # along an edge of a cell


def winners(model: Vote, values: Floats) -> Ints:
    return model.outcome(model.combine(values))


def painted(model: Vote, f: Floats) -> tuple[Ints, Floats]:
    """Each node's class, and its depth of colour: from the least f by which the class beats another."""
    values = f.reshape(-1, f.shape[-1])
    best = model.combine(values).argmax(axis=1)
    if model.scheme == "ovr":
        columns, nodes = values.T.copy(), np.arange(len(values))
        top, columns[best, nodes] = columns[best, nodes], -np.inf
        lead = (top - columns.max(axis=0)).clip(0) / 2
    else:
        sides = model.sides[:, best]
        lead = np.where(sides != 0, sides * values.T, np.inf).min(axis=0).clip(0)
    depth = PALEST + (1 - PALEST) * lead / (1 + lead)
    return model.classes[best].reshape(f.shape[:2]), depth.reshape(f.shape[:2])


def _around(labels: Ints, own: int) -> Floats:
    """The borders of this region with later ones, as columns and rows of the grid, halfway between nodes."""
    rows, columns = (np.arange(size, dtype=float) for size in labels.shape)
    (line,) = contours(columns, rows, (labels == own).astype(float), (0.5,))
    (j, i), (next_j, next_i) = (np.nan_to_num(line + side).astype(np.int64).T for side in (0.25, 0.75))
    is_new = np.minimum(labels[i, j], labels[next_i, next_j]) == own
    line[np.convolve(is_new, np.ones(3))[1:-1] == 0] = np.nan  # one step more meets the earlier line
    return np.concatenate([line, [[np.nan, np.nan]]])


def borders(xs: Floats, ys: Floats, f: Floats, labels: Inputs, rule: Callable[[Floats], Inputs]) -> Floats:
    """The lines between the regions that `rule` makes of the machines' values, with NaN between pieces.

    Votes jump, so no contour of theirs is smooth. But f is nearly linear along an edge of a cell, and there
    the rule is tried at several places.
    """
    line = np.concatenate(
        [NO_LINE, *(_around(labels, own) for own in np.bincount(labels.ravel()).nonzero()[0][:-1])]
    )
    is_drawn = ~np.isnan(line[:, 0])
    (j, i), (next_j, next_i) = ((line[is_drawn] + side).astype(np.int64).T for side in (0.25, 0.75))
    start, own, share = f[i, j, None], labels[i, j, None], np.zeros(len(i))
    way = f[next_i, next_j, None] - start
    for reach in (1, 1 / len(PROBES)):  # first the whole edge, then around what that found
        share -= reach / 2 * (reach < 1)
        tried = start + (share[:, None] + reach * PROBES)[..., None] * way
        along = rule(tried.reshape(-1, f.shape[-1])).reshape(len(i), len(PROBES))
        share += (along == own) @ np.full(len(PROBES), reach / len(PROBES))
    line[is_drawn] = np.column_stack(
        [xs[j] + share * (xs[next_j] - xs[j]), ys[i] + share * (ys[next_i] - ys[i])]
    )
    return line[is_drawn | np.roll(is_drawn, 1)]
