import math

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC

from core.analysis.baselines import (
    MAX_PERCEPTRON_VISITS,
    Hyperplane,
    angular_spread,
    bootstrap_samples,
    logistic_regression,
    perceptron,
)
from core.analysis.model_selection import leave_one_out_error
from core.datasets import GENERATORS
from core.formulations.c_svm import CSvm
from core.kernels import Linear

WEIGHTS = np.random.default_rng(0).uniform(0.5, 2, 40)


def points(generator, size=40, seed=1):
    return GENERATORS[generator].sample(size, 0.6, seed)


@pytest.mark.parametrize("generator", ["separable", "xor"])
def test_the_perceptron_takes_the_same_steps_as_scikit_learns(generator):
    X, y = points(generator)
    X = X - X.mean(axis=0)
    X /= np.sqrt((X**2).sum(axis=1).mean())
    peer = Perceptron(shuffle=False, tol=None, max_iter=MAX_PERCEPTRON_VISITS // 40).fit(
        X, y, sample_weight=WEIGHTS
    )
    line = perceptron(X, y, WEIGHTS)
    assert [*line.w, line.b] == pytest.approx([*peer.coef_[0], *peer.intercept_])


def test_the_perceptron_separates_whatever_the_origin_and_the_unit():
    X, y = points("separable")
    near, far = (perceptron(Z, y, np.ones(40)).geometric_margin(Z, y) for Z in (X, 1000 * X + 1e6))
    assert near > 0 and far == pytest.approx(1000 * near)


@pytest.mark.parametrize("C", [1e-3, 1, 1e4])
@pytest.mark.parametrize("generator", ["separable", "overlapping"])
def test_logistic_regression_is_scikit_learns_at_the_same_C(generator, C):
    X, y = points(generator)
    X = X * [3, 0.5] + [5, -2]
    peer = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y, sample_weight=WEIGHTS)
    line = logistic_regression(X, y, C * WEIGHTS)
    assert [*line.w, line.b] == pytest.approx([*peer.coef_[0], *peer.intercept_], rel=1e-6)


def test_as_C_grows_logistic_regression_nears_the_widest_margin():
    X, y = points("separable")
    margin = CSvm(X, y, Linear(), math.inf).solve().machine.margin
    short = [
        margin - logistic_regression(X, y, np.full(40, C)).geometric_margin(X, y)
        for C in (1, 1e3, 1e6, 1e100)
    ]
    assert (np.diff(short) < 0).all() and 0 < short[-1] < 0.03 * margin


def test_a_resample_repeats_points_and_keeps_each_classes_size():
    y = np.array([1.0] + [-1] * 19)
    drawn = bootstrap_samples(y, 25)
    assert all(len(rows) == 20 > len(set(rows)) and (y[rows] > 0).sum() == 1 for rows in drawn)
    assert len({tuple(sorted(rows)) for rows in drawn}) == 25 and np.array_equal(
        drawn, bootstrap_samples(y, 25)
    )


@pytest.mark.parametrize("around", [0, 90, 180])
def test_the_spread_is_an_angle_that_ignores_lengths_and_missing_lines(around):
    angles, flat = np.radians([around - 10, around + 10]), Hyperplane(np.zeros(2), 1)
    lines = [Hyperplane(n * np.array([np.cos(a), np.sin(a)]), n) for n, a in zip((1, 7), angles, strict=True)]
    assert angular_spread([*lines, flat]) == pytest.approx(10)
    assert math.isnan(angular_spread([flat, flat]))


@pytest.mark.parametrize("C", [0.001, 0.3, 10])
@pytest.mark.parametrize("seed", [0, 2, 3])
def test_refitting_without_each_support_vector_gives_the_whole_leave_one_out_error(seed, C):
    X, y = points("overlapping", seed=seed)
    svm = CSvm(X, y, Linear(), C)
    error = leave_one_out_error(svm, model := svm.solve())
    peer = cross_val_score(SVC(kernel="linear", C=C, tol=1e-9), X, y, cv=LeaveOneOut())
    assert error == pytest.approx(1 - peer.mean())
    assert 0 < error <= len(model.machine.support) / 40


def test_a_classes_only_point_is_an_error_when_left_out():
    svm = CSvm(np.array([[0.0, 0], [5, 0], [6, 0]]), np.array([-1.0, 1, 1]), Linear(), math.inf)
    assert leave_one_out_error(svm, svm.solve()) == 1 / 3


def test_without_a_hard_margin_there_is_no_leave_one_out_error():
    svm = CSvm(*points("xor"), Linear(), math.inf)
    assert math.isnan(leave_one_out_error(svm, svm.solve()))


def test_with_w_zero_a_point_that_is_no_support_vector_can_be_wrong_when_left_out():
    X = np.array([[-1, 0], [1, 0], [5, 0], [0, 0.5], [0, -0.5]])
    svm = CSvm(X, np.array([1.0, 1, 1, -1, -1]), Linear(), 1.0)
    assert leave_one_out_error(svm, svm.solve()) == 1
