"""Several two-class machines, and the one rule that picks a class from their answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask
from core.models.fit import Fit
from core.models.model import Model

Scheme = Literal["ovo", "ovr"]
REST = -1


class Pair(NamedTuple):
    """The classes that a machine calls −1 and +1. The first may be REST, for all the others."""

    negative: int
    positive: int

    def rows(self, labels: Inputs) -> Ints:
        if self.negative == REST:
            return np.arange(len(labels))
        return ((labels == self.positive) | (labels == self.negative)).nonzero()[0]


def pairs_of(classes: list[int], scheme: Scheme) -> list[Pair]:
    if scheme == "ovo":
        return [Pair(*pair) for pair in combinations(classes, 2)]
    return [Pair(REST, own) for own in classes]


@dataclass(frozen=True, eq=False)
class Vote(Model):
    """The decision has a column for each class, and the largest wins; of equal ones, the first.

    One-vs-rest: the column is that class's f. One-vs-one: it is the class's votes, plus its summed f squeezed
    into ±⅓, which settles a tie and can outweigh no vote.
    """

    X: Inputs
    labels: Ints
    scheme: Scheme
    classes: Ints  # those that have points
    pairs: list[Pair]
    rows: list[Ints]  # on which each machine was fitted

    @cached_property
    def sides(self) -> Floats:
        """For each machine and class: +1 or −1 where the machine calls the class so, else 0."""
        classes = self.classes.tolist()
        return np.array(
            [[(own == plus) - (own == minus) for own in classes] for minus, plus in self.pairs], float
        )

    def votes(self, values: Floats) -> Floats:
        """f = 0 is a vote for the first of a pair, as it is with two classes."""
        return (self.sides.T @ (values > 0).T + (self.sides < 0).sum(axis=0)[:, None]).T

    def combine(self, values: Floats) -> Floats:
        summed = (values @ self.sides).round(12)  # so that rounding does not pick among equals
        if self.scheme == "ovr":
            return summed
        return self.votes(values) + summed / (3 * (1 + np.abs(summed)))

    def outcome(self, decision: Floats) -> Ints:
        return self.classes[decision.argmax(axis=1)]

    def tied(self, values: Floats) -> Mask:
        """Where the votes alone name no winner. Against the rest, no class claims it, or several."""
        votes = self.votes(values).T
        return (votes == votes.max(axis=0)).sum(axis=0) > 1

    @cached_property
    def training_values(self) -> Floats:
        values = np.empty((len(self.labels), len(self.pairs)))
        for column, rows, machine in zip(values.T, self.rows, self.machines, strict=True):
            others = np.ones(len(column), bool)
            others[rows] = False
            column[~others], column[others] = machine.f, machine.decision(self.X[others])
        return values

    @cached_property
    def f(self) -> Floats:
        return self.combine(self.training_values)

    def _by_point(self, of: Callable[[Fit], Inputs]) -> Floats:
        """A row for each machine, with 0 for the points that it was not fitted on."""
        table = np.zeros((len(self.pairs), len(self.labels)))
        for line, rows, machine in zip(table, self.rows, self.machines, strict=True):
            line[rows] = of(machine)
        return table

    @cached_property
    def coefficients(self) -> Floats:
        return self._by_point(lambda fit: fit.alpha * fit.y)

    @cached_property
    def alpha(self) -> Floats:
        return np.abs(self.coefficients).max(axis=0)

    @property
    def alpha_states(self) -> Ints:
        """At its bound if it is so in any machine."""
        return self._by_point(lambda fit: fit.alpha_states).max(axis=0).astype(np.int64)

    @property
    def slack(self) -> Floats:
        return self._by_point(lambda fit: fit.slack).max(axis=0)

    @cached_property
    def mistakes(self) -> Mask:
        return self.outcome(self.f) != self.labels

    @cached_property
    def troubled(self) -> int | None:
        """The machine whose remark matters most, if any has one."""
        ranks = [(fit.status == self.status and bool(fit.remark), fit.flat) for fit in self.machines]
        best = max(range(len(ranks)), key=lambda n: ranks[n])
        return best if ranks[best][0] else None

    @property
    def remark(self) -> str:
        return "" if self.troubled is None else self.machines[self.troubled].remark
