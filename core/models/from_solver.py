"""Sets up an engine's solver for a `Problem`, and turns the solver's multipliers into a `Fit`.

The solver's `g` is the dual's gradient: g = target − Σⱼ αⱼyⱼKᵢⱼ, where `target` is the value of f on each
point's margin. The explicit features are those features φ(x) that are written out, and the implicit part of
the kernel is the rest. The ν-SVM and ν-regression have two groups of variables, and a further variable ρ.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.engines.choice import choose_engine
from core.engines.dual_solver import Dual, DualSolver, Optimality, Outcome
from core.engines.interface import DEFAULT_CACHE_BYTES
from core.engines.tolerances import EPSILON
from core.kernels import Sigmoid
from core.kernels.feature_space import FeatureSpace
from core.models.fit import MARGIN_TOLERANCE, MAX_OPTIMAL_GAP, Fit, Status, round_noise_to_zero
from core.problem import Problem


class SolverSetup(NamedTuple):
    solver: DualSolver
    space: FeatureSpace  # the feature space that the solver works in
    features: Floats  # the training points' explicit features in that space


def set_up_solver(problem: Problem, cache_bytes: int = DEFAULT_CACHE_BYTES) -> SolverSetup:
    """Return a solver for the problem, which has yet to be started."""
    can_centre = problem.signed_sum == 0  # Otherwise centring the features would change the solution.
    space, features = FeatureSpace.for_inputs(problem.kernel, problem.X, centred=can_centre)
    constant = _constant_for_sigmoid(space) if can_centre else 0.0
    dual = Dual(
        space.program(problem.X, features, constant),
        problem.y,
        problem.target,
        is_explicit=space.implicit is None,
        groups=problem.groups,
        decision_scale=problem.decision_scale,
        has_inputs_twice=problem.has_inputs_twice,
    )
    return SolverSetup(choose_engine().solver(dual, cache_bytes), space, features)


def _constant_for_sigmoid(space: FeatureSpace) -> float:
    """Return a constant whose addition makes a sigmoid kernel nearly definite, or 0 for any other kernel.

    With a negative coef0, most values lie near tanh(coef0). That negative constant alone would keep the
    solver from finding a Cholesky factor, as Lin and Lin explain in "A study on sigmoid kernels for SVM"
    (2003). Where Σ αᵢyᵢ = 0, a constant changes neither the dual nor f.
    """
    if isinstance(space.implicit, Sigmoid) and space.implicit.coef0 < 0:
        return -2 * math.tanh(space.implicit.coef0)
    return 0.0


def fit_from_solver(
    setup: SolverSetup,
    outcome: Outcome,
    problem: Problem,
    C: float,
    w: Floats | None = None,
    w_matches_alpha: bool = False,
) -> Fit:
    """Return the fit for the solver's present multipliers, with a status that says whether it is optimal.

    `outcome` is how the solver's run ended. A `w` that is given replaces the solver's. `w_matches_alpha` says
    that the caller has checked that it differs from Σ αᵢyᵢφ(xᵢ) only by rounding.
    """
    solver, space, features = setup
    if w is None and not space.implicit:
        w = solver.w.copy()
    # The sums Σⱼ αⱼyⱼKᵢⱼ come from w if there is one, since a tiny sum would be lost in target − g.
    sums = problem.target - solver.g if w is None else features.dot(w)
    optimality = solver.check_optimality(problem.target, sums)
    alpha = solver.alpha.copy()

    rho = _feasible_rho(problem, optimality, sums)
    rho_term = rho * optimality.alpha_sum if rho != 0 else 0.0
    violation = optimality.violation
    if not problem.has_linear_term:
        violation += abs(optimality.rho - rho)
    decision_scale = _decision_scale(problem, rho, optimality.b)
    violation = max(violation, _violation_hidden_by_rounding(optimality, decision_scale))
    if problem.has_two_groups:
        problem = _with_rho_fixed(problem, rho, decision_scale)

    # The primal objective takes ‖w‖² from w, and the dual objective takes it from α.
    w_from_alpha = (alpha * problem.y).dot(features)
    if w is None:
        w = w_from_alpha
        primal_norm_squared = optimality.quadratic_term
        dual_norm_squared = optimality.quadratic_term
    else:
        primal_norm_squared = float(w.dot(w))
        dual_norm_squared = primal_norm_squared if w_matches_alpha else float(w_from_alpha.dot(w_from_alpha))

    fit = Fit(
        problem,
        C,
        Status.OPTIMAL,
        alpha,
        f=round_noise_to_zero(sums + optimality.b, decision_scale),
        space=space,
        w=w,
        centred_b=optimality.b,
        b_half_width=optimality.b_half_width,
        violation=violation,
        norm_w_squared=primal_norm_squared,
        dual=optimality.linear_term + rho_term - dual_norm_squared / 2,
        gradient_error=solver.gradient_error,
        decision_scale=decision_scale,
        rho=rho,
        rho_term=rho_term,
        largest_kernel_value=solver.largest_kernel_value,
    )
    if _is_optimal(fit, outcome):
        return fit
    return replace(fit, status=Status.STOPPED_EARLY, out_of_time=outcome == Outcome.OUT_OF_TIME)


def fit_from_alpha(problem: Problem, C: float, alpha: Floats) -> Fit:
    """Return the fit for multipliers that are already known to be optimal."""
    setup = set_up_solver(problem)
    setup.solver.start(problem.bounds, alpha, g=None)
    return fit_from_solver(setup, Outcome.CONVERGED, problem, C)


def _feasible_rho(problem: Problem, optimality: Optimality, sums: Floats) -> float:
    """Return the solver's ρ, or one of the right sign in its place. Any such ρ gives a primal point."""
    if not problem.has_two_groups:
        return optimality.rho
    if problem.has_linear_term:  # In ν-regression, the tube's ε = −ρ is not negative.
        return min(optimality.rho, 0.0)
    if optimality.rho > 0:  # In the ν-SVM, the margins lie at f = ±ρ.
        return optimality.rho
    typical_sum = float(np.abs(sums).mean())
    return typical_sum if typical_sum != 0 else 1.0


