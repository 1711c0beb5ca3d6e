"""A model is one or more fitted SVMs, called machines, with the rule that turns their f into a prediction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask
from core.models import min_norm_alpha
from core.models.fit import Fit, Status

_STATUSES_WORST_FIRST = (Status.NOT_SEPARABLE, Status.STOPPED_EARLY, Status.OPTIMAL)


class Certificate(NamedTuple):
    """The numbers that show how close a model is to optimal."""

    primal: float  # the primal objective, summed over the machines
    dual: float  # the dual objective, summed over the machines
    gap: float  # the largest relative gap between the two in any machine
    violation: float  # the largest violation of the KKT conditions in any machine


class MachineSummary(NamedTuple):
    """What a report says about one machine. `Fit` explains the fields."""

    status: Status
    b: float
    norm_w: float | None
    margin: float | None
    certificate: Certificate  # With ν, its objectives include the term −ρ·Σ αᵢ, which a fit omits.

    @classmethod
    def from_fit(cls, fit: Fit) -> "MachineSummary":
        gap = fit.gap_after_subtracting(fit.rho_term)
        certificate = Certificate(fit.primal - fit.rho_term, fit.dual - fit.rho_term, gap, fit.violation)
        return cls(fit.status, fit.b, fit.norm_w, fit.margin, certificate)


@dataclass(frozen=True, eq=False)
class Model:
    """A classifier for two classes: one machine, which predicts by the sign of its f.

    Subclasses have the rules for regression, for novelty detection and for more classes. In all of them a
    prediction has three stages: each machine computes its f, those values are combined into a decision, and
    the decision is turned into a class or a value.
    """

    machines: Sequence[Fit]

    @property
    def machine(self) -> Fit:
        """The model's only machine. This fails if it has several."""
        (only_machine,) = self.machines
        return only_machine

    @cached_property
    def intercepts(self) -> Floats:
        """Each machine's b."""
        return np.array([machine.b for machine in self.machines])

    # Predictions

    def machine_values(self, X: Inputs) -> Floats:
        """Return f, with a row for each input and a column for each machine."""
        return np.column_stack([machine.decision(X) for machine in self.machines])

    def values_from_kernel_values(self, K: Floats) -> Floats:
        """Return each machine's f from a precomputed K, which has a column for each point of `support`."""
        values = []
        for machine in self.machines:
            support_rows = machine.X[machine.support, 0]  # The inputs of such a kernel are row numbers.
            values.append(machine.decision_from_kernel_values(K[:, self.support.searchsorted(support_rows)]))
        return np.column_stack(values)

    def combine(self, values: Floats) -> Floats:
        """Return the decision for each row of the machines' values. Here it is the only machine's f."""
        return values[:, 0]

    def predict_from_decision(self, decision: Floats) -> Inputs:
        """Return the prediction for each decision. Here it is the class's index: 1 if f > 0, and else 0."""
        return (decision > 0).astype(np.int64)

    def decision(self, X: Inputs) -> Floats:
        return self.combine(self.machine_values(X))

    def predict(self, X: Inputs) -> Inputs:
        return self.predict_from_decision(self.decision(X))

    def error(self, targets: Inputs, decision: Floats) -> float:
        """Return the share of the decisions whose prediction differs from its target."""
        return float(np.mean(self.predict_from_decision(decision) != targets))

    # The training points

    @property
    def f(self) -> Floats:
        """The decision at each training point."""
        return self.machine.f

    @property
    def coefficients(self) -> Floats:
        """The factor αᵢyᵢ on k(xᵢ, x) in f, with a row for each machine and a column for each point."""
        return (self.machine.alpha * self.machine.y)[None]

    @property
    def alpha(self) -> Floats:
        """Each training point's multiplier. Of several machines, it is the largest."""
        return self.machine.alpha

    @property
    def alpha_states(self) -> Ints:
        """For each training point, whether its multiplier is 0, free or at its bound, as an `AlphaState`."""
        return self.machine.alpha_states

    @property
    def slack(self) -> Floats:
        """How far each training point is on the wrong side of its margin."""
        return self.machine.slack

    @property
    def mistakes(self) -> Mask:
        """Which training points the model predicts wrongly."""
        return self.machine.misclassified

    @cached_property
    def support(self) -> Ints:
        """The indices of the training points that are support vectors of any machine."""
        return self.alpha.nonzero()[0]

    def with_min_norm_alpha(self) -> Self:
        """Return the same model with the α of least norm, so that α does not depend on the solver's start."""
        machines = tuple(min_norm_alpha.with_min_norm_alpha(machine) for machine in self.machines)
        return replace(self, machines=machines)

    # How well it was solved

    @property
    def notable_machines(self) -> dict[int, Fit]:
        """By index, the machines that may be unfinished or need a warning. Here those are all."""
        return dict(enumerate(self.machines))

    @cached_property
    def status(self) -> Status:
        """The worst status of any machine."""
        statuses = [machine.status for machine in self.notable_machines.values()]
        return min(statuses, key=_STATUSES_WORST_FIRST.index)

    @property
    def out_of_time(self) -> bool:
        return any(machine.out_of_time for machine in self.notable_machines.values())

    @cached_property
    def summaries(self) -> list[MachineSummary]:
        return [MachineSummary.from_fit(machine) for machine in self.machines]

    @cached_property
    def certificate(self) -> Certificate:
        certificates = [summary.certificate for summary in self.summaries]
        return Certificate(
            primal=sum(certificate.primal for certificate in certificates),
            dual=sum(certificate.dual for certificate in certificates),
            gap=max(certificate.gap for certificate in certificates),
            violation=max(certificate.violation for certificate in certificates),
        )

    @property
    def remark(self) -> str:
        """What a user must know about this model beyond its numbers. It is empty if there is nothing."""
        return self.machine.remark

    @property
    def alpha_warning(self) -> str:
        """A warning if f cannot be rebuilt from α in double precision. It is empty if f can be."""
        error = max(
            machine.alpha_error * machine.decision_scale for machine in self.notable_machines.values()
        )
        if error == 0:
            return ""
        return (
            "The multipliers α cannot reproduce this model in double precision: f rebuilt from them is off "
            f"by up to {error:.2g}. The model's own f is computed another way, and is not affected. "
            "Standardising the data, a lower C or a simpler kernel helps."
        )
