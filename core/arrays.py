"""Names for the array types in signatures, and small operations on arrays that several modules share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Inputs = NDArray[Any]
"""What a kernel is applied to: an (m, d) array of numbers, or an (m,) object array of strings."""

BYTES_PER_FLOAT = 8

GOLDEN_FRACTION = (5**0.5 - 1) / 2
"""The fractional parts of its multiples spread evenly over [0, 1)."""


def has_both_classes(y: Floats) -> bool:
    """Tell whether the signs y hold both −1 and +1."""
    positive_count = int(np.count_nonzero(y > 0))
    return 0 < positive_count < len(y)


def variance(X: Any, weights: Floats | None) -> float:
    """Return the variance of all entries of a dense or sparse array. A row of weight 2 counts as two rows."""
    if isinstance(X, np.ndarray) and weights is None:
        return float(X.var())
    if weights is not None:
        weights = weights / weights.max()  # so that large weights cannot overflow the sums
    mean = np.average(X.mean(axis=1), weights=weights)
    return float(np.average(_squared_deviations(X, mean), weights=weights)) / X.shape[1]


def _squared_deviations(X: Any, mean: float) -> Floats:
    """Return Σ (x − mean)² over each row of a dense or sparse array."""
    if isinstance(X, np.ndarray):
        return ((X - mean) ** 2).sum(axis=1)

    # The stored entries and the zeros of a sparse array are summed apart.
    # The shorter formula, Σ x² − d·mean², loses all its digits where the values are far from 0.
    squares = X.tocsr(copy=True)
    squares.sum_duplicates()
    squares.data = (squares.data - mean) ** 2
    zeros_in_row = X.shape[1] - np.diff(squares.indptr)
    return squares.sum(axis=1) + zeros_in_row * mean**2


def row_keys(X: Floats) -> NDArray[np.void]:
    """Return the bytes of each row as one value, so that equal rows have equal keys.

    The keys can be sorted, and after `tolist` they can be put in a set or a dictionary.
    """
    rows = np.ascontiguousarray(X + 0.0, float)  # Adding 0 turns −0 into 0, whose bytes differ.
    bytes_per_row = BYTES_PER_FLOAT * X.shape[1]
    return rows.view(f"V{bytes_per_row}").ravel()


def column_directions(A: Floats) -> tuple[Floats, Floats]:
    """Return the left singular vectors and the singular values of A, after scaling its columns alike.

    The scaling leaves the columns' span as it is. Without it, a column of small numbers would be lost in the
    rounding errors of a column of large ones.
    """
    column_sizes = np.abs(A).max(axis=0)
    scaled = A / np.where(column_sizes > 0, column_sizes, 1.0)
    directions, singular_values, _ = np.linalg.svd(scaled, full_matrices=False)
    return directions, singular_values
