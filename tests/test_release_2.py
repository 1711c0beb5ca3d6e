"""What the second release, 1.0.0, documents still holds. This file uses nothing else, and passes there too.

It leaves out what test_release_1.py covers, and names the kernel wherever the changed default would matter.
"""

import base64
import bz2
import gzip
import importlib
import io
import json
import lzma
import math
import os
import re
import runpy
import shlex
import shutil
import socket
import subprocess
import sys
import zipfile
import zlib
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pypdfium2
import pytest
from PIL import Image
from pytest import approx
from scipy import sparse
from scipy.io import savemat
from sklearn import svm
from sklearn.base import clone
from sklearn.datasets import make_blobs, make_moons
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel, sigmoid_kernel
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

import explorer
from core import SVM, SVR, InputError, OneClassSVM, kernels

RBF = "rbf(gamma=1)"
PEER = {"gamma": 1, "tol": 1e-9}  # makes scikit-learn solve the same problem, and to the end
X, y = make_moons(60, noise=0.3, random_state=0)
X3, y3 = make_blobs(60, centers=3, random_state=0)
HEIGHTS = np.sin(2 * X[:, 0]) + X[:, 1]
WEIGHTS = np.tile([1.0, 2.0, 0.5], 20)

# Their hard margin is f(x) = x₁ − 3, with α = ½ at the two middle points.
FOUR = np.array([[1.0, 1], [2, 3], [4, 3], [6, 2]])
SIDES = np.array([-1, -1, 1, 1])
FOUR_CSV = "a,b,label\n1,1,-1\n2,3,-1\n4,3,1\n6,2,1\n"
FOUR_DECISIONS = [-2, -1, 1, 3]


def near(expected):
    return approx(np.asarray(expected), abs=1e-4)


# The estimators


def test_the_parameters_have_their_defaults():
    shared = {"warm_start": False, "max_seconds": None, "cache_size": 256}
    classifier = {"nu": None, "class_weight": None, "multiclass": "ovo", "probability": False}
    assert SVM().get_params().items() >= classifier.items()
    assert SVR().get_params().items() >= (shared | {"C": 1.0, "nu": None, "epsilon": 0.1}).items()
    assert OneClassSVM().get_params().items() >= (shared | {"nu": 0.5}).items()


def test_the_example_of_a_search_finds_what_scikit_learn_finds():
    X, y = make_moons(200, noise=0.3, random_state=0)
    search = GridSearchCV(SVM("rbf(gamma=1)"), {"C": [1, 100], "kernel__gamma": [0.1, 1, 10]}).fit(X, y)
    peer = GridSearchCV(svm.SVC(tol=1e-9), {"C": [1, 100], "gamma": [0.1, 1, 10]}).fit(X, y)
    assert search.cv_results_["mean_test_score"] == near(peer.cv_results_["mean_test_score"])
    assert len(search.best_estimator_.support_) == len(peer.best_estimator_.support_)


def test_a_hard_margin_has_the_attributes_worked_out_by_hand():
    model = SVM("linear", C=math.inf).fit(FOUR, ["no", "no", "yes", "yes"])
    assert model.classes_.tolist() == ["no", "yes"]
    assert model.n_support_.tolist() == [1, 1]
    assert model.coef_ == near([[1, 0]])
    assert model.intercept_ == near([-3])
    assert model.alpha_ == near([0, 0.5, 0.5, 0])
    assert model.primal_ == approx(0.5)
    assert model.predict([[0, 0], [3, 3], [9, 0]]).tolist() == ["no", "no", "yes"]


def test_labels_that_are_numbers_sort_as_numbers():
    model = SVM("linear").fit(FOUR, [10, 10, 2, 2])
    assert model.classes_.tolist() == [2, 10]
    assert model.decision_function(FOUR) == near([2, 1, -1, -3])


@pytest.mark.parametrize(
    ("kernel", "rows"),
    [
        (kernels.RBF(gamma=1), X),
        ("precomputed", rbf_kernel(X, gamma=1)),
        (lambda A, B: rbf_kernel(A, B, gamma=1), X),
        (RBF, sparse.csr_matrix(X)),
    ],
    ids=["object", "precomputed", "function", "sparse"],
)
def test_every_form_of_kernel_and_rows_gives_the_same_models(kernel, rows):
    classifier = SVM(kernel).fit(rows, y)
    regression = SVR(kernel).fit(rows, HEIGHTS)
    novelty = OneClassSVM(kernel).fit(rows)
    assert classifier.decision_function(rows) == near(svm.SVC(**PEER).fit(X, y).decision_function(X))
    assert regression.predict(rows) == near(svm.SVR(**PEER).fit(X, HEIGHTS).predict(X))
    assert novelty.decision_function(rows) == near(svm.OneClassSVM(**PEER).fit(X).decision_function(X))


def test_each_fit_takes_sample_weight():
    classifier = SVM(RBF).fit(X, y, sample_weight=WEIGHTS)
    regression = SVR(RBF).fit(X, HEIGHTS, sample_weight=WEIGHTS)
    novelty = OneClassSVM(RBF).fit(X, sample_weight=WEIGHTS)
    assert classifier.decision_function(X) == near(svm.SVC(**PEER).fit(X, y, WEIGHTS).decision_function(X))
    assert regression.predict(X) == near(svm.SVR(**PEER).fit(X, HEIGHTS, WEIGHTS).predict(X))
    assert novelty.score_samples(X) == near(svm.OneClassSVM(**PEER).fit(X, None, WEIGHTS).score_samples(X))


def test_rows_of_weight_0_and_their_class_are_left_out():
    rows = np.vstack([[9, 9], FOUR])
    model = SVM("linear").fit(rows, [7, *SIDES], sample_weight=[0, 1, 1, 1, 1])
    assert model.classes_.tolist() == [-1, 1]
    assert model.support_.tolist() == [2, 3]
    assert model.alpha_ == near([0, 0, 0.5, 0.5, 0])


@pytest.mark.parametrize("class_weight", ["balanced", {0: 3, 1: 0.5}])
def test_class_weight_is_that_of_scikit_learn(class_weight):
    labels = (y3 == 0).astype(int)
    model = SVM(RBF, class_weight=class_weight).fit(X3, labels)
    peer = svm.SVC(class_weight=class_weight, **PEER).fit(X3, labels)
    assert model.decision_function(X3) == near(peer.decision_function(X3))


