"""The standard kernels, which are not built from other kernels. `Kernel` documents their methods.

A class gets its text form from `name`, its entry in the page's menu from `title`, and its sliders from
`parameters`. Its `emit` writes a program for a stack machine: `push` computes a row of values from the
inputs, and each `apply` transforms that row.
"""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from core.arrays import Floats, Inputs
from core.engines import program
from core.engines.program import ProgramBuilder
from core.errors import InputError
from core.kernels import monomials
from core.kernels.base import Kernel, Parameter
from core.kernels.formatting import latex_number, number_text

GAMMA = Parameter("γ", 1e-3, 1e4, words=("scale",))
OFFSET = Parameter("offset", -100, 100, scale="signed")

_MAX_MATRIX_ENTRY = 1e150  # Its square must not overflow.


def _factor_latex(factor: float | str) -> str:
    """Return a factor in LaTeX, to stand in front of a term. The factor 1 is left out."""
    if factor == 1:
        return ""
    return rf"{latex_number(factor)}\,"


def _affine_latex(gamma: float | str, offset: float, x: str, z: str) -> str:
    """Return (γ⟨x, z⟩ + offset) in LaTeX. An offset of 0 is left out."""
    product = rf"{_factor_latex(gamma)}\langle {x}, {z}\rangle"
    if offset == 0:
        return f"({product})"
    sign = "+" if offset > 0 else "-"
    return f"({product} {sign} {latex_number(abs(offset))})"


@dataclass(frozen=True)
class Linear(Kernel):
    """The linear kernel ⟨x, z⟩."""

    name = "linear"
    title = "Linear"

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push(program.DOT, X)

    def dimension(self, d: int) -> float:
        return d

    def features(self, X: Inputs) -> Floats:
        return X

    def source(self, A: str, B: str) -> str:
        return f"({A} @ {B}.T)"

    def latex(self, x: str = "x", z: str = "z") -> str:
        return rf"\langle {x}, {z}\rangle"


@dataclass(frozen=True)
class Quadratic(Kernel):
    """The quadratic kernel ⟨x, z⟩², whose features in the plane are (x₁², √2·x₁x₂, x₂²)."""

    name = "quadratic"
    title = "Quadratic"

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push(program.DOT, X)
        builder.apply(program.POWER, 2)

    def dimension(self, d: int) -> float:
        return monomials.count(d, degree=2, homogeneous=True)

    def features(self, X: Inputs) -> Floats:
        return monomials.features(X, degree=2, gamma=1.0, offset=0.0)

    def source(self, A: str, B: str) -> str:
        return f"({A} @ {B}.T) ** 2"

    def latex(self, x: str = "x", z: str = "z") -> str:
        return rf"\langle {x}, {z}\rangle^{{2}}"


@dataclass(frozen=True)
class Poly(Kernel):
    """The polynomial kernel (γ⟨x, z⟩ + coef0)^degree. A negative coef0 can make it indefinite."""

    degree: int = 3
    gamma: Any = 1.0  # a number, or "scale"
    coef0: float = 1.0
    name = "poly"
    title = "Polynomial"
    parameters: ClassVar = {
        "degree": Parameter("degree", 1, 20, scale="integer"),
        "gamma": GAMMA,
        "coef0": OFFSET,
    }

    @property
    def definite(self) -> bool:
        return self.coef0 >= 0

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push(program.DOT, X)
        builder.apply(program.AFFINE, self.gamma, self.coef0)
        builder.apply(program.POWER, self.degree)

    def dimension(self, d: int) -> float:
        if not self.definite:  # An indefinite kernel is no dot product of real features.
            return math.inf
        return float(monomials.count(d, self.degree, homogeneous=self.coef0 == 0))

    def features(self, X: Inputs) -> Floats:
        if not self.definite:
            return super().features(X)  # which raises an InputError
        return monomials.features(X, self.degree, self.gamma, self.coef0)

    def source(self, A: str, B: str) -> str:
        return f"({self.gamma!r} * {A} @ {B}.T + {self.coef0!r}) ** {self.degree}"

    def latex(self, x: str = "x", z: str = "z") -> str:
        return f"{_affine_latex(self.gamma, self.coef0, x, z)}^{{{self.degree}}}"


@dataclass(frozen=True)
class RBF(Kernel):
    """The Gaussian radial basis function kernel exp(−γ‖x − z‖²)."""

    gamma: Any = 1.0  # a number, or "scale"
    name = "rbf"
    title = "RBF"
    parameters: ClassVar = {"gamma": GAMMA}

    @property
    def separates_distinct_points(self) -> bool:
        return True

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push(program.SQUARED_DISTANCE, X)
        builder.apply(program.EXP, -self.gamma)

    def source(self, A: str, B: str) -> str:
        return f"rbf_kernel({A}, {B}, gamma={self.gamma!r})"

    def latex(self, x: str = "x", z: str = "z") -> str:
        return rf"\exp(-{_factor_latex(self.gamma)}\lVert {x} - {z}\rVert^{{2}})"


