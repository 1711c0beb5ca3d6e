"""Classification with more than two classes, by several two-class SVMs.

The scheme "ovo", one-vs-one, has an SVM for each pair of classes. The scheme "ovr", one-vs-rest, has an SVM
for each class against all the others. In both, a `Pair` names the two sides of one SVM. The fitted SVMs are
called machines, and a `Vote` combines them.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask
from core.engines.interface import DEFAULT_CACHE_BYTES
from core.errors import InputError
from core.formulations.c_svm import CSvm
from core.formulations.formulation import Formulation, checked_C, checked_nu, solve_together
from core.formulations.nu_svm import NuSvm, check_nu, largest_nu
from core.formulations.small_pairs import OneVsOne
from core.kernels import Kernel
from core.kernels.base import describe_value
from core.models.model import Model
from core.models.vote import Pair, Scheme, Vote, machine_pairs, warm_starts


def two_class_svm(
    X: Inputs, y: Floats, kernel: Kernel, C: float, nu: float | None, weights: Floats | None
) -> CSvm | NuSvm:
    """Return the SVM for the labels y = ±1: a ν-SVM if ν is given, and otherwise a C-SVM."""
    if nu is None:
        return CSvm(X, y, kernel, C, weights)
    return NuSvm(X, y, kernel, nu, weights)


def checked_scheme(scheme: object) -> Scheme:
    """Return "ovo" or "ovr", or raise an InputError."""
    if isinstance(scheme, str) and scheme == "ovo":
        return "ovo"
    if isinstance(scheme, str) and scheme == "ovr":
        return "ovr"
    raise InputError(f'multiclass must be "ovo" or "ovr"; it is {describe_value(scheme)}.')


def balanced_class_weights(labels: Ints, weights: Floats) -> Floats:
    """Return a factor for each class's weights that gives all classes the same sum, and keeps the total.

    A class without any weight gets the factor 1.
    """
    class_sums = np.bincount(labels, weights)
    equal_share = class_sums.sum() / np.count_nonzero(class_sums)
    return np.divide(equal_share, class_sums, out=np.ones(len(class_sums)), where=class_sums > 0)


def nu_limit(labels: Inputs, weights: Floats, scheme: Scheme) -> float:
    """Return the largest ν that every one of the two-class SVMs allows."""
    limits = []
    for pair in machine_pairs(np.unique(labels).tolist(), scheme):
        rows = pair.rows(labels)
        limits.append(largest_nu(pair.signs(labels[rows]), weights[rows]))
    return min(limits, default=1.0)


@dataclass(frozen=True, eq=False)
class ManyClasses(Formulation):
    """An SVM whose y holds the index of each point's class.

    A class without points has no machine, and is never predicted.
    """

    C: float  # A ν-SVM does not use it, so it is set to 1 if ν is given.
    nu: float | None = None
    scheme: Scheme = "ovo"
    weights: Floats | None = None

    def __post_init__(self) -> None:
        if len(self.classes) < 2:
            raise InputError("An SVM needs examples of at least two classes.")
        if self.nu is None:
            self._finish_init(C=checked_C(self.C, self.kernel))
        else:
            nu = checked_nu(self.nu)
            self._finish_init(C=1.0, nu=nu)
            limit = nu_limit(self.y, self.point_weights, self.scheme)
            check_nu(nu, limit, whose="the two most unequal sides")

    def subset(self, rows: Ints | Mask) -> Self:
        """Return the same formulation on some of the points, with ν lowered to what those allow."""
        nu = self.nu
        if nu is not None:
            limit = nu_limit(self.y[rows], self.point_weights[rows], self.scheme)
            # The limit is 0 if only one class is left. The constructor then says so, and does not blame ν.
            if limit > 0:
                nu = min(nu, limit)
        return replace(self, **self._fields_for_rows(rows), nu=nu)

    @cached_property
    def labels(self) -> Ints:
        """The index of each point's class, as an integer."""
        return self.y.astype(np.int64)

    @cached_property
    def classes(self) -> Ints:
        """The indices of the classes that have points."""
        return np.bincount(self.labels).nonzero()[0]

    @cached_property
    def rows(self) -> dict[Pair, Ints]:
        """For each pair, the rows of the points on which its machine is fitted."""
        pairs = machine_pairs(self.classes.tolist(), self.scheme)
        return {pair: pair.rows(self.labels) for pair in pairs}

    @cached_property
    def pair_svms(self) -> dict[Pair, CSvm | NuSvm]:
        """The two-class SVM of each pair."""
        return {pair: self.pair_svm(pair) for pair in self.rows}

    def pair_svm(self, pair: Pair) -> CSvm | NuSvm:
        """Return the two-class SVM of one pair."""
        rows = pair.rows(self.labels)
        y = pair.signs(self.labels[rows])
        weights = None if self.weights is None else self.weights[rows]
        X = self.X if len(rows) == len(self.X) else self.X[rows]  # One-vs-rest needs no copies.
        return two_class_svm(X, y, self.kernel, self.C, self.nu, weights)

    def assemble(self, pair_models: list[Model]) -> Vote:
        """Combine the solved two-class SVMs, one for each pair in order, into one model."""
        return Vote(
            machines=tuple(model.machine for model in pair_models),
            X=self.X,
            labels=self.labels,
            scheme=self.scheme,
            classes=self.classes,
            pairs=list(self.rows.keys()),
            rows=list(self.rows.values()),
        )

    def solve(
        self, seconds: float | None = None, last: Model | None = None, cache_bytes: int = DEFAULT_CACHE_BYTES
    ) -> Vote:
        time_limit = math.inf if seconds is None else seconds
        # A batch starts cold. So an unfinished model goes on pair by pair, or it might never finish.
        is_continued = last is not None and last.out_of_time
        if self.scheme == "ovo" and self.nu is None and math.isfinite(self.C) and not is_continued:
            pairs = OneVsOne(
                self.X, self.labels, self.classes, self.kernel, self.C, self.point_weights, self.pair_svm
            )
            vote = pairs.solve_in_batch(time_limit, last, cache_bytes)
            if vote is not None:
                return vote
        svms = list(self.pair_svms.values())
        return self.assemble(solve_together(svms, warm_starts(last, self.pair_svms), time_limit, cache_bytes))
