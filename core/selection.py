"""Model selection: test splits and cross-validation."""

import numpy as np

from core.arrays import Floats, Mask
from core.errors import InputError


def split(y: Floats, fraction: float, seed: int) -> Mask:
    """A stratified random choice of rows, about `fraction` of each class but never all of it."""
    if not 0 < fraction < 1:
        raise InputError(f"The share of rows to set aside must lie between 0 and 1; it is {fraction:g}.")
    random, chosen = np.random.default_rng(abs(seed)), np.zeros(len(y), bool)
    for label in (-1, 1):
        rows = random.permutation(np.flatnonzero(y == label))
        chosen[rows[: min(round(fraction * len(rows)), max(len(rows) - 1, 0))]] = True
    if not chosen.any():
        raise InputError(f"A share of {fraction:g} of {len(y)} rows sets none aside. Choose a larger share.")
    return chosen
