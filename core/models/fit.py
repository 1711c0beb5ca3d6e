"""One fitted SVM, also called a machine: its multipliers α, its decision function f, and how good they are.

Some terms:

- The explicit features are those features φ(x) of the kernel that are written out, with a weight vector w.
  The rest of the kernel is implicit, and enters f as a sum over the support vectors.
- The gap is the relative difference between the primal and the dual objective. It is 0 at the optimum.
- The decision scale is the typical size of f. It is 1 in classification, and tolerances are relative to it.
- A fit is beyond precision if rounding errors, and not the time limit, kept it from the optimum.
"""

import math
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import cached_property

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask
from core.kernels import Kernel
from core.kernels.feature_space import FeatureSpace, kernel_sum
from core.models.decimal_decision import DecimalDecisionFunction
from core.problem import Problem

MARGIN_TOLERANCE = 1e-6
"""A point is on the margin when y·f is this close to 1."""
MAX_OPTIMAL_GAP = 1e-6
"""A fit with explicit features is called optimal only if its gap is at most this."""
F_ROUNDING_TOLERANCE = 1e-13
"""An f this close to 0 is a rounding error. It counts as 0, which predicts the first class."""
_NO_BOUNDARY_AT_ANY_NU = (
    "Even at the largest ν, w = 0: with this kernel the classes overlap completely. So there is no boundary."
)
_NO_BOUNDARY_IF_INDEFINITE = "This kernel may not be valid, and at this ν the solver finds no boundary."

_ALPHA_TOLERANCE = 1e-3  # An f that is rebuilt from α is good enough if it is this close to the fit's f.
_SUM_ROUNDING = 1e-14  # A sum of kernel values is off by at most this share of the size of its terms.
_MAX_CANCELLATION = 1e9  # Terms this much larger than their sum leave it only six or seven digits.
_POINTS_PER_BATCH = 8192  # This limits the memory for explicit features during a prediction.
_NOTABLE_GAP = 1e-4  # A remark gives a smaller gap as the reason to stop only if it has no better one.


class Status(StrEnum):
    OPTIMAL = "optimal"
    NOT_SEPARABLE = "not separable"
    STOPPED_EARLY = "stopped early"


class AlphaState(IntEnum):
    """Where a multiplier lies in its range 0 ≤ α ≤ C."""

    ZERO = 0
    FREE = 1
    AT_C = 2


class Position(IntEnum):
    """Where a point lies relative to the margin."""

    OUTSIDE = 0
    ON_MARGIN = 1
    INSIDE = 2
    MISCLASSIFIED = 3


def round_noise_to_zero(f: Floats, decision_scale: float = 1.0) -> Floats:
    """Set the values of f that are only rounding errors to 0, in place, and return f."""
    f[np.abs(f) < F_ROUNDING_TOLERANCE * decision_scale] = 0.0
    return f


def find_misclassified(y: Floats, f: Floats) -> Mask:
    """Return which points f puts in the wrong class. f = 0 predicts the class −1."""
    return (f > 0) != (y > 0)


