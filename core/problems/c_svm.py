"""The C-SVM: minimise ½‖w‖² + C·Σ weightᵢ·ξᵢ subject to yᵢf(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask, has_both_classes
from core.digest import digest
from core.errors import InputError
from core.kernels import Kernel
from core.kernels.base import spelt
from core.models.fit import Fit
from core.models.fitting import solve
from core.models.model import Model
from core.problems.problem import Problem
from core.solver.cache import DEFAULT_BYTES


@dataclass(frozen=True, eq=False)
class CSvm:
    """Making one checks the input and resolves gamma="scale"."""

    X: Inputs
    y: Floats  # ±1
    kernel: Kernel
    C: float
    weights: Floats | None = None  # None gives each point the weight 1

    def __post_init__(self) -> None:
        X, kernel, C = self.X, self.kernel, checked_C(self.C, self.kernel)
        if kernel.on_strings != (X.ndim == 1):
            kinds = ("strings", "numbers") if kernel.on_strings else ("numbers", "strings")
            raise InputError("The kernel {} works on {}, but the data holds {}.".format(kernel, *kinds))
        if not has_both_classes(self.y):
            raise InputError("An SVM needs examples of both classes.")
        if self.weights is not None:
            check_weights(self.weights, len(self.y), C)
        object.__setattr__(self, "C", C)
        with np.errstate(all="ignore"):  # the solver reports overflow
            object.__setattr__(self, "kernel", kernel.resolved(X))

    @cached_property
    def problem(self) -> Problem:
        ones = np.ones(len(self.y))
        bounds = self.C * (ones if self.weights is None else self.weights)
        return Problem(self.X, self.kernel, self.y, ones, bounds, np.zeros(len(ones)))

    @cached_property
    def key(self) -> bytes:
        """A digest of all fields, and so of the problem. Its bounds would not tell C from the weights."""
        weights = [] if self.weights is None or (self.weights == 1).all() else [self.weights]
        return digest(self.X, self.y > 0, f"{self.kernel!r} {self.C!r}", *weights)

    def subset(self, rows: Ints | Mask) -> "CSvm":
        weights = None if self.weights is None else self.weights[rows]
        return CSvm(self.X[rows], self.y[rows], self.kernel, self.C, weights)

    def solve(
        self, seconds: float | None = None, last: Model | None = None, cache_bytes: int = DEFAULT_BYTES
    ) -> Model:
        """`last` is a model to start from; it changes the speed, never the answer."""
        return Model((solve(self.problem, self.C, seconds, last.machine if last else None, cache_bytes),))


def fit(
    X: Inputs,
    y: Floats,
    kernel: Kernel,
    C: float,
    seconds: float | None = None,
    last: Fit | None = None,
    cache_bytes: int = DEFAULT_BYTES,
) -> Fit:
    """The one machine of a C-SVM without weights."""
    return CSvm(X, y, kernel, C).solve(seconds, Model((last,)) if last else None, cache_bytes).machine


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


def check_weights(weights: Floats, points: int, C: float) -> None:
    if weights.shape != (points,):
        raise InputError(f"Each of the {points} points needs one weight, but there are {weights.size}.")
    for weight in float(weights.min()), float(weights.max()):
        if not 0 < weight < math.inf:
            raise InputError(f"A weight must be a positive number; one is {weight:g}.")
        if math.inf > C and not 1e-100 <= C * weight <= 1e100:
            raise InputError(f"C times a weight must be from 1e-100 to 1e100; one is {C:g} × {weight:g}.")
