"""The SVM's linear rivals, the perceptron and logistic regression, and how far a line turns on resamples."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints

LOOKS = 20_000  # at one point each, after which the perceptron ends its pass and is stopped
NEWTON_STEPS = 100


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """f(x) = ⟨w, x⟩ + b."""

    w: Floats
    b: float

    def decision(self, X: Floats) -> Floats:
        return X @ self.w + self.b

    def nearest(self, X: Floats, y: Floats) -> float:
        """The least of y·f/‖w‖: negative if a point is on the wrong side, and NaN where w = 0."""
        return float((y * self.decision(X)).min()) / math.hypot(*self.w) if self.w.any() else math.nan


def _standardised(X: Floats) -> tuple[Floats, Floats, float]:
    """The points, their mean, and their root mean square distance from it. One scale keeps the angles."""
    centre = X.mean(axis=0)
    scale = math.sqrt(((X - centre) ** 2).sum(axis=1).mean()) or 1.0
    return (X - centre) / scale, centre, scale


def perceptron(X: Floats, y: Floats, weights: Floats) -> Hyperplane:
    """From w = 0 and b = 0, in the order given: where y·f ≤ 0, add y·x to w and y to b, times the weight.

    Its steps depend on the origin and the unit, so it works on standardised points.
    """
    Z, centre, scale = _standardised(X)
    signed = np.column_stack([Z * y[:, None], y, weights]).tolist()
    w1 = w2 = b = 0.0
    for _ in range(math.ceil(LOOKS / len(y))):
        is_settled = True
        for z1, z2, sign, weight in signed:
            if w1 * z1 + w2 * z2 + b * sign <= 0:
                w1, w2, b, is_settled = w1 + weight * z1, w2 + weight * z2, b + weight * sign, False
        if is_settled:
            break
    w = np.array([w1, w2]) / scale
    return Hyperplane(w, b - float(w @ centre))


def logistic_regression(X: Floats, y: Floats, costs: Floats) -> Hyperplane:
    """Minimises ½‖w‖² + Σ Cᵢ ln(1 + exp(−yᵢf(xᵢ))) by Newton's method. As in the SVM, b is not penalised."""
    Z, centre, scale = _standardised(X)
    signed, shares = np.column_stack([Z * y[:, None], y]), costs / costs.sum()
    # Beyond these limits the smaller of the two terms is lost in rounding.
    penalty = np.array([1.0, 1, 0]) / min(max(float(costs.sum()) * scale * scale, 1e-12), 1e14)

    def objective(theta: Floats) -> float:
        return float(penalty @ theta**2 / 2 + shares @ np.logaddexp(0, -signed @ theta))

    theta = np.zeros(3)
    value = objective(theta)
    for _ in range(NEWTON_STEPS):
        doubt = np.exp(-np.logaddexp(0, signed @ theta))  # the probability given to the other class
        gradient = penalty * theta - (shares * doubt) @ signed
        hessian = np.diag(penalty) + (signed.T * (shares * doubt * (1 - doubt))) @ signed
        step = np.linalg.lstsq(hessian, gradient)[0]
        if gradient @ step <= 1e-14 * value:
            theta -= step
            break
        while (lower := objective(theta - step)) > value:
            step /= 2
        theta, value = theta - step, lower
    w = np.where(np.abs(theta[:2]) * (1 + penalty[:2]) > 1e-13, theta[:2], 0) / scale
    return Hyperplane(w, float(theta[2] - w @ centre))


def resamples(y: Floats, count: int, seed: int = 0) -> list[Ints]:
    """Rows drawn with replacement, in a random order. Each class keeps its size, so none is lost."""
    random, classes = np.random.default_rng(seed), [np.flatnonzero(y == sign) for sign in (-1, 1)]
    return [
        random.permutation(np.concatenate([random.choice(rows, len(rows)) for rows in classes]))
        for _ in range(count)
    ]


def angular_spread(lines: Sequence[Hyperplane]) -> float:
    """The root mean square angle between each w and their mean direction, in degrees. w = 0 has no angle."""
    angles = np.array([math.atan2(line.w[1], line.w[0]) for line in lines if line.w.any()])
    if len(angles) < 2:
        return math.nan
    turns = np.angle(np.exp(1j * (angles - np.angle(np.exp(1j * angles).sum()))))
    return round(math.degrees(math.sqrt(np.mean(turns**2))), 9)
