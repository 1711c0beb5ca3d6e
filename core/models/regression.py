"""A machine whose f is the prediction."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask
from core.models.fit import Status
from core.models.model import Model


@dataclass(frozen=True, eq=False)
class Regression(Model):
    """The machine has each point twice: first with α, which pulls f up, then with α*, which pulls it down."""

    epsilon: float  # half the tube's height; with ν, the answer sets it

    def outcome(self, decision: Floats) -> Floats:
        return decision

    def error(self, targets: Inputs, decision: Floats) -> float:
        """The root of the mean squared error."""
        return float(np.sqrt(np.mean((decision - targets) ** 2)))

    def _halves(self, values: Inputs) -> Inputs:
        return values.reshape(2, -1)

    @property
    def f(self) -> Floats:
        return self._halves(self.machine.f)[0]

    @property
    def coefficients(self) -> Floats:
        """α − α*"""
        up, down = self._halves(self.machine.alpha)
        return (up - down)[None]

    @property
    def alpha(self) -> Floats:
        return np.abs(self.coefficients[0])

    @property
    def slack(self) -> Floats:
        """How far each point is outside the tube."""
        return self._halves(self.machine.slack).max(axis=0)

    @property
    def mistakes(self) -> Mask:
        """None: a value is never simply wrong."""
        return np.zeros(len(self.f), bool)

    @property
    def alpha_states(self) -> Ints:
        return self._halves(self.machine.alpha_states).max(axis=0)

    @property
    def remark(self) -> str:
        if self.status != Status.OPTIMAL or not self.machine.flat:
            return self.machine.remark
        if not len(self.support):
            return "The tube holds every point, so f is a constant: the middle of the interval that does so."
        return "w = 0: with this kernel and C nothing beats a constant."
