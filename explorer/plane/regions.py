"""The regions of many classes on a grid, and the borders between any regions."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats, Inputs, Ints
from core.models.vote import Vote

PALEST = 0.22  # a region keeps this much of its colour, so that a tie's winner can be seen
PROBES = (np.arange(8) + 0.5) / 8  # along an edge of a cell


def winners(model: Vote, values: Floats) -> Ints:
    return model.outcome(model.combine(values))


def painted(model: Vote, f: Floats) -> tuple[Ints, Floats]:
    """Each node's class, and its depth of colour: from the least f by which the class beats another."""
    values = f.reshape(-1, f.shape[-1])
    best = model.combine(values).argmax(axis=1)
    if model.scheme == "ovr":
        lead = values.max(axis=1) / 2 - np.partition(values, -2, axis=1)[:, -2] / 2
    else:
        sides = model.sides[:, best]
        lead = np.where(sides != 0, sides * values.T, np.inf).min(axis=0).clip(0)
    depth = PALEST + (1 - PALEST) * lead / (1 + lead)
    return model.classes[best].reshape(f.shape[:2]), depth.reshape(f.shape[:2])


def borders(xs: Floats, ys: Floats, f: Floats, labels: Inputs, rule: Callable[[Floats], Inputs]) -> Floats:
    """Segments between the regions that `rule` makes of the machines' values, with a row of NaN after each.

    Votes jump, so no contour of theirs is smooth. But f is nearly linear along an edge of a cell, and there
    the rule is tried at several places. Within a cell, the crossings are joined to their middle.
    """
    places, cells = [], []
    for down, right in ((0, 1), (1, 0)):
        i, j = np.nonzero(labels[: len(ys) - down, : len(xs) - right] != labels[down:, right:])
        start, way, share = f[i, j, None], f[i + down, j + right, None] - f[i, j, None], np.zeros(len(i))
        for reach in (1, 1 / len(PROBES)):  # first the whole edge, then around what that found
            share -= reach / 2 * (reach < 1)
            tried = start + (share[:, None] + reach * PROBES)[..., None] * way
            along = rule(tried.reshape(-1, f.shape[-1])).reshape(len(i), len(PROBES))
            share += reach * (along == labels[i, j, None]).mean(axis=1)
        crossing = np.column_stack(
            [xs[j] + share * (xs[j + right] - xs[j]), ys[i] + share * (ys[i + down] - ys[i])]
        )
        for row, column in ((i, j), (i - right, j - down)):  # the cells on either side of the edge
            exists = (row >= 0) & (row < len(ys) - 1) & (column >= 0) & (column < len(xs) - 1)
            places.append(crossing[exists])
            cells.append((row * len(xs) + column)[exists])
    ends, (_, cell, counts) = (
        np.concatenate(places),
        np.unique(np.concatenate(cells), return_inverse=True, return_counts=True),
    )
    middles = np.column_stack([np.bincount(cell, axis) / counts for axis in ends.T])[cell]
    return np.stack([ends, middles, np.full_like(ends, np.nan)], axis=1).reshape(-1, 2)