def _decision_scale(problem: Problem, rho: float, b: float) -> float:
    """Return the typical size of f. Without a linear term, only the solution shows it."""
    if problem.decision_scale is not None:
        return problem.decision_scale
    if rho != 0:  # the ν-SVM
        return rho
    if b != 0:  # the one-class SVM
        return abs(b)
    return 1.0


def _violation_hidden_by_rounding(optimality: Optimality, decision_scale: float) -> float:
    """Return how far a point on the margin may be off it unnoticed, or 0 if that is too little to matter.

    f is a sum plus b. Where b is huge, the two nearly cancel, and f is no finer than the rounding error of b.
    A point can then seem to be exactly on the margin by chance.
    """
    has_point_on_margin = optimality.b_half_width == 0
    rounding_error = EPSILON * abs(optimality.b)
    if has_point_on_margin and rounding_error > MARGIN_TOLERANCE * decision_scale:
        return rounding_error
    return 0.0


def _with_rho_fixed(problem: Problem, rho: float, decision_scale: float) -> Problem:
    """Return the problem with one group of variables that has the same solution as this one with two."""
    return Problem(
        problem.X,
        problem.kernel,
        problem.y,
        linear_coefficients=problem.linear_coefficients + rho,
        bounds=problem.bounds,
        start=np.zeros(len(problem.y)),
        decision_scale=decision_scale,
    )


def _is_optimal(fit: Fit, outcome: Outcome) -> bool:
    has_finished = outcome in (Outcome.CONVERGED, Outcome.STALLED)
    meets_kkt_conditions = fit.violation <= MARGIN_TOLERANCE * fit.decision_scale
    if not (has_finished and meets_kkt_conditions):
        return False
    if fit.space.implicit:
        return True
    # With explicit features, w is kept apart from α. Only the gap shows that the two still agree.
    return fit.gap <= MAX_OPTIMAL_GAP
