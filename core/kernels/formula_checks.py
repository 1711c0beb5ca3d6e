"""Checks that a typed kernel is symmetric and finite. A refusal names the points that show the fault."""

import numpy as np

from core.arrays import Floats, Mask
from core.engines.choice import choose_engine
from core.engines.numpy_engine.kernels import kernel_values
from core.errors import InputError
from core.kernels.base import Kernel
from core.kernels.formatting import point_text, value_text

MAX_SAMPLED_POINTS = 200  # All pairs of more points would slow every fit down.
_ROWS_PER_BLOCK = 100

# k(x, z) and k(z, x) may differ by this share of their size, and by this share of the largest value of K.
_RELATIVE_TOLERANCE = 2e-5
_ABSOLUTE_TOLERANCE = 1e-13

# The probes are points that any formula is tried on. The first have small whole coordinates.
_PROBE_COUNT = 12
_PROBE_SCALES = (1, 0.13, 17)

_ADVICE = "A kernel must be finite. Change the formula, or move the point."


def _probes(dimension: int) -> Floats:
    easy_points = [np.resize(coordinates, dimension) for coordinates in ([1.0, 2.0], [3.0, 1.0])]
    others = np.random.default_rng(0).integers(-4, 5, (_PROBE_COUNT, dimension))
    return np.vstack([easy_points, others])


def check_symmetry_on_probes(kernel: Kernel, min_dimension: int) -> None:
    """Refuse a formula that is not symmetric, before any data is known. This needs no engine."""
    for scale in _PROBE_SCALES:
        X = scale * _probes(max(min_dimension, 2))
        try:
            with np.errstate(all="ignore"):
                program = kernel.resolved(X).program(X)
        except InputError:  # A part needs another number of columns. The data will be checked instead.
            return
        rows = np.arange(len(X))
        _refuse_asymmetry(kernel_values(program, rows[:, None], rows), X)


def check_sample(kernel: Kernel, X: Floats) -> None:
    """Check each point with itself, and all pairs among a sample of the points."""
    with np.errstate(all="ignore"):
        diagonal = kernel.diagonal(X)
    for row in np.flatnonzero(~np.isfinite(diagonal))[:1]:
        point = f"point {row + 1}, {point_text(X[row])}"
        raise InputError(f"k(x, z) is {value_text(diagonal[row])} where x and z are both {point}. {_ADVICE}")

    rows = np.arange(0, len(X), len(X) // (MAX_SAMPLED_POINTS + 1) + 1)
    with np.errstate(all="ignore"):
        K = choose_engine().block(kernel.program(X[rows]), range(len(rows)), first_column=0)
    for i, j in np.argwhere(~np.isfinite(K))[:1]:
        x, z = (f"point {row + 1}, {point_text(X[row])}" for row in rows[[i, j]])
        raise InputError(f"k(x, z) is {value_text(K[i, j])} where x is {x}, and z is {z}. {_ADVICE}")
    _refuse_asymmetry(K, X[rows])


def check_all_pairs(kernel: Kernel, X: Floats) -> None:
    """Look for a value that is not finite among all pairs. X may be a part of the user's points."""
    with np.errstate(all="ignore"):
        program = kernel.program(X)
    for first in range(0, len(X), _ROWS_PER_BLOCK):
        rows = range(first, min(first + _ROWS_PER_BLOCK, len(X)))
        K = choose_engine().block(program, rows, first_column=0)
        for i, j in np.argwhere(~np.isfinite(K))[:1]:
            points = f"x is the point {point_text(X[first + i])}, and z is the point {point_text(X[j])}"
            raise InputError(f"k(x, z) is {value_text(K[i, j])} where {points}. {_ADVICE}")


@np.errstate(all="ignore")
def _is_asymmetric(K: Floats) -> Mask:
    is_finite = np.isfinite(K)
    sizes = np.where(is_finite, np.abs(K), 0.0)
    tolerance = _RELATIVE_TOLERANCE * np.maximum(sizes, sizes.T) + _ABSOLUTE_TOLERANCE * max(sizes.max(), 1)
    differs = is_finite & is_finite.T & (np.abs(K - K.T) > tolerance)
    return np.asarray(differs | (is_finite != is_finite.T))


def _refuse_asymmetry(K: Floats, X: Floats) -> None:
    for i, j in np.argwhere(_is_asymmetric(K))[:1]:
        raise InputError(
            f"A kernel must be symmetric, and this formula is not. For x = {point_text(X[i])} and "
            f"z = {point_text(X[j])}, k(x, z) is {value_text(K[i, j])}, but k(z, x) is {value_text(K[j, i])}."
        )