def test_nu_takes_the_place_of_c():
    model = SVM(RBF, nu=0.4, C=1000).fit(X, y)
    assert model.decision_function(X) == near(svm.NuSVC(nu=0.4, **PEER).fit(X, y).decision_function(X))


def test_one_vs_one_is_that_of_scikit_learn():
    model = SVM(RBF, multiclass="ovo").fit(X3, y3)
    peer = svm.SVC(break_ties=True, **PEER).fit(X3, y3)
    assert model.decision_function(X3) == near(peer.decision_function(X3))
    assert model.predict(X3).tolist() == peer.predict(X3).tolist()
    assert model.support_.tolist() == peer.support_.tolist()
    assert model.n_support_.tolist() == peer.n_support_.tolist()
    assert model.support_vectors_ == near(peer.support_vectors_)
    assert model.dual_coef_ == near(peer.dual_coef_)
    assert model.intercept_ == near(peer.intercept_)
    assert model.alpha_.shape == (3, 60)


def test_one_vs_rest_has_a_column_for_each_class():
    model = SVM(RBF, multiclass="ovr").fit(X3, y3)
    peer = OneVsRestClassifier(svm.SVC(**PEER)).fit(X3, y3)
    assert model.decision_function(X3) == near(peer.decision_function(X3))
    assert model.predict(X3).tolist() == peer.predict(X3).tolist()
    assert model.primal_ == approx(sum(SVM(RBF).fit(X3, y3 == each).primal_ for each in range(3)))


def test_probabilities_are_a_rising_sigmoid_of_f_and_not_random():
    model = SVM(RBF, probability=True).fit(X, y)
    p, f = model.predict_proba(X), model.decision_function(X)
    log_odds = np.log(p[:, 1] / p[:, 0])
    assert p.sum(axis=1) == near(np.ones(60))
    assert np.corrcoef(f, log_odds)[0, 1] == approx(1)
    assert clone(model).fit(X, y).predict_proba(X) == near(p)


def test_regression_has_the_attributes_of_scikit_learn():
    model = SVR("linear", C=2, epsilon=0.3).fit(X, HEIGHTS)
    peer = svm.SVR(kernel="linear", C=2, epsilon=0.3, tol=1e-9).fit(X, HEIGHTS)
    assert model.epsilon_ == 0.3
    assert model.support_.tolist() == peer.support_.tolist()
    assert model.support_vectors_ == near(peer.support_vectors_)
    assert model.n_support_.tolist() == peer.n_support_.tolist()
    assert model.dual_coef_ == near(peer.dual_coef_)
    assert model.coef_ == near(peer.coef_)
    assert model.intercept_ == near(peer.intercept_)
    assert np.flatnonzero(model.alpha_).tolist() == peer.support_.tolist()
    assert model.kernel_ == kernels.Linear()


def test_in_regression_nu_takes_the_place_of_epsilon():
    model = SVR(RBF, nu=0.4, epsilon=5).fit(X, HEIGHTS)
    peer = svm.NuSVR(nu=0.4, **PEER).fit(X, HEIGHTS)
    free = peer.support_[abs(peer.dual_coef_[0]) < 0.999][0]
    assert model.predict(X) == near(peer.predict(X))
    assert model.epsilon_ == near(abs(peer.predict(X) - HEIGHTS)[free])


def test_a_tube_that_holds_every_point_has_no_support_vectors():
    model = SVR("linear", epsilon=10).fit(FOUR, [0, 1, 1, 4])
    assert len(model.support_) == 0
    assert model.predict(FOUR) == near([2, 2, 2, 2])


def test_one_class_has_the_attributes_of_scikit_learn():
    model = OneClassSVM(RBF, nu=0.3).fit(X)
    peer = svm.OneClassSVM(nu=0.3, **PEER).fit(X)
    assert model.offset_ == near(peer.offset_)
    assert model.decision_function(X) == near(model.score_samples(X) - model.offset_)
    assert model.support_.tolist() == peer.support_.tolist()
    assert model.dual_coef_ == near(peer.dual_coef_)
    assert model.intercept_ == near(peer.intercept_)
    assert model.alpha_.sum() == approx(0.3 * 60)
    assert model.predict(X).tolist() == np.where(peer.decision_function(X) > -1e-5, 1, -1).tolist()


@pytest.mark.parametrize(("estimator", "target"), [(SVM, y), (SVR, HEIGHTS), (OneClassSVM, y)])
def test_a_warm_start_and_a_small_cache_give_the_same_certified_answer(estimator, target):
    cold = estimator(RBF).fit(X, target)
    warm = estimator(RBF, warm_start=True, cache_size=1, max_seconds=60).fit(X + 0.1 * X3, target)
    warm.fit(X, target)
    assert warm.alpha_ == near(cold.alpha_)
    assert warm.status_ == "optimal"
    assert warm.primal_ == approx(warm.dual_)
    assert warm.gap_ < 1e-6
    assert warm.violation_ < 1e-6


def test_a_fit_that_runs_out_of_time_warns():
    rows, labels = make_moons(3000, noise=0.5, random_state=0)
    with pytest.warns(Warning):
        model = SVM(RBF, C=1e6, max_seconds=1e-6).fit(rows, labels)
    assert model.status_ == "stopped early"


def test_regression_and_one_class_take_strings():
    # The two words share no letter, so K is the identity.
    kernel, words = "normalized(subsequence(q=2))", ["cat", "dog"]
    assert SVR(kernel, C=10).fit(words, [0, 1]).predict(words) == near([0.1, 0.9])
    assert OneClassSVM(kernel).fit(words).score_samples(["cat", "eel"]) == near([0.5, 0])


@pytest.mark.parametrize(
    "model",
    [
        SVM(RBF, nu=0.9),  # at most 2·20/60 here
        SVM(RBF, multiclass="all"),
        SVM("sigmoid", C=math.inf),
        SVM("bilinear([[1, 2], [2, 1]])"),
        SVR(RBF, epsilon=-1),
        OneClassSVM(RBF, nu=2),
    ],
)
def test_a_bad_parameter_is_an_input_error(model):
    with pytest.raises(InputError):
        model.fit(X3, y3 == 0)


def test_a_wrong_type_is_a_type_error_too():
    rows = FOUR.astype(object)
    rows[0, 0] = {"a": 1}
    with pytest.raises(InputError) as raised:
        SVM(RBF).fit(rows, SIDES)
    assert isinstance(raised.value, TypeError)


