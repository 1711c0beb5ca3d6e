"""What is said, and offered, where double precision ends."""

import math
import warnings
from fractions import Fraction

import numpy as np
import pytest

from core import SVM, SVR
from core.analysis.working_settings import apply_changes, find_nearest_working_setting, is_solvable
from core.engines.dual_solver import Outcome
from core.errors import InputError
from core.formulations.c_svm import CSvm, fit
from core.formulations.nu_svm import NuSvm
from core.formulations.svr import Svr
from core.kernels import RBF, Poly, Quadratic, parse_kernel
from core.solver.orthogonal import solve_orthogonal, w_matches_multipliers
from explorer.data.generated_points import generate_scene
from explorer.scene.panel import C_PARAMETER
from tests.core.oracle import ages_and_salaries, moons


def built_in(name):
    points = generate_scene(name).points
    return points.X, points.signs


@pytest.mark.parametrize("C", [0.1, 100])
def test_the_orthogonal_basis_gives_the_usual_answer(C):
    (X, y), kernel = moons(80), Poly(4)
    phi, usual = kernel.features(X), fit(X, y, kernel, C)
    alpha, w, outcome = solve_orthogonal(phi, y, y, C * abs(y), 0 * y, 0.0, 1.0, math.inf)
    assert outcome == Outcome.CONVERGED
    np.testing.assert_allclose(alpha, usual.alpha, atol=1e-7 * C)
    np.testing.assert_allclose(phi @ w + usual.b, usual.f, atol=1e-7)
    assert w_matches_multipliers(phi, alpha * y, w, 1.0) and not w_matches_multipliers(
        phi, alpha * y, 1.01 * w, 1.0
    )


def exact_solution(rows):
    """Gauss and Jordan, on rows that end in their right-hand side."""
    for n in range(len(rows)):
        rows[n:] = sorted(rows[n:], key=lambda row: not row[n])
        pivot = [value / rows[n][n] for value in rows[n]]
        rows = [
            pivot if k == n else [a - row[n] * b for a, b in zip(row, pivot, strict=True)]
            for k, row in enumerate(rows)
        ]
    return [row[-1] for row in rows]


def test_a_degree_that_leaves_K_no_digits_has_the_optimum_of_exact_arithmetic():
    X, y = moons(30)
    X = (X * 16).round() / 16
    result = fit(X, y, Poly(17, 400, 2), 1000)
    assert result.status == "optimal" and result.alpha.max() < 1000
    K = [[(400 * Fraction(x @ X[s]) + 2) ** 17 for s in result.support] + [Fraction(1)] for x in X]
    sums = [*[Fraction(1)] * len(result.support), Fraction(0), Fraction(0)]
    *u, b = exact_solution([*([*K[s], Fraction(y[s])] for s in result.support), sums])
    f = np.array([float(sum(map(Fraction.__mul__, row, [*u, b]))) for row in K])
    assert (np.array(u, float) * y[result.support] > 0).all() and (y * f >= 1).all()
    np.testing.assert_allclose(result.f, f, rtol=1e-6)


@pytest.mark.parametrize(
    ("data", "kernel", "C"),
    [
        ("xor", Poly(17, 400, 2.6), 4.6e5),
        ("checkerboard", Poly(8, 490, 0), 1.7e5),
        ("xor", Poly(18, 4.1, 0.22), math.inf),
    ],
)
def test_high_degrees_end_optimal(data, kernel, C):
    result = fit(*built_in(data), kernel, C)
    assert result.status == "optimal" and result.gap < 1e-6


@pytest.mark.parametrize("C", [1e4, 2e4, 3e4, 4e4, 5e4, 6e4, 7e4, 8e4])
def test_a_fit_is_not_called_optimal_because_rounding_hides_its_violation(C):
    result = fit(*built_in("separable"), 1 * Poly(5, 20, -7.9), C)  # a multiple gets no more digits
    has_point_on_margin = ((result.alpha > 0) & (result.alpha < C)).any()
    assert has_point_on_margin and np.spacing(abs(result.b)) > 1e-5
    assert result.status == "stopped early"


def test_a_gap_of_zero_is_not_given_as_the_reason_to_stop():
    result = fit(*built_in("separable"), 1 * Poly(5, 20, -7.9), 40000)  # a multiple gets no more digits
    assert result.status == "stopped early"
    assert result.remark.startswith("Double precision cannot hold this fit")
    assert "gap of 0:" not in result.remark and "gap of 0." not in result.remark


