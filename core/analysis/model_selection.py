"""Estimates an SVM's error on unseen points, by k-fold or leave-one-out cross-validation.

A fold is a boolean mask that is True at the rows that it holds out. A `Formulation` is an SVM that is not yet
solved: its data, kernel and settings.
"""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from core.analysis.sampling import stratified_folds
from core.arrays import Floats, Mask, has_both_classes
from core.engines.dual_solver import DualSolver, Outcome
from core.formulations.c_svm import CSvm
from core.formulations.formulation import Formulation
from core.formulations.svr import Svr
from core.models.fit import Status, find_misclassified, round_noise_to_zero
from core.models.from_solver import set_up_solver
from core.models.model import Model
from core.models.strategies.general import EXPLICIT_CEILING


def folds_for(svm: Formulation, count: int) -> list[Mask]:
    """Return folds for the SVM's points. A regression has no classes, so all its points count as one."""
    labels = np.zeros(len(svm.y)) if isinstance(svm, Svr) else svm.y
    return stratified_folds(labels, count)


def cross_validate(
    svms: Sequence[Formulation],
    folds: list[Mask],
    seconds: float = math.inf,
    inputs: Iterable[Floats] | None = None,
) -> Floats:
    """Return each SVM's mean error over the folds, or NaN if one of its fits has no optimal answer in time.

    The SVMs must differ only in numbers such as C, because each fit starts from the answer before it. Weights
    scale the bounds on α, but in the error each point counts once.

    `inputs` gives each fold an X of its own. That serves a scaling which must not learn from held-out rows.
    """
    if inputs is None:
        return np.asarray(errors_by_fold(svms, folds, seconds).mean(axis=0))

    deadline = time.perf_counter() + seconds
    errors = []
    for X, held_out in zip(inputs, folds, strict=True):
        fold_svms = [replace(svm, X=X) for svm in svms]
        errors.append(errors_by_fold(fold_svms, [held_out], deadline - time.perf_counter()))
    return np.asarray(np.vstack(errors).mean(axis=0))


def errors_by_fold(svms: Sequence[Formulation], folds: list[Mask], seconds: float) -> Floats:
    """Return the errors that `cross_validate` averages: a row for each fold, and a column for each SVM."""
    c_svms = [svm for svm in svms if isinstance(svm, CSvm) and svm.kernel == svms[0].kernel]
    if c_svms:
        assert len(c_svms) == len(svms)
        return _errors_with_shared_solver(c_svms, folds, seconds)
    return _errors_with_separate_fits(svms, folds, time.perf_counter() + seconds)


def _errors_with_shared_solver(svms: Sequence[CSvm], folds: list[Mask], seconds: float) -> Floats:
    """Cross-validate C-SVMs that have the same kernel. This is the fast way."""
    f = held_out_f(svms, folds, seconds)
    point_errors = np.where(np.isnan(f), np.nan, find_misclassified(svms[0].y, f))
    return np.array([point_errors[:, held_out].mean(axis=1) for held_out in folds])


def _errors_with_separate_fits(svms: Sequence[Formulation], folds: list[Mask], deadline: float) -> Floats:
    """Cross-validate SVMs of any kind, by fitting each of them on each fold's training rows."""
    errors = np.full((len(folds), len(svms)), np.nan)
    for fold_index, held_out in enumerate(folds):
        model = None  # the latest answer, from which the next fit starts
        for svm_index, svm in enumerate(svms):
            seconds_left = deadline - time.perf_counter()
            if seconds_left <= 0:
                break
            model = svm.subset(~held_out).solve(seconds_left, model)
            if model.status == Status.OPTIMAL:
                decision = model.decision(svm.X[held_out])
                errors[fold_index, svm_index] = model.error(svm.targets[held_out], decision)
    return errors


def held_out_f(svms: Sequence[CSvm], folds: list[Mask], seconds: float = math.inf) -> Floats:
    """Return f at each point from the fit that held the point out, with a row for each SVM.

    The SVMs must differ only in C, which must ascend. An entry is NaN if the point is in no fold, or if its
    fit has no optimal answer in time.

    All fits share one solver, and so its cached rows of K. A point is held out by giving its α the bound 0.
    It then cannot affect the boundary, but the solver still tracks its gradient gᵢ = yᵢ − (f(xᵢ) − b).
    """
    X, y = svms[0].X, svms[0].y
    # With an indefinite kernel the answer depends on the start, so every fit must start from α = 0.
    allows_warm_start = svms[0].kernel.definite
    deadline = time.perf_counter() + seconds
    with np.errstate(all="ignore"):
        solver = set_up_solver(svms[0].problem).solver

    f = np.full((len(svms), len(y)), np.nan)
    for held_out in folds:
        solved_C = None  # the C whose answer for this fold is in the solver, if there is one
        for svm_index, svm in enumerate(svms):
            if time.perf_counter() > deadline:
                break
            bounds = np.where(held_out, 0.0, svm.problem.bounds)
            if solved_C is not None and allows_warm_start and math.isfinite(svm.C):
                _start_at_larger_C(solver, bounds, ~held_out, ratio=svm.C / solved_C)
            else:
                solver.start(bounds, np.zeros(len(y)), y)

            if solver.solve(deadline, EXPLICIT_CEILING) == Outcome.CONVERGED:
                solved_C = svm.C
                b = solver.check_optimality(svm.problem.target, y - solver.g).b
                f[svm_index, held_out] = round_noise_to_zero(b + y[held_out] - solver.g[held_out])
            else:
                # An ordinary fit has further methods for problems that are ill-conditioned.
                solved_C = None
                fit = svm.subset(~held_out).solve(deadline - time.perf_counter()).machine
                if fit.status == Status.OPTIMAL:
                    f[svm_index, held_out] = fit.decision(X[held_out])
    return f


def _start_at_larger_C(solver: DualSolver, bounds: Floats, is_training: Mask, ratio: float) -> None:
    """Scale the solver's answer into a start for new bounds, which are `ratio` times its present ones."""
    at_bound = is_training & (solver.alpha >= solver.C)
    if not at_bound.any():  # No bound has any effect, so the answer is optimal for the larger C too.
        return
    solver.gradient_error *= ratio
    alpha = np.where(at_bound, bounds, solver.alpha * ratio)
    gradient = solver.y - (solver.y - solver.g) * ratio
    solver.start(bounds, alpha, gradient)


def leave_one_out_error(svm: CSvm, model: Model, seconds: float = math.inf) -> float:
    """Return the share of points that the SVM of all other points gets wrong.

    `model` is the SVM of all points. Without a point whose α is 0 it is still optimal, and it gets that point
    right. So only the support vectors need a new fit, and their share is a bound on the error. The exception
    is w = 0, where the choice of b alone decides.

    The result is NaN if a fit has no optimal answer in time.
    """
    if model.machine.status != Status.OPTIMAL:
        return math.nan
    deadline = time.perf_counter() + seconds
    mistake_count = 0
    rows_to_refit = np.arange(len(svm.y)) if model.machine.is_constant else model.machine.support
    for row in rows_to_refit:
        is_left_out = np.arange(len(svm.y)) == row
        if not has_both_classes(svm.y[~is_left_out]):  # Without its only point, a class is never predicted.
            mistake_count += 1
            continue
        seconds_left = max(deadline - time.perf_counter(), 0.0)
        fit = svm.subset(~is_left_out).solve(seconds_left, model).machine
        if fit.status != Status.OPTIMAL:
            return math.nan
        if find_misclassified(svm.y[is_left_out], fit.decision(svm.X[is_left_out])).any():
            mistake_count += 1
    return mistake_count / len(svm.y)
