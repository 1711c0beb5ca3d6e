"""Clips a straight line to a window, the rectangle of the plane that is on the screen.

The segment that remains is called a chord, as in a circle.
"""

import math

import numpy as np

from core.arrays import Floats
from explorer.scene.window import Window

_NEGLIGIBLE = 1e-200  # A smaller component of the line's direction counts as 0, to avoid dividing by it.
# A line that rises by less than this counts as level, because rounding may have tilted it.
_LEVEL_SLOPE = 1e-9


def clip_line_to_window(w: Floats, b: float, window: Window) -> Floats:
    """Return the two points at which the line ⟨w, x⟩ + b = 0 leaves the window, as rows, the lower one first.

    Of a level line, the left one is first. The result has no rows if the line misses the window, or if w = 0.
    """
    norm = math.hypot(*w)
    if norm == 0:
        return np.empty((0, 2))
    normal = w / norm

    low_corner, high_corner = np.array([window.x, window.y]).T
    centre = (low_corner + high_corner) / 2
    signed_distance = (float(w @ centre) + b) / norm  # from the line to the centre
    reach_along_normal = np.abs(normal) @ (high_corner - low_corner) / 2  # from the centre to a corner
    if abs(signed_distance) >= reach_along_normal:
        return np.empty((0, 2))

    # Write the line as nearest_point + t·direction, with a direction that points up, or else right.
    nearest_point = centre - signed_distance * normal
    direction = np.array([-normal[1], normal[0]])
    run, rise = direction
    direction *= math.copysign(1, rise if abs(rise) > _LEVEL_SLOPE else run)

    # Each coordinate that changes along the line is within the window's range for an interval of t.
    # The chord is where those intervals overlap.
    is_changing = np.abs(direction) > _NEGLIGIBLE
    offsets_to_edges = np.array([low_corner, high_corner]) - nearest_point
    t_at_edges = offsets_to_edges[:, is_changing] / direction[is_changing]
    t_entering, t_leaving = np.sort(t_at_edges, axis=0)
    return nearest_point + np.outer([t_entering.max(), t_leaving.min()], direction)
