"""Turns what the user has drawn on the pad into an image like those of the table.

Sets of handwriting are usually prepared so that each image is centred and has the same size. An SVM knows
nothing of shifts and sizes, so a drawing must then be prepared in the same way.
"""

import numpy as np

from core.arrays import Floats

_INK_THRESHOLD = 0.25  # A paler pixel does not count towards the size of what an image shows.
_SAMPLED_IMAGES = 500
_MAX_SPREAD = 0.1  # Images are prepared alike if their centres and sizes spread by less than this share.


def prepare_drawing(drawing: Floats, examples: Floats) -> Floats:
    """Return the ink of an image like the examples, for a square drawing that has some ink."""
    side = examples.shape[1]
    examples = examples[:: len(examples) // _SAMPLED_IMAGES + 1]
    frames = np.array([_frame(image) for image in examples if image.max() > _INK_THRESHOLD]).reshape(-1, 3)
    are_prepared = len(frames) > 0 and frames.std(axis=0).max() < _MAX_SPREAD * side

    # The drawing is enlarged by `zoom`, and its point `source` comes to lie at the image's point `target`.
    zoom = side / len(drawing)
    source = target = np.zeros(2)
    if are_prepared:
        usual_frame = np.median(frames, axis=0)
        drawn_frame = _frame(drawing)
        zoom = usual_frame[2] / drawn_frame[2]
        source, target = drawn_frame[:2], usual_frame[:2]

    down, across = (
        _overlaps(side, len(drawing), zoom, target[axis] - zoom * source[axis]) for axis in (0, 1)
    )
    ink = down @ drawing @ across.T
    return np.asarray(ink / ink.max())  # The pen may be thinner than a pixel, but its ink is not pale.


def _frame(image: Floats) -> Floats:
    """Return the row and the column of the centre of the box around the ink, and the box's longer side."""
    inked_pixels = np.argwhere(image > _INK_THRESHOLD)
    start = inked_pixels.min(axis=0)
    end = inked_pixels.max(axis=0) + 1
    return np.append((start + end) / 2, (end - start).max())


def _overlaps(pixel_count: int, cell_count: int, zoom: float, shift: float) -> Floats:
    """Return how much of each pixel is covered by each cell of the drawing, along one axis."""
    cell_starts = shift + zoom * np.arange(cell_count)
    pixel_starts = np.arange(pixel_count)[:, None]
    overlaps = np.minimum(pixel_starts + 1, cell_starts + zoom) - np.maximum(pixel_starts, cell_starts)
    return np.asarray(overlaps.clip(min=0))
