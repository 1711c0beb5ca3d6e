"""Splits the points into tiles: small, compact sets of neighbours, each of which can be solved on its own.

The points are split in two along their widest axis, again and again, as in a k-d tree. Solving tile by tile
leaves errors along the borders, so each tiling turns the axes and moves the cuts to get other borders.
"""

import math
from collections.abc import Iterator

import numpy as np

from core.arrays import GOLDEN_FRACTION, Floats, Ints

# A cut puts between 38% and 62% of the points on its first side.
_MIN_CUT_SHARE = 0.38
_CUT_SHARE_RANGE = 0.24


def _rotate(X: Floats, angle: float) -> Floats:
    """Return the points, turned in the plane of their first two coordinates if they have two."""
    rotated = X.copy()
    if X.shape[1] > 1:
        cos, sin = math.cos(angle), math.sin(angle)
        rotated[:, :2] = X[:, :2] @ [[cos, sin], [-sin, cos]]
    return rotated


def split_into_tiles(X: Floats, max_tile_size: int, tiling_number: int) -> Iterator[Ints]:
    """Yield the indices of the points in each tile. Each `tiling_number` gives different borders."""
    rotated = _rotate(X, 2 * math.pi * GOLDEN_FRACTION * tiling_number)
    cut_share = _MIN_CUT_SHARE + _CUT_SHARE_RANGE * (tiling_number * GOLDEN_FRACTION % 1)
    parts = [np.arange(len(X))]
    while parts:
        points = parts.pop()
        if len(points) <= max_tile_size:
            yield points
            continue
        widest_axis = np.ptp(rotated[points], axis=0).argmax()
        sorted_points = points[np.argsort(rotated[points, widest_axis])]
        cut = int(cut_share * len(points))
        parts.append(sorted_points[:cut])
        parts.append(sorted_points[cut:])
