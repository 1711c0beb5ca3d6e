"""Fits and measures the lines of three methods: the perceptron, logistic regression and the linear SVM.

The first two are the baselines, against which the SVM is compared. A function here takes a method as its key
in `METHODS`, and works on the points of the selected panel.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.analysis.baselines import (
    Hyperplane,
    angular_spread,
    bootstrap_samples,
    logistic_regression,
    perceptron,
)
from core.analysis.sampling import stratified_sample
from core.errors import InputError
from core.formulations.c_svm import CSvm
from core.kernels import Linear
from core.models.fit import Fit
from explorer.cache import Cache, ResultCache
from explorer.plane.models import solve_cached
from explorer.views.context import Context

RESAMPLE_COUNT = 25
MAX_RESAMPLED_POINTS = 300  # Of more points, the resamples are drawn from a sample of this size.
MAX_POINTS_DURING_DRAG = 1000
# Logistic regression's C while the SVM has a hard margin. At C = ∞ it has no minimum on separable points.
LOGISTIC_C_FOR_HARD_MARGIN = 1e6
LINEAR_ONLY_MESSAGE = (
    "The perceptron and logistic regression draw a line, so the SVM has to use the linear kernel too."
)


@dataclass(frozen=True)
class Method:
    """How a method is named and drawn. It looks the same on the plane and in every figure."""

    name: str  # in tables and sentences
    label: str  # a shorter name, beside its line
    tint: str  # the theme's name for its colour
    dashed: bool

    @property
    def dash(self) -> str:
        """The line's style, as Plotly names it."""
        return "dash" if self.dashed else "solid"


# In the order in which the view introduces them.
METHODS = {
    "perceptron": Method("perceptron", "Perceptron", "muted", dashed=True),
    "logistic": Method("logistic regression", "Logistic", "accent", dashed=False),
    "svm": Method("SVM", "SVM", "ink", dashed=False),
}

_line_cache: Cache[Hyperplane] = ResultCache(64)
_resampled_lines_cache: Cache[list[Hyperplane]] = ResultCache(64)


def linear_svm(context: Context) -> CSvm:
    """Return the selected panel's SVM problem. Raise an InputError unless its solution is a line."""
    if not isinstance(context.fit.kernel, Linear):
        raise InputError(LINEAR_ONLY_MESSAGE)
    return context.svm


def baselines_use_sample(context: Context) -> bool:
    """Tell whether the baselines are fitted on only a sample of the points, to keep up with a drag."""
    return context.interactive and len(context.scene.points) > MAX_POINTS_DURING_DRAG


def fitted_line(context: Context, method: str) -> Hyperplane:
    """Return the line that this method finds for the scene's points."""
    svm = linear_svm(context)
    if method == "svm":
        return _svm_line(context.fit)
    if not baselines_use_sample(context):
        return _line_cache.get_or_compute((svm.key, method), lambda: _fit_line(svm, method))

    point_count = len(svm.y)
    sampled_svm = svm.subset(stratified_sample(svm.y, MAX_POINTS_DURING_DRAG))
    return _line_cache.get_or_compute(
        (sampled_svm.key, method, point_count),
        lambda: _fit_line(sampled_svm, method, sampling_factor=point_count / MAX_POINTS_DURING_DRAG),
    )


def resampled_lines(context: Context, method: str) -> list[Hyperplane]:
    """Return the method's line on each bootstrap resample of the points. All methods get the same ones."""
    svm = linear_svm(context).subset(context.sample_rows(MAX_RESAMPLED_POINTS))

    def fit_each_resample() -> list[Hyperplane]:
        return [_fit_line(svm.subset(rows), method) for rows in bootstrap_samples(svm.y, RESAMPLE_COUNT)]

    return _resampled_lines_cache.get_or_compute((svm.key, method), fit_each_resample)


def direction_spread(context: Context, method: str) -> float:
    """Return how far the method's line turns from one resample to another, in degrees."""
    return angular_spread(resampled_lines(context, method))


def least_signed_distance(context: Context, method: str) -> float:
    """Return the least distance of a point from the method's line, which is negative on the wrong side."""
    return fitted_line(context, method).geometric_margin(context.svm.X, context.svm.y)


def _fit_line(svm: CSvm, method: str, sampling_factor: float = 1.0) -> Hyperplane:
    """Fit the method on the points of this SVM problem, with the same weights and the same C.

    If the points are a sample, each stands for `sampling_factor` points. Logistic regression's C is
    multiplied by that, so that the loss weighs as much against the penalty as it does on all the points.
    """
    if method == "svm":
        return _svm_line(solve_cached(svm).machine)
    return fit_baseline(svm, method, sampling_factor)


def fit_baseline(svm: CSvm, method: str, sampling_factor: float = 1.0) -> Hyperplane:
    """Fit the perceptron or logistic regression, as `_fit_line` describes."""
    weights = np.ones(len(svm.y)) if svm.weights is None else svm.weights
    if method == "logistic":
        C = svm.C if math.isfinite(svm.C) else LOGISTIC_C_FOR_HARD_MARGIN
        return logistic_regression(svm.X, svm.y, C * sampling_factor * weights)

    # The perceptron gets the points shuffled, since a file that is sorted by class would handicap it.
    order = np.random.default_rng(0).permutation(len(svm.y))
    return perceptron(svm.X[order], svm.y[order], weights[order])


def _svm_line(fit: Fit) -> Hyperplane:
    w = np.zeros(2) if fit.is_constant else fit.w  # If f is constant, w holds only rounding errors.
    return Hyperplane(w, fit.b)
