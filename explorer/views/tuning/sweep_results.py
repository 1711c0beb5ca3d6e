"""Computes the numbers for the "Validation curves" view.

A sweep fits the SVM at each of a list of values of one parameter, such as C, and keeps the other settings.
This module chooses those values, and measures each fit. A "machine" is one two-class SVM: a model of more
than two classes (a `Vote`) has several, and any other model has one.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from core.analysis.model_selection import cross_validate
from core.analysis.nu_bounds import NuBounds, nu_bounds
from core.arrays import Floats, Ints, Mask
from core.digest import digest
from core.errors import InputError
from core.formulations.formulation import Formulation
from core.kernels.base import Parameter
from core.models.fit import Status
from core.models.model import Model
from core.models.novelty import Novelty
from core.models.regression import Regression
from core.models.vote import Vote
from explorer.cache import Cache, ResultCache
from explorer.plane.models import CROSS_VALIDATION_SECONDS, solve_cached
from explorer.views.context import Context
from explorer.views.tuning.column_choice import ChosenColumns
from explorer.views.tuning.incremental_jobs import Job, run_jobs
from explorer.views.tuning.thumbnails import Outlines, model_outlines

_MAX_KEPT_ALPHAS = 300
_CACHE_BYTES = 16 * 2**20
_BYTES_PER_RESULT = 900 + 8 * _MAX_KEPT_ALPHAS  # without its outlines
_INVALID_VALUE_KEY = (b"", b"")  # All invalid values share one empty result in the cache.
_UNKNOWN_NU_BOUNDS = NuBounds(math.nan, math.nan)


class Errors(NamedTuple):
    """A model's error on three sets of points. An error that could not be computed is NaN."""

    training: float = math.nan
    cross_validated: float = math.nan
    test: float = math.nan


@dataclass(frozen=True, eq=False)
class SweepResult:
    """What is measured at one value of the parameter. The defaults say that no optimum was found."""

    errors: Errors = field(default_factory=Errors)
    nu_bounds: NuBounds = _UNKNOWN_NU_BOUNDS
    measures: dict[str, float] = field(default_factory=dict)  # further numbers, by the titles of their charts
    # The first machine's αᵢ, each divided by its upper bound, for the points that `kept_alphas` selects.
    relative_alpha: Floats | None = None
    outlines: Outlines = ()  # for the model's thumbnail
    w_is_zero: bool = False  # If so, the optimum has no boundary, and nothing else is measured.

    @property
    def is_complete(self) -> bool:
        """Whether nothing is missing that another attempt could find."""
        return self.w_is_zero or not math.isnan(self.errors.cross_validated)

    def size_in_bytes(self) -> int:
        return _BYTES_PER_RESULT + sum(len(outline) for outline in self.outlines)


_results_cache: Cache[SweepResult] = ResultCache(_CACHE_BYTES, SweepResult.size_in_bytes)


def sweep_values(parameter: Parameter) -> list[float]:
    """Return the values of this parameter at which the SVM is fitted, in rising order."""
    if parameter.scale == "integer":
        return list(range(1, 11))
    if parameter.scale == "signed":
        return [-10, -3, -1, -0.3, 0, 0.3, 1, 3, 10]
    if parameter.scale == "unit":
        return _evenly_spaced_values(parameter.high)
    return _log_spaced_values(parameter.low, parameter.high)


def _evenly_spaced_values(high: float) -> list[float]:
    """Return the multiples of a round step that lie between 0 and `high`, and then `high` itself."""
    # A short range gets about 12 steps, whose size has one significant digit.
    step = 0.05 if high > 0.5 else float(f"{high / 12:.1g}")
    # A multiple within a fifth of a step of `high` is left out, since it would nearly repeat it.
    step_count = math.ceil(high / step - 0.2)
    multiples = [round(n * step, 12) for n in range(1, step_count)]
    return [*multiples, high]


