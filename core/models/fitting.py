"""From points, a kernel and C to a `Fit`."""

import math
import time
from dataclasses import replace

import numpy as np

from core.arrays import Floats, Inputs
from core.errors import InputError
from core.kernels import Kernel
from core.kernels.base import spelt
from core.kernels.space import Space
from core.models.fit import MARGIN_TOLERANCE, Fit, Status, without_noise
from core.models.warm_start import warm_start
from core.solver.cache import DEFAULT_BYTES
from core.solver.hard_margin import hulls_meet, meeting_point
from core.solver.rescaled import solve_rescaled
from core.solver.run import Outcome, Solver
from core.solver.state import settle

EXPLICIT_CEILING = 1e12  # α·K beyond which the features are rescaled
IMPLICIT_CEILING = 1e14  # α·K beyond which f has no digits left
LARGEST_GAP = 1e-6  # of a fit that is called optimal


def checked_C(C: float, kernel: Kernel) -> float:
    if (
        not isinstance(C, int | float | np.number)
        or isinstance(C, bool)
        or not (1e-100 <= C <= 1e100 or math.inf == C)
    ):
        raise InputError(f"C must be a positive number (from 1e-100 to 1e100) or inf; it is {spelt(C)}.")
    if math.inf == C and not kernel.definite:
        raise InputError(
            "C = ∞ needs a positive semi-definite kernel, and this one can be indefinite. Choose a finite C."
        )
    return float(C)


def fit(
    X: Inputs,
    y: Floats,
    kernel: Kernel,
    C: float,
    seconds: float | None = None,
    last: Fit | None = None,
    cache_bytes: int = DEFAULT_BYTES,
) -> Fit:
    """Fit an SVM to labels y = ±1. `last` is a fit to start from; it changes the speed, never the answer."""
    deadline = time.perf_counter() + (math.inf if seconds is None else seconds)
    C = checked_C(C, kernel)
    if kernel.on_strings != (X.ndim == 1):
        kinds = ("strings", "numbers") if kernel.on_strings else ("numbers", "strings")
        raise InputError("The kernel {} works on {}, but the data holds {}.".format(kernel, *kinds))
    if not abs(y.sum()) < len(y):
        raise InputError("An SVM needs examples of both classes.")
    with np.errstate(all="ignore"):  # the solver reports overflow
        kernel = kernel.resolved(X)
        space, phi = Space.around(kernel, X)
        solver = Solver(space.program(X, phi), y, space.implicit is None, cache_bytes)
        warm = last is not None and _start_from(last, solver, X, kernel, C, deadline)
        if not warm:
            solver.start(C, np.zeros(len(y)), y)
        ceiling = IMPLICIT_CEILING if space.implicit else EXPLICIT_CEILING
        outcome = solver.solve(deadline, ceiling / max(solver.largest, solver.scale))
        result = read_off(solver, outcome, X, kernel, C, space, phi)
        if result.status == Status.OPTIMAL or result.out_of_time:
            return result

        if math.inf == C:
            witness = _witness(solver, X, space, phi, deadline)
            if witness:
                return replace(result, status=Status.NOT_SEPARABLE, alpha=witness.state.alpha)
        if not space.implicit:
            solver, w, outcome = solve_rescaled(phi, y, C, deadline)
            return read_off(solver, outcome, X, kernel, C, space, phi, w)
    if warm:  # what rounding leaves of the answer must not depend on the start
        return fit(X, y, kernel, C, max(deadline - time.perf_counter(), 0.0), None, cache_bytes)
    return result


def _witness(solver: Solver, X: Inputs, space: Space, phi: Floats, deadline: float) -> Solver | None:
    """A solver whose α shows that the classes' hulls meet, if there is evidence that they do."""
    y = solver.state.y
    if not space.implicit:
        return meeting_point(phi, y, deadline)
    if space.explicit:  # a huge term must not hide that the other one separates the classes
        alone = fit(X, y, space.implicit, math.inf, max(deadline - time.perf_counter(), 0.0))
        if alone.status != Status.NOT_SEPARABLE or not meeting_point(phi, y, deadline):
            return None
    return solver if hulls_meet(solver) else None


def _start_from(last: Fit, solver: Solver, X: Inputs, kernel: Kernel, C: float, deadline: float) -> bool:
    y = solver.state.y
    if last.status == Status.NOT_SEPARABLE or last.X.shape[1:] != X.shape[1:]:
        return False
    if not kernel.definite:  # its KKT points differ, so it may only go on with the very same problem
        same = (
            (last.kernel, last.C) == (kernel, C) and np.array_equal(last.X, X) and np.array_equal(last.y, y)
        )
        if not same:
            return False
    alpha, g, drift = warm_start(last, X, y, kernel, C)
    if alpha.max() * solver.largest > EXPLICIT_CEILING:
        return False
    solver.drift = drift
    return solver.start(C, alpha, g, max(deadline, time.perf_counter() + 0.25))


def read_off(
    solver: Solver,
    outcome: Outcome,
    X: Inputs,
    kernel: Kernel,
    C: float,
    space: Space,
    phi: Floats,
    w: Floats | None = None,
) -> Fit:
    """The model and its certificate, from the solver's state. `w` overrides the solver's own."""
    state = solver.state
    y = state.y.copy()
    if not space.implicit:
        w = solver.gradient.w.copy() if w is None else w
    sums = y - state.g if w is None else phi @ w  # y − (y − s) would lose a tiny s
    state.g[:] = y - sums
    offset, b_play, violation = settle(state, solver.largest)
    alpha = state.alpha.copy()
    w_of_alpha = (alpha * y) @ phi
    if w is None:
        w = w_of_alpha
        norm_w_squared = dual_norm = float((alpha * y) @ sums)
    else:
        norm_w_squared, dual_norm = float(w @ w), float(w_of_alpha @ w_of_alpha)
    result = Fit(
        X, y, kernel, C, Status.OPTIMAL, alpha, without_noise(sums + offset), space, w, offset,
        b_play=b_play,
        violation=violation,
        norm_w_squared=norm_w_squared,
        dual=float(alpha.sum()) - dual_norm / 2,
        drift=solver.drift,
    )  # fmt: skip
    finished = outcome in (Outcome.CONVERGED, Outcome.STALLED) and violation <= MARGIN_TOLERANCE
    # With w kept apart from α, only the gap shows that the two still belong together.
    if finished and (space.implicit or result.gap <= LARGEST_GAP):
        return result
    return replace(result, status=Status.STOPPED_EARLY, out_of_time=outcome == Outcome.OUT_OF_TIME)
