import json
from urllib.request import urlopen

import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.datasets import make_blobs
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PowerTransformer, StandardScaler

import explorer
from core import SVM, SVR, InputError, OneClassSVM
from tests.core.oracle import moons
from tests.explorer.scenes import MARKUP


def test_plot_draws_the_models_boundary_and_support_vectors():
    X, y = moons(80)
    frame, labels = pd.DataFrame(X, columns=["width", MARKUP]), np.where(y > 0, "yes", "no")
    model = SVM(C=5).fit(frame, labels)
    figure = explorer.plot(model, frame, labels)
    traces = {trace.name: trace for trace in figure.data}
    boundary = pd.DataFrame(
        {"width": traces["boundary f = 0"].x, MARKUP: traces["boundary f = 0"].y}
    ).dropna()
    assert len(boundary) > 100 and np.abs(model.decision_function(boundary)).max() < 0.005
    assert len(traces["free support vector"].x) + len(traces["bounded support vector"].x) == len(
        model.support_
    )
    assert len(traces["yes"].x) == 40 and figure.layout.xaxis.title.text == "width"
    assert "<img" not in figure.layout.yaxis.title.text


def test_plot_shows_other_points_as_a_test_set():
    traces = explorer.plot(SVM().fit(*moons(80)), *moons(30, seed=1)).data
    assert [len(trace.x) for trace in traces if "(test)" in (trace.name or "")] == [15, 15]


def test_plot_refuses_what_is_not_in_the_plane():
    X, y = np.eye(3), [0, 1, 1]
    with pytest.raises(InputError, match="two columns"):
        explorer.plot(SVM().fit(X, y), X, y)
    with pytest.raises(InputError, match="fitted"):
        explorer.plot(SVM(), X, y)


def traces_of(*arguments):
    return {trace.name: trace for trace in explorer.plot(*arguments).data}


def places(trace):
    found = np.array([trace.x, trace.y], float).T
    return found[~np.isnan(found).any(axis=1)]


def ringed(traces):
    return {
        tuple(own)
        for name in ("free support vector", "bounded support vector")
        for own in places(traces[name])
    }


@pytest.mark.parametrize(
    "model",
    [SVM(), svm.SVC(), make_pipeline(StandardScaler(), SVM()), make_pipeline("passthrough", svm.SVC())],
)
def test_plot_matches_columns_by_name_or_refuses(model):
    X, y = moons(40)
    model.fit(frame := pd.DataFrame(X, columns=["a", "b"]), y)
    assert explorer.plot(model, frame.assign(c=0)[["b", "c", "a"]], y) == explorer.plot(model, frame, y)
    with pytest.raises(InputError, match='fitted on the columns "a", "b", but X has "b", "c"'):
        explorer.plot(model, frame.set_axis(["b", "c"], axis=1), y)


@pytest.mark.parametrize(
    "model",
    [
        svm.SVC(C=3),
        svm.NuSVC(nu=0.4),
        make_pipeline(StandardScaler(), svm.SVC()),
        make_pipeline(StandardScaler(), SVM()),
        SVM(lambda A, B: (1 + A @ B.T) ** 2),
        SVM(nu=0.4),
        OneClassSVM(nu=0.3),
        svm.OneClassSVM(nu=0.3),
    ],
)
def test_plot_draws_any_svms_own_boundary_and_support_vectors(model):
    X, y = moons(80)
    traces = traces_of(model.fit(X, y), X, y)
    assert np.abs(model.decision_function(places(traces["boundary f = 0"]))).max() < 0.01
    last = model[-1] if hasattr(model, "steps") else model
    assert ringed(traces) == set(map(tuple, X[last.support_])) == ringed(traces_of(model, X[::-1], y[::-1]))