@pytest.mark.parametrize(
    "text", ["rbf(gamma=0.03)", "2*rbf(gamma=0.03) + linear", "normalized(rbf(gamma=0.03))"]
)
def test_the_rbf_kernel_separates_in_theory_unless_a_point_is_in_both_classes(text):
    (X, y), kernel = built_in("ripley"), parse_kernel(text)
    result = fit(X, y, kernel, math.inf)
    assert result.status == "stopped early"
    assert "a hard margin exists. But it is too thin for the computer's precision" in result.remark
    assert fit(np.vstack([X, X[:1]]), np.append(y, -y[0]), kernel, math.inf).status == "not separable"


@pytest.mark.parametrize(
    ("data", "kernel", "C"),
    [
        ("separable", Poly(5, 20, -7.9), 4e4),
        ("ripley", RBF(0.03), math.inf),
        ("moons", Poly(20, 1e4, -100), 1e6),
    ],
)
def test_the_setting_on_offer_works(data, kernel, C):
    svm = CSvm(*built_in(data), kernel, C)
    changes = find_nearest_working_setting(svm, C_PARAMETER, 60)
    result = apply_changes(svm, changes).solve().machine
    assert len(changes) <= 2 and result.status == "optimal" and result.training_error < 0.5


def test_no_smaller_move_of_a_slider_works():
    svm = CSvm(*built_in("ripley"), RBF(0.001), math.inf)
    assert find_nearest_working_setting(svm, C_PARAMETER, 60) == {"C": 1e6}
    gamma = find_nearest_working_setting(svm, None, 60)["gamma"]
    assert gamma > 0.01 and not is_solvable(apply_changes(svm, {"gamma": gamma / 10}), 60)


def test_a_kkt_point_with_enormous_slack_is_not_offered():
    points = generate_scene("sine").points
    svm = Svr(points.X[:, :1], points.X[:, 1], Poly(20, 1000, -5), 1e6)
    model = apply_changes(svm, find_nearest_working_setting(svm, C_PARAMETER, 1)).solve()
    assert np.abs(model.f - svm.y).mean() < 10


def test_a_nu_svm_beyond_precision_keeps_its_margin():
    for degree in range(10, 21, 2):
        fit = NuSvm(*built_in("ripley"), Poly(degree, 1000, 1), 0.2).solve().machine
        assert fit.w_is_zero or (fit.rho == 1 and np.isfinite(fit.f).all())


def test_a_high_degree_ends_optimal_on_many_points_with_few_support_vectors():
    assert fit(*moons(700, noise=0.1), Poly(12, 100, 1), 1e4).status == "optimal"


def test_without_a_setting_that_works_it_says_so():
    X, y = moons(20)
    with pytest.raises(InputError, match="Standardise"):
        find_nearest_working_setting(CSvm(X * 1e60, y, Quadratic(), 1.0), C_PARAMETER, 60)


def test_multipliers_that_cannot_reproduce_the_model_bring_a_warning():
    X, y = ages_and_salaries()
    with pytest.warns(UserWarning, match="dual_coef_: The multipliers α cannot reproduce this model"):
        model = SVM("quadratic").fit(X, y)
    rebuilt = (X @ model.support_vectors_.T) ** 2 @ model.dual_coef_[0] + model.intercept_[0]
    assert model.status_ == "optimal" and np.abs(rebuilt - model.decision_function(X)).max() > 1
    with warnings.catch_warnings(action="error"):
        SVM("quadratic").fit((X - X.mean(axis=0)) / X.std(axis=0), y)


@pytest.mark.parametrize("seed", [1, 103])
def test_the_warning_also_comes_where_the_solver_has_shrunk_the_features(seed):
    random = np.random.default_rng(seed)
    X = 1e4 * random.normal(size=(30, 2))
    y = random.normal(size=30)
    weights = 10 ** random.uniform(-6, 6, 30)
    with pytest.warns(UserWarning, match="cannot reproduce this model"):
        model = SVR("linear", nu=0.5).fit(X, y, weights)
    rebuilt = X @ model.support_vectors_.T @ model.dual_coef_[0] + model.intercept_[0]
    assert np.abs(rebuilt - model.predict(X)).max() > 1e-4


def test_a_negative_offset_changes_its_sign_before_the_degree_falls_far():
    assert find_nearest_working_setting(CSvm(*built_in("moons"), Poly(9, 10, -1), 1000), C_PARAMETER, 60) == {
        "coef0": 1
    }


@pytest.mark.only_engine("compiled")
@pytest.mark.parametrize("seed", range(8))
def test_a_hopeless_hard_margin_is_not_taken_for_an_overflow_of_the_kernel(seed):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(700, 1)), random.choice([-1.0, 1.0], 700)
    assert fit(X, y, RBF(5), math.inf).status == "stopped early"