@pytest.mark.parametrize("name", ["core.solver.textbook", "explorer.data.reading"])
def test_the_modules_that_the_docs_send_a_reader_to_exist(name):
    assert importlib.import_module(name).__name__ == name


# Kernels


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (kernels.Quadratic(), (X @ X3.T) ** 2),
        (kernels.Poly(degree=2, gamma=0.5, coef0=3), polynomial_kernel(X, X3, 2, 0.5, 3)),
        (kernels.RBF(gamma=0.3), rbf_kernel(X, X3, 0.3)),
        (kernels.Sigmoid(gamma=0.2, coef0=-1), sigmoid_kernel(X, X3, 0.2, -1)),
        (kernels.Bilinear([[2, 1], [1, 1]]), X @ [[2, 1], [1, 1]] @ X3.T),
        (kernels.Mapped(kernels.Linear(), "absolute"), abs(X) @ abs(X3).T),
        (kernels.Normalized(kernels.RBF(gamma=2)), rbf_kernel(X, X3, 2)),
    ],
)
def test_a_kernel_class_takes_the_arguments_of_its_text(kernel, expected):
    assert kernel(X, X3) == near(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mapped(linear, bowl)", 8 + 25 * 4),
        ("mapped(rbf(gamma=1), polar)", math.exp(-(3**2) - math.atan2(3, 4) ** 2)),
        ("0.3*linear + 0.7*rbf(gamma=2)", 2.4 + 0.7 * math.exp(-26)),
        ("linear * rbf", 8 * math.exp(-13)),
    ],
)
def test_a_kernel_text_has_its_value_at_two_points(text, expected):
    assert kernels.parse_kernel(text)(np.array([[3.0, 4]]), np.array([[0.0, 2]])).item() == approx(expected)


def test_the_radius_map_separates_rings():
    rings = [[1, 0], [0, -1], [3, 0], [0, -3]]
    model = SVM("mapped(linear, radius)", C=math.inf).fit(rings, SIDES)
    assert model.predict([[-0.5, 0.5], [-3, 3]]).tolist() == [-1, 1]


def test_the_subsequence_kernel_counts_shared_letters_with_decay():
    kernel = kernels.parse_kernel("subsequence(q=2, decay=0.4)")
    assert kernel == kernels.Subsequence(q=2, decay=0.4)
    assert kernel == kernels.Subsequence()
    assert kernel(["cat"], ["car", "cat", "dog"]) == near([[0.4**4, 2 * 0.4**4 + 0.4**6, 0]])


def test_a_normalized_kernel_is_0_for_0_over_0():
    assert kernels.parse_kernel("normalized(subsequence(q=3))")(["at"], ["cat"]).item() == 0


def test_a_polynomial_kernel_has_features_in_any_degree_and_dimension():
    rows = np.column_stack([X, HEIGHTS])
    phi = kernels.Poly(degree=5, gamma=0.5, coef0=2).features(rows)
    assert phi @ phi.T == near(polynomial_kernel(rows, rows, 5, 0.5, 2))
    assert kernels.Quadratic().features(np.array([[2.0, 3]])) == near([[4, 6 * math.sqrt(2), 9]])


@pytest.mark.parametrize("text", ["poly(gamma={})", "sigmoid(gamma={})", "linear + rbf(gamma={})"])
def test_any_gamma_may_be_scale(text):
    model = SVM(text.format('"scale"')).fit(X, y)
    assert model.kernel_(X, X) == near(kernels.parse_kernel(text.format(1 / (2 * X.var())))(X, X))


def test_kernel_text_is_never_evaluated():
    with pytest.raises(InputError):
        kernels.parse_kernel("rbf(gamma=len('ab'))")


# plot, show and widget


def drawn(figure):
    """The places of a figure's markers."""
    traces = [trace for trace in figure.data if "markers" in (getattr(trace, "mode", None) or "")]
    return {point for trace in traces for point in zip(trace.x, trace.y, strict=True)}


def points(rows):
    return set(map(tuple, rows))


@pytest.mark.parametrize(
    "model",
    [
        SVM(RBF, multiclass="ovr"),
        svm.SVC(),
        svm.NuSVC(),
        svm.LinearSVC(),
        make_pipeline(StandardScaler(), svm.SVC()),
        make_pipeline(StandardScaler(), SVM(RBF)),
    ],
)
def test_plot_draws_many_classes_of_any_svm(model):
    figure = explorer.plot(model.fit(X3, y3), X3, y3)
    assert isinstance(figure, go.Figure)
    assert drawn(figure) >= points(X3)


@pytest.mark.parametrize("model", [SVR(RBF), svm.SVR(), svm.NuSVR()])
def test_plot_draws_a_regression_on_one_column(model):
    figure = explorer.plot(model.fit(X[:, :1], HEIGHTS), X[:, :1], HEIGHTS)
    assert drawn(figure) >= set(zip(X[:, 0], HEIGHTS, strict=True))


@pytest.mark.parametrize("model", [OneClassSVM(RBF), svm.OneClassSVM()])
def test_plot_needs_no_y_for_one_class(model):
    assert drawn(explorer.plot(model.fit(X), X)) >= points(X)


def test_plot_matches_columns_by_name():
    frame = pd.DataFrame(X, columns=["a", "b"])
    assert drawn(explorer.plot(SVM(RBF).fit(frame, y), frame[["b", "a"]], y)) >= points(X)


def test_plot_draws_other_points_beside_the_training_set():
    figure = explorer.plot(model=SVM(RBF).fit(X[:40], y[:40]), X=X[40:], y=y[40:])
    assert drawn(figure) >= points(X)


def test_the_widget_holds_what_is_shown():
    w = explorer.widget(X, y, kernel=RBF, C=2.0)
    assert w.X.tolist() == X.tolist()
    assert w.y.tolist() == y.tolist()
    assert isinstance(w.model, SVM)
    assert w.model.decision_function(X) == near(svm.SVC(C=2, **PEER).fit(X, y).decision_function(X))


def test_the_widget_refits_on_assignment():
    w = explorer.widget(FOUR, SIDES, kernel="linear")
    assert w.model.C == 1
    w.X = FOUR + 10
    assert w.model.intercept_ == near([-13])
    w.y = -SIDES
    assert w.model.intercept_ == near([13])


