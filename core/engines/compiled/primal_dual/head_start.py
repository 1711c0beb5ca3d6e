"""A head start for problems whose K is nearly diagonal, as with a narrow kernel or with many columns.

Most points are then support vectors, so all of K is needed, and it is computed at once. It is also
well-conditioned, so conjugate gradients solve for all multipliers in a few dozen products with it. A sample
of rows shows whether a problem is of this kind, and whether most entries of K are negligible.

The overlap of a point is Σⱼ (Kᵢⱼ / Kᵢᵢ)² over all other points, after centring the features. It is roughly
the number of points that the kernel cannot tell from this one. Work is a rough count of multiplications.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import GOLDEN_FRACTION, Floats, Ints
from core.engines.compiled.constraints import Constraints
from core.engines.compiled.matrix_products import KernelRows
from core.engines.compiled.primal_dual.active_set import PrimalDualSolver
from core.engines.compiled.primal_dual.dense_matrix import DenseMatrix
from core.engines.compiled.primal_dual.matrix import KernelMatrix, OutOfResources, has_even_diagonal
from core.engines.compiled.primal_dual.sparse_matrix import BYTES_PER_ENTRY, NEGLIGIBLE_SHARE, SparseMatrix
from core.engines.compiled.primal_dual.subproblem import Subproblem, multiply_by_rows
from core.engines.compiled.work import has_time_for
from core.engines.dual_solver import DualSolver
from core.engines.interface import StartingValues
from core.engines.tolerances import EPSILON, TOLERANCE

MIN_POINTS = 400
SAMPLE_SIZE = 8  # rows
MAX_OVERLAP = 4.0
MAX_SPARSE_OVERLAP = 8.0  # A sparse matrix can afford more iterations.
MAX_PLANAR_OVERLAP = 1.0  # In the plane, close neighbours make K ill-conditioned far sooner.
MAX_SPARSE_SHARE = 0.25  # of the entries that are not negligible
MIN_SUPPORT_SHARE = 0.3  # Where fewer points are likely to be support vectors, their rows alone cost less.

_WORK_PER_ENTRY = 5  # for computing and storing an entry of K, beside the work on its coordinates
_COORDINATES_PER_WORK = 12
_MIN_WARM_FREE_SHARE = 0.1  # If a start has fewer free points than this, it says little about the free set.


@dataclass(eq=False)
class DiagonalHeadStart:
    """The head start for one problem. It implements `core.engines.interface.HeadStart`."""

    solver: DualSolver
    C: Floats
    kernel_rows: KernelRows
    significant_share: float  # of the sampled entries of K, those that are not negligible
    gave_up: bool = False

    def improve(
        self, alpha: Floats, g: Floats | None, gradient_error: float, deadline: float, max_bytes: int
    ) -> StartingValues:
        """Return better multipliers than this feasible α, or the same if the method does not pay."""
        dual = self.solver.dual
        rows = np.arange(len(alpha)) % dual.input_count
        order = rows.argsort(kind="stable")  # This puts the two variables of a regression's point together.
        rows, target, diagonal = rows[order], dual.target[order], self.solver.diagonal[order]
        groups = np.zeros(len(alpha), np.int64) if dual.groups is None else dual.groups[order]
        constraints = Constraints.from_alpha(alpha[order], dual.y[order], self.C[order], groups)

        first_guess = constraints.start_u
        if constraints.is_free(first_guess).mean() < _MIN_WARM_FREE_SHARE:
            # This would be the answer if K were a multiple of the identity.
            first_guess = constraints.nearest_feasible(target / diagonal.mean())
        if np.count_nonzero(first_guess) < MIN_SUPPORT_SHARE * dual.input_count:
            return StartingValues(alpha, g, gradient_error)
        try:
            matrix = self._build_matrix(max_bytes, deadline)
        except OutOfResources:
            return StartingValues(alpha, g, gradient_error)

        start_g = target
        if alpha.any():
            start_g = target - multiply_by_rows(matrix, rows, constraints.start_u, is_rough=False)
        problem = Subproblem(constraints, matrix, rows, diagonal, start_g)
        result = PrimalDualSolver(problem, TOLERANCE, dual.decision_scale, deadline, max_bytes).solve(
            first_guess
        )

        original_order = order.argsort()
        size_of_terms = float(diagonal.max() * (np.linalg.norm(alpha) + np.linalg.norm(result.u)))
        return StartingValues(
            np.abs(result.u)[original_order], result.g[original_order], EPSILON * size_of_terms
        )

    def _build_matrix(self, max_bytes: int, deadline: float) -> KernelMatrix:
        def fill_panel(first_row: int, panel: Floats) -> None:
            self.kernel_rows.fill(np.arange(first_row, first_row + len(panel)), first_row, panel)

        diagonal = self.solver.diagonal[: self.solver.dual.input_count]
        entry_count = self.significant_share * len(diagonal) ** 2 / 2
        if self.significant_share < MAX_SPARSE_SHARE and BYTES_PER_ENTRY * entry_count < max_bytes / 2:
            return SparseMatrix(diagonal, fill_panel, max_bytes, deadline)
        return DenseMatrix(diagonal, fill_panel, max_bytes, deadline)


def _overlap(sample: Floats, sampled_points: Ints, diagonal: Floats) -> float:
    """Return the mean overlap of the sampled points. `sample` holds their rows of K, and is used up."""
    own_entries = np.arange(len(sample)), sampled_points
    # On the scale of Kᵢᵢ = 1, subtracting each row's and each column's mean centres the features.
    inverse_lengths = 1 / np.sqrt(diagonal)
    sample *= inverse_lengths
    sample *= inverse_lengths[sampled_points, None]
    sample[own_entries] = 0.0
    row_means = sample.mean(axis=1)
    sample -= row_means[:, None]
    sample[own_entries] = 0.0
    sample -= sample.mean(axis=0)
    centred_diagonal = 1 - row_means.mean()
    return float(np.vdot(sample, sample) / (len(sample) - 1) / centred_diagonal**2)


def make_head_start(
    solver: DualSolver, kernel_rows: KernelRows, C: Floats, deadline: float
) -> DiagonalHeadStart | None:
    """Return a head start for the solver's problem, or None where the general solver is better off alone."""
    dual = solver.dual
    input_count = dual.input_count
    diagonal = solver.diagonal[:input_count]
    if input_count < MIN_POINTS or dual.is_explicit:
        return None
    if not (diagonal.min() > 0 and has_even_diagonal(diagonal)):
        return None
    work_per_entry = _WORK_PER_ENTRY + len(dual.program.columns) / _COORDINATES_PER_WORK
    if not has_time_for(work_per_entry * input_count**2 / 2, deadline):
        return None

    sampled_points = (np.arange(1, SAMPLE_SIZE + 1) * GOLDEN_FRACTION % 1 * input_count).astype(np.int64)
    sample = np.empty((SAMPLE_SIZE, input_count))
    kernel_rows.fill(sampled_points, 0, sample)
    significant_share = np.count_nonzero(np.abs(sample) > NEGLIGIBLE_SHARE * diagonal.min()) / sample.size
    if len(dual.program.columns) <= 2:
        max_overlap = MAX_PLANAR_OVERLAP
    elif significant_share < MAX_SPARSE_SHARE:
        max_overlap = MAX_SPARSE_OVERLAP
    else:
        max_overlap = MAX_OVERLAP
    if not _overlap(sample, sampled_points, diagonal) < max_overlap:
        return None
    return DiagonalHeadStart(solver, C, kernel_rows, significant_share)
