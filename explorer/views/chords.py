"""The part of a straight line that a window shows."""

import math

import numpy as np

from core.arrays import Floats
from explorer.scene.window import Window


def chord(w: Floats, b: float, window: Window) -> Floats:
    """The two ends of ⟨w, x⟩ + b = 0, the lower one first. No rows, if it misses the window or w = 0."""
    if not (norm := math.hypot(*w)):
        return np.empty((0, 2))
    low, high = np.array([window.x, window.y]).T
    middle, normal = (low + high) / 2, w / norm
    away = (float(w @ middle) + b) / norm
    if abs(away) >= np.abs(normal) @ (high - low) / 2:
        return np.empty((0, 2))
    foot, along = middle - away * normal, np.array([-normal[1], normal[0]]) * math.copysign(1, normal[0])
    crossed = np.abs(along) > 1e-200
    steps = np.sort((np.array([low, high]) - foot)[:, crossed] / along[crossed], axis=0)
    return foot + np.outer([steps[0].max(), steps[1].min()], along)
