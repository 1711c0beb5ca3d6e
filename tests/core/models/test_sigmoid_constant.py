"""The constant that the solver adds to a sigmoid kernel, against the solver without it."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.preprocessing import scale

from core.formulations.c_svm import CSvm
from core.formulations.nu_svm import NuSvm
from core.formulations.svr import Svr
from core.kernels import Sigmoid
from core.models import from_solver

# On these points this kernel is definite wherever Σ αᵢyᵢ = 0, so there is only one optimum.
KERNEL = Sigmoid(gamma=0.01, coef0=-1.0)
X, LABELS = datasets.make_classification(120, 40, random_state=0)
X = scale(X)
Y = 2.0 * LABELS - 1


def test_the_constant_gives_the_kernel_matrix_a_cholesky_factor():
    program = from_solver.set_up_solver(CSvm(X, Y, KERNEL, 1.0).problem).solver.dual.program
    assert np.linalg.eigvalsh(KERNEL(X)).min() < -1
    assert np.linalg.eigvalsh(from_solver.choose_engine().gram_matrix(program)).min() > 0


@pytest.mark.parametrize(
    "svm", [CSvm(X, Y, KERNEL, 30.0), NuSvm(X, Y, KERNEL, 0.3), Svr(X, X[:, 0], KERNEL, 5.0, nu=0.4)]
)
def test_the_constant_changes_neither_alpha_nor_b_nor_the_dual(svm, monkeypatch):
    with_it = svm.solve().machine
    monkeypatch.setattr(from_solver, "_constant_for_sigmoid", lambda space: 0.0)
    without = svm.solve().machine
    np.testing.assert_allclose(with_it.alpha, without.alpha, atol=1e-5)
    assert with_it.b == pytest.approx(without.b, abs=1e-6)
    assert with_it.dual == pytest.approx(without.dual)
