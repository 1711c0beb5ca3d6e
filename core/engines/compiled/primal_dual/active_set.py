"""The primal-dual active-set method of Hintermüller, Ito and Kunisch (2002). Each round has two steps:

1. Solve for the free multipliers as if they had no bounds, and hold all others fixed.
2. Put every multiplier that has crossed a bound onto that bound, and free every one that violates the KKT
   conditions.

While the free set is still changing, step 1 is solved only loosely. It begins with the cheapest
preconditioner, and goes on to the next when the iterations take about as long as making that would.

With the cheapest preconditioner, the gradient g is updated with the rough copy of K. Whenever the error that
this leaves begins to matter, g is computed afresh, as in iterative refinement.

`subproblem` defines the variables u. A point's residual is g − b. Work is a rough count of multiplications.
"""

import math
import time
from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.engines.compiled.constraints import MAX_LARGEST_TERM, estimate_rho
from core.engines.compiled.primal_dual.conjugate_gradients import NewtonSystem
from core.engines.compiled.primal_dual.matrix import ROUGH_ERROR
from core.engines.compiled.primal_dual.preconditioners import (
    Kind,
    factor_bytes,
    factor_work,
    make_preconditioner,
)
from core.engines.compiled.primal_dual.subproblem import Subproblem
from core.engines.tolerances import EPSILON, EXACT_STEP_TOLERANCE_SHARE, ROUNDING_FLOOR, TOLERANCE

MAX_ROUNDS = 50
MAX_IDLE_ROUNDS = 4  # in which the number of points that change sides does not reach a new low
COLLAPSE_SHARE = 0.75  # The method also gives up if this share of the free points cross their bounds at once.

# Step 1 reduces the largest residual to this share.
LOOSE_REDUCTION = 0.1  # while the free set is changing
ILL_CONDITIONED_REDUCTION = 0.003  # the same with a factor, since a small residual can then hide a wrong u
TIGHT_REDUCTION = 1e-6  # once the free set has stayed the same

# A round's iterations may take this share of the work of making the next preconditioner.
LOOSE_WORK_SHARE = 0.5
TIGHT_WORK_SHARE = 2.0
MIN_ITERATIONS = 12  # They are allowed on top of that.
MAX_ITERATIONS = 300


class Result(NamedTuple):
    u: Floats  # It is feasible, and no worse than the start.
    g: Floats
    has_converged: bool


