"""Explicit feature maps: the RBF kernel's Taylor features, a quadratic boundary, and what maps cost."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln, xlogy

from core.arrays import Floats

DEGENERATE = 1e-7  # relative: a coefficient below this is the solver's rounding


def taylor_features(x: Floats, gamma: float, terms: int) -> Floats:
    """φ_n(x) = e^(−γx²)·(√(2γ)·x)ⁿ/√(n!) for n below `terms`, one row per x.

    Through logarithms, since the factors overflow long before their product leaves [−1, 1].
    """
    n, column = np.arange(terms), x[:, None]
    logarithm = -gamma * column**2 + xlogy(n, math.sqrt(2 * gamma) * np.abs(column)) - gammaln(n + 1) / 2
    return np.asarray(np.exp(logarithm) * np.where((column < 0) & (n % 2 == 1), -1.0, 1.0))


def conic_kind(xx: float, xy: float, yy: float, x: float, y: float, constant: float) -> str:
    """The kind of curve with these coefficients of x₁², x₁x₂, x₂², x₁, x₂ and 1, for x of about unit size."""
    matrix = np.array([[2 * xx, xy, x], [xy, 2 * yy, y], [x, y, 2 * constant]])
    matrix = matrix / (np.abs(matrix).max() or 1.0)
    if np.abs(matrix[:2, :2]).max() <= DEGENERATE:
        return "a line"
    least, most = np.linalg.eigvalsh(matrix[:2, :2])
    size, spread = max(-least, most), np.abs(np.linalg.eigvalsh(matrix))
    falls_apart = spread.min() <= DEGENERATE * min(size, 1.0)
    if min(abs(least), abs(most)) <= DEGENERATE * size:
        return "two parallel lines" if falls_apart else "a parabola"
    if least < 0 < most:
        return "two crossing lines" if falls_apart else "a hyperbola"
    if falls_apart or np.linalg.det(matrix) * most > 0:
        return "no curve"
    return "a circle" if most - least <= DEGENERATE * size else "an ellipse"


class Memory(NamedTuple):
    """How many numbers each formulation stores."""

    primal_training: float
    kernel_training: float
    primal_rule: float
    kernel_rule: float


def memory(m: float, d: float, n: float, support: float) -> Memory:
    """For m inputs of size d with n features, of which `support` are support vectors."""
    return Memory(m * n, m * m, n + 1, (d + 1) * support + 1)
