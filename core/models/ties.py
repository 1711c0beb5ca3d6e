"""Picks one α where many are optimal, so that the support vectors shown do not depend on the start.

Duplicates, or more margin points than the features have dimensions, leave w unique but not α. The choice
is the optimal α of least Euclidean norm: it is unique, and treats symmetric points alike.
"""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.models.fit import Fit, Status

ON_MARGIN = 1e-9


def evened_out(fit: Fit) -> Fit:
    tied = np.flatnonzero(np.abs(fit.y * fit.f - 1) <= ON_MARGIN)
    if fit.status != Status.OPTIMAL or len(tied) < 2:
        return fit
    alpha, y, X = fit.alpha[tied], fit.y[tied], fit.X[tied]
    if fit.space.implicit:
        even = _shared_among_twins(alpha, fit.kernel.program(X).columns.T)
    else:
        phi = fit.space.features(X)
        even = _least_norm(alpha, np.column_stack([phi - phi[0], np.ones(len(y))]) * y[:, None], fit.C)
    if even is None:
        return fit
    result = fit.alpha.copy()
    result[tied] = even
    return replace(fit, alpha=result)


def _shared_among_twins(alpha: Floats, inputs: Floats) -> Floats | None:
    """Twins are points that the kernel cannot tell apart: its program reads the same numbers for them."""
    keys = np.ascontiguousarray(inputs + 0.0).view(f"V{8 * inputs.shape[1]}").ravel()
    _, group, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    if len(sizes) == len(alpha):
        return None
    first = np.empty(len(sizes))
    first[group] = alpha
    # As a mean of differences, so that twins which are all at C stay exactly there.
    return np.asarray((first + np.bincount(group, alpha - first[group]) / sizes)[group])


def _least_norm(alpha: Floats, A: Floats, C: float) -> Floats | None:
    """The shortest a in [0, C] with Aᵀa = Aᵀα; None if α is the only one, or none is found.

    It has the form clip(Aλ, 0, C). Newton's method finds λ, with a bisection along each direction.
    """
    sizes = np.abs(A).max(axis=0)
    basis, spread, _ = np.linalg.svd(A / np.where(sizes > 0, sizes, 1.0), full_matrices=False)
    basis, unit = basis[:, spread > 1e-11 * spread[0]], alpha.max()
    if basis.shape[1] == len(alpha) or unit == 0:
        return None
    wanted, top = basis.T @ alpha / unit, C / unit
    z = basis @ wanted
    for _ in range(40):
        missing = wanted - basis.T @ z.clip(0, top)
        if np.abs(missing).max() < 1e-13 * np.sqrt(len(z)):
            even = np.where(z <= 1e-11, 0.0, np.where(z >= top - 1e-11, C, z * unit))
            # Multipliers of very different sizes leave the small ones in the rounding of the large.
            return even if np.abs(A @ (A.T @ (even - alpha))).max() < 1e-7 else None
        inside = basis[(z > 0) & (z < top)]
        direction = np.linalg.solve(inside.T @ inside + 1e-9 * np.eye(len(wanted)), missing)
        along, goal = basis @ direction, direction @ wanted
        short, step = 0.0, 1.0
        if along @ (z + along).clip(0, top) > goal + 1e-6 * (direction @ missing):
            for _ in range(40):
                middle = (short + step) / 2
                overshoots = along @ (z + middle * along).clip(0, top) > goal
                short, step = (short, middle) if overshoots else (middle, step)
        z = z + step * along
    return None
