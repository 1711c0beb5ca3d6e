"""The model of a support vector regression, whose f is the prediction itself."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask
from core.models.fit import Status
from core.models.model import Model


def _split_halves(per_variable: Inputs) -> Inputs:
    """Return two rows with a column for each point: the entries for α, and those for α*."""
    return per_variable.reshape(2, -1)


@dataclass(frozen=True, eq=False)
class Regression(Model):
    """One fitted SVM, or machine, whose f has a tube of half-height ε around it.

    The machine has two variables for each point: first all α, which pull f up, and then all α*, which pull
    it down. The properties here merge the two, and give one entry for each point.
    """

    epsilon: float  # With ν, this is the ε that the solver found.

    def predict_from_decision(self, decision: Floats) -> Floats:
        """Return the predicted values, which are the values of f."""
        return decision

    def error(self, targets: Inputs, decision: Floats) -> float:
        """Return the root mean squared error."""
        return float(np.sqrt(np.mean((decision - targets) ** 2)))

    @property
    def f(self) -> Floats:
        return _split_halves(self.machine.f)[0]  # Both halves are the same.

    @property
    def coefficients(self) -> Floats:
        """α − α* for each point, as a single row."""
        alpha, alpha_star = _split_halves(self.machine.alpha)
        return (alpha - alpha_star)[None]

    @property
    def alpha(self) -> Floats:
        """|α − α*| for each point."""
        return np.abs(self.coefficients[0])

    @property
    def slack(self) -> Floats:
        """How far each point is outside the tube."""
        return _split_halves(self.machine.slack).max(axis=0)

    @property
    def mistakes(self) -> Mask:
        """False for every point, since a predicted value is not simply right or wrong."""
        return np.zeros(len(self.f), bool)

    @property
    def alpha_states(self) -> Ints:
        """For each point, the higher `AlphaState` of its α and its α*."""
        return _split_halves(self.machine.alpha_states).max(axis=0)

    @property
    def remark(self) -> str:
        if self.status != Status.OPTIMAL or not self.machine.is_constant:
            return self.machine.remark
        if len(self.support) == 0:
            return "The tube holds every point, so f is a constant: the middle of the interval that does so."
        return "w = 0: with this kernel and C no f is better than a constant."
