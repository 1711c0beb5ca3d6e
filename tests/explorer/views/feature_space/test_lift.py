import numpy as np

from tests.explorer.scenes import drawn
from tests.explorer.views.peer import svc
from tests.explorer.views.shown import Shown


def test_in_3d_the_planes_are_the_levels_of_f_and_the_boundary_lies_on_plane_and_cone():
    scene = drawn("rings", "quadratic")
    shown, peer = Shown(scene, "lift"), svc(scene, kernel="poly", degree=2, coef0=0)

    def phi(X):
        return np.column_stack([X[:, 0] ** 2, 2**0.5 * X[:, 0] * X[:, 1], X[:, 1] ** 2])

    def places(name):
        rows = np.array([shown.trace("cone", name)[axis] for axis in "xyz"], float).T
        return rows[~np.isnan(rows).any(axis=1)]

    w, b, curve = peer.dual_coef_[0] @ phi(peer.support_vectors_), peer.intercept_[0], places("boundary")
    for name, level in {"f = 0": 0, "f = −1": -1, "f = +1": 1}.items():
        assert len(places(name)) > 3 and np.abs(places(name) @ w + b - level).max() < 1e-4
    assert len(curve) > 50 and np.abs(curve @ w + b).max() < 2e-3
    np.testing.assert_allclose(curve[:, 1] ** 2, 2 * curve[:, 0] * curve[:, 2], atol=1e-12)
    np.testing.assert_allclose(places("support vector"), phi(peer.support_vectors_))
