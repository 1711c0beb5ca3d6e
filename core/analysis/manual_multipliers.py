"""Multipliers α that a student sets by hand, for a C-SVM with the linear kernel.

Multipliers are feasible if 0 ≤ αᵢ ≤ Cᵢ and Σ αᵢyᵢ = 0. This file keeps them feasible while the student moves
a slider, and computes the line, the dual value and the primal value that they give. `bounds` holds the Cᵢ.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.formulations.c_svm import CSvm
from core.models.strategies.general import EXPLICIT_CEILING

_NEGLIGIBLE = 1e-9  # A slack or a relative gap up to this counts as 0.

# The relative rounding errors that are tolerated in three kinds of sum.
_ROUNDING_IN_CLASS_SUM = 1e-14
_ROUNDING_OF_TYPED_NUMBERS = 2e-4  # The page writes five digits, and up to eight numbers are summed.
_ROUNDING_IN_W = 1e-13
_ROUNDING_IN_TOTAL_SLACK = 1e-12


def signed_sum_of(alpha: Floats, y: Floats) -> float:
    """Return Σ αᵢyᵢ, or 0 if only rounding makes it differ from 0."""
    total = float(alpha @ y)
    return total if abs(total) > _ROUNDING_IN_W * np.abs(alpha).sum() else 0.0


def make_feasible(alpha: Floats, y: Floats, bounds: Floats) -> Floats:
    """Return α clipped to its bounds, and then with the class of the larger sum scaled down to the other."""
    alpha = alpha.clip(0, bounds)
    lighter_class, heavier_class = sorted((y < 0, y > 0), key=lambda rows: alpha[rows].sum())
    smaller_sum = alpha[lighter_class].sum()
    larger_sum = alpha[heavier_class].sum()
    if larger_sum > smaller_sum * (1 + _ROUNDING_IN_CLASS_SUM):
        alpha[heavier_class] *= smaller_sum / larger_sum
    return alpha


def move_multiplier(alpha: Floats, y: Floats, bounds: Floats, row: int, value: float) -> Floats:
    """Return a feasible α in which `row` is as near to `value` as the opposite class can balance.

    The rest of the row's class does not change. The opposite class keeps its proportions, so a multiplier
    of 0 stays 0 until another one reaches its bound. The bounds must be finite.
    """
    alpha = alpha.copy()
    opposite = y != y[row]

    alpha[row] = 0.0
    sum_without_row = alpha[~opposite].sum()
    most_that_can_be_balanced = bounds[opposite].sum() - sum_without_row
    alpha[row] = max(min(value, bounds[row], most_that_can_be_balanced), 0.0)
    class_sum = sum_without_row + alpha[row]

    # Scale the opposite class to the same sum, as far as its bounds allow.
    if alpha[opposite].any():
        scaled = alpha[opposite] / alpha[opposite].sum() * class_sum
        alpha[opposite] = np.minimum(scaled, bounds[opposite])

    # Share out what is still missing, in proportion to the room below each bound.
    shortfall = class_sum - alpha[opposite].sum()
    room = bounds[opposite] - alpha[opposite]
    if shortfall > _ROUNDING_IN_CLASS_SUM * class_sum and room.any():
        alpha[opposite] += shortfall * (room / room.sum())
    return np.minimum(alpha, bounds)


def _best_offset(f_without_b: Floats, y: Floats, weights: Floats) -> float:
    """Return the b that gives the least weighted slack. If a whole interval does, return its middle.

    The slack is convex and piecewise linear in b, with a corner wherever a point is exactly on its margin.
    So only those values of b need to be tried.
    """
    candidates = y - f_without_b
    f = f_without_b + candidates[:, None]  # with a row for each candidate
    total_slack = np.maximum(1 - y * f, 0) @ weights
    limit = total_slack.min() * (1 + _ROUNDING_IN_TOTAL_SLACK) + _ROUNDING_IN_TOTAL_SLACK * weights.min()
    best_candidates = candidates[total_slack <= limit]
    return float(best_candidates.min() + best_candidates.max()) / 2


@dataclass(frozen=True, eq=False)
class TrialSolution:
    """An α that need not be optimal, and its line: w = Σ αᵢyᵢxᵢ, with the best b for that w."""

    alpha: Floats
    w: Floats
    b: float
    slack: Floats
    dual: float
    primal: float  # ∞ if a point violates a hard margin
    is_feasible: bool = True

    @classmethod
    def from_alpha(cls, svm: CSvm, requested_alpha: Floats) -> "TrialSolution":
        """Make the requested multipliers feasible, whatever numbers they are, and evaluate them."""
        # Even where C = ∞, α is limited to the size at which the solver gives up because of rounding.
        largest_square = max(float(((svm.X - svm.X.mean(axis=0)) ** 2).max()), 1e-200)
        largest_alpha = EXPLICIT_CEILING / largest_square
        alpha = make_feasible(requested_alpha, svm.y, np.minimum(svm.problem.bounds, largest_alpha))
        return cls._evaluate(svm, alpha, signed_sum=0.0)

    @classmethod
    def from_typed_alpha(cls, svm: CSvm, alpha: Floats) -> "TrialSolution":
        """Evaluate these multipliers as they are, even if they are not feasible.

        Decimals such as 0.33333 that miss the constraints only by their rounding are made to meet them.
        """
        feasible_alpha = make_feasible(alpha, svm.y, svm.problem.bounds)
        if np.abs(feasible_alpha - alpha).max() <= _ROUNDING_OF_TYPED_NUMBERS * np.abs(alpha).max():
            return cls._evaluate(svm, feasible_alpha, signed_sum=0.0)
        total = signed_sum_of(alpha, svm.y)
        is_feasible = total == 0 and bool(((alpha >= 0) & (alpha <= svm.problem.bounds)).all())
        return replace(cls._evaluate(svm, alpha, total), is_feasible=is_feasible)

    @classmethod
    def _evaluate(cls, svm: CSvm, alpha: Floats, signed_sum: float) -> "TrialSolution":
        y = svm.y
        bounds = svm.problem.bounds
        weights = np.ones(len(y)) if svm.weights is None else svm.weights

        # Where Σ αᵢyᵢ = 0, centred points give the same w, and they give it with more correct digits.
        centre = svm.X.mean(axis=0)
        X = svm.X - centre
        w = (alpha * y) @ X + signed_sum * centre
        size_of_terms = np.abs(alpha) @ np.abs(X)
        w[np.abs(w) <= _ROUNDING_IN_W * size_of_terms] = 0.0
        centred_b = _best_offset(X @ w, y, weights)

        slack = 1 - y * (X @ w + centred_b)
        has_slack = slack > _NEGLIGIBLE
        # Points without slack are left out of the sum, because ∞·0 would be NaN.
        slack_cost = bounds[has_slack] @ slack[has_slack]
        return cls(
            alpha=alpha,
            w=w,
            b=centred_b - float(w @ centre),
            slack=np.where(has_slack, slack, 0),
            dual=float(alpha.sum() - w @ w / 2),
            primal=float(w @ w / 2 + slack_cost),
        )

    @property
    def norm(self) -> float:
        """The length ‖w‖."""
        return math.hypot(*self.w)

    @property
    def gap(self) -> float:
        """The duality gap, primal − dual. It is exactly 0 if only rounding separates the two."""
        gap = self.primal - self.dual
        return gap if gap > _NEGLIGIBLE * abs(self.dual) else 0.0
