"""Computes a kernel's matrix between the rows of sparse arrays, without making those arrays dense."""

from typing import Any

import numpy as np
from scipy import sparse

from core.arrays import Floats
from core.engines import program
from core.engines.numpy_engine.kernels import apply_instruction
from core.engines.program import ProgramBuilder
from core.kernels import Bilinear, Formula, Kernel, Laplacian, Mapped


class _SparseEvaluator(ProgramBuilder):
    """Runs each of a kernel's instructions when it is emitted, where a `ProgramBuilder` would record it.

    The instructions are those of a stack machine. Here each value on the stack is a whole matrix, with a row
    for each of the first `row_count` inputs and a column for each of the others.
    """

    def __init__(self, row_count: int) -> None:
        self.row_count = row_count
        self.stack: list[Floats] = []

    def push(self, name: int, X: Any, p: float = 0.0, q: float = 0.0) -> None:
        """Push the matrix of dot products, or that of squared distances."""
        X = sparse.csr_array(X)
        split = self.row_count
        dot_products = (X[:split] @ X[split:].T).toarray()
        if name == program.SQUARED_DISTANCE:
            # ‖x − z‖² = ‖x‖² + ‖z‖² − 2⟨x, z⟩, which rounding can make slightly negative.
            squared_lengths = X.multiply(X).sum(axis=1)
            squared_distances = squared_lengths[:split, None] + squared_lengths[split:] - 2 * dot_products
            self.stack.append(np.maximum(squared_distances, 0.0))
        else:
            self.stack.append(dot_products)

    def apply(self, name: int, p: float = 0.0, q: float = 0.0) -> None:
        """Transform the top matrix, or merge the top two. p and q are the instruction's constants."""
        apply_instruction(name, p, q, self.stack)


def works_on_sparse_rows(kernel: Kernel) -> bool:
    """Tell whether the kernel depends only on the inputs' dot products, as `sparse_matrix` requires."""
    return not any(isinstance(part, Bilinear | Formula | Laplacian | Mapped) for _, part in kernel.walk())


def sparse_matrix(kernel: Kernel, X: Any, Z: Any) -> Floats:
    """Return the dense matrix of k(x, z) for the rows x of X and z of Z, either of which may be sparse."""
    X_and_Z = sparse.vstack([sparse.csr_array(X), sparse.csr_array(Z)], format="csr")
    evaluator = _SparseEvaluator(row_count=X.shape[0])
    kernel.emit(evaluator, X_and_Z)
    return evaluator.stack[0]
