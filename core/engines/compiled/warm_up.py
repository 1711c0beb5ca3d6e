"""Calls every compiled function once, which makes numba compile it, or load it from the cache on disk.

Run as a program, this is the background process that `background_compilation` starts.
"""

import math
import os
from contextlib import suppress

import numpy as np
from filelock import Timeout

from core.arrays import Floats
from core.engines.compiled.banded_rbf.band import rbf_program
from core.engines.compiled.banded_rbf.head_start import MIN_POINTS
from core.engines.compiled.cache import store_rows
from core.engines.compiled.code_cache import compiler_lock, mark_complete
from core.engines.compiled.constraints import Constraints
from core.engines.compiled.engine import COMPILED_ENGINE
from core.engines.compiled.formula_instructions import merge_rows
from core.engines.compiled.matrix_products import MIN_WIDE_COORDINATES
from core.engines.compiled.primal_dual.block_step import try_block_step
from core.engines.compiled.primal_dual.dense_matrix import DenseMatrix
from core.engines.compiled.primal_dual.sparse_matrix import SparseMatrix
from core.engines.compiled.row_batches import batched_smo
from core.engines.dual_solver import Dual, RunSettings
from core.engines.interface import DEFAULT_CACHE_BYTES
from core.engines.program import ADD, Program, code_points
from core.engines.tolerances import TOLERANCE

_NICENESS = 10  # The background process gives way to the user's own work.


def warm_up() -> None:
    """Compile or load the whole engine, and mark the cache as complete."""
    two_points = rbf_program(1.0, np.array([[0.0], [1.0]]))
    _call_kernel_functions(two_points)
    _call_solver(two_points)
    _call_head_start()
    _call_matrix_products()
    _call_primal_dual_method(two_points)
    COMPILED_ENGINE.solve_small_pairs(two_points, np.ones(2, np.int64), C=np.ones(2), deadline=math.inf)
    mark_complete()


def _call_kernel_functions(two_points: Program) -> None:
    COMPILED_ENGINE.gram_matrix(two_points)
    COMPILED_ENGINE.block(two_points, rows=range(1), first_column=1)
    COMPILED_ENGINE.diagonal(two_points)
    COMPILED_ENGINE.weighted_sum(two_points, weights=np.ones(1))
    letters = code_points("ab")
    list(COMPILED_ENGINE.subsequence_shares([letters], letters, q=1, decay=0.5))


def _call_solver(two_points: Program) -> None:
    y = np.array([-1.0, 1.0])
    solver = COMPILED_ENGINE.solver(Dual(two_points, y, target=y))
    solver.start(C=1.0, alpha=np.zeros(2), g=None)
    solver.solve()
    solver.check_optimality(target=y, sums=y - solver.g)


def _call_head_start() -> None:
    """Solve the smallest problem that gets a head start: points on a line, with alternating labels."""
    X = np.arange(MIN_POINTS, dtype=float)[:, None]
    y = np.resize([-1.0, 1.0], MIN_POINTS)
    C = np.full(MIN_POINTS, 10.0)
    head_start = COMPILED_ENGINE.rbf_head_start(Dual(rbf_program(1.0, X), y, target=y), C, gamma=1.0, X=X)
    assert head_start is not None
    head_start.improve(
        alpha=np.zeros(MIN_POINTS), g=y, gradient_error=0.0, deadline=math.inf, max_bytes=DEFAULT_CACHE_BYTES
    )


def _call_matrix_products() -> None:
    wide_points = rbf_program(1.0, np.eye(MIN_WIDE_COORDINATES))
    COMPILED_ENGINE.block(wide_points, rows=range(MIN_WIDE_COORDINATES), first_column=0)
    merge_rows(ADD, np.ones(1), np.ones(1))


def _call_primal_dual_method(two_points: Program) -> None:
    """Take a block step, and call what only larger problems would need."""
    y = np.array([-1.0, 1.0])
    solver = COMPILED_ENGINE.solver(Dual(two_points, y, target=y))
    solver.start(C=10.0, alpha=np.ones(2), g=None)
    store_rows(solver.cache, np.empty(0, np.int64), np.empty((0, 2)))
    # A decision scale this large makes SMO's rough tolerance so loose that it leaves all to the step.
    settings = RunSettings(1e6, True, 1.0, 1.0, math.inf, math.inf, TOLERANCE)
    try_block_step(solver.workspace, solver.row_loader, settings, math.inf, DEFAULT_CACHE_BYTES)
    solver.start(C=10.0, alpha=np.zeros(2), g=y)
    batched_smo(solver.workspace, solver.row_loader, settings._replace(decision_scale=1.0), 1, math.inf)

    def fill_panel(first_row: int, panel: Floats) -> None:
        panel[:] = 1.0

    ones = np.ones(2)
    dense = DenseMatrix(ones, fill_panel, DEFAULT_CACHE_BYTES, math.inf)
    for number_type in (np.float32, np.float64):
        dense.times(ones, is_rough=number_type == np.float32)
        dense.upper_triangle(np.arange(2), number_type)
    SparseMatrix(ones, fill_panel, DEFAULT_CACHE_BYTES, math.inf).times(ones, is_rough=True)
    Constraints.from_alpha(ones, y, ones, np.zeros(2, np.int64)).nearest_feasible(ones)


def main() -> None:
    """Compile the engine at a low priority, for other processes to load."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # Of several such processes, one compiles and the others end at once.
    with suppress(Timeout), compiler_lock().acquire(blocking=False):
        warm_up()


if __name__ == "__main__":
    main()
