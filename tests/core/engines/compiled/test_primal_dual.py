"""The primal-dual active-set method, against the general solver alone and against plain linear algebra."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engines.compiled.constraints import Constraints
from core.engines.compiled.primal_dual import active_set, block_step, head_start
from core.engines.compiled.primal_dual.conjugate_gradients import NewtonSystem
from core.engines.compiled.primal_dual.dense_matrix import DenseMatrix
from core.engines.compiled.primal_dual.matrix import ROUGH_ERROR, OutOfResources
from core.engines.compiled.primal_dual.preconditioners import Kind, make_preconditioner
from core.engines.compiled.primal_dual.sparse_matrix import SparseMatrix
from core.formulations.c_svm import CSvm
from core.formulations.nu_svm import NuSvm
from core.formulations.one_class import OneClass
from core.formulations.svr import Svr
from core.kernels import RBF, parse_kernel
from tests.core.oracle import assert_kkt

pytestmark = pytest.mark.only_engine("compiled")

FORMULATIONS = {
    "C-SVM": lambda X, y, kernel: CSvm(X, y, kernel, 10, np.resize([0.05, 1, 3], len(y))),
    "hard margin": lambda X, y, kernel: CSvm(X, y, kernel, math.inf),
    "ν-SVM": lambda X, y, kernel: NuSvm(X, y, kernel, 0.3),
    "one-class": lambda X, y, kernel: OneClass(X, abs(y), kernel, 0.2),
    "ε-regression": lambda X, y, kernel: Svr(X, X[:, 0] + y, kernel, 1.5),
    "ν-regression": lambda X, y, kernel: Svr(X, X[:, 0] + y, kernel, 2, nu=0.3),
}


def noisy_points(columns, count=450, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(count, columns))
    return X, np.where(X[:, 0] + random.normal(size=count) > 0, 1.0, -1.0)


def stored(kind, K, max_bytes=2**28):
    def fill_panel(first_row, panel):
        panel[:] = K[first_row : first_row + len(panel), first_row:]

    return kind(K.diagonal().copy(), fill_panel, max_bytes, math.inf)


@pytest.fixture
def attempts(monkeypatch):
    """Whether each attempt of the method has converged."""
    outcomes = []
    solve = active_set.PrimalDualSolver.solve

    def recording_solve(*arguments):
        result = solve(*arguments)
        outcomes.append(result.has_converged)
        return result

    monkeypatch.setattr(active_set.PrimalDualSolver, "solve", recording_solve)
    return outcomes


def solved_plainly(svm):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(head_start, "MIN_POINTS", 10**9)
        patch.setattr(block_step, "MIN_FREE_POINTS", 10**9)
        return svm.solve()


def assert_same_optimum(model, plain):
    assert model.status == plain.status == "optimal"
    assert model.certificate.gap < 1e-8
    np.testing.assert_allclose(model.f, plain.f, atol=1e-8)
    np.testing.assert_allclose(model.coefficients, plain.coefficients, atol=1e-6)


@pytest.mark.parametrize("formulation", FORMULATIONS)
@pytest.mark.parametrize(
    ("columns", "kernel"), [(5, "rbf(30)"), (40, "rbf(0.08)"), (40, "rbf(0.05) * poly(2, 0.05)")]
)
def test_the_head_start_alone_reaches_the_general_solvers_optimum(
    formulation, columns, kernel, attempts, monkeypatch
):
    monkeypatch.setattr(head_start, "MIN_SUPPORT_SHARE", 0)
    svm = FORMULATIONS[formulation](*noisy_points(columns), parse_kernel(kernel))
    assert_same_optimum(svm.solve(), solved_plainly(svm))
    assert attempts == [True]


@pytest.mark.parametrize("formulation", FORMULATIONS)
def test_block_steps_reach_the_general_solvers_optimum(formulation, attempts, monkeypatch):
    monkeypatch.setattr(head_start, "MIN_POINTS", 10**9)
    monkeypatch.setattr(block_step, "MIN_FREE_POINTS", 20)
    svm = FORMULATIONS[formulation](*noisy_points(8), RBF(0.2))
    assert_same_optimum(svm.solve(), solved_plainly(svm))
    assert attempts[-1]


def test_the_general_solver_finishes_what_the_method_cannot(attempts, monkeypatch):
    monkeypatch.setattr(active_set, "MAX_ROUNDS", 1)
    svm = CSvm(*noisy_points(40, 600), RBF(0.08), 10)
    assert_same_optimum(svm.solve(), solved_plainly(svm))
    assert attempts[0] is False


def test_a_wide_kernel_gets_no_head_start(attempts):
    assert_kkt(CSvm(*noisy_points(5), RBF(0.02), 1).solve().machine)
    assert attempts == []


def test_a_warm_start_ends_where_a_cold_one_does():
    X, y = noisy_points(40)
    last = CSvm(X, y, RBF(0.08), 10).solve()
    moved = CSvm(X + (np.arange(len(y)) < 5)[:, None], y, RBF(0.08), 3)
    assert_same_optimum(moved.solve(last=last), moved.solve())


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("C", [100, 1e4])
def test_a_regression_whose_tube_closes_keeps_its_sums(seed, C):
    """Both variables of a point are then free. K is singular, and Newton's steps can be enormous."""
    X, y = noisy_points(30, seed=seed)
    svm = Svr(X, X[:, 0] + y, RBF(3), C, nu=0.2)
    model = svm.solve()
    assert abs(model.coefficients.sum()) < 1e-7
    np.testing.assert_allclose(model.f, X[:, 0] + y, atol=1e-8)