@dataclass(frozen=True, eq=False)
class Fit:
    """A solution of one dual problem, with the decision function f(x) = Σ αᵢyᵢk(xᵢ, x) + b.

    If the status is `not separable`, α instead picks out a point where the classes' convex hulls meet.

    The solver finds a further variable ρ for the ν-SVM and for ν-regression. Such a fit holds the problem
    that has the same solution with ρ fixed: a C-SVM for the ν-SVM, and ε-regression for ν-regression.
    """

    problem: Problem
    C: float  # the bound on α of a point of weight 1
    status: Status
    alpha: Floats
    f: Floats  # at the training points
    space: FeatureSpace  # the kernel, split into its explicit and implicit parts
    w: Floats  # the weights of the explicit features
    centred_b: float  # the b that goes with the centred explicit features
    b_half_width: float  # how far b may move either way and stay optimal; 0 if a support vector is free
    violation: float  # the largest violation of the KKT conditions, in units of f
    norm_w_squared: float
    dual: float  # the value of the dual objective
    gradient_error: float = 0.0  # a bound on the rounding error in f, which a warm start inherits
    out_of_time: bool = False
    decision_scale: float = 1.0  # the size that f typically has, to which tolerances are relative
    rho: float = 0.0  # with ν: what has been added to each linear coefficient pᵢ of the problem
    rho_term: float = 0.0  # ρ·Σ αᵢ. The objectives of the problem with ν are lower than this fit's by it.
    largest_kernel_value: float = 0.0  # the solver's largest Kᵢᵢ, after it centred or shrank the features
    decimal_decision: DecimalDecisionFunction | None = None  # f with more digits, if doubles cannot hold it

    # The problem

    @property
    def X(self) -> Inputs:
        return self.problem.X

    @property
    def y(self) -> Floats:
        return self.problem.y

    @property
    def kernel(self) -> Kernel:
        return self.problem.kernel

    @property
    def bounds(self) -> Floats:
        """Each point's upper bound on α."""
        return self.problem.bounds

    # The decision function

    @property
    def b(self) -> float:
        """The constant term of f, for features that are not centred."""
        return self.centred_b - float(self.space.shift.dot(self.w))

    @cached_property
    def support(self) -> Ints:
        """The indices of the support vectors, the points with α > 0."""
        return self.alpha.nonzero()[0]

    @cached_property
    def dual_coef(self) -> Floats:
        """αᵢyᵢ for each support vector."""
        return (self.alpha * self.y)[self.support]

    def decision(self, X: Inputs) -> Floats:
        """Return f(x) for each x in X."""
        f = np.full(len(X), self.centred_b)
        with np.errstate(all="ignore"):
            if self.space.explicit:
                for start in range(0, len(X), _POINTS_PER_BATCH):
                    batch = slice(start, start + _POINTS_PER_BATCH)
                    f[batch] = self._explicit_decision(X[batch])
            if self.space.implicit:
                f += kernel_sum(self.space.implicit, self.X[self.support], self.dual_coef, X)
        return round_noise_to_zero(f, self.decision_scale)

    def _explicit_decision(self, X: Inputs) -> Floats:
        """Return ⟨w, φ(x)⟩ + b. Where its terms cancel, a fit in decimal arithmetic uses its digits."""
        phi = self.space.features(X)
        f = self.centred_b + phi @ self.w
        if self.decimal_decision:
            size_of_terms = np.abs(phi) @ np.abs(self.w) + abs(self.centred_b)
            has_lost_digits = size_of_terms > _MAX_CANCELLATION * np.maximum(np.abs(f), self.decision_scale)
            f[has_lost_digits] = self.decimal_decision(X[has_lost_digits])
        return f

    def decision_from_kernel_values(self, K: Floats) -> Floats:
        """Return f from kernel values. K has a row for each input, and a column for each support vector."""
        # Where w = 0, the multipliers are not 0, and their sum would give rounding errors in place of 0.
        coefficients = np.zeros(len(self.support)) if self.w_is_zero else self.dual_coef
        return round_noise_to_zero(K @ coefficients + self.b, self.decision_scale)

    def with_margins_at_1(self) -> "Fit":
        """Return a ν-SVM's fit divided by ρ, which moves its margins from f = ±ρ to f = ±1.

        The result is the fit of the C-SVM with C = 1/ρ.
        """
        rho = self.rho
        c_svm_problem = Problem(
            self.X,
            self.kernel,
            self.y,
            linear_coefficients=np.ones(len(self.y)),
            bounds=self.bounds / rho,
            start=self.problem.start,
        )
        return replace(
            self,
            problem=c_svm_problem,
            C=self.C / rho,
            alpha=self.alpha / rho,
            f=self.f / rho,
            w=self.w / rho,
            centred_b=self.centred_b / rho,
            b_half_width=self.b_half_width / rho,
            violation=self.violation / rho,
            gradient_error=self.gradient_error / rho,
            norm_w_squared=self.norm_w_squared / rho**2,
            dual=self.dual / rho**2,
            rho_term=self.rho_term / rho**2,
            decision_scale=1.0,
            rho=1.0,
        )

    # w and the margin

    @property
    def w_is_zero(self) -> bool:
        """Whether a ν-SVM or a one-class SVM has ended at w = 0, so that f is 0 everywhere.

        Such a fit is marked by a feature space that has neither part.
        """
        return self.space.explicit is None and self.space.implicit is None

    @cached_property
    def is_constant(self) -> bool:
        """Whether f is the constant b, to working precision. That can happen in any kind of SVM."""
        if self.problem.signed_sum != 0:
            # In a one-class SVM, all training points may have the same f although f is not constant.
            return self.w_is_zero
        range_of_f = float(self.f.max() - self.f.min())
        rounding_from_b = 1e-9 * abs(self.centred_b)
        # Large multipliers leave larger rounding errors in f. They count up to a million times its scale.
        size_of_terms = min(max(self.decision_scale, self.alpha.max()), 1e6 * self.decision_scale)
        return range_of_f <= max(rounding_from_b, F_ROUNDING_TOLERANCE * size_of_terms)

    @property
    def norm_w(self) -> float | None:
        """‖w‖, or None for an indefinite kernel, which has no feature space."""
        if not self.kernel.definite:
            return None
        return math.sqrt(max(self.norm_w_squared, 0.0))

    @property
    def margin(self) -> float | None:
        """1/‖w‖, which is infinite if f is constant. None if the kernel is indefinite or f has no scale."""
        if self.norm_w is None or self.w_is_zero:
            return None
        if self.is_constant or self.norm_w == 0:
            return math.inf
        return 1 / self.norm_w

    # The training points

    @cached_property
    def beyond_margin(self) -> Floats:
        """y·f − 1 for each point, which is negative inside the margin. In general, the 1 is the point's p."""
        return self.y * self.f - self.problem.linear_coefficients

    @cached_property
    def slack(self) -> Floats:
        """ξ for each point: how far it is on the wrong side of its margin, in units of f."""
        return np.maximum(0.0 - self.beyond_margin, 0.0)  # Unlike −x, 0.0 − x never gives −0.

    @property
    def mean_hinge_loss(self) -> float:
        """The mean hinge loss, which is the mean slack."""
        return float(self.slack.sum()) / len(self.y)

    @cached_property
    def misclassified(self) -> Mask:
        return find_misclassified(self.y, self.f)

    @property
    def training_error(self) -> float:
        """The share of the training points that are misclassified."""
        return np.count_nonzero(self.misclassified) / len(self.y)

    @cached_property
    def alpha_states(self) -> Ints:
        """The `AlphaState` of each point."""
        states = np.full(len(self.y), AlphaState.ZERO, np.int64)
        states[self.alpha > 0] = AlphaState.FREE
        states[self.alpha >= self.bounds] = AlphaState.AT_C
        return states

    @cached_property
    def positions(self) -> Ints:
        """The `Position` of each point."""
        beyond_margin = self.beyond_margin / self.decision_scale
        positions = np.full(len(self.y), Position.OUTSIDE, np.int64)
        positions[np.abs(beyond_margin) <= MARGIN_TOLERANCE] = Position.ON_MARGIN
        positions[beyond_margin < -MARGIN_TOLERANCE] = Position.INSIDE
        positions[self.misclassified] = Position.MISCLASSIFIED
        return positions

    # The primal objective and the gap

    @cached_property
    def primal(self) -> float:
        """The primal objective ½‖w‖² + Σ Cᵢξᵢ, at (w, b) or at a stretched (w, b), whichever is lower.

        At the optimum, a point with αᵢ < Cᵢ has no slack, but rounding may leave it a little. A large C would
        turn that into a visible gap, and a hard margin into an infinite one. So (w, b) is also tried
        stretched just enough for those points to clear the margin. Both are feasible primal points.
        """
        p = self.problem.linear_coefficients
        unstretched = self._primal_objective(divisor=1.0, slack=self.slack)
        must_clear_margin = (self.alpha < self.bounds) & (p > 0)
        if np.count_nonzero(must_clear_margin) == 0:
            return unstretched

        largest_relative_slack = (self.slack[must_clear_margin] / p[must_clear_margin]).max(initial=0.0)
        divisor = 1 - float(largest_relative_slack)
        if not 0 < divisor < 1:  # No stretch would help, or none is needed.
            return unstretched
        stretched_slack = p - self.y * self.f / divisor
        stretched_slack[must_clear_margin] = 0.0
        return min(unstretched, self._primal_objective(divisor, stretched_slack))

    def _primal_objective(self, divisor: float, slack: Floats) -> float:
        """Return ½‖w‖² + Δ·b + Σ Cᵢξᵢ at (w, b) / divisor. Δ is Σ αᵢyᵢ, which is 0 except for one class."""
        has_slack = slack > 0  # An infinite bound times no slack must count as 0.
        slack_cost = float(self.bounds[has_slack].dot(slack[has_slack]))
        norm_term = self.norm_w_squared / 2 / divisor**2
        b_term = self.problem.signed_sum * self.centred_b / divisor
        return norm_term + b_term + slack_cost

    @property
    def gap(self) -> float:
        """The relative gap. ν-regression, whose ρ is negative, is judged by its own objectives.

        The ν-SVM, whose ρ is positive, is judged as the C-SVM with the same solution.
        """
        return self.gap_after_subtracting(min(self.rho_term, 0.0))

    def gap_after_subtracting(self, constant: float) -> float:
        """Return |primal − dual| / |primal|, after subtracting a constant from both objectives.

        The result is 1 while no feasible primal point is known, and never more.
        """
        primal, dual = self.primal - constant, self.dual - constant
        if not math.isfinite(primal):
            return 1.0
        # If a regression's tube holds all points, both objectives are 0 except for rounding errors.
        can_be_zero = self.problem.linear_coefficients.min() <= 0
        if (
            can_be_zero
            and self.is_constant
            and abs(primal) < F_ROUNDING_TOLERANCE * self.decision_scale * self.bounds.sum()
        ):
            return 0.0
        divisor = abs(primal) if primal != 0 else 1.0
        return min(abs(primal - dual) / divisor, 1.0)

    # The limits of double precision

    @property
    def beyond_precision(self) -> bool:
        """Whether rounding errors stopped the solver short of the optimum."""
        return self.status == Status.STOPPED_EARLY and not self.out_of_time

    @property
    def has_moderate_slack(self) -> bool:
        """Whether the mean slack is at most 2, which even a constant f achieves.

        With an indefinite kernel, an exact KKT point may have far more.
        """
        return self.mean_hinge_loss <= 2 * self.decision_scale

    @property
    def _is_useless_kkt_point(self) -> bool:
        """Whether decimal arithmetic found an exact KKT point, but one with enormous slack."""
        return self.decimal_decision is not None and not self.kernel.definite and not self.has_moderate_slack

    @property
    def needs_another_setting(self) -> bool:
        """Whether more time would not help, so that the user should be offered another kernel or C."""
        # With explicit features, a fit that takes long is nearly always struggling with rounding errors.
        is_slow_from_rounding = self.out_of_time and self.space.explicit is not None
        return self.beyond_precision or self._is_useless_kkt_point or is_slow_from_rounding

    @cached_property
    def alpha_error(self) -> float:
        """How far Σ αᵢyᵢk(xᵢ, x) + b is from f at worst on the training points, relative to the size of f.

        With explicit features f is computed from w, and that sum can lose the digits which w holds. An error
        within the tolerance is given as 0.
        """
        if not self.space.explicit or self.status == Status.NOT_SEPARABLE:
            return 0.0
        with np.errstate(all="ignore"):
            if self._alpha_error_bound(self.space.explicit) < _ALPHA_TOLERANCE * self.decision_scale:
                return 0.0
            f_from_alpha = kernel_sum(self.kernel, self.X[self.support], self.dual_coef, self.X) + self.b
            errors = np.nan_to_num(np.abs(f_from_alpha - self.f), nan=np.inf)
            error = float(errors.max()) / self.decision_scale
        return error if error > _ALPHA_TOLERANCE else 0.0

    def _alpha_error_bound(self, explicit: Kernel) -> float:
        """Return a bound on the error of an f that is rebuilt from α, without summing over pairs of points.

        It adds the rounding in that sum to the effect of any difference between w and Σ αᵢyᵢφ(xᵢ). The
        solver's largest kernel value cannot serve here, because the solver may have shrunk the features.
        """
        features = explicit.features(self.X)
        largest_kernel_value = np.einsum("ij,ij->i", features, features).max()
        if self.space.implicit:
            largest_kernel_value += np.abs(self.space.implicit.diagonal(self.X)).max()
        rounding = _SUM_ROUNDING * largest_kernel_value * self.alpha.sum()
        w_from_alpha = (self.alpha * self.y) @ features
        mismatch = np.abs(features @ (w_from_alpha - self.w)).max()
        return float(rounding + mismatch)

    # What the user is told

    @property
    def remark(self) -> str:
        """What a user must know about this fit beyond its numbers. It is empty if there is nothing."""
        if self.status == Status.NOT_SEPARABLE:
            return (
                "No hard margin exists: in this kernel's feature space the classes' convex hulls meet, "
                "to working precision. Choose a finite C or a richer kernel."
            )
        if self.out_of_time:
            return f"Stopped early {self._describe_shortfall()}: time ran out."
        if self.beyond_precision:
            return self._precision_remark()
        if self.w_is_zero:
            return self._zero_w_remark()
        if self.decimal_decision and self._is_useless_kkt_point:
            return (
                f"This kernel is indefinite. At its KKT point, "
                f"found with {self.decimal_decision.digits} digits, "
                "f is so large that the margins lie on the boundary. Make the offset positive, or lower C, γ "
                "or the degree."
            )
        if not self.kernel.definite:
            return (
                "This kernel may not be valid: the fit is a KKT point, perhaps not the best one, "
                "and ‖w‖² could be negative, so no margin is shown."
            )
        if self.is_constant:
            return "w = 0: with this kernel and C no f is better than a constant, so there is no boundary."
        return ""

    def _precision_remark(self) -> str:
        if self.problem.is_hard_margin and self.problem.is_separable_in_theory:
            return (
                "In theory this kernel separates any distinct points, so a hard margin exists. But it is too "
                "thin for the computer's precision, so this fit did not reach it. Raise γ, or lower C."
            )
        is_nu_svm = self.rho > 0
        advice = "raise ν" if is_nu_svm else "lower C, γ or the degree"
        return (
            f"Double precision cannot hold this fit, so it stopped early {self._describe_shortfall()}. "
            f"Standardise the data, or {advice}."
        )

    def _zero_w_remark(self) -> str:
        # At the largest ν, every α of the smaller class is at its bound.
        is_at_bound = self.alpha_states == AlphaState.AT_C
        has_largest_nu = any(is_at_bound[self.y == sign].all() for sign in np.unique(self.y))
        if has_largest_nu:
            return self.remark_at_largest_nu
        if not self.kernel.definite:
            return f"{_NO_BOUNDARY_IF_INDEFINITE} Raise ν, or choose another kernel."
        return (
            "ν is so small that w = 0: to working precision, the classes overlap by more than it allows. "
            "So there is no boundary. Raise ν."
        )

    @property
    def remark_at_largest_nu(self) -> str:
        """The remark on a fit without a boundary, if ν cannot be raised."""
        if not self.kernel.definite:
            return f"{_NO_BOUNDARY_IF_INDEFINITE} Choose another kernel."
        return _NO_BOUNDARY_AT_ANY_NU

    def _describe_shortfall(self) -> str:
        """Say how far the fit is from optimal. The gap can be 0 by chance, or beside huge objectives."""
        if self.gap > _NOTABLE_GAP or self.violation <= MARGIN_TOLERANCE * self.decision_scale:
            return f"with a relative gap of {self.gap:.2g}"
        return f"with a KKT condition missed by {self.violation:.2g}"