def test_the_widget_takes_the_settings_of_a_model():
    w = explorer.widget(X, y, kernel="linear")
    w.model = SVM(RBF, C=5)
    assert w.model.decision_function(X) == near(svm.SVC(C=5, **PEER).fit(X, y).decision_function(X))


def test_the_widgets_arrays_cannot_be_changed_in_place():
    w = explorer.widget(X, y, kernel=RBF)
    with pytest.raises(ValueError):
        w.X[0, 0] = 9
    with pytest.raises(ValueError):
        w.y[0] = 1


def test_in_the_widget_an_x_of_another_length_waits_for_its_y():
    w = explorer.widget(FOUR, SIDES, kernel=RBF)
    w.X = X3
    w.y = y3
    assert w.model.decision_function(X3) == near(svm.SVC(**PEER).fit(X3, y3).decision_function(X3))


# The commands. Most run within this process, as `python -m explorer` runs them, which saves 3 s each.


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["svm-explorer", *shlex.split(line)])
        status = 0
        try:
            runpy.run_module("explorer", run_name="__main__")
        except SystemExit as end:
            status = end.code or 0
        return subprocess.CompletedProcess(line, status, *capsys.readouterr())

    return run


@pytest.fixture
def fit(run):
    """Gives the JSON of a `fit` that must succeed."""

    def fit(line):
        done = run(f"fit {line} --json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return fit


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def write_table(name, rows, **more):
    pd.DataFrame(rows, columns=["a", "b"]).assign(**more).to_csv(name, index=False)


def test_fit_prints_a_summary_without_json(run):
    write_table("points.csv", X[:40], label=y[:40])
    write_table("more.csv", X[40:], label=y[40:])
    done = run('fit points.csv --kernel "rbf(gamma=10)" --C 100 --test more.csv')
    assert done.returncode == 0
    assert "optimal" in done.stdout
    assert not done.stdout.startswith("{")


def test_fit_standardises_and_splits_two_chosen_classes(fit):
    species = np.array(["Gentoo penguin", "Adelie penguin", "Chinstrap penguin"])[y3]
    table = {"species": species, "bill_length_mm": X3[:, 0], "depth": HEIGHTS, "body_mass_g": 900 * X3[:, 1]}
    pd.DataFrame(table).to_csv("penguins.csv", index=False)
    line = "penguins.csv --label species --classes Adelie Gentoo --columns bill_length_mm body_mass_g"
    line += " --standardise --split 0.25 --kernel rbf"
    report = fit(line)
    train, test = report["rows"], report["test_rows"]
    peer = make_pipeline(StandardScaler(), svm.SVC(**PEER)).fit(X3[train], y3[train] == 0)
    assert report["classes"] == ["Adelie penguin", "Gentoo penguin"]
    assert sorted(train + test) == np.flatnonzero(y3 < 2).tolist()
    assert np.bincount(y3[test]).tolist() == [5, 5]
    assert report["test_decision"] == near(peer.decision_function(X3[test]))
    assert report["test_error"] == approx(1 - peer.score(X3[test], y3[test] == 0))
    assert fit(line + " --seed 0")["test_rows"] == test
    assert fit(line + " --seed 1")["test_rows"] != test


def test_fit_cross_validates_with_each_folds_own_scaling(fit):
    write_table("points.csv", X, label=y)
    report = fit("points.csv --task classify --kernel rbf --standardize --cv 5 --seconds 30")
    peer = make_pipeline(StandardScaler(), svm.SVC(**PEER))
    predicted = cross_val_predict(peer, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=0))
    assert report["C"] == 1
    assert report["cv_error"] == approx(np.mean(predicted != y))


def test_fit_projects_on_two_principal_components_and_resolves_scale(fit):
    write_table("points.csv", X, c=HEIGHTS, label=y)
    report = fit("""points.csv --columns a,b,c --standardise --pca --kernel 'rbf(gamma="scale")'""")
    plane = PCA(2).fit_transform(scale(np.column_stack([X, HEIGHTS])))
    assert report["decision"] == near(svm.SVC(tol=1e-9).fit(plane, y).decision_function(plane))
    assert kernels.parse_kernel(report["kernel"])(X, X) == near(rbf_kernel(X, X, 1 / (2 * plane.var())))


def test_fit_takes_weights_and_a_label_by_position(fit):
    write_table("points.csv", X, side=y, trust=WEIGHTS)
    report = fit("points.csv --label 3 --weights trust --kernel rbf")
    assert report["columns"] == ["a", "b"]
    assert report["decision"] == near(svm.SVC(**PEER).fit(X, y, WEIGHTS).decision_function(X))


def test_fit_balances_one_class_against_the_rest(fit):
    write_table("points.csv", X3, label=y3)
    report = fit("points.csv --one-vs-rest 1 --class-weight balanced --kernel rbf")
    peer = svm.SVC(class_weight="balanced", **PEER).fit(X3, y3 == 1)
    assert report["classes"][1] == "1"
    assert report["decision"] == near(peer.decision_function(X3))


def test_fit_reports_nu_in_place_of_c(fit):
    write_table("points.csv", X, label=y)
    report = fit("points.csv --nu 0.4 --kernel rbf")
    assert report["nu"] == 0.4
    assert "C" not in report
    assert report["decision"] == near(svm.NuSVC(nu=0.4, **PEER).fit(X, y).decision_function(X))


def test_fit_reports_each_machine_of_many_classes(fit):
    write("row.csv", "a,b,label\n0,0,ant\n2,0,bee\n6,0,cat\n")
    report = fit("row.csv --kernel linear --C inf")
    machine = report["machines"][0]
    assert report["multiclass"] == "ovo"
    assert report["classes"] == ["ant", "bee", "cat"]
    assert report["alpha"] == near([[1 / 2, 1 / 2, 0], [1 / 18, 0, 1 / 18], [0, 1 / 8, 1 / 8]])
    assert np.argmax(report["decision"], axis=1).tolist() == [0, 1, 2]
    assert not report.keys() & {"b", "norm_w", "margin"}
    assert [each["margin"] for each in report["machines"]] == near([1, 3, 2])
    assert machine["classes"] == ["ant", "bee"]
    assert machine["status"] == "optimal"
    assert machine["b"] == near(-1)
    assert machine["norm_w"] == near(1)
    assert machine["primal"] == near(0.5)
    assert machine["dual"] == near(0.5)
    assert machine["gap"] == near(0)
    assert machine["violation"] == near(0)