def test_plot_tells_scikit_learns_bounded_support_vectors_and_those_that_are_elsewhere():
    X, y = moons(80)
    model = svm.SVC(C=3).fit(X, y)
    assert len(traces_of(model, X, y)["bounded support vector"].x) == np.sum(np.abs(model.dual_coef_) == 3)
    assert (
        "0 of them among these points" in explorer.plot(model, *moons(9, seed=1)).layout.annotations[0].text
    )


@pytest.mark.parametrize(
    "model", [SVR(epsilon=0.3), svm.SVR(epsilon=0.3), make_pipeline(StandardScaler(), SVR(epsilon=0.3))]
)
def test_plot_draws_a_regression_with_its_tube(model):
    x = np.linspace(0, 6, 30)[:, None]
    traces = traces_of(model.fit(x, np.sin(x[:, 0])), x, np.sin(x[:, 0]))
    for name, distance in {"f": 0, "tube f ± ε": 0.3}.items():
        line = places(traces[name])
        np.testing.assert_allclose(np.abs(model.predict(line[:, :1]) - line[:, 1]), distance, atol=1e-6)
    assert len(traces["points"].x) == 30 and not len(traces["points (test)"].x)


@pytest.mark.parametrize("model", [SVM(multiclass="ovr"), svm.SVC(), svm.LinearSVC()])
def test_plot_draws_many_classes_and_crosses_the_mistakes(model):
    X, y = make_blobs(90, random_state=0)
    traces = traces_of(model.fit(X, y), X, y)
    assert set(map(tuple, places(traces["misclassified"]))) == set(map(tuple, X[model.predict(X) != y]))
    assert len(places(traces["borders"])) > 100


@pytest.mark.parametrize("weights", [None, np.linspace(0.5, 2, 60)])
def test_scikit_learns_support_vectors_are_of_the_same_kinds_as_ours(weights):
    X, y = moons(60)
    models = SVM("rbf", class_weight={1: 3}), svm.SVC(gamma=1, tol=1e-9, class_weight={1: 3})
    ours, theirs = (traces_of(own.fit(X, y, weights), X, y)["bounded support vector"].x for own in models)
    assert ours == theirs and len(ours) > 5
    X, y = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), [0, 0, 1, 1]
    assert len(traces_of(svm.SVC(C=1e6).fit(X, y), X, y)["free support vector"].x) == 4


def test_plot_leaves_out_a_class_of_weight_0():
    X, y = moons(60)[0], np.arange(60) % 3
    assert "0" not in traces_of(SVM().fit(X, y, y > 0), X, y)


def test_plot_keeps_within_the_range_that_a_pipeline_takes():
    X, y = moons(60)
    model = make_pipeline(PowerTransformer("box-cox"), svm.SVC()).fit(X := X - X.min(axis=0) + 0.01, y)
    assert np.median(np.abs(model.decision_function(places(traces_of(model, X, y)["boundary f = 0"])))) < 0.01


def test_plot_shows_a_weight_as_a_size():
    X, y = moons(20)
    sizes = traces_of(SVM().fit(X, y > 0, np.where(y > 0, 4, 1)), X, y > 0)
    assert sizes["True"].marker.size[0] == 2 * sizes["False"].marker.size[0]


def test_show_starts_with_gamma_scaled_to_the_points():
    url = explorer.show(*moons(20), browser=False, block=False)
    scene = json.load(urlopen(url + "api/start", b"{}"))["scene"]
    assert scene["panels"][0]["kernel"] == 'rbf(gamma="scale")'


def test_show_serves_the_given_arrays_on_loopback():
    url = explorer.show([[0, 1], [2, 3.5]], ["a", "b"], kernel="linear", C=np.inf, browser=False, block=False)
    scene = json.load(urlopen(url + "api/start", b"{}"))["scene"]
    assert url.startswith("http://127.0.0.1:")
    assert scene["points"] == {"id": [0, 1], "x": [0, 2], "y": [1, 3.5], "target": [0, 1], "weight": [1, 1]}
    assert (scene["classes"], scene["panels"][0]["C"]) == (["a", "b"], "inf")
