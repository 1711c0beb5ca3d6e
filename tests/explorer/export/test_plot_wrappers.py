"""`explorer.plot` draws what a whole wrapped model predicts."""

import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import make_blobs
from sklearn.ensemble import BaggingClassifier
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, HalvingGridSearchCV, RandomizedSearchCV
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import explorer
from core import SVM, SVR, InputError
from explorer.export.plot import grid_picture
from tests.core.oracle import moons

pytestmark = pytest.mark.filterwarnings("error")

X, y = moons(40)
BLOBS, BLOB_LABELS = make_blobs(45, random_state=0)
CURVE_X = np.linspace(0, 3, 30)[:, None]
CURVE_Y = np.exp(np.sin(2 * CURVE_X[:, 0]) + np.random.default_rng(0).normal(0, 0.2, 30))
COSTS = {"C": [0.1, 10]}


@pytest.fixture(autouse=True)
def coarse_grid(monkeypatch):
    monkeypatch.setattr(grid_picture, "GRID_SIZE", (90, 60))


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def legend_of(model, X, y):
    """Return the points of each trace that the legend lists, by its name."""
    legend = {}
    for trace in explorer.plot(model, X, y).data:
        if trace.showlegend:
            points = np.array([trace.x, trace.y], float).T
            legend[trace.name] = points[np.isfinite(points).all(axis=1)]
    return legend


def rows_in(legend, X, *names):
    marked = {tuple(point) for name in names for point in legend.get(name, ())}
    return {row for row, point in enumerate(X) if tuple(point) in marked}


def ringed_rows(legend, X):
    return rows_in(legend, X, "free support vector", "bounded support vector")


def title_of(model, X, y):
    return explorer.plot(model, X, y).layout.annotations[0].text


@pytest.mark.parametrize("model", [SVM(), svm.SVC(), SVR(), svm.SVR()], ids=repr)
def test_a_y_of_one_column_gives_the_same_picture(model):
    inputs = X if hasattr(model, "decision_function") else X[:, :1]
    model.fit(inputs, y)
    column = pd.Series(y, name="target")
    assert explorer.plot(model, inputs, y[:, None]) == explorer.plot(model, inputs, y)
    assert explorer.plot(model, inputs, column.to_frame()) == explorer.plot(model, inputs, column)


@pytest.mark.parametrize("labels", [("-1", "+1"), ("2", "10")])
def test_text_labels_that_spell_numbers_have_their_true_error(labels):
    names = np.where(y > 0, labels[1], labels[0])
    model = scaled(SVM()).fit(X, names)
    assert f"error {1 - model.score(X, names):.1%}" in title_of(model, X, names)


def test_a_search_over_our_svm_is_drawn_as_its_best_estimator():
    search = GridSearchCV(SVM(), COSTS, cv=2).fit(X, y)
    assert explorer.plot(search, X, y) == explorer.plot(search.best_estimator_, X, y)


@pytest.mark.parametrize(
    "model",
    [
        GridSearchCV(scaled(SVM()), {"svm__C": [10]}, cv=2),
        scaled(RandomizedSearchCV(svm.SVC(), {"C": [10]}, n_iter=1, cv=2)),
        HalvingGridSearchCV(scaled(svm.SVC()), {"svc__C": [10]}, cv=2),
        OneVsRestClassifier(scaled(SVM(C=10))),
        scaled(OneVsOneClassifier(svm.SVC(C=10))),
    ],
    ids=["grid", "randomized", "halving", "one-vs-rest", "one-vs-one"],
)
def test_a_wrapper_that_predicts_by_one_svm_shows_its_margins_and_support_vectors(model):
    frame = pd.DataFrame(X, columns=["a", "b"])
    legend = legend_of(model.fit(frame, y), frame[["b", "a"]], y)
    peer = scaled(svm.SVC(C=10, tol=1e-9)).fit(X, y)
    np.testing.assert_allclose(peer.decision_function(legend["boundary f = 0"]), 0, atol=0.02)
    np.testing.assert_allclose(np.abs(peer.decision_function(legend["margins f = ±1"])), 1, atol=0.02)
    assert ringed_rows(legend, X) == set(peer[-1].support_)


@pytest.mark.parametrize("machine", [SVM("rbf"), svm.SVC(gamma=1, tol=1e-9)], ids=repr)
@pytest.mark.parametrize(("wrapper", "scheme"), [(OneVsRestClassifier, "ovr"), (OneVsOneClassifier, "ovo")])
def test_many_machines_have_the_marks_of_our_own_many_class_svm(wrapper, scheme, machine):
    legend = legend_of(wrapper(machine).fit(BLOBS, BLOB_LABELS), BLOBS, BLOB_LABELS)
    expected = legend_of(SVM("rbf", multiclass=scheme).fit(BLOBS, BLOB_LABELS), BLOBS, BLOB_LABELS)
    assert "borders" in legend
    for name in ("free support vector", "bounded support vector", "misclassified"):
        assert rows_in(legend, BLOBS, name) == rows_in(expected, BLOBS, name)