def test_fit_gives_probabilities_against_the_rest(fit):
    write_table("points.csv", X3, label=y3)
    write_table("more.csv", X3[:9], label=y3[:9])
    report = fit("points.csv --kernel rbf --multiclass ovr --probability --test more.csv --predict more.csv")
    peer = OneVsRestClassifier(svm.SVC(**PEER)).fit(X3, y3)
    probability = SVM(RBF, multiclass="ovr", probability=True).fit(X3, y3).predict_proba(X3)
    assert report["multiclass"] == "ovr"
    assert [each["classes"] for each in report["machines"]] == [[None, "0"], [None, "1"], [None, "2"]]
    assert report["decision"] == near(peer.decision_function(X3))
    assert report["predicted_class"] == peer.predict(X3[:9]).astype(str).tolist()
    assert report["probability"] == near(probability)
    assert report["test_probability"] == near(probability[:9])
    assert report["predicted_probability"] == near(probability[:9])


def test_fit_regresses(fit):
    write_table("houses.csv", X, price=HEIGHTS)
    report = fit("houses.csv --task regress --label price --standardise --cv 5 --kernel rbf")
    peer = svm.SVR(**PEER).fit(scale(X), HEIGHTS)
    assert report["task"] == "regress"
    assert report["label"] == "price"
    assert report["epsilon"] == 0.1
    assert report["support"] == peer.support_.tolist()
    assert np.array(report["alpha"])[peer.support_] == near(peer.dual_coef_[0])
    assert report["decision"] == near(peer.predict(scale(X)))
    assert report["training_error"] == near(np.sqrt(np.mean((peer.predict(scale(X)) - HEIGHTS) ** 2)))
    assert report["training_error"] < report["cv_error"] < HEIGHTS.std()


def test_fit_regresses_with_epsilon_or_nu(fit):
    write_table("houses.csv", X, price=HEIGHTS)
    tube = fit("houses.csv --task regress --kernel rbf --epsilon 0.3")
    share = fit("houses.csv --task regress --kernel rbf --nu 0.4 --C 2")
    assert tube["decision"] == near(svm.SVR(epsilon=0.3, **PEER).fit(X, HEIGHTS).predict(X))
    assert share["decision"] == near(svm.NuSVR(nu=0.4, C=2, **PEER).fit(X, HEIGHTS).predict(X))
    assert share["nu"] == 0.4
    assert share["C"] == 2


def test_fit_detects_novelty(fit):
    write_table("points.csv", X, batch=y)
    write("new.csv", "a,b\n0.5,0.25\n9,9\n")
    report = fit("points.csv --task novelty --label batch --kernel rbf --predict new.csv")
    decisions = svm.OneClassSVM(**PEER).fit(X).decision_function(X)
    assert report["task"] == "novelty"
    assert report["nu"] == 0.5
    assert report["decision"] == near(decisions)
    assert report["training_error"] == approx(np.mean(decisions < -1e-5))
    assert report["predicted_class"] == ["inlier", "outlier"]


def test_fit_takes_a_column_of_text_as_written(fit):
    write("words.txt", "word,label\nNA,no\n007,yes\n")
    write("new_words.txt", "word\nDNA\nagent007\n")
    report = fit('words.txt --kernel "subsequence(q=2)" --predict new_words.txt')
    assert report["rows"] == [0, 1]
    assert report["predicted_class"] == ["no", "yes"]


def test_not_separable_is_an_answer_without_numbers(fit):
    write("xor.csv", "a,b,label\n0,0,no\n1,1,no\n0,1,yes\n1,0,yes\n")
    report = fit("xor.csv --kernel linear --C inf --test xor.csv --predict xor.csv")
    absent = "b alpha decision support primal dual gap violation norm_w margin training_error"
    absent += " test_error test_decision predicted_decision predicted_class"
    assert report["status"] == "not separable"
    assert report["test_rows"] == [0, 1, 2, 3]
    assert [key for key in absent.split() if report[key] is not None] == []


def test_fit_stops_early_when_its_seconds_are_up(fit):
    rows, labels = make_moons(3000, noise=0.5, random_state=0)
    write_table("points.csv", rows, label=labels)
    report = fit("points.csv --kernel rbf --C 1e6 --seconds 0.000001")
    assert report["status"] == "stopped early"
    assert report["remark"]


# Data files


def saved(save):
    save(buffer := io.BytesIO())
    return buffer.getvalue()


def save_zip(buffer):
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("four.csv", FOUR_CSV)


