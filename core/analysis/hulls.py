"""The dual as geometry, in the plane: each class's hull, and the two points that α picks in them.

With s = Σ αᵢ over either class, αᵢ/s are the coefficients of one point in each class's convex hull, and
w = s·(p₊ − p₋). No coefficient exceeds Cᵢ/s, so the points lie in the reduced hulls with those caps, and are
their closest pair (Bennett and Bredensteiner, "Duality and geometry in SVM classifiers", 2000).
"""

import numpy as np

from core.arrays import Floats
from core.models.fit import Fit

ROUNDS = 40  # each can double the corners, and halves what is left between two


def closest_points(fit: Fit) -> Floats:
    """p₋ and p₊, in rows."""
    return np.array(
        [np.average(fit.X[own], axis=0, weights=fit.alpha[own]) for own in (fit.y < 0, fit.y > 0)]
    )


def caps_of(fit: Fit) -> Floats:
    return fit.bounds / (fit.alpha.sum() / 2)


def _farthest(X: Floats, caps: Floats, directions: Floats) -> Floats:
    """The reduced hull's farthest point in each direction: the farthest inputs take all they may, up to 1."""
    order = np.argsort(-directions @ X.T, axis=1)
    taken = np.minimum(np.cumsum(caps[order], axis=1), 1.0)
    return np.einsum("dm,dmk->dk", np.diff(taken, axis=1, prepend=0.0), X[order])


def hull(X: Floats, caps: Floats | None = None, tolerance: float = 1e-12) -> Floats:
    """The corners, anticlockwise, of {Σ λᵢxᵢ : Σ λᵢ = 1, 0 ≤ λᵢ ≤ capᵢ}; without caps, of the convex hull.

    Each edge is pushed out to the farthest point beyond it, until none is further off than `tolerance` times
    the points' extent.
    """
    caps = np.ones(len(X)) if caps is None else np.minimum(caps, 1.0)
    low, extent = X.min(axis=0), np.ptp(X, axis=0)
    extent = np.where(extent > 0, extent, 1.0)
    X = (X - low) / extent
    corners = _farthest(X, caps, np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]]))
    is_open = np.ones(len(corners), bool)  # whether the edge from each corner may still move
    for _ in range(ROUNDS):
        edges = np.roll(corners, -1, axis=0) - corners
        lengths = np.hypot(*edges.T)
        if not len(rows := np.flatnonzero(is_open & (lengths > tolerance))):
            break
        outward = edges[rows, ::-1] * [1, -1] / lengths[rows, None]
        found = _farthest(X, caps, outward)
        beyond = ((found - corners[rows]) * outward).sum(axis=1) > tolerance
        is_open[rows] = beyond
        corners = np.insert(corners, rows[beyond] + 1, found[beyond], axis=0)
        is_open = np.insert(is_open, rows[beyond] + 1, True)
    distinct = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T) > tolerance
    return low + extent * (corners[distinct] if distinct.any() else corners[:1])