class PrimalDualSolver:
    """One attempt to solve a subproblem."""

    def __init__(
        self,
        problem: Subproblem,
        tolerance: float,
        decision_scale: float | None,
        deadline: float,
        max_bytes: int,
    ) -> None:
        """`tolerance` is a share of the decision scale, which is estimated if it is None.

        A Cholesky factor may take `max_bytes`.
        """
        self._problem = problem
        self._constraints = problem.constraints
        self._relative_tolerance = EXACT_STEP_TOLERANCE_SHARE * tolerance
        self._decision_scale = decision_scale
        self._deadline = deadline
        self._max_bytes = max_bytes
        self._largest_kernel_value = float(problem.curvatures.max())

        self._u = problem.constraints.start_u
        self._g = problem.start_g
        self._gradient_error = 0.0  # from the updates, above all those with the rough copy of K
        self._kind = Kind.DIAGONAL
        self._system: NewtonSystem | None = None
        self._fewest_changes = math.inf
        self._idle_rounds = 0

        self._is_free = self._constraints.is_free(self._u)
        # `_update_residuals` keeps these four up to date.
        self._residuals = problem.start_g
        self._largest_free_residual = math.inf
        self._scale = 1.0
        self._tolerance = 0.0

    def solve(self, first_guess: Floats | None = None) -> Result:
        """Run the method from the problem's start, or from another feasible u."""
        if first_guess is not None:
            self._move_to(first_guess)
            self._is_free = self._constraints.is_free(self._u)
        self._update_residuals()
        has_set_changed = True
        for _ in range(MAX_ROUNDS):
            if time.perf_counter() > self._deadline or not self._solve_for_free_points(has_set_changed):
                break
            if self._has_collapsed():
                break
            changes = self._update_free_set()
            has_set_changed = changes > 0
            if not has_set_changed and self._gradient_error > self._tolerance / 4:
                self._recompute_gradient()
            if self._is_optimal():
                return self._result_if_sound(self._u, self._g, has_converged=True)
            if has_set_changed and not self._record_progress(changes):
                break
        return self._best_feasible_point()

    # The multipliers and their gradient

    @property
    def _uses_rough_matrix(self) -> bool:
        return self._kind == Kind.DIAGONAL

    def _move_to(self, u: Floats, K_times_change: Floats | None = None) -> None:
        change = u - self._u
        if K_times_change is None:
            K_times_change = self._problem.multiply(change, self._uses_rough_matrix)
        self._u = u
        self._g = self._g - K_times_change
        error_of_K = ROUGH_ERROR if self._uses_rough_matrix else EPSILON
        self._gradient_error += error_of_K * self._largest_kernel_value * math.sqrt(change @ change)

    def _recompute_gradient(self) -> None:
        self._g = self._problem.gradient(self._u)
        self._gradient_error = 0.0
        self._update_residuals()

    def _update_residuals(self) -> None:
        """Estimate each group's b as the mean g of its free points. Set all that depends on b."""
        b = self._constraints.estimate_b(self._g, self._is_free)
        self._residuals = self._constraints.residuals(self._g, b)
        self._largest_free_residual = float(np.abs(self._residuals[self._is_free]).max(initial=0.0))

        if self._decision_scale is not None:
            self._scale = self._decision_scale
        else:
            largest_term = float(np.abs(self._u).max()) * self._largest_kernel_value
            self._scale = max(estimate_rho(b), ROUNDING_FLOOR / TOLERANCE * largest_term)
        self._tolerance = self._relative_tolerance * self._scale

    def _is_optimal(self) -> bool:
        if max(self._gradient_error, self._largest_free_residual) > self._tolerance:
            return False
        return (
            self._constraints.is_feasible(self._u)
            and self._constraints.pair_violation(self._u, self._g) <= self._tolerance
        )

    def _best_feasible_point(self) -> Result:
        """Return the feasible point nearest to the present one, or the start if that is better."""
        nearly_feasible = self._constraints.nearest_feasible(self._u)
        u = self._constraints.nearest_feasible(nearly_feasible)  # From afar, the first try is not exact.
        return self._result_if_sound(u, self._problem.gradient(u), has_converged=False)

    def _result_if_sound(self, u: Floats, g: Floats, has_converged: bool) -> Result:
        """Return this result, or the start if the result is infeasible, worse, or spoilt by rounding.

        Even a KKT point can be worse than the start, if the kernel is indefinite.
        """
        largest_term = np.abs(u).max() * self._largest_kernel_value
        keeps_digits = largest_term <= MAX_LARGEST_TERM * self._scale
        if keeps_digits and self._constraints.is_feasible(u) and self._problem.gain(u, g) >= 0:
            return Result(u, g, has_converged)
        return Result(self._constraints.start_u, self._problem.start_g, has_converged=False)

    # The two steps

    def _solve_for_free_points(self, has_set_changed: bool) -> bool:
        """Take step 1. Return False if the method cannot go on."""
        free = np.flatnonzero(self._is_free)
        if len(free) == 0:
            return True
        if has_set_changed or self._system is None:
            self._system = None  # This frees the memory of the last factor.
            self._system = self._new_system(free)
        if self._system is None:
            return False
        if self._gradient_error > max(self._largest_free_residual, self._tolerance):
            self._recompute_gradient()

        if not has_set_changed:
            reduction = TIGHT_REDUCTION
        elif self._kind == Kind.DIAGONAL:
            reduction = LOOSE_REDUCTION
        else:
            reduction = ILL_CONDITIONED_REDUCTION
        tolerance = max(reduction * self._largest_free_residual, self._tolerance / 2)
        max_iterations = self._max_iterations(len(free), has_set_changed)
        direction = self._system.solve(self._g, tolerance, max_iterations, self._deadline)

        u = self._u.copy()
        u[free] += direction.d
        self._move_to(u, direction.K_times_d)
        self._update_residuals()
        if direction.iterations == max_iterations:
            self._use_next_preconditioner()
        return direction.is_usable

    def _has_collapsed(self) -> bool:
        """Tell whether an exact solution has thrown nearly all free points out. Their K is then singular."""
        if self._kind == Kind.DIAGONAL:  # Its solutions are not exact.
            return False
        crossed_count = np.count_nonzero(self._constraints.is_outside(self._u))
        return bool(crossed_count > COLLAPSE_SHARE * np.count_nonzero(self._is_free))

    def _update_free_set(self) -> int:
        """Take step 2, and return the number of points that have entered or left the free set."""
        constraints = self._constraints
        u = self._u
        # A violation that is no larger than the free points' residuals may be due to the loose solution.
        threshold = max(self._tolerance / 2, self._largest_free_residual)
        wants_to_rise = (self._residuals > threshold) & (u < constraints.high)
        wants_to_fall = (self._residuals < -threshold) & (u > constraints.low)
        has_crossed = constraints.is_outside(u)
        enters = (wants_to_rise | wants_to_fall) & ~self._is_free
        # A regression's two variables of one point would make K singular. The one that is not 0 goes first.
        rows = self._problem.matrix_rows
        enters &= (u != 0) | (np.bincount(rows, enters)[rows] == 1)
        is_free = (self._is_free | enters) & ~has_crossed

        if not all((is_free & is_member).any() for is_member in constraints.members):
            # No point is left that could keep its group's sum. A projected gradient step finds some.
            self._move_to(constraints.nearest_feasible(u + self._residuals / self._problem.curvatures.mean()))
            is_free = constraints.is_free(self._u)
        elif not constraints.is_feasible(u):
            clipped = np.clip(u, constraints.low, constraints.high)
            for is_member in constraints.members:
                is_free_member = is_member & is_free
                excess = (clipped - constraints.start_u) @ is_member
                clipped[is_free_member] -= excess / np.count_nonzero(is_free_member)
            self._move_to(clipped)

        changes = int(np.count_nonzero(is_free != self._is_free))
        self._is_free = is_free
        if self._u is not u or changes > 0:
            self._update_residuals()
        return changes

    def _record_progress(self, changes: int) -> bool:
        """Note a round in which the free set has changed. Return False if it seems never to settle."""
        if changes < self._fewest_changes:
            self._fewest_changes = changes
            self._idle_rounds = 0
            return True
        self._idle_rounds += 1
        # Loose solutions can keep the free set from settling, so a better preconditioner may help.
        return self._idle_rounds < MAX_IDLE_ROUNDS or self._use_next_preconditioner()

    # The preconditioner

    def _next_kind(self) -> Kind | None:
        """Return the next preconditioner, or None if there is none or it would not fit in the memory."""
        if self._kind == max(Kind):
            return None
        kind = Kind(self._kind + 1)
        return kind if factor_bytes(kind, int(np.count_nonzero(self._is_free))) <= self._max_bytes else None

    def _use_next_preconditioner(self) -> bool:
        """Go on to a more exact preconditioner. Return False if that is impossible."""
        kind = self._next_kind()
        if kind is None:
            return False
        self._kind = kind
        self._system = None
        self._fewest_changes = math.inf
        self._idle_rounds = 0
        return True

    def _max_iterations(self, free_count: int, has_set_changed: bool) -> int:
        next_kind = self._next_kind()
        if next_kind is None:
            return MIN_ITERATIONS if self._kind == max(Kind) else MAX_ITERATIONS
        work_share = LOOSE_WORK_SHARE if has_set_changed else TIGHT_WORK_SHARE
        work_per_iteration = self._problem.matrix.work_per_product
        if self._kind != Kind.DIAGONAL:
            work_per_iteration = 2 * work_per_iteration + free_count**2 / 2
        iterations = MIN_ITERATIONS + int(
            work_share * factor_work(next_kind, free_count) / work_per_iteration
        )
        return min(iterations, MAX_ITERATIONS)

    def _new_system(self, free: Ints) -> NewtonSystem | None:
        """Return the linear system of these free points, or None if their K is indefinite or too large."""
        problem = self._problem
        groups = self._constraints.groups
        if self._kind != Kind.DIAGONAL and factor_bytes(self._kind, len(free)) > self._max_bytes:
            self._kind = Kind.DIAGONAL
        while True:
            preconditioner = make_preconditioner(
                self._kind, problem.matrix, problem.matrix_rows[free], problem.curvatures[free], groups[free]
            )
            if preconditioner is not None:
                multiply = partial(problem.multiply, is_rough=self._uses_rough_matrix)
                return NewtonSystem(multiply, free, groups, preconditioner)
            if not self._use_next_preconditioner():
                return None
