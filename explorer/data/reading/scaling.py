"""Standardisation and principal components, learnt from training rows and applied to any."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.errors import InputError


@dataclass(frozen=True, eq=False)
class Scaling:
    """x ↦ ((x − mean) / spread) · axes"""

    mean: Floats
    spread: Floats
    axes: Floats | None

    @classmethod
    def learn(cls, X: Floats, standardise: bool, pca: bool) -> "Scaling":
        mean, spread = moments(X)
        if not standardise:
            spread = np.ones_like(spread)
        spread[spread == 0] = 1.0
        return cls(mean, spread, _principal_axes(cls(mean, spread, None)(X)) if pca else None)

    def __call__(self, X: Floats) -> Floats:
        with np.errstate(all="ignore"):
            scaled = (X - self.mean) / self.spread
            if self.axes is not None:
                scaled = scaled @ self.axes
        if not np.isfinite(scaled).all():
            raise InputError("The values are too large to centre and scale; divide them by a power of ten.")
        return scaled


def moments(X: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, without overflow. A constant column has exactly 0."""
    size = np.abs(X).max(axis=0)
    size[size == 0] = 1.0
    unit = X / size
    return unit.mean(axis=0) * size, unit.std(axis=0) * size


def _principal_axes(centred: Floats) -> Floats:
    if centred.shape[1] < 2:
        raise InputError("Two principal components need at least two columns; choose more.")
    axes = np.linalg.svd(centred / (np.abs(centred).max() or 1.0), full_matrices=False).Vh[:2]
    # An axis has no sign of its own. Rounding keeps noise from deciding between equal loadings.
    largest = np.abs(axes).round(9).argmax(axis=1)
    return (axes * np.sign(axes[[0, 1], largest])[:, None]).T
