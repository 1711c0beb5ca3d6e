"""A machine that encloses the points."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.models.model import Model

ON_BOUNDARY = 1e-9  # relative to ρ


@dataclass(frozen=True, eq=False)
class Novelty(Model):
    """f(x) = Σ αᵢk(xᵢ, x) − ρ. Free support vectors lie on f = 0, and rounding must not cast them out."""

    def combine(self, values: Floats) -> Floats:
        noise = max(ON_BOUNDARY * self.machine.unit, 2 * self.machine.violation * (not self.out_of_time))
        return np.where(np.abs(values[:, 0]) <= noise, 0.0, values[:, 0])

    def outcome(self, decision: Floats) -> Ints:
        """1 for an inlier, and 0 for an outlier."""
        return (decision >= 0).astype(np.int64)

    @property
    def f(self) -> Floats:
        return self.combine(self.machine.f[:, None])

    @property
    def mistakes(self) -> Mask:
        return self.f < 0

    @property
    def rho(self) -> float:
        return 0.0 - self.machine.b

    @property
    def remark(self) -> str:
        if self.machine.vanished:
            return (
                "w = 0: in this kernel's feature space the points surround the origin, so no boundary parts "
                "them from it. The RBF kernel always finds one."
            )
        return self.machine.remark
