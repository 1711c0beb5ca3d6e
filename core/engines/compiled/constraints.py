"""The constraints of the SVM dual, for the methods that move many multipliers at once with NumPy.

The variables are u = αy, with low ≤ u ≤ high, and each group of them keeps its Σ u. A point is free if its u
lies strictly between its bounds. `core.engines.dual_solver` defines g, the groups and the pair violation.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.engines.compiled.jit import jit, jit_reordered

MAX_LARGEST_TERM = 1e6
"""Where α·K is more than this many times the decision scale, rounding needs the general solver's care."""

_BISECTIONS = 64
_MAX_SUM_ERROR = 1e-14  # of Σ u, as a share of Σ |u|


@jit_reordered
def _shift_and_clip(u: Floats, shift: float, low: Floats, high: Floats, out: Floats) -> float:
    """Set `out` to u + shift, clipped to the bounds, and return its sum."""
    total = 0.0
    for i in range(len(u)):
        out[i] = min(max(u[i] + shift, low[i]), high[i])
        total += out[i]
    return total


@jit
def _project(
    u: Floats, low: Floats, high: Floats, total: float, min_shift: float, max_shift: float, out: Floats
) -> None:
    """Set `out` to the point nearest to u that is within the bounds and has this sum.

    It is u shifted by one number and then clipped. That shift is found by bisection.
    """
    for _ in range(_BISECTIONS):
        shift = (min_shift + max_shift) / 2
        if _shift_and_clip(u, shift, low, high, out) < total:
            min_shift = shift
        else:
            max_shift = shift


@dataclass(frozen=True, eq=False)
class Constraints:
    low: Floats
    high: Floats
    groups: Ints  # 0 or 1
    start_u: Floats  # It is feasible, and so gives each group's sum.

    @classmethod
    def from_alpha(cls, alpha: Floats, y: Floats, C: Floats, groups: Ints) -> "Constraints":
        return cls(np.minimum(y * C, 0.0), np.maximum(y * C, 0.0), groups, alpha * y)

    @cached_property
    def members(self) -> list[Mask]:
        """For each group that has variables, which ones those are."""
        return [self.groups == group for group in range(self.groups.min(), self.groups.max() + 1)]

    def is_free(self, u: Floats) -> Mask:
        return (self.low < u) & (u < self.high)

    def is_outside(self, u: Floats) -> Mask:
        return (u < self.low) | (u > self.high)

    def is_feasible(self, u: Floats) -> bool:
        sum_errors = [abs((u - self.start_u) @ is_member) for is_member in self.members]
        max_sum_error = _MAX_SUM_ERROR * (np.abs(u).sum() + np.abs(self.start_u).sum())
        return bool(max(sum_errors) <= max_sum_error and not self.is_outside(u).any())

    def pair_violation(self, u: Floats, g: Floats) -> float:
        violations = []
        for is_member in self.members:
            least_b = g[is_member & (u < self.high)].max(initial=-math.inf)
            greatest_b = g[is_member & (u > self.low)].min(initial=math.inf)
            violations.append(least_b - greatest_b)
        return float(np.max(violations))

    def estimate_b(self, g: Floats, is_free: Mask) -> Floats:
        """Return each group's mean g over its free points, or over all its points if none is free."""
        b = []
        for is_member in self.members:
            is_free_member = is_member & is_free
            b.append(g[is_free_member if is_free_member.any() else is_member].mean())
        return np.array(b)

    def residuals(self, g: Floats, b: Floats) -> Floats:
        """Return g − b for each point, with the b of the point's group."""
        return g - (b[0] if len(b) == 1 else b[self.groups])

    def nearest_feasible(self, u: Floats) -> Floats:
        """Return the point nearest to u that is within the bounds, and has the start's sum in each group."""
        feasible = np.empty(len(u))
        for is_member in self.members:
            start = self.start_u[is_member]
            # The least of these shifts puts every variable at or below the start, and the greatest above it.
            shifts = start - u[is_member]
            part = np.empty(len(start))
            low, high = self.low[is_member], self.high[is_member]
            _project(u[is_member], low, high, start.sum(), shifts.min(), shifts.max(), part)
            feasible[is_member] = part
        return feasible


def estimate_rho(b: Floats) -> float:
    """Return the size of f where there is no linear term: |b|, or half the distance between two groups' b."""
    return float(abs(b[0]) if len(b) == 1 else abs(b[0] - b[1]) / 2)
