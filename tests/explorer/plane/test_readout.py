from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from core.models.fit import Status
from core.models.model import Model
from explorer.data.generated_points import generate_scene
from explorer.plane.models import panel_model
from explorer.plane.readout import choose_remark, statistics_table
from tests.explorer.page import frame_of
from tests.explorer.scenes import drawn, taken
from tests.explorer.views.peer import MOONS, close, svc


def test_the_panels_read_out():
    peer, X, y = svc(MOONS), MOONS.points.X, MOONS.points.signs
    norm = (peer.dual_coef_ @ rbf_kernel(peer.support_vectors_, gamma=1) @ peer.dual_coef_.T).item() ** 0.5
    shown = dict(statistics_table(MOONS, MOONS.panel, panel_model(MOONS, 0)))
    assert shown["support vectors"] == f"{len(peer.support_)} of 60"
    assert shown["training error"] == f"{1 - peer.score(X, y):.1%}"
    assert shown["test error"] == f"{1 - peer.score(MOONS.test.X, MOONS.test.signs):.1%}"
    assert close(shown["‖w‖"], norm, 3) and close(shown["margin 1/‖w‖"], 1 / norm, 3)
    assert close(shown["mean hinge loss"], np.maximum(0, 1 - y * peer.decision_function(X)).mean(), 3)


@pytest.mark.parametrize(("generator", "kernel"), [("separable", "linear"), ("rings", "quadratic")])
def test_errors_that_a_small_C_causes_are_not_blamed_on_the_kernel(generator, kernel):
    scene = drawn(generator, kernel, 0.001)
    rows = np.flatnonzero((scene.points.signs > 0) | (np.arange(60) > 15))
    frame = frame_of(scene.with_changes(points=taken(scene.points, rows)))
    assert dict(frame.statistics)["training error"] == "42.3%" and "This kernel" not in frame.remark


@pytest.mark.parametrize(
    ("generator", "kernel", "reason"),
    [("bullseye", "linear", "No straight line"), ("moons", "quadratic", "This kernel treats x and −x alike")],
)
def test_a_kernel_that_cannot_separate_the_classes_says_why(generator, kernel, reason):
    scene = generate_scene(generator, size=160, seed=3).with_changes(panels=[{"kernel": kernel, "C": 10}])
    assert frame_of(scene).remark.startswith(reason)


@pytest.mark.parametrize(("kernel", "fixes"), [("poly(degree=9)", ("nearest",)), ("rbf", ())])
def test_a_polynomial_that_runs_out_of_time_offers_another_setting(kernel, fixes):
    scene = drawn(kernel=kernel)
    late = replace(panel_model(scene, 0).machine, status=Status.STOPPED_EARLY, out_of_time=True)
    assert choose_remark(scene, 0, Model((late,))) == (late.remark, fixes)
