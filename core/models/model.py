"""Solved machines, and the rule that turns their f into a prediction."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Inputs, Ints
from core.models import ties
from core.models.fit import Fit


@dataclass(frozen=True, eq=False)
class Model:
    """One machine, which predicts by the sign of its f."""

    machines: tuple[Fit, ...]

    @property
    def machine(self) -> Fit:
        (only,) = self.machines
        return only

    def decision(self, X: Inputs) -> Floats:
        return self.machine.decision(X)

    def predict(self, X: Inputs) -> Ints:
        """The index of each input's class: 1 where f > 0, else 0."""
        return (self.decision(X) > 0).astype(np.int64)

    @property
    def out_of_time(self) -> bool:
        return any(machine.out_of_time for machine in self.machines)

    def evened_out(self) -> "Model":
        """The same model with the α that does not depend on the start, where several are optimal."""
        return Model(tuple(map(ties.evened_out, self.machines)))
