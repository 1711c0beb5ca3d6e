"""Formulas for the views that teach explicit feature maps φ(x).

They give the features of the RBF kernel in one dimension, the kind of curve that quadratic features produce,
and the memory that explicit features need in comparison with a kernel.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats

_NEGLIGIBLE = 1e-7  # A coefficient below this share of the largest one is the solver's rounding error.


def taylor_features(x: Floats, gamma: float, terms: int) -> Floats:
    """Return the first `terms` features of the one-dimensional RBF kernel, with a row for each x.

    The Taylor series of the kernel gives φₙ(x) = e^(−γx²)·(√(2γ)·x)ⁿ/√(n!). This is computed through
    logarithms, because its factors can overflow although their product lies in [−1, 1].
    """
    n = np.arange(terms)
    x_column = x[:, None]
    log_gaussian = -gamma * x_column**2
    with np.errstate(divide="ignore"):
        log_base = np.log(math.sqrt(2 * gamma) * np.abs(x_column))
    log_power = n * np.where(n > 0, log_base, 0.0)  # The power 0 is 1, even at x = 0.
    log_factorial = np.array([math.lgamma(order + 1) for order in range(terms)])
    magnitudes = np.exp(log_gaussian + log_power - log_factorial / 2)
    signs = np.where((x_column < 0) & (n % 2 == 1), -1.0, 1.0)
    return np.asarray(magnitudes * signs)


def conic_kind(xx: float, xy: float, yy: float, x: float, y: float, constant: float) -> str:
    """Name the curve on which a quadratic polynomial is 0, for example "an ellipse".

    The arguments are the coefficients of x₁², x₁x₂, x₂², x₁, x₂ and 1. The tolerances assume that the points
    have coordinates of about unit size.
    """
    # With v = (x₁, x₂, 1), the curve is vᵀ·matrix·v = 0.
    matrix = np.array([[2 * xx, xy, x], [xy, 2 * yy, y], [x, y, 2 * constant]])
    largest_entry = np.abs(matrix).max()
    if largest_entry != 0:
        matrix = matrix / largest_entry
    quadratic_part = matrix[:2, :2]
    if np.abs(quadratic_part).max() <= _NEGLIGIBLE:
        return "a line"

    # The eigenvalues of the quadratic part decide the kind. If the whole matrix is singular, the conic is
    # degenerate: it is two lines.
    low, high = np.linalg.eigvalsh(quadratic_part)
    magnitude = max(-low, high)
    eigenvalues = np.linalg.eigvalsh(matrix)
    tolerance = _NEGLIGIBLE * min(magnitude, 1.0)
    is_degenerate = np.abs(eigenvalues).min() <= tolerance
    takes_both_signs = eigenvalues[0] < -tolerance and eigenvalues[-1] > tolerance
    if not takes_both_signs:  # Then the polynomial does not change its sign either.
        return "no curve"
    if min(abs(low), abs(high)) <= _NEGLIGIBLE * magnitude:
        return "two parallel lines" if is_degenerate else "a parabola"
    if low < 0 < high:
        return "two crossing lines" if is_degenerate else "a hyperbola"
    return "a circle" if high - low <= _NEGLIGIBLE * magnitude else "an ellipse"


class MemoryUse(NamedTuple):
    """How many numbers an SVM stores with explicit features (the primal form), and with a kernel."""

    primal_training: float  # the features of all training points
    kernel_training: float  # the Gram matrix
    primal_rule: float  # to predict: w and b
    kernel_rule: float  # to predict: each support vector with its α, and b


def count_stored_numbers(m: float, d: float, n: float, support: float) -> MemoryUse:
    """Count the numbers to store for m inputs of size d, with n features and `support` support vectors."""
    return MemoryUse(
        primal_training=m * n,
        kernel_training=m * m,
        primal_rule=n + 1,
        kernel_rule=(d + 1) * support + 1,
    )
