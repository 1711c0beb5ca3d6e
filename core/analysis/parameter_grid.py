"""Fits an SVM at each combination of listed values, such as three C and two γ, and scores each fit.

A parameter is named by its path: "C", "nu", "epsilon", or one of the keys of `Kernel.parameters_by_path()`.
The page's Tuning view and `svm-explorer fit --grid` both use this module, so they give the same numbers.
"""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from core.analysis.model_selection import errors_by_fold
from core.arrays import Floats, Inputs, Mask
from core.errors import InputError
from core.formulations.formulation import Formulation
from core.kernels import Kernel
from core.models.fit import Status

MAX_COMBINATIONS = 400
SVM_PARAMETERS = ("C", "nu", "epsilon")
"""The parameters that belong to the SVM itself. All others are the kernel's."""

Value = float | str
"""A parameter's value. The only text is "scale", for γ."""

Combination = Mapping[str, Value]
"""One value for each of some parameters, by its path."""


def all_combinations(lists: Mapping[str, Sequence[Value]]) -> list[Combination]:
    """Return every way to take one value from each list. The last list changes fastest."""
    count = math.prod(len(values) for values in lists.values())
    if count > MAX_COMBINATIONS:
        sizes = " × ".join(str(len(values)) for values in lists.values())
        raise InputError(
            f"These lists give {count:,} combinations ({sizes}), and the limit is {MAX_COMBINATIONS}. "
            "Shorten a list."
        )
    return [dict(zip(lists, values, strict=True)) for values in itertools.product(*lists.values())]


def kernel_with_values(kernel: Kernel, combination: Combination) -> Kernel:
    """Return the kernel with those of the values that are its own."""
    for path, value in combination.items():
        if path not in SVM_PARAMETERS:
            kernel = kernel.with_value(path, value)
    return kernel


class Error(NamedTuple):
    """A model's error on some rows."""

    value: float  # the share of mistakes, or the RMSE in regression. It is NaN if it is not known.
    row_count: int
    mistakes: int | None  # None if the value is not known. It means nothing in regression.

    @classmethod
    def over_parts(cls, values: Sequence[float] | Floats, sizes: Sequence[int]) -> "Error":
        """Combine the errors on some sets of rows, such as folds. The value is their plain mean."""
        mean = float(np.mean(values))
        mistakes = round(float(np.dot(values, sizes))) if math.isfinite(mean) else None
        return cls(mean, sum(sizes), mistakes)


class Scores(NamedTuple):
    """What is measured for one combination. The numbers are None unless the status is "optimal"."""

    status: str  # that of the fit on all training rows, or "refused"
    remark: str = ""  # why there are no numbers
    support_count: int | None = None
    training: Error | None = None
    cross_validated: Error | None = None  # also None without folds
    test: Error | None = None  # also None without test rows

    @property
    def ran_out_of_time(self) -> bool:
        """Whether a number is missing that more time might give."""
        lacks_a_fold = self.cross_validated is not None and self.cross_validated.mistakes is None
        return self.status == Status.STOPPED_EARLY or lacks_a_fold


class LabelledRows(NamedTuple):
    X: Inputs
    targets: Floats


@dataclass(frozen=True, eq=False)
class Experiment:
    """An SVM, with the folds and the test rows on which each combination of values is judged."""

    svm: Formulation  # It has the values of all parameters that a combination leaves out.
    kernel: Kernel  # that of `svm`, but with any gamma="scale" still in it
    row_weights: Floats | None  # for gamma="scale", which the weights of classes must not affect
    folds: list[Mask]
    # Returns the inputs of all rows for each fold, in its own scaling, or None if they are not scaled.
    inputs_by_fold: Callable[[], Iterable[Floats] | None]
    test: LabelledRows | None = None

    def with_values(self, combination: Combination) -> "Experiment":
        """Return the same experiment at these values. One that the SVM cannot take raises an InputError."""
        kernel = kernel_with_values(self.kernel, combination)
        changes: dict[str, Any] = {path: combination[path] for path in SVM_PARAMETERS if path in combination}
        svm = replace(self.svm, kernel=kernel.resolved(self.svm.X, self.row_weights), **changes)
        return replace(self, svm=svm, kernel=kernel)

    def key_at(self, combination: Combination) -> tuple[bytes, str]:
        """Return a key for caches that is the same wherever the SVM at these values is."""
        try:
            experiment = self.with_values(combination)
        except InputError as error:
            return b"", str(error)
        return experiment.svm.key, str(experiment.kernel)

    def score(self, combination: Combination, seconds: float) -> Scores:
        """Fit the SVM at these values. The fit has this many seconds, and so has the cross-validation."""
        try:
            return self.with_values(combination)._score(seconds)
        except InputError as error:  # For example, the kernel overflows, or ν is too large for the classes.
            return Scores("refused", str(error))

    def _score(self, seconds: float) -> Scores:
        model = self.svm.solve(None if math.isinf(seconds) else seconds)
        if model.status != Status.OPTIMAL:
            return Scores(str(model.status), model.remark)
        model = model.with_min_norm_alpha()  # Where α is not unique, the page counts the support of this one.

        test_error = None
        if self.test is not None:
            share = model.error(self.test.targets, model.decision(self.test.X))
            test_error = Error.over_parts([share], [len(self.test.targets)])
        return Scores(
            status=str(model.status),
            support_count=len(model.support),
            training=Error.over_parts([model.error(self.svm.targets, model.f)], [len(self.svm.y)]),
            cross_validated=self.cross_validated_error(seconds) if self.folds else None,
            test=test_error,
        )

    def cross_validated_error(self, seconds: float) -> Error:
        """Return the mean error over the folds. Each fold learns its own scaling and gamma="scale"."""
        sizes = [int(held_out.sum()) for held_out in self.folds]
        scaled_inputs = self.inputs_by_fold()
        has_fixed_kernel = self.kernel == self.svm.kernel
        if scaled_inputs is None and has_fixed_kernel:  # Then all folds can be done at once, which is faster.
            return Error.over_parts(errors_by_fold([self.svm], self.folds, seconds)[:, 0], sizes)

        deadline = time.perf_counter() + seconds
        inputs = itertools.repeat(self.svm.X) if scaled_inputs is None else scaled_inputs
        errors = []
        for held_out, X in zip(self.folds, inputs, strict=False):
            weights = None if self.row_weights is None else self.row_weights[~held_out]
            fold_svm = replace(self.svm, X=X, kernel=self.kernel.resolved(X[~held_out], weights))
            errors.append(errors_by_fold([fold_svm], [held_out], deadline - time.perf_counter()).item())
        return Error.over_parts(errors, sizes)


def best_index(all_scores: Sequence[Scores | None]) -> int | None:
    """Return the index of the lowest cross-validated error, if any is known. The first wins a tie."""
    errors = {}
    for index, scores in enumerate(all_scores):
        if scores and scores.cross_validated and math.isfinite(scores.cross_validated.value):
            errors[index] = float(f"{scores.cross_validated.value:.12g}")  # Rounding must not break a tie.
    return min(errors, key=errors.__getitem__, default=None)
