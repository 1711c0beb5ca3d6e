"""The dual problem of a narrow RBF kernel, with its points sorted along their widest axis.

In that order K is a band matrix, so the gradient g is cheap to keep up to date. The variables are u = αy, and
each group of them should keep its Σ u. The steps may disturb the sums, and `finish` restores them. A point is
free if its u lies strictly between its bounds. `core.engines.dual_solver` defines g, `target`, the groups and
the decision scale.
"""

import math
import time

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, Mask
from core.engines.compiled.banded_rbf.band import Windows, find_windows, new_band, rbf_program, subtract_rows
from core.engines.compiled.banded_rbf.sweeps import SUM_PENALTY, Variables, sweep_points
from core.engines.compiled.constraints import MAX_LARGEST_TERM, Constraints, estimate_rho
from core.engines.compiled.solver import CompiledSolver
from core.engines.dual_solver import Dual
from core.engines.interface import StartingValues
from core.engines.tolerances import EPSILON, TOLERANCE

# Kernel values below these cutoffs are left out.
_EXACT_CUTOFF = 1e-16  # for g itself. It is lower where C is above the decision scale.
_SWEEP_CUTOFF = 1e-3  # for the rough copy of g on which sweeps work
_NEIGHBOUR_CUTOFF = 1 / math.e  # for the partners that a sweep considers for a point

_VALUES_PER_CALL = 4 * 10**6  # A sweep goes through this much of the band between two looks at the clock.
_SWEEP_TIME_SHARE = 0.6  # of the time that is left. The rest is for updating the exact g afterwards.
_SWEEP_VIOLATION_RATIO = 300  # A sweep skips points whose violation is this many times below the largest.

_MAX_SUM_ERROR = 1e-13  # of Σ u, as a share of Σ |u|


