"""The model of a one-class SVM, which tells inliers from outliers."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.models.model import Model

_BOUNDARY_TOLERANCE = 1e-9  # An |f| below this share of ρ counts as 0.


@dataclass(frozen=True, eq=False)
class Novelty(Model):
    """One fitted SVM, or machine, with f(x) = Σ αᵢk(xᵢ, x) − ρ. A point is an inlier where f ≥ 0."""

    def combine(self, values: Floats) -> Floats:
        """Return f, with 0 for each value that is within the solver's error of 0.

        Free support vectors lie exactly on f = 0, and rounding must not turn them into outliers.
        """
        f = values[:, 0]
        tolerance = _BOUNDARY_TOLERANCE * self.machine.decision_scale
        if not self.out_of_time:  # An unfinished fit's violation is large, and is not due to rounding.
            tolerance = max(tolerance, 2 * self.machine.violation)
        return np.where(np.abs(f) <= tolerance, 0.0, f)

    def predict_from_decision(self, decision: Floats) -> Ints:
        """Return 1 for each inlier, and 0 for each outlier."""
        return (decision >= 0).astype(np.int64)

    @property
    def f(self) -> Floats:
        return self.combine(self.machine.f[:, None])

    @property
    def mistakes(self) -> Mask:
        """Which training points are outliers."""
        return self.f < 0

    @property
    def rho(self) -> float:
        """The threshold ρ, which is −b."""
        return 0.0 - self.machine.b  # Unlike −b, this never gives −0.

    @property
    def remark(self) -> str:
        if self.machine.w_is_zero:
            return (
                "w = 0: in this kernel's feature space the points surround the origin, so no boundary "
                "separates them from it. The RBF kernel always finds one."
            )
        return self.machine.remark
