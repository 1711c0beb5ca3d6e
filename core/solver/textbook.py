"""Sequential minimal optimisation as a lecture gives it, in plain NumPy.

    maximise  Σ αᵢ − ½ Σ Σ αᵢαⱼyᵢyⱼKᵢⱼ   subject to  Σ αᵢyᵢ = 0  and  0 ≤ αᵢ ≤ Cᵢ

The update is from Platt, "Sequential minimal optimization" (1998), and the choice of the pair from Fan, Chen
and Lin (2005). The error is Eᵢ = Σ αⱼyⱼKᵢⱼ − yᵢ, which is f(xᵢ) − yᵢ without b: only differences of errors
are used, and b cancels in them. α is optimal when no point whose αy can rise has a lower error than a point
whose αy can fall.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Floats

ROUNDING = 1e-15  # relative


class Step(NamedTuple):
    """α_i y_i rises, and α_j y_j falls by as much."""

    i: int
    j: int
    E_i: float
    E_j: float
    eta: float  # K_ii + K_jj − 2·K_ij, the dual's downward curvature along the pair's line
    L: float  # with L ≤ α_j ≤ H, both multipliers are within their bounds
    H: float
    old_i: float
    old_j: float
    unclipped: float  # α_j at the top of the parabola; far away if η ≤ 0, where there is no top
    new_j: float
    new_i: float


def smo(
    row: Callable[[int], Floats],
    diagonal: Floats,
    y: Floats,
    C: Floats,
    tolerance: float = 1e-6,
    start: tuple[Floats, Floats] | None = None,
) -> Iterator[Step]:
    """The steps from α = 0 to the optimum. `row(i)` is row i of K. Each Cᵢ is positive, perhaps infinite.

    Regression and the one-class SVM take the same steps, from a `start` of their own: α and its errors E.
    """
    alpha, E = (np.zeros(len(y)), -1.0 * y) if start is None else (start[0].copy(), start[1].copy())
    # 0 where αy can move that way, else ∞, which takes the point out of the search.
    no_rise, no_fall = (np.where(alpha == np.where(way * y > 0, C, 0.0), np.inf, 0.0) for way in (1, -1))
    # Where η ≤ 0 the dual rises all along the line. A tiny η in its place sends the step to the box's edge.
    least_eta = ROUNDING * max(2 * float(np.abs(diagonal).mean()), 1e-100)
    while True:
        # i has the lowest error, and j promises the greatest gain with it: (E_j − E_i)² / 2η.
        i = int((E + no_rise).argmin())
        slopes = np.maximum(E - E[i] - no_fall, 0.0)
        if slopes[slopes.argmax()] <= tolerance:
            return
        K_i = row(i)
        etas = diagonal[i] + diagonal - 2.0 * K_i
        j = int((slopes * slopes / np.maximum(etas, least_eta)).argmax())

        E_i, y_i, C_i, old_i = E.item(i), y.item(i), C.item(i), alpha.item(i)
        E_j, y_j, C_j, old_j = E.item(j), y.item(j), C.item(j), alpha.item(j)
        eta = etas.item(j)
        if y_i == y_j:
            L, H = max(0.0, old_i + old_j - C_i), min(C_j, old_i + old_j)
        else:
            L, H = max(0.0, old_j - old_i), min(C_j, old_j - old_i + C_i)
        unclipped = old_j + y_j * (E_i - E_j) / max(eta, least_eta)
        new_j = min(max(unclipped, L), H)
        new_i = old_i + y_i * y_j * (old_j - new_j)

        # A multiplier that only rounding keeps from the bound ahead of it lands there.
        near = ROUNDING * max(old_i, old_j, new_i, new_j)
        ahead_i, ahead_j = C_i if y_i > 0 else 0.0, C_j if y_j < 0 else 0.0
        new_i = ahead_i if abs(ahead_i - new_i) <= near else new_i
        new_j = ahead_j if abs(ahead_j - new_j) <= near else new_j

        E += y_i * (new_i - old_i) * K_i
        E += y_j * (new_j - old_j) * row(j)
        for k, y_k, C_k, new in (i, y_i, C_i, new_i), (j, y_j, C_j, new_j):
            alpha[k] = new
            at_zero, at_C = np.inf if new == 0 else 0.0, np.inf if new == C_k else 0.0
            no_rise[k], no_fall[k] = (at_C, at_zero) if y_k > 0 else (at_zero, at_C)
        yield Step(i, j, E_i, E_j, eta, L, H, old_i, old_j, unclipped, new_j, new_i)
