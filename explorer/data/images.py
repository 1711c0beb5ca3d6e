"""Recognises a table whose columns are the pixels of a square image, such as the digits' 8 × 8.

The pixels run along the top row of the image first. The table's lowest value is blank paper, and its highest
is full ink.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Floats

MIN_SIDE = 3

_MIN_SIDE_TO_RECOGNISE = 4
_SAMPLED_IMAGES = 500
# Neighbouring pixels are alike if they differ by less than this share of what any two pixels differ by.
_MAX_NEIGHBOUR_DIFFERENCE = 0.85


class ImageShape(NamedTuple):
    """How a table's rows are shown as pictures."""

    side: int  # in pixels
    blank: float  # the value of a pixel without ink
    full: float  # the value of a pixel with the most ink
    is_evident: bool  # whether the rows are surely images. Any 16 measurements form a square, too.

    def ink(self, rows: Floats) -> Floats:
        """Return each row as a square of values from 0, for blank, to 1."""
        shares = (rows - self.blank) / (self.full - self.blank)
        return np.asarray(shares.reshape(*rows.shape[:-1], self.side, self.side))

    def row(self, ink: Floats) -> Floats:
        """Return the table's values for one square of ink."""
        return np.asarray(self.blank + (self.full - self.blank) * ink.ravel())


def find_image_shape(names: Sequence[str], values: Floats) -> ImageShape | None:
    """Return how to show these rows of values as pictures, or None if their columns form no square."""
    side = math.isqrt(len(names))
    if side < MIN_SIDE or side**2 != len(names):
        return None
    complete_rows = values[np.isfinite(values).all(axis=1)]
    if len(complete_rows) == 0:
        return None
    shape = ImageShape(side, float(complete_rows.min()), float(complete_rows.max()), is_evident=False)
    if not 0 < shape.full - shape.blank < math.inf:
        return None

    differ_only_in_numbers = len({re.sub(r"\d+", "", name) for name in names}) == 1
    if side < _MIN_SIDE_TO_RECOGNISE or not differ_only_in_numbers:
        return shape
    stride = len(complete_rows) // _SAMPLED_IMAGES + 1
    return shape._replace(is_evident=_neighbours_are_alike(shape.ink(complete_rows[::stride])))


def _neighbours_are_alike(images: Floats) -> bool:
    """Compare the mean squared difference of neighbouring pixels with that of any two in the same image."""
    across = np.mean(np.diff(images, axis=2) ** 2)
    down = np.mean(np.diff(images, axis=1) ** 2)
    any_two = 2 * images.var(axis=(1, 2)).mean()
    return bool((across + down) / 2 < _MAX_NEIGHBOUR_DIFFERENCE * any_two)
