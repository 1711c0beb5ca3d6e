import pytest
from sklearn.metrics.pairwise import rbf_kernel

from tests.explorer.scenes import drawn, fit_of
from tests.explorer.views.peer import close, svc
from tests.explorer.views.shown import Shown


def test_the_probes_bars_sum_to_f_minus_b():
    scene = drawn(kernel="rbf(gamma=8)", options={"probe": [0.4, -0.1]})
    shown, peer = Shown(scene, "probe"), svc(scene, gamma=8)
    f, (bars,) = peer.decision_function([[0.4, -0.1]])[0], shown.traces("bars")
    votes = peer.dual_coef_[0] * rbf_kernel(peer.support_vectors_, [[0.4, -0.1]], 8)[:, 0]
    assert len(bars["x"]) < len(votes) and sum(bars["x"]) == pytest.approx(f - peer.intercept_[0], abs=1e-5)
    assert bars["x"][0] == pytest.approx(votes[peer.support_ == bars["customdata"][0]][0], abs=1e-5)
    assert close(shown.facts["f(x)"], f) and shown.facts["predicted class"] == scene.class_name(f)
    assert close(shown.facts["signed distance in feature space, f/‖w‖"], f / fit_of(scene).norm_w)


@pytest.mark.parametrize(("degree", "is_lost"), [(2, False), (10, True)])
def test_a_sum_that_rounding_has_lost_is_not_given_as_a_number(degree, is_lost):
    scene = drawn("sine", f"poly(degree={degree}, gamma=10, coef0=1)", options={"probe": [2.5, 0]})
    shown = Shown(scene, "probe")
    assert ("The terms cancel" in shown.text) == is_lost
    assert (shown.facts["sum of the bars"] == "lost to rounding") == is_lost
