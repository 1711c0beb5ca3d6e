"""A Cholesky factor UᵀU that gains and loses one row and column at a time, each in O(n²)."""

import math

from core.arrays import Floats
from core.jit import add_multiple, dot, jit


@jit
def solve_transposed(U: Floats, x: Floats) -> None:
    """x ← U⁻ᵀx"""
    for i in range(len(x)):
        x[i] /= U[i, i]
        add_multiple(x[i + 1 :], -x[i], U[i, i + 1 :])


@jit
def solve(U: Floats, x: Floats) -> None:
    """x ← U⁻¹x"""
    for i in range(len(x) - 1, -1, -1):
        x[i] = (x[i] - dot(x[i + 1 :], U[i, i + 1 :])) / U[i, i]


@jit
def append(U: Floats, column: Floats, corner: float, least: float, jitter: float) -> bool:
    """Border the matrix with `column` and `corner`, unless the new pivot is below `least`.

    A pivot below `jitter` is raised to it, so a singular matrix still has a factor.
    """
    n = len(column)
    solve_transposed(U, column)
    pivot = corner - dot(column, column)
    if not pivot >= least:
        return False
    for i in range(n):
        U[i, n] = column[i]
    U[n, n] = math.sqrt(max(pivot, jitter))
    return True


@jit
def remove(U: Floats, n: int, gone: int) -> None:
    """The down-date: delete a column of U, then restore the triangle with Givens rotations."""
    for i in range(n):
        row = U[i, max(gone, i - 1) : n]
        for j in range(len(row) - 1):
            row[j] = row[j + 1]
    for i in range(gone, n - 1):
        upper, lower = U[i, i : n - 1], U[i + 1, i : n - 1]
        length = math.sqrt(upper[0] * upper[0] + lower[0] * lower[0])
        cos, sin = upper[0] / length, lower[0] / length
        for j in range(len(upper)):
            upper[j], lower[j] = cos * upper[j] + sin * lower[j], cos * lower[j] - sin * upper[j]
