"""Minimises a linear SVM's primal objective by gradient descent, so that it can be shown beside SMO.

The objective is ½‖w‖² + Σ Cᵢ·max(0, 1 − yᵢf(xᵢ)). The hinge has no derivative at its corner, where the
slope 0 is taken. Strictly, the method is therefore subgradient descent.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats


class Descent(NamedTuple):
    """The line and its objective after each step. The first row is the start, w = 0 and b = 0."""

    w: Floats
    b: Floats
    objective: Floats


def gradient_descent(X: Floats, y: Floats, costs: Floats, step_count: int) -> Descent:
    """Take this many steps. `costs` has each point's C, which must be finite.

    The step size is 1/(t + t₀) at step t. The start t₀ suits the scale of the points and of C.
    """
    delay = 1 + costs @ ((X**2).sum(axis=1) + 1)
    w = np.zeros((step_count + 1, X.shape[1]))
    b = np.zeros(step_count + 1)
    objective = np.empty(step_count + 1)
    for step in range(step_count + 1):
        slack = np.maximum(1 - y * (X @ w[step] + b[step]), 0)
        objective[step] = w[step] @ w[step] / 2 + costs @ slack
        if step < step_count:
            pulls = np.where(slack > 0, costs * y, 0)
            step_size = 1 / (step + delay)
            w[step + 1] = w[step] - step_size * (w[step] - pulls @ X)
            b[step + 1] = b[step] + step_size * pulls.sum()
    return Descent(w, b, objective)
