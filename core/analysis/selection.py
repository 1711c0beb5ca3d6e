"""Model selection: samples, cross-validation and the ROC curve."""

import math
import time
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Ints, Mask, has_both_classes
from core.errors import InputError
from core.kernels import Kernel
from core.models.fit import Status, mistakes, without_noise
from core.models.fitting import EXPLICIT_CEILING, solver_for
from core.models.model import Model
from core.problems.c_svm import CSvm
from core.solver.run import Outcome
from core.solver.state import settle


def split(y: Floats, fraction: float, seed: int) -> Mask:
    """A stratified random choice of rows, about `fraction` of each class but never all of it."""
    if not 0 < fraction < 1:
        raise InputError(f"The share of rows to set aside must lie between 0 and 1; it is {fraction:g}.")
    random, chosen = np.random.default_rng(abs(seed)), np.zeros(len(y), bool)
    for label in (-1, 1):
        rows = random.permutation(np.flatnonzero(y == label))
        chosen[rows[: min(round(fraction * len(rows)), max(len(rows) - 1, 0))]] = True
    if not chosen.any():
        raise InputError(f"A share of {fraction:g} of {len(y)} rows sets none aside. Choose a larger share.")
    return chosen


def sample(y: Floats, size: int, seed: int = 0) -> Ints:
    """At most `size` rows, stratified, ordered by class. The same labels always give the same rows."""
    negative, positive = np.flatnonzero(y < 0), np.flatnonzero(y > 0)
    if len(y) > size:
        share = int(
            np.clip(round(size * len(negative) / len(y)), len(negative) > 0, size - (len(positive) > 0))
        )
        random = np.random.default_rng(seed)
        negative, positive = (
            np.sort(random.permutation(rows)[:n]) for rows, n in [(negative, share), (positive, size - share)]
        )
    return np.concatenate([negative, positive])


def stratified_folds(y: Floats, count: int) -> list[Mask]:
    """Each fold's held-out rows: scikit-learn's StratifiedKFold, shuffled with seed 0."""
    smallest = int(min((y > 0).sum(), (y < 0).sum()))
    if smallest < count:
        raise InputError(
            f"{count}-fold cross-validation needs {count} points of each class, but the smaller class has "
            f"{smallest}. Add points or use fewer folds."
        )
    from sklearn.model_selection import StratifiedKFold

    splits = StratifiedKFold(count, shuffle=True, random_state=0).split(y, y)
    return [np.isin(np.arange(len(y)), held_out) for _, held_out in splits]


def cross_validate(
    X: Floats,
    y: Floats,
    kernel: Kernel,
    Cs: Sequence[float],
    folds: list[Mask],
    seconds: float = math.inf,
    weights: Floats | None = None,
) -> Floats:
    """The mean error over the folds for each C, ascending; NaN where a fit has no answer in time.

    The weights scale the bounds; in the error each point counts once.

    All fits share one solver, and so its rows of K. A held-out point simply has the bound 0: it cannot
    pull on the boundary, and the solver still tracks its f. Each C starts from the last one's answer.
    """
    deadline = time.perf_counter() + seconds
    svms = [CSvm(X, y, kernel, C, weights) for C in Cs]
    with np.errstate(all="ignore"):
        solver = solver_for(svms[0].problem)[0]
    state, errors = solver.state, np.full((len(folds), len(Cs)), np.nan)
    for fold, held_out in enumerate(folds):
        last_C, truth, training = None, y[held_out], ~held_out
        for column, svm in enumerate(svms):
            if time.perf_counter() > deadline:
                break
            C, bounds = svm.C, np.where(held_out, 0.0, svm.problem.bounds)
            at_bound = training & (state.alpha >= state.C)
            if last_C is None or not kernel.definite or math.inf == C:
                solver.start(bounds, np.zeros(len(y)), y)
            elif at_bound.any():  # otherwise no bound was felt, and the answer stands
                ratio = C / last_C
                solver.drift *= ratio
                alpha = np.where(at_bound, bounds, state.alpha * ratio)
                solver.start(bounds, alpha, y - (y - state.g) * ratio)
            if solver.solve(deadline, EXPLICIT_CEILING) == Outcome.CONVERGED:
                last_C, f = C, settle(state, solver.largest)[0] + truth - state.g[held_out]
                errors[fold, column] = mistakes(truth, without_noise(f)).mean()
                continue
            last_C, careful = None, svm.subset(training).solve(deadline - time.perf_counter()).machine
            if careful.status == Status.OPTIMAL:
                errors[fold, column] = mistakes(truth, careful.decision(X[held_out])).mean()
    return errors.mean(axis=0)


def leave_one_out_error(svm: CSvm, model: Model, seconds: float = math.inf) -> float:
    """The share of points that the SVM of all the others gets wrong; NaN where a fit has no answer in time.

    `model` is the SVM of all points. Without a point whose α is 0 it is still optimal, and gets that point
    right. So only support vectors need a new fit, and their share bounds the error.
    """
    if model.machine.status != Status.OPTIMAL:
        return math.nan
    deadline, wrong = time.perf_counter() + seconds, 0
    for row in model.machine.support:
        others = np.arange(len(svm.y)) != row
        if not has_both_classes(svm.y[others]):  # nothing is left to speak for its class
            wrong += 1
            continue
        fit = svm.subset(others).solve(max(deadline - time.perf_counter(), 0.0), model).machine
        if fit.status != Status.OPTIMAL:
            return math.nan
        wrong += int(mistakes(svm.y[~others], fit.decision(svm.X[~others]))[0])
    return wrong / len(svm.y)


def confusion(y: Floats, f: Floats) -> Ints:
    """Counts at the threshold f = 0: true class by row, predicted class by column, −1 first."""
    return np.bincount(2 * (y > 0) + (f > 0), minlength=4).reshape(2, 2)


def roc(y: Floats, f: Floats) -> tuple[Floats, Floats, float]:
    """False and true positive rates over all thresholds, and the area under them."""
    from sklearn.metrics import auc, roc_curve

    # Points on a margin share one f; rounding must not rank them.
    false_rate, true_rate, _ = roc_curve(y, np.where(np.abs(np.abs(f) - 1) < 1e-9, np.sign(f), f))
    return false_rate, true_rate, float(auc(false_rate, true_rate))
