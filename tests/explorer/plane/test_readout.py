import numpy as np
from sklearn.metrics.pairwise import rbf_kernel

from explorer.plane.readout import statistics
from tests.explorer.scenes import fit_of
from tests.explorer.views.peer import MOONS, close, svc


def test_the_panels_read_out():
    peer, X, y = svc(MOONS), MOONS.points.X, MOONS.points.signs
    norm = (peer.dual_coef_ @ rbf_kernel(peer.support_vectors_, gamma=1) @ peer.dual_coef_.T).item() ** 0.5
    shown = dict(statistics(MOONS, fit_of(MOONS)))
    assert shown["support vectors"] == f"{len(peer.support_)} of 60"
    assert shown["training error"] == f"{1 - peer.score(X, y):.1%}"
    assert shown["test error"] == f"{1 - peer.score(MOONS.test.X, MOONS.test.signs):.1%}"
    assert close(shown["‖w‖"], norm, 3) and close(shown["margin 1/‖w‖"], 1 / norm, 3)
    assert close(shown["mean hinge loss"], np.maximum(0, 1 - y * peer.decision_function(X)).mean(), 3)
