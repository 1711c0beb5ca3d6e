import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.svm import SVC

from core.analysis.gradient_descent import gradient_descent

pytestmark = pytest.mark.only_engine("numpy")  # No engine takes part.


@pytest.mark.parametrize("C", [0.1, 1])
def test_gradient_descent_approaches_the_svms_objective_from_above(C):
    X, labels = make_blobs(40, centers=[(-1, 0), (1, 1)], random_state=0)
    y = 2.0 * labels - 1
    peer = SVC(kernel="linear", C=C, tol=1e-10).fit(X, y)
    optimum = (peer.coef_**2).sum() / 2 + C * np.maximum(1 - y * peer.decision_function(X), 0).sum()
    objective = gradient_descent(X, y, np.full(40, C), 20_000).objective
    assert objective[0] == pytest.approx(40 * C)
    assert objective.min() > optimum - 1e-6
    assert objective[-1] == pytest.approx(optimum, rel=0.002)