FRAME = pd.read_csv(io.StringIO(FOUR_CSV))
ROWS = FOUR_CSV.partition("\n")[2]
FILES = {
    "tabs": FOUR_CSV.replace(",", "\t"),
    "bars": FOUR_CSV.replace(",", "|"),
    "spaces": FOUR_CSV.replace(",", "   "),
    "named separator": "sep=;\n" + FOUR_CSV.replace(",", ";"),
    "title and comment": "Four points\n# by hand\n" + FOUR_CSV + "\n",
    "code fence": f"```\n{FOUR_CSV}```\n",
    "row numbers": FRAME.to_csv(index_label="id"),
    "units": "a,b,label\n1 mm,$1,-\n2 mm,$3,-\n4 mm,$3,+\n6 mm,$2,+\n",
    "spellings of a class": "a,b,label\n1,1,-1\n2,3,-1.0\n4,3,+1\n6,2,1\n",
    "missing cells": FOUR_CSV + "n/a,1,1\n#DIV/0!,1,1\n0,0,?\n",
    "arff": "@relation r\n@attribute a real\n@attribute b real\n@attribute class {-1,1}\n@data\n" + ROWS,
    "orange": "a\tb\tside\nc\tc\td\n\t\tclass\n" + ROWS.replace(",", "\t"),
    "libsvm": "-1 1:1 2:1\n-1 2:3 1:2 # any order\n+1 qid:7 1:4 2:3\n+1 1:6 2:2\n",
    "json of X and y": json.dumps({"X": FOUR.tolist(), "y": SIDES.tolist()}),
    "json lines": FRAME.to_json(orient="records", lines=True),
    **{f"json {way}": FRAME.to_json(orient=way) for way in ("records", "columns", "index", "split", "table")},
    "utf-16": FOUR_CSV.encode("utf-16"),
    "utf-32": FOUR_CSV.encode("utf-32"),
    "windows-1252": FOUR_CSV.replace("a,", "Größe,").encode("cp1252"),
    "gzip": gzip.compress(FOUR_CSV.encode()),
    "bzip2": bz2.compress(FOUR_CSV.encode()),
    "xz": lzma.compress(FOUR_CSV.encode()),
    "zip": saved(save_zip),
    "npy": saved(lambda file: np.save(file, FRAME.to_numpy())),
    "npz": saved(lambda file: np.savez(file, X=FOUR, y=SIDES)),
    "mat": saved(lambda file: savemat(file, {"data": FOUR.T, "labels": SIDES})),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_by_its_content(fit, name):
    content = FILES[name]
    Path("four").write_bytes(content.encode() if isinstance(content, str) else content)
    assert fit("four --kernel linear")["decision"] == near(FOUR_DECISIONS)


def test_a_workbooks_sheet_is_chosen_by_name(fit):
    with pd.ExcelWriter("book.xlsx") as book:
        FRAME.assign(label=-SIDES).to_excel(book, sheet_name="Old", index=False)
        FRAME.to_excel(book, sheet_name="New", index=False)
    assert fit("book.xlsx --sheet New --kernel linear")["decision"] == near(FOUR_DECISIONS)


def test_the_header_can_be_overruled(fit):
    write("numbers.csv", "0,1,2\n" + ROWS)
    write("years.csv", "2020,2021,1\n" + ROWS)
    assert fit("numbers.csv --no-header --kernel linear")["rows"] == [0, 1, 2, 3, 4]
    assert fit("numbers.csv --no-header --kernel linear")["columns"] == ["column 1", "column 2"]
    assert fit("years.csv --header --kernel linear")["columns"] == ["2020", "2021"]


@pytest.mark.parametrize(
    ("cell", "flags", "value"),
    [
        ("1,234.5", "", 1234.5),
        ("1.234,5", "", 1234.5),
        ("1 234,5", "", 1234.5),
        ("1'234.5", "", 1234.5),
        ("1.2345E+03", "", 1234.5),
        ("−3", "", -3),
        ("(3)", "", -3),
        ("3-", "", -3),
        ("1,234", "--decimal point", 1234),
        ("1,234", "--decimal comma", 1.234),
    ],
)
def test_a_number_is_read_as_it_is_written(fit, cell, flags, value):
    write("two.tsv", f"a\tb\tlabel\n-10\t0\tno\n{cell}\t0\tyes\n")
    assert fit(f"two.tsv --kernel linear --C inf {flags}")["margin"] == approx((value + 10) / 2)


def test_a_second_file_is_matched_by_name_or_by_position(fit):
    write("four.csv", FOUR_CSV)
    write("named.csv", "B , A\n0,5\n\n0,1\n")
    write("bare.csv", "5,0\n1,0\n")
    assert fit("four.csv --kernel linear --predict named.csv")["predicted_decision"] == near([2, -2])
    assert fit("four.csv --kernel linear --predict bare.csv")["predicted_decision"] == near([2, -2])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit word.csv", "about 3"),
        ("fit long.csv", "Line 6"),
        ("fit ambiguous.tsv", "1,234"),
        ("fit houses.csv", "--task regress"),
        ("fit four.csv --test recoded.csv", "-1|−1"),
        ("fit four.csv --label colour", "colour"),
        ("fit four.csv --kernel banana", "banana"),
        ("figure absent.json -o out.svg", "absent.json"),
        ("figure scene.json -o out.svg --layers banana", "banana"),
        ("figure scene.json -o out.svg --size 2x8cm", "3"),
        ("figure scene.json -o out.png --size 200x200cm", "pixels"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(run, line, cause):
    write("four.csv", FOUR_CSV)
    write("word.csv", FOUR_CSV + "about 3,1,1\n")
    write("long.csv", FOUR_CSV + "1,1,1,1\n")
    write("ambiguous.tsv", "a\tb\tlabel\n1\t0\tno\n1,234\t0\tyes\n")
    write("recoded.csv", FOUR_CSV.replace("-1", "0"))
    write("scene.json", json.dumps(SCENE))
    write_table("houses.csv", X, price=HEIGHTS)
    done = run(line)
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    assert re.search(cause, done.stderr)


# Scenes and figures

LAYERS = "points test field boundary margins support errors ghost ties slack labels grid probability w"
LAYERS += " hulls forces"
SCENE = {
    "version": 2,
    "points": {
        "x": [1, 2, 4, 6],
        "y": [1, 3, 3, 2],
        "target": [0, 0, 1, 1],
        "id": [3, 4, 7, 8],
        "weight": [1, 2, 1, 0.5],
    },
    "test": {"x": [0, 5], "y": [2, 2], "target": [0, 1], "id_steps": [10, 1]},
    "next_id": 12,
    "task": "classify",
    "classes": ["cats", "dogs"],
    "axes": ["height", "mass"],
    "panels": [
        {
            "kernel": "linear",
            "C": "inf",
            "formulation": "c-svm",
            "nu": 0.3,
            "epsilon": 0.1,
            "class_weight": [1, 2],
            "multiclass": "ovr",
            "layers": ["points", "boundary", "labels", "ghost"],
            "labels": "alpha",
            "ghost": {"x": [0, 1, None, 2, 3], "y": [0, 1, None, 2, 3]},
        }
    ],
    "active": 0,
    "window": {"x": [-1, 7], "y": [0, 4]},
    "equal_axes": True,
    "selected": [7],
    "view": "duality",
    "options": {"stage-duality": "plane", "camera-lift": [0.5, 0.4, 1, 0.5], "lift-step": "cut"},
    "strings": {
        "texts": ["ab", "cd"],
        "labels": [1, -1],
        "classes": ["p", "q"],
        "q": 1,
        "decay": 0.5,
        "normalised": True,
        "C": 1,
    },
}


def words_of(svg):
    return ["".join(text.itertext()) for text in ElementTree.parse(svg).findall(".//{*}text")]


def test_figure_draws_a_scene_with_its_words_as_text(run):
    write("scene.json", json.dumps(SCENE))
    assert run("figure scene.json -o scene.svg").returncode == 0
    assert set(words_of("scene.svg")) >= {"cats", "dogs", "height", "mass"}
    assert sum("0.5" in word for word in words_of("scene.svg")) >= 2  # the two α


def test_figure_draws_every_layer_as_vectors(run):
    write("scene.json", json.dumps(SCENE))
    assert run(f"figure scene.json -o all.svg --layers {LAYERS}").returncode == 0
    assert run("figure scene.json -o bare.svg --layers points").returncode == 0
    assert ElementTree.parse("all.svg").findall(".//{*}image") == []
    assert Path("all.svg").stat().st_size > Path("bare.svg").stat().st_size


def test_the_example_of_a_question_is_a_pdf_of_its_size(run):
    write("scene.json", json.dumps(SCENE))
    done = run("figure scene.json -o question.pdf --layers points grid labels --size 9x8cm --greyscale")
    page = pypdfium2.PdfDocument(Path("question.pdf").read_bytes())[0]
    assert done.returncode == 0
    assert page.get_size() == approx((9 / 2.54 * 72, 8 / 2.54 * 72), abs=0.1)
    assert "height" in page.get_textpage().get_text_bounded()


@pytest.mark.parametrize(
    ("flags", "pixels", "grey"),
    [
        ("--size 3x2in", (900, 600), False),
        ("--size 127x76.2mm --dpi 100 --greyscale", (500, 300), True),
        ("--size 800x600", (800, 600), False),
    ],
)
def test_a_png_has_its_size_and_its_colours(run, flags, pixels, grey):
    write("scene.json", json.dumps(SCENE))
    assert run(f"figure scene.json -o scene.png {flags}").returncode == 0
    with Image.open("scene.png") as image:
        assert image.size == pixels
        assert (np.ptp(np.asarray(image.convert("RGB")), axis=2).max() == 0) == grey


THREE = {"x": X3[:, 0].tolist(), "y": X3[:, 1].tolist(), "target": y3.tolist()}


@pytest.mark.parametrize(
    "fields",
    [
        {"task": "regress", "panels": [{"formulation": "nu-svm", "nu": 0.4}, {"epsilon": 0.5}], "active": 1},
        {"task": "novelty", "panels": [{"kernel": RBF, "nu": 0.1}], "window": None},
        {"panels": [{"class_weight": "balanced", "multiclass": "ovr", "pair": [-1, 2]}]},
        {
            "source": {"generator": "three", "size": 60, "noise": 0.2, "seed": 1},
            "split": {"share": 0.25, "seed": 1},
        },
    ],
    ids=["regress", "novelty", "one machine", "split"],
)
def test_a_scene_of_each_task_opens(run, fields):
    scene = {"version": 2, "points": THREE, "classes": ["ant", "bee", "cat"], "axes": ["height", "mass"]}
    write("scene.json", json.dumps(scene | fields))
    done = run("figure scene.json -o scene.svg")
    assert done.returncode == 0, done.stderr
    assert "height" in words_of("scene.svg")


def test_a_scene_needs_only_its_version(run):
    write("scene.json", '{"version": 2}')
    write("week.toml", 'title = "Week 3"\n[[step]]\ntitle = "Bare"\ntext = "Look."\nscene = "scene.json"\n')
    done = run("check week.toml")
    assert done.returncode == 0, done.stdout + done.stderr


# Lessons

EXAMPLE = r"""
title = "Week 3"

[[step]]
title = "What C does"
text = '$C$ weighs slack against the margin. With $C$ = {{C}}, the margin is {{margin}}.'
say = 'The margin is {{margin}}.'
try = "Drag a support vector."
data = { generator = "overlapping", size = 60, seed = 2 }
panels = [{ kernel = "linear", C = 0.1 }]
layers = ["points", "boundary", "margins"]
controls = ["points", "C"]

[[step.build]]
line = '\min\; \tfrac12\lVert @w\rVert^2 + \hl{C\sum_i \xi_i}'
why = 'Slack has a price.'
value = '= {{objective}}'
show = ["slack"]

[[step.build]]
[step.build.question]
text = 'We raise $C$ to 1000. What happens to the margin?'
quantity = "margin"
change = { C = 1000 }
"""
GENERATORS = """separable overlapping rings disc ellipse bullseye xor moons spirals checkerboard ripley esl
unbalanced three row pinwheel ten sine line sinc step wild cloud clusters arc"""
VIEWS = """surface features spectral taylor duality account challenge replay sweep grid truth probabilities
baselines probe gram builder memory strings"""
QUANTITIES = """points C nu largest_nu gamma dimension machines b norm margin penalty slack hinge objective
hull_distance epsilon rho nu_share primal dual support free bounded idle support_share slack_share alpha_sum
positive_sum negative_sum training_error test_error cv_error all_cv_error all_test_error true_error
bayes_error leave_one_out precision recall rmse point_yf point_slack point_alpha free_y free_dot pair_kernel
pair_features probe_f probe_p probe_distance rank least_eigenvalue spectral_share smo_steps smo_step smo_dual
smo_primal smo_slope smo_eta smo_L smo_H smo_top smo_old_i smo_old_j smo_new_i smo_new_j hand_norm hand_dual
hand_gap perceptron_nearest logistic_nearest svm_nearest perceptron_spread logistic_spread svm_spread
taylor_error string_kernel string_f primal_training kernel_training primal_rule kernel_rule"""
LINK = base64.urlsafe_b64encode(zlib.compress(json.dumps(SCENE).encode())).decode().rstrip("=")

# Each entry lists the keys of further steps, which follow the example's.
STEPS = {
    "example": [],
    "generators": [f'data = {{ generator = "{name}", size = 40, seed = 1 }}' for name in GENERATORS.split()],
    "bundled data": [
        'data = { bundled = "iris", share = 0.25, seed = 1, standardise = true }',
        'data = { bundled = "wine", pca = true, task = "novelty" }',
        'data = { bundled = "breast_cancer", columns = ["mean radius", "mean texture"] }',
        'data = { bundled = "digits", classes = ["3", "8"] }',
    ],
    "views": [f'view = "{name}"' for name in [*VIEWS.split(), ""]],
    "views that need a scene of their own": [
        'view = "multipliers"\npoints = [[1, 1, -1], [4, 3, 1]]',
        'view = "slice"\ndata = { bundled = "iris" }\noptions = { slice-through = 3 }',
        'view = "lift"\ndata = { generator = "rings" }\nkernel = "quadratic"\nkeep = ["Play"]',
        'view = "lift"\noptions = { lift = 0.5, camera-lift = "edge" }',
        'view = "lift"\noptions = { lift-step = "boundary", camera-lift = "above" }',
    ],
    "scenes": ['scene = "scene.json"\nC = 2', f'link = "http://127.0.0.1:8050/#scene={LINK}"'],
    "points": [
        "points = [[1, 1, -1], [2, 3, -1], [4, 3, 1]]\nselected = [1, 3]",
        "move = [[1, 0.5, 2]]\nweigh = [[3, 2]]\nwindow = { x = [0, 5], y = [0, 4] }",
        'data = { generator = "moons", noise = 0.1 }',
    ],
    "strings": [f'view = "strings"\nstrings = "{name}"' for name in ("cat", "words", "dna")],
    "panels": [
        'panels = [{ kernel = "linear", C = inf }, { kernel = "rbf", C = 1 }]\npanel = 2\nkernel = "poly"',
        'setup = { formulation = "nu-svm", nu = 0.3, epsilon = 0.1, class_weight = "balanced" }',
        'data = { generator = "three" }\nsetup = { multiclass = "ovo", pair = [0, 2] }',
        "setup = { pair = [] }",
    ],
    "layers": [
        f'layers = {LAYERS.split()}\nlabels = "coordinates"',
        'hide = ["field"]\nlabels = "number"\nreadout = false',
    ],
    "slides": [
        "line = '@b + @phi + @Phi + @k + @m'\nboard = 1",
        'controls = ["points", "kernel", "C", "parameters", "options", "panels", "zoom", "data", "views"]',
    ],
    "options": [
        'view = "account"\noptions = { account-kinds = false, stage-account = "alone" }',
        'view = "duality"\noptions = { duality-marks = false, stage-duality = "closed" }',
        'view = "replay"\noptions = { replay-part = "line", stage-replay = "figure" }',
        'view = "replay"\noptions = { replay-part = "parabola" }',
        'view = "sweep"\noptions = { sweep-measures = true }',
        'view = "probabilities"\noptions = { reliability = false }',
        'view = "challenge"\noptions = { hand-margins = false }',
    ],
    "quantities": [f"say = 'It is {{{{{name}}}}}.'" for name in QUANTITIES.split()],
    "questions": [
        'question = { text = "Which?", choices = ["This", "That"], answer = 2, because = "It is." }',
        'question = { text = "How wide?", quantity = "margin", tolerance = 0.05 }',
        'question = { text = "Which can go?", pick = "removable" }',
        'question = { text = "Where?", pick = "line", tolerance = 0.1 }',
        'question = { text = "And?", quantity = "norm", change = { move = [[1, 0, 0]], weigh = [[2, 3]] } }',
        'question = { text = "And?", quantity = "b", change = { kernel = "rbf", setup = { nu = 0.5 } } }',
        'question = { text = "And?", quantity = "probe_f", change = { options = { probe = [1, 1] } } }',
    ],
}


def lesson(steps):
    return EXAMPLE + "".join(f'\n[[step]]\ntitle = "More"\ntext = "Look."\n{keys}\n' for keys in steps)


@pytest.mark.parametrize("name", STEPS)
def test_check_accepts_all_that_a_lesson_may_hold(run, name):
    write("scene.json", json.dumps(SCENE))
    write("week.toml", lesson(STEPS[name]))
    done = run("check week.toml")
    assert done.returncode == 0, done.stdout + done.stderr


def test_check_lists_each_mistake_with_its_step(run):
    mistakes = [
        r'say = "$\tfrac12$"',
        "say = 'An open $x'",
        "say = 'It is {{2 margin}}.'",
        "options = { banana = 1 }",
        r"line = '\banana'",
        'view = "duality"\noptions = { stage-duality = "banana" }',
    ]
    write("week.toml", lesson(mistakes))
    done = run("check week.toml")
    assert done.returncode == 2
    assert set(re.findall(r"step (\d)", done.stdout + done.stderr)) == set("234567")


# Servers


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def started(arguments, ready, **environment):
    """Runs a server, and gives the match of `ready` in its output."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": os.environ | environment}
    with subprocess.Popen(list(map(str, arguments)), text=True, **options) as server:
        try:
            match = next(filter(None, (re.search(ready, line) for line in server.stdout)), None)
            assert match, "the server ended without serving"
            yield match[0]
        finally:
            server.terminate()


def page(url, **headers):
    with urlopen(Request(url, headers=headers), timeout=300) as reply:
        return reply.read().decode()


def test_the_command_offers_share(run):
    # It is not started, since it would listen on the room's network.
    done = run("--help")
    assert done.returncode == 0
    assert "--share" in done.stdout


@pytest.mark.slow
def test_the_command_serves_a_sample_on_its_port_under_each_allowed_name(tmp_path):
    rows, labels = make_moons(10_001, noise=0.1, random_state=0)
    write_table(tmp_path / "many.csv", rows, label=labels)
    port = free_port()
    flags = f"--sample --port {port} --no-browser --allow-host one.test --allow-host two.test".split()
    with started([sys.executable, "-m", "explorer", tmp_path / "many.csv", *flags], r"http://\S+") as url:
        assert url.startswith(f"http://127.0.0.1:{port}/")
        assert "<title>SVM Explorer</title>" in page(url, Host="one.test")
        assert "<title>SVM Explorer</title>" in page(url, Host="two.test")
        assert "SVM Explorer" in page(f"http://127.0.0.1:{port}/join")


@pytest.mark.slow
def test_in_a_script_show_serves_on_its_port_and_waits():
    port = free_port()
    code = f"import explorer; explorer.show({FOUR.tolist()}, [0, 0, 1, 1], port={port}, browser=False)"
    with started([sys.executable, "-u", "-c", code], r"http://\S+"):
        assert "<title>SVM Explorer</title>" in page(f"http://127.0.0.1:{port}/")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_gunicorn_runs_the_application_beside_a_redis(tmp_path):
    port = free_port()
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", tmp_path]
    flags = "--workers 1 --threads 8 --bind 127.0.0.1:0"
    gunicorn = [sys.executable, "-m", "gunicorn", *flags.split(), "explorer.wsgi:application"]
    # gunicorn keeps its control socket in one of these folders.
    folders = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    with (
        started(redis, "Ready to accept"),
        started(gunicorn, r"http://\S+", SVM_EXPLORER_REDIS=f"redis://127.0.0.1:{port}", **folders) as url,
    ):
        assert "<title>SVM Explorer</title>" in page(url)
