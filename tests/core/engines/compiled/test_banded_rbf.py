"""The head start for narrow RBF kernels, against the general solver alone and against the KKT conditions."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engines.compiled.banded_rbf import head_start, newton_path
from core.engines.compiled.banded_rbf.factor import factorise
from core.engines.compiled.banded_rbf.head_start import make_head_start
from core.engines.compiled.banded_rbf.tiles import split_into_tiles
from core.engines.dual_solver import Dual
from core.formulations.c_svm import CSvm, fit
from core.formulations.nu_svm import NuSvm
from core.formulations.one_class import OneClass
from core.formulations.svr import Svr
from core.kernels import RBF
from core.models.fitting import solve
from core.models.from_solver import set_up_solver
from tests.core.oracle import assert_kkt, moons

pytestmark = pytest.mark.only_engine("compiled")


def head_start_for(gamma, X, y, C):
    dual = Dual(RBF(gamma).program(X), y, target=y)
    return make_head_start(dual, np.full(len(y), float(C)), gamma, X)


def run_head_start(X, y, gamma, C, deadline=math.inf, max_bytes=2**28):
    banded = head_start_for(gamma, X, y, C)
    return banded.improve(np.zeros(len(y)), y, 0.0, deadline, max_bytes)


@pytest.mark.parametrize("gamma", [70, 100, 1000, 10000])
@pytest.mark.parametrize("C", [1, 10, 1000])
def test_it_reaches_the_general_solvers_optimum_by_itself(gamma, C, monkeypatch):
    X, y = moons(700)
    alpha, g, _ = run_head_start(X, y, gamma, C)
    monkeypatch.setattr(head_start, "MIN_POINTS", 10**9)
    plain = fit(X, y, RBF(gamma), C)
    np.testing.assert_allclose(g, y - RBF(gamma)(X) @ (alpha * y), atol=1e-10)
    np.testing.assert_allclose(y - g + plain.b, plain.f, atol=1e-8)
    assert alpha @ (1 + y * g) / 2 == pytest.approx(plain.dual, rel=1e-11)


def test_tiles_lead_to_the_same_optimum(monkeypatch):
    monkeypatch.setattr(head_start, "MAX_PATH_COST", 0)
    assert_kkt(fit(*moons(1200), RBF(100), 1))


@pytest.mark.parametrize("limits", [{"deadline": 0.0}, {"max_bytes": 10_000}])
def test_short_of_time_or_memory_it_still_hands_back_a_feasible_point(limits):
    X, y = moons(700)
    alpha, g, _ = run_head_start(X, y, 100, 10, **limits)
    assert alpha.min() >= 0 and alpha.max() <= 10 and abs(alpha @ y) < 1e-11
    np.testing.assert_allclose(g, y - RBF(100)(X) @ (alpha * y), atol=1e-10)


@settings(max_examples=25)
@given(
    st.integers(0, 99),
    st.sampled_from([1, 2, 3]),
    st.sampled_from([50, 500, 1e6]),
    st.sampled_from([0.01, 1, 1e4]),
    st.sampled_from([1, 2, 12]),
)
def test_twins_weights_and_other_dimensions_end_optimal(seed, d, gamma, C, digits):
    random = np.random.default_rng(seed)
    X = random.normal(size=(450, d)).round(digits)
    y = np.where(X[:, 0] + random.normal(size=450) > 0.8, 1.0, -1.0)
    result = CSvm(X, y, RBF(gamma), C, random.choice([0.1, 1, 5], 450)).solve().machine
    assert result.status == "optimal"
    assert_kkt(result, 1e-6)


def test_a_warm_start_ends_where_a_cold_one_does():
    X, y = moons(700)
    last, moved = fit(X, y, RBF(300), 10), np.vstack([X[1:] + (np.arange(699) == 5)[:, None] / 9, [[0, 0]]])
    np.testing.assert_allclose(
        fit(moved, y, RBF(300), 10, last=last).f, fit(moved, y, RBF(300), 10).f, atol=1e-8
    )


def test_regression_ends_where_it_does_without(monkeypatch):
    random = np.random.default_rng(0)
    x = random.uniform(-3, 3, (600, 1))
    svm = Svr(x, np.sin(x[:, 0]) + random.normal(0, 0.3, 600), RBF(5000), 10.0)
    with_it = svm.solve()
    monkeypatch.setattr(head_start, "MIN_POINTS", 10**9)
    np.testing.assert_allclose(with_it.f, svm.solve().f, atol=1e-7)


@pytest.mark.parametrize("formulation", ["ν-SVM", "one-class", "ν-regression"])
def test_a_start_away_from_0_and_two_groups_end_where_they_do_without(formulation, monkeypatch):
    X, y = moons(700)
    svm = {
        "ν-SVM": NuSvm(X, y, RBF(200), 0.2),
        "one-class": OneClass(X, abs(y), RBF(200), 0.1),
        "ν-regression": Svr(X, X[:, 0] + y, RBF(200), 1.0, nu=0.3),
    }[formulation]
    problem = svm.problem
    banded = make_head_start(set_up_solver(problem).solver.dual, problem.bounds, 200, problem.X)
    alpha, _, _ = banded.improve(problem.start, None, 0.0, math.inf, 2**28)
    monkeypatch.setattr(head_start, "MIN_POINTS", 10**9)
    monkeypatch.setattr("core.engines.compiled.primal_dual.head_start.MIN_POINTS", 10**9)
    np.testing.assert_allclose(alpha, solve(problem, 1.0).alpha, atol=1e-7)


@pytest.mark.parametrize("gamma", [20, 50])
@pytest.mark.parametrize("nu", [0.1, 0.3])
def test_near_twins_in_both_classes_end_where_they_do_without(gamma, nu, monkeypatch):
    random = np.random.default_rng(0)
    X = random.normal(size=(550, 2))
    X = np.vstack([X, X + 1e-6 * random.normal(size=X.shape)])
    svm = NuSvm(X, np.where(X[:, 0] + random.normal(size=1100) > 0, 1.0, -1.0), RBF(gamma), nu)
    with_it = svm.solve()
    monkeypatch.setattr(head_start, "MIN_POINTS", 10**9)
    assert with_it.status == svm.solve().status


def test_columns_of_the_inverse_in_a_batch_are_those_of_single_solves():
    X = np.sort(moons(300)[0], axis=0)
    factor = factorise(2000.0, X, 0, 1e-3, 2**28)
    indices = np.array([299, 0, 64, 170])
    single = [factor.solve(unit_vector) for unit_vector in np.eye(300)[indices]]
    np.testing.assert_allclose(factor.columns_of_inverse(indices), single, atol=1e-8)


def test_a_path_with_batches_of_columns_leads_to_the_same_optimum(monkeypatch):
    monkeypatch.setattr(newton_path, "_MIN_BATCH_SIZE", 1)
    monkeypatch.setattr(newton_path, "_MIN_BATCH_BANDWIDTH", 0)
    X, y = moons(700)
    batched = run_head_start(X, y, 70, 10)
    monkeypatch.undo()
    np.testing.assert_allclose(batched.alpha, run_head_start(X, y, 70, 10).alpha, atol=1e-7)


def test_a_wide_kernel_is_left_to_the_general_solver():
    X, y = moons(700)
    assert head_start_for(1, X, y, C=1) is None


def test_a_narrow_band_with_few_free_points_is_left_to_the_general_solver():
    x, y = np.linspace(-5, 5, 2000)[:, None], np.resize([-1.0, 1.0], 2000)
    assert head_start_for(5, x, y, C=1) is None
    assert head_start_for(5000, x, y, C=1)


def test_the_banded_factor_solves_with_the_whole_matrix():
    X = np.sort(moons(300)[0], axis=0)
    right = np.arange(300.0)
    factor = factorise(2000.0, X, 0, 1e-3, 2**28)
    assert factor.bandwidth < 150
    np.testing.assert_allclose((RBF(2000)(X) + 1e-3 * np.eye(300)) @ factor.solve(right), right, atol=0.1)


def test_tiles_hold_each_point_once():
    tiles = list(split_into_tiles(moons(500)[0], 40, 3))
    assert sorted(np.concatenate(tiles)) == list(range(500)) and max(map(len, tiles)) <= 40


def test_in_a_hurry_a_dragged_point_is_mended_nearby_and_the_fit_is_marked(monkeypatch):
    X, y = moons(3000)
    last, moved = fit(X, y, RBF(1000), 10), X.copy()
    moved[last.alpha.argmax()] += 0.03
    exact = fit(moved, y, RBF(1000), 10)
    monkeypatch.setattr(head_start, "SECONDS_PER_BAND_ENTRY", 1.0)
    monkeypatch.setattr(head_start, "INTERACTIVE_SECONDS", 100.0)
    interactive = fit(moved, y, RBF(1000), 10, 60, last)
    assert interactive.out_of_time and abs(interactive.alpha @ y) < 1e-10
    assert np.abs(interactive.f - exact.f).max() < 0.05 < np.abs(last.decision(moved) - exact.f).max() / 10
    assert np.count_nonzero(interactive.alpha != last.alpha) < 1000
