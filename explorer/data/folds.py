"""Scaling for cross-validation, which must learn nothing from the rows that are held out."""

from collections.abc import Iterator

from core.arrays import Floats, Mask
from explorer.data.reading.scaling import learn_scaling, scaled


def scaled_in_folds(raw: Floats, folds: list[Mask], standardise: bool, pca: bool) -> Iterator[Floats] | None:
    """All rows once for each fold, scaled as that fold's training rows say. None if nothing is scaled."""
    each = (scaled(raw, learn_scaling(raw[~held_out], standardise, 2 * pca)) for held_out in folds)
    return each if standardise or pca else None