class SortedDual:
    """The problem and its present multipliers. Only `start` and `finish` use the points' original order."""

    def __init__(self, dual: Dual, C: Floats, gamma: float, X: Floats) -> None:
        self.gamma = gamma
        self._given_scale = dual.decision_scale
        self.axis = int(X.var(axis=0).argmax())
        self._order = np.argsort(X[:, self.axis], kind="stable")
        self.X = X[self._order]
        self._y = dual.y[self._order]
        self._C = C[self._order]
        self._target = dual.target[self._order]
        self._group = np.zeros(len(X), np.int64) if dual.groups is None else dual.groups[self._order]

        # This is the largest that α can be, as a multiple of the decision scale.
        relative_C = MAX_LARGEST_TERM
        if dual.decision_scale is not None:
            relative_C = max(C.max() / dual.decision_scale, 1)
        exact_windows = self._windows(_EXACT_CUTOFF / relative_C)
        self._exact_band = new_band(rbf_program(gamma, self.X), exact_windows, max_bytes=0)
        self.row_widths = exact_windows.end - exact_windows.first

    def _windows(self, min_kernel_value: float) -> Windows:
        return find_windows(self.X[:, self.axis].copy(), self.gamma, min_kernel_value)

    def start(self, alpha: Floats, g: Floats | None, gradient_error: float, cache_bytes: int) -> None:
        """Begin at this α. Its g is computed if it is None. Rows of K are kept in `cache_bytes`."""
        self._cache_bytes = cache_bytes
        self._sweep_band = new_band(self._exact_band.program, self._windows(_SWEEP_CUTOFF), cache_bytes)
        self._neighbours = self._windows(_NEIGHBOUR_CUTOFF)
        self._gradient_error = gradient_error
        constraints = Constraints.from_alpha(alpha[self._order], self._y, self._C, self._group)
        self._constraints = constraints
        self.variables = Variables(
            u=constraints.start_u.copy(),
            g=np.empty(len(alpha)),
            low=constraints.low,
            high=constraints.high,
            group=self._group,
            b=np.empty(len(constraints.members)),
        )
        self._sums = self._group_sums(self.variables.u)
        if g is None:
            self._recompute_gradient()
        else:
            self.variables.g[:] = g[self._order]

    def finish(self) -> StartingValues:
        """Make the multipliers feasible, and return them with their gradient."""
        for group in range(len(self._constraints.members)):
            self._restore_sum(group)
        alpha = np.abs(self.variables.u)
        original_order = np.argsort(self._order)
        gradient_error = self._gradient_error + EPSILON * float(alpha.max())
        return StartingValues(alpha[original_order], self.variables.g[original_order], gradient_error)

    def _group_sums(self, u: Floats) -> NDArray[np.longdouble]:
        return np.array(
            [np.sum(u[is_member], dtype=np.longdouble) for is_member in self._constraints.members]
        )

    def sum_errors(self, u: Floats) -> Floats:
        """Return by how much each group's Σ u exceeds the value that it should have."""
        return (self._group_sums(u) - self._sums).astype(float)

    def _is_free(self) -> Mask:
        return self._constraints.is_free(self.variables.u)

    def free_points(self) -> Ints:
        """Return the indices of the points whose multipliers lie strictly between their bounds."""
        return np.flatnonzero(self._is_free())

    def estimate_b(self) -> Floats:
        return self._constraints.estimate_b(self.variables.g, self._is_free())

    def residuals(self) -> Floats:
        """Return g − b for each point, at the estimated b."""
        return self._constraints.residuals(self.variables.g, self.estimate_b())

    @property
    def decision_scale(self) -> float:
        """The size of f. Without a linear term that is ρ, which is estimated from b."""
        if self._given_scale is not None:
            return self._given_scale
        return max(estimate_rho(self.estimate_b()), float(self._C.max()) / MAX_LARGEST_TERM)

    def violations(self) -> Floats:
        """Return by how much each point violates its KKT condition, at the estimated b."""
        variables = self.variables
        residuals = self.residuals()
        bounds_ahead = np.where(residuals > 0, variables.high, variables.low)
        return np.where(variables.u == bounds_ahead, 0.0, np.abs(residuals))

    def _max_violation(self, variables: Variables) -> float:
        """Return the largest violation of the KKT conditions, at the b that makes it least."""
        return self._constraints.pair_violation(variables.u, variables.g) / 2

    def is_optimal(self) -> bool:
        """Tell whether the general solver would accept these multipliers. This may compute g afresh."""
        u = self.variables.u
        # The general solver's tolerance is on twice the violation. The other half is left for g's error.
        allowed_violation = TOLERANCE * self.decision_scale / 2
        if self._max_violation(self.variables) >= allowed_violation / 2:
            return False
        if np.abs(self.sum_errors(u)).max() > _MAX_SUM_ERROR * np.abs(u).sum():
            return False
        if self._gradient_error > allowed_violation / 2:
            self._recompute_gradient()
        return self._max_violation(self.variables) < allowed_violation

    def set_multipliers(self, points: Ints, new_u: Floats) -> None:
        """Give these points new values of u, and update g."""
        changes = new_u - self.variables.u[points]
        subtract_rows(self._exact_band, points, changes, self.variables.g)
        self._gradient_error += EPSILON * float(np.abs(changes).sum())
        self.variables.u[points] = new_u

    def sweep(self, count: int, deadline: float) -> None:
        """Improve the multipliers by this many passes of local steps over all points.

        For speed, the passes work on a copy, with rows of K that are cut short. g is then updated exactly.
        """
        rough = self.variables._replace(u=self.variables.u.copy(), g=self.variables.g.copy())
        sweep_deadline = (1 - _SWEEP_TIME_SHARE) * time.perf_counter() + _SWEEP_TIME_SHARE * deadline
        self._sweep_copy(rough, count, sweep_deadline)
        self.set_multipliers(np.arange(len(rough.u)), rough.u)

    def _sweep_copy(self, rough: Variables, count: int, deadline: float) -> None:
        point_count = len(rough.u)
        points_per_call = _VALUES_PER_CALL // int(self.row_widths.max()) + 1
        scratch = np.empty(point_count)
        rough.b[:] = self.estimate_b()
        for _ in range(count):
            tolerance = self._max_violation(rough) / _SWEEP_VIOLATION_RATIO
            rough.b[:] += SUM_PENALTY * self.sum_errors(rough.u)  # the augmented Lagrangian's update
            for start in range(0, point_count, points_per_call):
                if time.perf_counter() > deadline:
                    return
                stop = min(start + points_per_call, point_count)
                sweep_points(self._sweep_band, rough, self._neighbours, scratch, start, stop, tolerance)

    def solve_subset(self, points: Ints, tolerance: float, deadline: float) -> None:
        """Solve for these points' multipliers with the general solver, and hold all others fixed."""
        y = self._y[points]
        # The solver's tolerance is a fixed share of the decision scale, so a larger scale loosens it.
        loose_scale = max(tolerance / TOLERANCE, self.decision_scale)
        groups = self._group[points] if len(self._constraints.members) > 1 else None
        program = rbf_program(self.gamma, self.X[points])
        dual = Dual(program, y, target=y, groups=groups, decision_scale=loose_scale)
        solver = CompiledSolver(dual, self._cache_bytes)
        # The other points act on these through the g that the solver starts with.
        solver.start(self._C[points], np.abs(self.variables.u[points]), self.variables.g[points])
        solver.solve(deadline)
        self.set_multipliers(points, solver.alpha * y)

    def _recompute_gradient(self) -> None:
        u, g = self.variables.u, self.variables.g
        g[:] = self._target
        subtract_rows(self._exact_band, np.arange(len(u)), u, g)
        self._gradient_error = 0.0

    def _restore_sum(self, group: int) -> None:
        """Remove the error of a group's Σ u, by moving one multiplier after another towards a bound."""
        u, low, high = self.variables.u, self.variables.low, self.variables.high
        excess = float(self.sum_errors(u)[group])
        points = np.flatnonzero(self._constraints.members[group])
        bounds_ahead = low[points] if excess > 0 else high[points]
        room = np.abs(u[points] - bounds_ahead)

        # The free multipliers go first. Then come those whose α would shrink, and those with the most room.
        would_grow = bounds_ahead != 0
        order = np.lexsort((-room, would_grow, ~self._is_free()[points]))  # The last key counts first.
        points, bounds_ahead, room = points[order], bounds_ahead[order], room[order]

        # Each takes up what those before it have left of the excess, as far as it has room.
        room_before = np.cumsum(room) - room
        moves = np.clip(abs(excess) - room_before, 0.0, room)
        new_u = np.where(moves == room, bounds_ahead, u[points] - np.copysign(moves, excess))
        self.set_multipliers(points, new_u)
