"""The problem that the primal-dual method solves: the SVM dual, or its part for some of the points.

The variables are u = αy, as in `core.engines.compiled.constraints`. The gradient at u is
g = start_g − K(u − start_u).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.engines.compiled.constraints import Constraints
from core.engines.compiled.primal_dual.matrix import KernelMatrix

_MIN_CURVATURE_SHARE = 0.05  # of the mean of |Kᵢᵢ|. An indefinite kernel can have Kᵢᵢ ≤ 0.


def multiply_by_rows(matrix: KernelMatrix, rows: Ints, vector: Floats, is_rough: bool) -> Floats:
    """Return K times a vector whose entries belong to these rows of the matrix. Rows may occur twice."""
    sum_for_each_row = np.asarray(np.bincount(rows, vector), float)
    return matrix.times(sum_for_each_row, is_rough)[rows]


@dataclass(frozen=True, eq=False)
class Subproblem:
    constraints: Constraints
    matrix: KernelMatrix
    matrix_rows: Ints  # each variable's row of the matrix, in rising order. In regression, two share a row.
    diagonal: Floats  # each variable's Kᵢᵢ
    start_g: Floats

    @cached_property
    def curvatures(self) -> Floats:
        """The diagonal of K, made positive."""
        return np.maximum(self.diagonal, _MIN_CURVATURE_SHARE * np.abs(self.diagonal).mean())

    def multiply(self, vector: Floats, is_rough: bool) -> Floats:
        """Return K, or its rough copy, times a vector that has an entry for each variable."""
        return multiply_by_rows(self.matrix, self.matrix_rows, vector, is_rough)

    def gradient(self, u: Floats) -> Floats:
        return self.start_g - self.multiply(u - self.constraints.start_u, is_rough=False)

    def gain(self, u: Floats, g: Floats) -> float:
        """Return the rise of the dual value from the start. It is the step times the mean of the slopes."""
        return float((u - self.constraints.start_u) @ (self.start_g + g)) / 2
