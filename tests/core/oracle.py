"""Independent computations that the tests hold the solver against."""

import numpy as np
from sklearn.datasets import make_moons


def moons(m, seed=0, noise=0.3):
    X, y = make_moons(m, noise=noise, random_state=seed)
    return X, 2.0 * y - 1


def assert_kkt(fit, tolerance=1e-7):
    """The KKT conditions, with f summed afresh from α."""
    alpha, y = fit.alpha, fit.y
    margins = y * (fit.kernel(fit.X) @ (alpha * y) + fit.b)
    assert alpha.min() >= 0 and (alpha <= fit.bounds).all()
    assert abs(alpha @ y) <= 1e-9 * alpha.max()
    assert (margins[alpha < fit.bounds] >= 1 - tolerance).all()
    assert (margins[alpha > 0] <= 1 + tolerance).all()
    np.testing.assert_allclose(fit.f * y, margins, atol=tolerance)


def ages_and_salaries():
    """Columns whose scales lie far apart."""
    random = np.random.default_rng(0)
    X = np.column_stack([random.integers(18, 61, 200), 1000 * random.integers(15, 151, 200)]).astype(float)
    return X, np.where(X[:, 0] / 10 + X[:, 1] / 35000 + random.normal(0, 0.7, 200) > 6.5, 1.0, -1.0)
