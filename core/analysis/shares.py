"""The two shares between which ν lies."""

import numpy as np

from core.models.fit import MARGIN_TOLERANCE
from core.models.model import Model
from core.models.regression import Regression


def shares_around_nu(model: Model) -> tuple[float, float]:
    """The share of points with slack, and that of support vectors, both by weight.

    Of several machines, they are the two that come closest to ν.
    """
    below, above = [], []
    for fit in model.machines:
        weights = fit.bounds if np.isfinite(fit.C) else np.ones(len(fit.y))
        total = weights.sum() / (2 if isinstance(model, Regression) else 1)  # which has each point twice
        below.append(float(weights[fit.slack > MARGIN_TOLERANCE * fit.unit].sum() / total))
        above.append(float(weights[fit.support].sum() / total))
    return max(below), min(above)
