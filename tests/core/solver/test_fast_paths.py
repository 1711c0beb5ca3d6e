"""Each fast path against the plain way."""

import math

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.field import field, grid_points
from core.analysis.replay import Replay
from core.jit import argmax
from core.kernels import RBF, Linear, Poly, Sigmoid, parse_kernel
from core.models.fitting import fit
from core.models.warm_start import warm_start
from core.solver import cholesky, newton
from core.solver.rescaled import solve_rescaled
from core.solver.run import Outcome, Solver
from core.warm_up import warm_up
from tests.core.oracle import assert_kkt, moons


@given(st.lists(st.integers(-5, 300).map(float), min_size=1, max_size=300))
def test_the_vector_argmax_is_numpys(values):
    assert argmax(np.array(values)) == np.argmax(values)


@pytest.mark.parametrize("gone", [0, 3, 6])
def test_a_down_dated_factor_is_the_factor_of_the_smaller_matrix(gone):
    K, U = RBF(2)(moons(7)[0]), np.zeros((7, 7))
    for n in range(7):
        assert cholesky.append(U, K[n, :n].copy(), K[n, n], 0.0, 0.0)
    cholesky.remove(U, 7, gone)
    smaller = np.delete(np.delete(K, gone, 0), gone, 1)
    np.testing.assert_allclose(np.triu(U[:6, :6]), np.linalg.cholesky(smaller).T, atol=1e-12)


@pytest.mark.parametrize("kernel", [Linear(), Poly(3), RBF(3)])
def test_the_exact_step_ends_where_pure_smo_does(kernel):
    X, y = moons(120)
    plain = Replay(X, y, kernel, 3, seconds=math.inf)
    assert plain.converged
    np.testing.assert_allclose(fit(X, y, kernel, 3).f, plain.fit_at(plain.frames[-1]).f, atol=1e-4)


def test_a_cache_of_two_rows_gives_the_same_fit():
    X, y = moons(150)
    assert len(Solver(RBF(5).program(X), y, False, cache_bytes=1).cache.owner) == 2
    np.testing.assert_allclose(fit(X, y, RBF(5), 10, cache_bytes=1).f, fit(X, y, RBF(5), 10).f, atol=1e-10)


def test_the_cache_keeps_to_its_bound():
    X, y = moons(5000)
    assert Solver(RBF().program(X), y, False, cache_bytes=2**20).cache.rows.nbytes <= 2**20


def test_more_free_points_than_the_block_holds_still_converge(monkeypatch):
    monkeypatch.setattr(newton, "MAX_BLOCK", 20)
    result = fit(*moons(150), RBF(100), 100)
    assert (result.alpha_states == 1).sum() > 100
    assert_kkt(result)


def test_explicit_features_give_the_same_fit_as_kernel_rows():
    X, y = moons(150)
    plain = Solver(Poly(3).program(X), y, explicit=False)
    plain.start(10.0, np.zeros(len(y)), y)
    assert plain.solve() == Outcome.CONVERGED
    np.testing.assert_allclose(fit(X, y, Poly(3), 10).alpha, plain.state.alpha, atol=1e-6)


def test_rescaling_gives_the_same_w_where_the_plain_way_still_works():
    X, y = moons(100)
    X = (X - X.mean(axis=0)) * [1e4, 1]
    _, w, outcome = solve_rescaled(X, y, 100.0, math.inf)
    assert outcome == Outcome.CONVERGED
    np.testing.assert_allclose(w, fit(X, y, Linear(), 100).w, rtol=1e-7)


@pytest.mark.parametrize("C", [3.0, 30.0])
def test_the_carried_gradient_is_the_recomputed_one(C):
    X, y = moons(200)
    last = fit(X, y, RBF(2), 3)
    rest = np.arange(200) != last.support[0]
    X, y = np.vstack([X[rest], [[0.3, 0.3], [1, 1]]]), np.r_[y[rest], 1, -1]
    alpha, g, _ = warm_start(last, X, y, RBF(2), C)
    assert abs(alpha @ y) < 1e-12
    np.testing.assert_allclose(g, y - RBF(2)(X) @ (alpha * y), atol=1e-11)


@pytest.mark.parametrize(
    "text",
    [
        "linear",
        "quadratic",
        "poly(5, 0.5, 2)",
        "rbf(1)",
        "rbf(2000)",
        "sigmoid",
        "2*(linear + 3*rbf(4))",
        "bilinear([[2, 1], [1, 1]])",
        "linear * quadratic",
        "mapped(rbf, polar)",
    ],
)
def test_the_field_is_the_sum_over_the_support_vectors(text):
    result = fit(*moons(100), parse_kernel(text), 5)
    xs, ys = np.linspace(-2, 3, 90), np.linspace(-1, 2, 70)
    plain = result.kernel(grid_points(xs, ys), result.X) @ (result.alpha * result.y) + result.b
    np.testing.assert_allclose(field(result, xs, ys).ravel(), plain, atol=1e-9, rtol=1e-10)


def test_after_the_warm_up_nothing_starts_the_compiler():
    from core.analysis.selection import cross_validate, stratified_folds
    from core.analysis.strings import StringGram, Tabulated
    from core.kernels import Subsequence

    warm_up()
    X, y = moons(40)
    with numba.core.event.install_recorder("numba:compiler_lock") as recorder:
        for text in [
            "linear",
            "poly(9)",
            "normalized(mapped(rbf, polar)) * bilinear([[2, 1], [1, 1]]) + quadratic",
        ]:
            first = fit(np.asfortranarray(X), y, parse_kernel(text), 1000)
            field(fit(X[1:] * 100, y[1:], parse_kernel(text), math.inf, 0.1, first), X[:, 0], X[:, 1])
        cross_validate(X, y, Sigmoid(), [1, 10], stratified_folds(y, 2))
        Replay(X, y, Linear(), 1)
        StringGram(["ab" * 2000, "ba"], Subsequence(1, 1)).work(9)
        fit(np.arange(2.0)[:, None], np.array([-1.0, 1]), Tabulated(np.eye(2)), 1)
    assert recorder.buffer == []


def test_the_solver_releases_the_gil():
    from core.solver.run import compiled_rounds

    assert compiled_rounds.targetoptions["nogil"]
