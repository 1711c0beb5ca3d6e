"""The view "Many samples"."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from core.datasets import GENERATORS
from explorer.views.baselines.sample_trials import Sampler
from tests.explorer.scenes import drawn, set_up, value
from tests.explorer.views.shown import Shown


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_means_and_spreads_are_those_of_scikit_learn_on_the_same_samples(class_weight):
    scene = set_up("unbalanced", kernel='rbf(gamma="scale")', C=2, class_weight=class_weight or ())
    shown = Shown(scene.with_changes(options={"samples-count": 8, "samples-size": 50}), "samples")
    sampler = Sampler.from_scene(scene)
    test = sampler.pool.test_X, sampler.pool.test_y
    rows = {name: cells for name, *cells in shown.table()[1:]}
    for name, peer in {"SVM": SVC, "Logistic": LogisticRegression}.items():
        model = peer(C=2, tol=1e-9, class_weight=class_weight)
        errors = [100 * (1 - model.fit(*sampler.sample(50, number)).score(*test)) for number in range(8)]
        mean, deviation = map(value, rows[name][1].split(" ± "))
        assert (mean, deviation) == pytest.approx((np.mean(errors), np.std(errors, ddof=1)), abs=0.06)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, generator in GENERATORS.items()
        if generator.task == "classify" and generator.classes == 2
    ],
)
def test_the_samples_come_from_the_distribution_of_the_planes_points(name):
    scene = set_up(name, size=400, seed=5)
    sampler = Sampler.from_scene(scene)
    peer = SVC(gamma=4, C=10).fit(*sampler.sample(1000, 0))
    on_pool = peer.score(sampler.pool.test_X[:1500], sampler.pool.test_y[:1500])
    assert peer.score(scene.points.X, scene.points.signs) == pytest.approx(on_pool, abs=0.08)


def test_the_learning_curve_falls_towards_the_training_error():
    shown = Shown(drawn(options={"samples-figure": "curve", "samples-count": 4}), "samples")
    curves = {trace["name"]: trace["y"] for trace in shown.traces("learning-curve")}
    test, training = curves["SVM"], curves["SVM, training"]
    assert test[0] > 3 * test[-1]
    assert test[0] - training[0] > 10 > 2 > abs(test[-1] - training[-1])


def test_samples_without_a_hard_margin_are_counted_and_left_out():
    scene = drawn("overlapping", "linear", "inf", options={"samples-count": 20, "samples-size": 10})
    shown = Shown(scene, "samples")
    solved_count = len(shown.traces("spread")[0]["y"])
    assert 0 < solved_count < 20
    assert f"On {20 - solved_count} of 20 samples" in shown.text