def test_one_point_in_both_classes_has_no_hard_margin():
    X, y = noisy_points(40)
    X[1], y[:2] = X[0], [-1, 1]
    assert CSvm(X, y, RBF(1), math.inf).solve().status == "not separable"


@settings(max_examples=20)
@given(
    st.integers(0, 99),
    st.sampled_from([3, 6, 30]),
    st.sampled_from([1, 10, 300]),
    st.sampled_from([0.01, 1, 1e4]),
    st.sampled_from([0, 1, 12]),
)
def test_twins_and_weights_end_optimal(seed, columns, relative_gamma, C, digits):
    X, y = noisy_points(columns, seed=seed)
    X[:20] = X[20:40]
    weights = np.random.default_rng(seed).choice([0.1, 1, 5], len(y))
    fit = CSvm(X.round(digits), y, RBF(relative_gamma / columns), C, weights).solve().machine
    assert fit.status == "optimal"
    assert_kkt(fit, 1e-6)


@pytest.mark.parametrize(
    ("kind", "max_bytes"), [(DenseMatrix, 2**28), (DenseMatrix, 75_000), (SparseMatrix, 2**28)]
)
def test_a_stored_matrix_has_the_products_and_entries_of_K(kind, max_bytes):
    X, vector = noisy_points(3, count=203)
    K = RBF(5)(X)
    matrix = stored(kind, K, max_bytes)
    indices = np.array([0, 5, 5, 23, 24, 150, 202])
    np.testing.assert_allclose(matrix.times(vector, is_rough=False), K @ vector, rtol=0, atol=1e-13)
    np.testing.assert_allclose(matrix.times(vector, is_rough=True), K @ vector, rtol=0, atol=20 * ROUGH_ERROR)
    np.testing.assert_allclose(
        np.triu(matrix.upper_triangle(indices, float)), np.triu(K[np.ix_(indices, indices)]), atol=1e-16
    )


@pytest.mark.parametrize("kind", [DenseMatrix, SparseMatrix])
def test_a_matrix_that_is_far_too_large_is_not_built(kind):
    with pytest.raises(OutOfResources):
        stored(kind, RBF(1)(noisy_points(3)[0]), max_bytes=10_000)


@pytest.mark.parametrize("kind", list(Kind))
@pytest.mark.parametrize("group_count", [1, 2])
def test_conjugate_gradients_solve_newtons_system(kind, group_count):
    X, g = noisy_points(6, count=60)
    K, free, groups = RBF(0.3)(X), np.arange(10, 60), np.arange(60) % group_count
    preconditioner = make_preconditioner(kind, stored(DenseMatrix, K), free, np.ones(50), groups[free])
    direction = NewtonSystem(K.dot, free, groups, preconditioner).solve(g, 1e-12, 200, math.inf)

    normals = groups[free, None] == np.arange(group_count)
    system = np.block([[K[np.ix_(free, free)], normals], [normals.T, np.zeros((group_count, group_count))]])
    exact = np.linalg.solve(system, np.r_[g[free], np.zeros(group_count)])[:50]
    np.testing.assert_allclose(direction.d, exact, atol=1e-9)
    np.testing.assert_allclose(direction.K_times_d, K[:, free] @ exact, atol=1e-9)
    assert kind == Kind.DIAGONAL or direction.iterations < 6


def test_the_nearest_feasible_point_is_a_clipped_shift_with_the_same_sums():
    y = np.array([1.0, 1, 1, -1, -1])
    constraints = Constraints.from_alpha(np.array([1.0, 0.5, 0, 1, 0]), y, np.ones(5), (y > 0).astype(int))
    nearest = constraints.nearest_feasible(np.array([-3.0, 5, 0.2, -0.1, -0.3]))
    np.testing.assert_allclose(nearest, [0, 1, 0.5, -0.4, -0.6], atol=1e-15)
