"""Takes the place of an exact step when many multipliers are free.

Like the exact step, it selects a block of points, holds all other multipliers fixed, and solves the block's
part of the problem. The block is all free points, however many, and those nearest to violating the KKT
conditions. Work is a rough count of multiplications.
"""

import time
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.engines.compiled.block_selection import score_violations
from core.engines.compiled.cache import KernelCache, get_row
from core.engines.compiled.constraints import Constraints
from core.engines.compiled.gradient import update_gradient
from core.engines.compiled.jit import jit
from core.engines.compiled.primal_dual.active_set import PrimalDualSolver
from core.engines.compiled.primal_dual.dense_matrix import DenseMatrix
from core.engines.compiled.primal_dual.matrix import OutOfResources, has_even_diagonal
from core.engines.compiled.primal_dual.subproblem import Subproblem
from core.engines.compiled.rounds import measure
from core.engines.compiled.row_batches import RowLoader, batched_smo
from core.engines.compiled.state import EXCLUDED, count_free_points
from core.engines.compiled.work import has_time_for
from core.engines.compiled.workspace import MAX_BLOCK_POINTS, Workspace
from core.engines.dual_solver import Dual, RunSettings

MIN_FREE_POINTS = 400
"""With fewer free points than this, the exact step is faster."""

# Beside the free points, the block takes up to these shares of their number.
_VIOLATOR_SHARE = 1.0
_NEAR_VIOLATOR_SHARE = 0.3

# If violators are more than this share of the free points, the next block will differ much from this one.
_MANY_VIOLATORS_SHARE = 0.3
_LOOSE_SHARE = 0.01  # The block is then solved only until the pair violation has fallen to this share.

# SMO first goes on until the number of free points has settled, in bursts of two steps for each of them.
_MAX_BURSTS = 30
_STEPS_PER_FREE_POINT = 2
_SETTLED_SHARE = 0.03
_SMO_TOLERANCE_SHARE = 0.1  # of the tolerance of the first burst after a cold start

_WORK_PER_ENTRY = 100  # what a whole step may well take, for each entry of the block's K


class _Block(NamedTuple):
    points: Ints  # in the order of their inputs
    has_many_violators: bool


def min_free_points(dual: Dual) -> int:
    """Return the number of free points above which a block step is worth trying.

    In the plane, SMO frees far more points than K can tell apart, and the method then fails. So there it is
    tried only where the exact step could not hold the free points.
    """
    is_planar = len(dual.program.columns) <= 2 and len(dual.program.letters) == 0
    return MAX_BLOCK_POINTS if is_planar else MIN_FREE_POINTS


@jit
def _gather_rows(cache: KernelCache, row_points: Ints, column_points: Ints, out: Floats) -> None:
    """Set out[p, q] to the kernel value of row_points[p] and column_points[q]."""
    for p in range(len(row_points)):
        row = get_row(cache, row_points[p])
        for q in range(len(column_points)):
            out[p, q] = row[np.uint64(column_points[q])]  # Unsigned, it needs no test of its sign.


def _select_block(workspace: Workspace) -> _Block:
    state = workspace.state
    free_count = score_violations(state, workspace.block.b)
    is_free = (state.alpha > 0) & (state.alpha < state.C)
    can_move = state.scores > EXCLUDED / 2
    others = np.flatnonzero(~is_free & can_move)
    violator_count = int(np.count_nonzero(state.scores[others] > 0))
    other_count = int(min(violator_count, _VIOLATOR_SHARE * free_count) + _NEAR_VIOLATOR_SHARE * free_count)
    worst_first = others[np.argsort(-state.scores[others])]
    points = np.concatenate([np.flatnonzero(is_free), worst_first[:other_count]])
    inputs = points % len(workspace.cache.slot_of_input)
    return _Block(points[inputs.argsort()], violator_count > _MANY_VIOLATORS_SHARE * free_count)


def _block_problem(
    workspace: Workspace, loader: RowLoader, points: Ints, max_bytes: int, deadline: float
) -> Subproblem:
    state, cache, _, _ = workspace
    inputs, matrix_rows = np.unique(points % len(cache.slot_of_input), return_inverse=True)

    def fill_panel(first_row: int, panel: Floats) -> None:
        row_inputs = inputs[first_row : first_row + len(panel)]
        for batch in loader.in_batches(row_inputs):
            _gather_rows(cache, row_inputs[batch], inputs[first_row:], panel[batch])

    constraints = Constraints.from_alpha(
        state.alpha[points], state.y[points], state.C[points], state.group[points]
    )
    matrix = DenseMatrix(cache.diagonal[inputs], fill_panel, max_bytes, deadline)
    return Subproblem(constraints, matrix, matrix_rows, cache.diagonal[points], state.g[points])


def _settle_free_set(workspace: Workspace, loader: RowLoader, settings: RunSettings, deadline: float) -> None:
    """Improve the guess at the free set by SMO, since the method converges only from a good one."""
    free_count = count_free_points(workspace.state)
    for _ in range(_MAX_BURSTS):
        steps = _STEPS_PER_FREE_POINT * free_count
        batched_smo(workspace, loader, settings, steps, deadline, _SMO_TOLERANCE_SHARE)
        last_count = free_count
        free_count = count_free_points(workspace.state)
        if abs(free_count - last_count) <= _SETTLED_SHARE * last_count or time.perf_counter() > deadline:
            return


def _apply(workspace: Workspace, loader: RowLoader, points: Ints, u: Floats) -> None:
    """Give these points new values of αy, and update g."""
    state, cache, gradient, _ = workspace
    changes = u - state.alpha[points] * state.y[points]
    state.alpha[points] = np.abs(u)
    moved_points, changes = points[changes != 0], changes[changes != 0]
    for batch in loader.in_batches(moved_points):
        update_gradient(gradient, state, cache, moved_points[batch], changes[batch])


def try_block_step(
    workspace: Workspace, loader: RowLoader, settings: RunSettings, deadline: float, max_bytes: int
) -> bool:
    """Improve α and update g. Return False if the method fails, or does not suit the problem or its limits.

    The block's matrix and its Cholesky factor may each take half of `max_bytes`.
    """
    state = workspace.state
    if not has_time_for(_WORK_PER_ENTRY * count_free_points(state) ** 2, deadline):
        return False
    if not has_even_diagonal(workspace.cache.diagonal):
        return False
    _settle_free_set(workspace, loader, settings, deadline)
    measurement = measure(state, workspace.gradient.target, settings)
    if count_free_points(state) == 0 or not measurement.pair_violation > measurement.tolerance:
        return True

    block = _select_block(workspace)
    try:
        problem = _block_problem(workspace, loader, block.points, max_bytes // 2, deadline)
    except OutOfResources:
        return False
    tolerance = measurement.tolerance
    if block.has_many_violators:
        tolerance = max(tolerance, _LOOSE_SHARE * measurement.pair_violation)
    scale = measurement.decision_scale
    result = PrimalDualSolver(problem, tolerance / scale, scale, deadline, max_bytes // 2).solve()
    _apply(workspace, loader, block.points, result.u)
    return result.has_converged
