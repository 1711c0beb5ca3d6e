"""The one thing that the solver solves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Inputs
from core.digest import digest
from core.kernels import Kernel


@dataclass(frozen=True, eq=False)
class Problem:
    """maximise  Σ pᵢαᵢ − ½ Σ Σ αᵢαⱼyᵢyⱼk(xᵢ, xⱼ)   subject to  Σ αᵢyᵢ = Δ  and  0 ≤ αᵢ ≤ Cᵢ.

    It is the dual of: minimise ½‖w‖² + Δ·b + Σ Cᵢξᵢ subject to yᵢf(xᵢ) ≥ pᵢ − ξᵢ and ξᵢ ≥ 0.

    All variables form one group, which keeps the sum Δ that it starts with. The formulation that builds a
    problem checks its input; nothing is checked here, and the arrays must not change afterwards.
    """

    X: Inputs  # one input for each variable
    kernel: Kernel  # with gamma="scale" resolved
    y: Floats  # ±1
    linear: Floats  # p
    bounds: Floats  # Cᵢ: positive, and perhaps infinite
    start: Floats  # an α within the bounds

    @cached_property
    def key(self) -> bytes:
        """A digest of all fields."""
        return digest(self.X, repr(self.kernel), self.y > 0, self.linear, self.bounds, self.start)

    @cached_property
    def signed_sum(self) -> float:
        """Δ"""
        return float(self.start @ self.y)

    @cached_property
    def target(self) -> Floats:
        """yᵢpᵢ: the value of f that puts each point on its margin."""
        return self.y * self.linear

    @property
    def hard_margin(self) -> bool:
        """Whether it asks for the classes to be separated without slack, which may be impossible."""
        return bool(np.isinf(self.bounds).all() and (self.linear > 0).all() and self.signed_sum == 0)