def _log_spaced_values(low: float, high: float) -> list[float]:
    """Return values such as 0.1, 0.3, 1, 3, 10, between the powers of ten nearest to `low` and `high`."""
    exponents = range(round(math.log10(low)), round(math.log10(high)) + 1)
    values = [float(f"{digit}e{exponent}") for exponent in exponents for digit in (1, 3)]
    return values[:-1]  # End at a power of ten.


def kept_alphas(point_count: int) -> slice:
    """Return the slice that selects the points whose α a result keeps. Of many points it takes every nth."""
    return slice(None, None, math.ceil(point_count / _MAX_KEPT_ALPHAS))


def run_sweep(
    context: Context,
    columns: ChosenColumns,
    values: list[float],
    svm_at: Callable[[float], Formulation],
    rows: Ints,
    folds: list[Mask],
) -> list[SweepResult]:
    """Return a result for each value. Those that this request had no time for are empty.

    `svm_at` gives the SVM for a value, on the scene's points with the indices `rows`. Each fold is a mask of
    the points that it holds out. With no folds, nothing is cross-validated.
    """
    inputs_per_fold = columns.fold_inputs(rows, folds)
    # Beside the SVM, a result depends on the test points, the folds, and how each fold scales the inputs.
    evaluation_key = digest(*(columns.test_set or ()), *folds, *(inputs_per_fold or ()))

    jobs: list[Job[SweepResult]] = []
    for value in values:
        try:
            svm = svm_at(value)
            measure = partial(_fit_and_measure, columns, svm, folds, inputs_per_fold)
            jobs.append(Job((svm.key, evaluation_key), measure))
        except InputError:  # such as C = ∞ with an offset that makes the kernel indefinite
            jobs.append(Job(_INVALID_VALUE_KEY, SweepResult))

    def is_final(result: SweepResult) -> bool:
        # Without folds no attempt can give a cross-validated error, so it is enough that the fit succeeded.
        was_fitted = bool(result.measures)
        return result.is_complete or (not folds and was_fitted)

    results = run_jobs(context, _results_cache, jobs, is_final)
    return [SweepResult() if result is None else result for result in results]


def _fit_and_measure(
    columns: ChosenColumns, svm: Formulation, folds: list[Mask], inputs_per_fold: list[Floats] | None
) -> SweepResult:
    try:
        model = solve_cached(svm, go_on=True)
        if model.status != Status.OPTIMAL:
            return SweepResult()
        if any(fit.w_is_zero for fit in model.machines):
            return SweepResult(w_is_zero=True)
        cross_validated_error = math.nan
        if folds:
            cross_validated_error = cross_validate([svm], folds, CROSS_VALIDATION_SECONDS, inputs_per_fold)[0]
    except InputError:  # The kernel overflows.
        return SweepResult()

    test = columns.test_set
    first_machine = model.machines[0]
    relative_alpha = first_machine.alpha / first_machine.bounds
    return SweepResult(
        errors=Errors(
            training=model.error(svm.targets, model.f),
            cross_validated=cross_validated_error,
            test=math.nan if test is None else model.error(test.targets, model.decision(test.X)),
        ),
        nu_bounds=nu_bounds(model),
        measures=_model_measures(model),
        relative_alpha=relative_alpha[kept_alphas(len(first_machine.y))],
        outlines=model_outlines(columns.scene, model) if columns.extra is None else (),
    )


def _model_measures(model: Model) -> dict[str, float]:
    """Return the numbers that describe this kind of model, by title. "@w" is shown in the chosen notation."""
    measures = {"support vectors": float(len(model.support))}
    if isinstance(model, Vote):
        return measures

    fit = model.machine
    norm_w = math.nan if fit.is_constant or not fit.norm_w else fit.norm_w
    measures["‖@w‖"] = norm_w
    if isinstance(model, Regression):
        measures["ε"] = model.epsilon
    elif isinstance(model, Novelty):
        measures["ρ"] = model.rho
    else:
        measures["margin 1/‖@w‖"] = 1 / norm_w
        measures["mean hinge loss"] = fit.mean_hinge_loss
    return measures
