"""Finds the exact fractions behind a two-class C-SVM's solution, where they are small.

Each α and b is rounded to a nearby fraction. That guess counts only if it meets all KKT conditions in exact
arithmetic, so a number that merely lies close to a fraction is never shown as one.
"""

import math
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from core.analysis.exact_kernels import ExactPoint, exact_dot, exact_kernel_value, exact_value
from core.analysis.listed_features import listed_features
from core.analysis.surds import MAX_DENOMINATOR, NotExactError, Surd, as_fraction
from core.models.fit import Fit, Status

MAX_KERNEL_VALUES = 2000  # Exact arithmetic is slow, and larger problems are no exercises.
_GUESS_TOLERANCE = 1e-7


class ExactSolution(NamedTuple):
    alpha: list[Fraction]  # for each support vector
    b: Fraction
    norm_w_squared: Fraction
    objective: Fraction  # the primal and the dual value, which are equal
    w: list[Surd] | None  # for the kernel's `listed_features`, if it has those and they are exact


def find_exact_solution(fit: Fit) -> ExactSolution | None:
    """Return the fit's solution in fractions, or None if no small ones solve its problem."""
    if fit.status != Status.OPTIMAL or len(fit.y) * len(fit.support) > MAX_KERNEL_VALUES:
        return None
    with suppress(NotExactError):
        return _guess_and_verify(fit)
    return None


def _nearby_fraction(value: float, scale: float) -> Fraction:
    if not math.isfinite(value):
        raise NotExactError
    fraction = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    if abs(fraction - value) > _GUESS_TOLERANCE * scale:
        raise NotExactError
    return fraction


def _guess_and_verify(fit: Fit) -> ExactSolution | None:
    support = fit.support.tolist()
    alpha = {i: _nearby_fraction(fit.alpha[i], scale=fit.alpha[i]) for i in support}
    b = _nearby_fraction(fit.b, scale=1.0)
    y = [int(label) for label in fit.y]
    if sum(alpha[i] * y[i] for i in support) != 0:
        return None

    points = [[Surd.from_float(value) for value in row] for row in fit.X.tolist()]
    norm_w_squared = Fraction(0)
    for j, point in enumerate(points):
        K_j = {i: exact_kernel_value(fit.kernel, points[i], point).to_fraction() for i in support}
        kernel_sum = sum((alpha[i] * y[i] * K_j[i] for i in support), Fraction(0))
        alpha_j = alpha.get(j, Fraction(0))
        bound = as_fraction(fit.bounds[j]) if math.isfinite(fit.bounds[j]) else math.inf
        if not _meets_kkt_conditions(alpha_j, bound, y[j] * (kernel_sum + b)):
            return None
        norm_w_squared += alpha_j * y[j] * kernel_sum

    coefficients = [Surd(alpha[i] * y[i]) for i in support]
    w = _exact_w(fit, [points[i] for i in support], coefficients, norm_w_squared)
    objective = sum(alpha.values()) - norm_w_squared / 2
    return ExactSolution(list(alpha.values()), b, norm_w_squared, objective, w)


def _meets_kkt_conditions(alpha: Fraction, bound: Fraction | float, y_times_f: Fraction) -> bool:
    if not 0 <= alpha <= bound:
        return False
    if y_times_f > 1:
        return alpha == 0
    return y_times_f == 1 or alpha == bound


def _exact_w(
    fit: Fit, support_vectors: list[ExactPoint], coefficients: list[Surd], norm_w_squared: Fraction
) -> list[Surd] | None:
    """Return w = Σ αᵢyᵢφ(xᵢ), if the features are exact. Then w has the length that the kernel gives it."""
    features = listed_features(fit.kernel)
    if features is None:
        return None
    with suppress(NotExactError):
        w = [
            exact_dot(coefficients, [exact_value(feature, x) for x in support_vectors])
            for feature in features
        ]
        if exact_dot(w, w) == Surd(norm_w_squared):
            return w
    return None