@dataclass(frozen=True)
class Laplacian(Kernel):
    """The Laplacian kernel exp(−γ‖x − z‖₁), whose distance is the sum of the absolute differences."""

    gamma: Any = 1.0  # a number, or "scale"
    name = "laplacian"
    title = "Laplacian"
    parameters: ClassVar = {"gamma": GAMMA}

    @property
    def separates_distinct_points(self) -> bool:
        return True

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push(program.MANHATTAN_DISTANCE, X)
        builder.apply(program.EXP, -self.gamma)

    def source(self, A: str, B: str) -> str:
        return f"laplacian_kernel({A}, {B}, gamma={self.gamma!r})"

    def latex(self, x: str = "x", z: str = "z") -> str:
        return rf"\exp(-{_factor_latex(self.gamma)}\lVert {x} - {z}\rVert_{{1}})"


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """The sigmoid kernel tanh(γ⟨x, z⟩ + coef0), which is indefinite for most data."""

    gamma: Any = 1.0  # a number, or "scale"
    coef0: float = 0.0
    name = "sigmoid"
    title = "Sigmoid"
    parameters: ClassVar = {"gamma": GAMMA, "coef0": OFFSET}

    @property
    def definite(self) -> bool:
        return False

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push(program.DOT, X)
        builder.apply(program.AFFINE, self.gamma, self.coef0)
        builder.apply(program.TANH)

    def source(self, A: str, B: str) -> str:
        return f"np.tanh({self.gamma!r} * {A} @ {B}.T + {self.coef0!r})"

    def latex(self, x: str = "x", z: str = "z") -> str:
        return rf"\tanh{_affine_latex(self.gamma, self.coef0, x, z)}"


def _checked_matrix(matrix: Any) -> Floats:
    """Return the matrix of a bilinear kernel as an array. It must be symmetric and positive definite."""
    not_a_matrix = "bilinear needs a square matrix of numbers, such as [[2, 1], [1, 1]]."
    try:
        A = np.array(matrix, float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(not_a_matrix) from None
    is_square = A.ndim == 2 and A.shape[0] == A.shape[1]
    if not is_square or not (np.abs(A) < _MAX_MATRIX_ENTRY).all():
        raise InputError(not_a_matrix)
    if (A != A.T).any():
        raise InputError("The matrix of bilinear must be symmetric, or k(x, z) would differ from k(z, x).")
    try:
        np.linalg.cholesky(A)  # This succeeds only for a positive definite matrix.
    except np.linalg.LinAlgError:
        raise InputError(
            "The matrix of bilinear must be positive definite, but it has the eigenvalue "
            f"{np.linalg.eigvalsh(A)[0]:.4g}: along its eigenvector, xᵀAx is not positive."
        ) from None
    return A


@dataclass(frozen=True)
class Bilinear(Kernel):
    """The kernel xᵀAz for a symmetric positive definite matrix A. With A = LLᵀ, its features are Lᵀx."""

    matrix: tuple[tuple[float, ...], ...]
    name = "bilinear"

    def __post_init__(self) -> None:
        A = _checked_matrix(self.matrix)
        # As tuples, the matrix can be compared and hashed.
        object.__setattr__(self, "matrix", tuple(tuple(row) for row in A.tolist()))

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push(program.DOT, self.features(X))

    def dimension(self, d: int) -> float:
        return d

    def features(self, X: Inputs) -> Floats:
        size = len(self.matrix)
        if X.shape[1] != size:
            raise InputError(
                f"The matrix of bilinear is {size}×{size}, but its input has {X.shape[1]} columns."
            )
        return X @ np.linalg.cholesky(self.matrix)

    def source(self, A: str, B: str) -> str:
        return f"({A} @ np.array({self.matrix!r}) @ {B}.T)"

    def latex(self, x: str = "x", z: str = "z") -> str:
        rows = [" & ".join(map(latex_number, row)) for row in self.matrix]
        entries = r" \\ ".join(rows)
        return rf"{x}^\top\begin{{bmatrix}}{entries}\end{{bmatrix}}{z}"

    def __str__(self) -> str:
        rows = [", ".join(map(number_text, row)) for row in self.matrix]
        entries = ", ".join(f"[{row}]" for row in rows)
        return f"bilinear([{entries}])"


@dataclass(frozen=True)
class Subsequence(Kernel):
    """The string kernel Σ φ_u(s)·φ_u(t), where u runs over all strings of q letters.

    The letters of u may occur in s with gaps between them. The span of an occurrence is its length from the
    first letter to the last, and φ_u(s) is the sum of decay^span over all occurrences.
    """

    q: int = 2
    decay: float = 0.4
    name = "subsequence"
    parameters: ClassVar = {
        "q": Parameter("q", 1, 100, scale="integer"),
        "decay": Parameter("λ", 0.01, 1, scale="unit"),
    }

    @property
    def on_strings(self) -> bool:
        return True

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        builder.push_strings(X, self.q, self.decay)

    def latex(self, x: str = "x", z: str = "z") -> str:
        return rf"\sum_{{|u| = {self.q}}} \phi_u({x})\,\phi_u({z})"
