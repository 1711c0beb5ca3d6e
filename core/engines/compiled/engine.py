"""The compiled engine's implementation of `core.engines.interface.Engine`, where each method is explained.

Compiled code here cannot allocate memory, so these methods make the arrays and have compiled code fill them.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from core.arrays import Floats, Ints
from core.engines.compiled import kernels, small_pairs, subsequence
from core.engines.compiled.banded_rbf import head_start as banded_head_start
from core.engines.compiled.matrix_products import ROWS_PER_PRODUCT, KernelRows, is_wide
from core.engines.compiled.primal_dual import head_start as diagonal_head_start
from core.engines.compiled.solver import CompiledSolver
from core.engines.dual_solver import Dual, DualSolver
from core.engines.interface import DEFAULT_CACHE_BYTES, Engine, HeadStart, PairSolutions
from core.engines.program import Program

_WORK_PER_CALL = 2 * 10**8  # multiplications. Python can react to Ctrl+C only between compiled calls.
_CHUNK_LENGTH = 1024  # A part of a row this long stays in the processor's cache.
_MIN_INPUTS_FOR_PRODUCTS = 16  # With fewer, centring the inputs takes longer than a matrix product saves.
_ENTRIES_PER_BLOCK = 2**17


def _weighted_sum_by_products(program: Program, weights: Floats) -> Floats:
    """Do what `weighted_sum` does, with a block of K for many new inputs at a time."""
    kernel_rows = KernelRows(program)
    new_inputs = np.arange(len(weights), program.columns.shape[1])
    block_height = max(ROWS_PER_PRODUCT, _ENTRIES_PER_BLOCK // len(weights))
    memory = np.empty((min(block_height, len(new_inputs)), len(weights)))
    sums = []
    for start in range(0, len(new_inputs), block_height):
        inputs = new_inputs[start : start + block_height]
        block = memory[: len(inputs)]
        kernel_rows.fill(inputs, 0, block)
        sums.append(block @ weights)
    return np.concatenate(sums)


class CompiledEngine(Engine):
    def gram_matrix(self, program: Program) -> Floats:
        input_count = program.columns.shape[1]
        K = np.empty((input_count, input_count))
        kernels.kernel_matrix(program, K)
        return K

    def block(self, program: Program, rows: range, first_column: int) -> Floats:
        input_count = program.columns.shape[1]
        K = np.empty((len(rows), input_count - first_column))
        KernelRows(program).fill(np.arange(rows.start, rows.stop), first_column, K)
        return K

    def diagonal(self, program: Program) -> Floats:
        values = np.empty(program.columns.shape[1])
        kernels.kernel_diagonal(program, values)
        return values

    def weighted_sum(self, program: Program, weights: Floats) -> Floats:
        new_count = program.columns.shape[1] - len(weights)
        if is_wide(program) and min(new_count, len(weights)) >= _MIN_INPUTS_FOR_PRODUCTS:
            return _weighted_sum_by_products(program, weights)
        sums = np.zeros(new_count)
        scratch = np.empty(_CHUNK_LENGTH)
        next_step = 0
        while next_step != kernels.FINISHED:
            next_step = kernels.kernel_sum(program, weights, scratch, sums, next_step, _WORK_PER_CALL)
        return sums

    def subsequence_shares(self, pieces: Iterable[Ints], t: Ints, q: int, decay: float) -> Iterator[float]:
        table = np.empty((q + 1) * (len(t) + 1))
        subsequence.reset_table(t, q, table)
        for piece in pieces:
            yield subsequence.advance_table(piece, t, q, decay, table)

    def solver(self, dual: Dual, cache_bytes: int = DEFAULT_CACHE_BYTES) -> CompiledSolver:
        return CompiledSolver(dual, cache_bytes)

    def rbf_head_start(self, dual: Dual, C: Floats, gamma: float, X: Floats) -> HeadStart | None:
        return banded_head_start.make_head_start(dual, C, gamma, X)

    def diagonal_head_start(self, solver: DualSolver, C: Floats, deadline: float) -> HeadStart | None:
        if not isinstance(solver, CompiledSolver):  # It was made just before the compiler finished.
            return None
        return diagonal_head_start.make_head_start(solver, solver.row_loader.kernel_rows, C, deadline)

    def solve_small_pairs(
        self, program: Program, class_sizes: Ints, C: Floats, deadline: float
    ) -> PairSolutions:
        return small_pairs.solve_small_pairs(program, class_sizes, C, deadline)


COMPILED_ENGINE = CompiledEngine()
