"""Explicit feature maps: the RBF kernel's Taylor features, a quadratic boundary, and what maps cost."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln, xlogy

from core.arrays import Floats


def taylor_features(x: Floats, gamma: float, terms: int) -> Floats:
    """φ_n(x) = e^(−γx²)·(√(2γ)·x)ⁿ/√(n!) for n below `terms`, one row per x.

    Through logarithms, since the factors overflow long before their product leaves [−1, 1].
    """
    n, column = np.arange(terms), x[:, None]
    logarithm = -gamma * column**2 + xlogy(n, math.sqrt(2 * gamma) * np.abs(column)) - gammaln(n + 1) / 2
    return np.asarray(np.exp(logarithm) * np.where((column < 0) & (n % 2 == 1), -1.0, 1.0))


def conic_kind(xx: float, xy: float, yy: float) -> str:
    """The kind of curve with these coefficients of x₁², x₁x₂ and x₂²."""
    discriminant, size = xy**2 - 4 * xx * yy, xx**2 + xy**2 + yy**2
    if size == 0:
        return "line"
    if abs(discriminant) <= 1e-10 * size:
        return "parabola or a pair of parallel lines"
    return "hyperbola" if discriminant > 0 else "ellipse"


class Memory(NamedTuple):
    """How many numbers each formulation stores."""

    primal_training: float
    kernel_training: float
    primal_rule: float
    kernel_rule: float


def memory(m: float, d: float, n: float, support: float) -> Memory:
    """For m inputs of size d with n features, of which `support` are support vectors."""
    return Memory(m * n, m * m, n + 1, (d + 1) * support + 1)