def test_other_points_may_lack_whole_pairs_of_classes():
    model = OneVsOneClassifier(scaled(svm.SVC())).fit(BLOBS, BLOB_LABELS)
    is_first = BLOB_LABELS == 0
    assert "support vectors among these points 0" in title_of(
        model, BLOBS[is_first] + 1, BLOB_LABELS[is_first]
    )


@pytest.mark.parametrize("machine", [SVM(), svm.SVC(), svm.LinearSVC()], ids=repr)
def test_a_calibrated_ensemble_has_its_own_boundary_and_no_margins_or_support_vectors(machine):
    model = CalibratedClassifierCV(scaled(machine), cv=2).fit(X, y)
    legend = legend_of(model, X, y)
    assert set(legend) == {"boundary P = ½", "-1.0", "1.0", "misclassified"}
    np.testing.assert_allclose(model.predict_proba(legend["boundary P = ½"]), 0.5, atol=0.01)
    assert rows_in(legend, X, "misclassified") == set(np.flatnonzero(model.predict(X) != y))


def test_one_calibrated_svm_keeps_its_support_vectors():
    machine = SVM().fit(X, y)
    legend = legend_of(CalibratedClassifierCV(FrozenEstimator(machine), cv=2).fit(X, y), X, y)
    assert ringed_rows(legend, X) == set(machine.support_)
    assert "margins f = ±1" not in legend


@pytest.mark.parametrize("machine", [SVR(epsilon=0.2), svm.SVR(epsilon=0.2)], ids=repr)
def test_a_transformed_target_has_its_curve_and_its_tube_in_the_units_of_y(machine):
    model = TransformedTargetRegressor(scaled(machine), func=np.log, inverse_func=np.exp)
    legend = legend_of(model.fit(CURVE_X, CURVE_Y), CURVE_X, CURVE_Y)
    curve = legend["prediction"]
    tube = legend["tube, transformed back"]
    np.testing.assert_allclose(curve[:, 1], model.predict(curve[:, :1]))
    np.testing.assert_allclose(np.abs(np.log(tube[:, 1] / model.predict(tube[:, :1]))), 0.2)
    is_outside = np.abs(np.log(CURVE_Y / model.predict(CURVE_X))) > 0.21
    assert rows_in(legend, np.c_[CURVE_X, CURVE_Y], "bounded support vector") >= set(
        np.flatnonzero(is_outside)
    )


def test_an_edge_of_the_tube_that_no_target_can_reach_is_left_out():
    model = TransformedTargetRegressor(SVR(epsilon=5), func=np.sqrt, inverse_func=np.square)
    tube = legend_of(model.fit(CURVE_X, CURVE_Y), CURVE_X, CURVE_Y)["tube, transformed back"]
    np.testing.assert_allclose(np.sqrt(tube[:, 1]) - np.sqrt(model.predict(tube[:, :1])), 5)


def test_the_legend_lists_no_tube_where_epsilon_is_unknown():
    assert "tube f ± ε" not in legend_of(svm.NuSVR().fit(CURVE_X, CURVE_Y), CURVE_X, CURVE_Y)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (scaled(LogisticRegression()), "type LogisticRegression"),
        (GridSearchCV(LogisticRegression(), COSTS, cv=2), "type LogisticRegression"),
        (BaggingClassifier(SVM(), 2), "type BaggingClassifier"),
        (GridSearchCV(SVM(), COSTS, cv=2, refit=False), "refit=False"),
        (OneVsRestClassifier(SVR()), "different tasks"),
    ],
)
def test_other_models_are_refused_with_the_cause(model, cause):
    model.fit(X, y)
    with pytest.raises(InputError, match=cause):
        explorer.plot(model, X, y)


@pytest.mark.parametrize(
    "model",
    [
        GridSearchCV(SVM(), COSTS),
        OneVsRestClassifier(SVM()),
        CalibratedClassifierCV(SVM()),
        TransformedTargetRegressor(SVR()),
        scaled(svm.SVC()),
    ],
)
def test_a_wrapper_that_has_not_been_fitted_is_refused(model):
    with pytest.raises(InputError, match="has not been fitted"):
        explorer.plot(model, X, y)


def test_a_model_with_several_labels_for_each_point_is_refused():
    labels = np.column_stack([y > 0, X[:, 0] > 0])
    with pytest.raises(InputError, match="several labels"):
        explorer.plot(OneVsRestClassifier(SVM()).fit(X, labels), X, labels)
