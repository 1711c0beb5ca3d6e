import math

import numpy as np
import pytest

from core.analysis.feature_maps import conic_kind, count_stored_numbers, taylor_features
from core.analysis.spectrum import Spectrum
from core.kernels import RBF, Linear, Poly, Quadratic, Sigmoid
from tests.core.oracle import moons

X = moons(120)[0]


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
@pytest.mark.parametrize(("kernel", "rank"), [(Linear(), 2), (Quadratic(), 3), (Poly(2), 6)])
def test_the_rank_counts_the_features_at_any_scale(kernel, rank, scale):
    spectrum = Spectrum.from_gram_matrix(scale * kernel(X))
    assert (spectrum.rank, spectrum.semidefinite) == (rank, True)


def test_the_sigmoid_kernel_has_a_witness_against_it():
    spectrum = Spectrum.from_gram_matrix(1e-20 * Sigmoid()(X))
    assert not spectrum.semidefinite
    assert spectrum.lowest_eigenvector @ Sigmoid()(X) @ spectrum.lowest_eigenvector < -0.1


def test_the_spectral_map_reproduces_the_gram_matrix():
    spectrum = Spectrum.from_gram_matrix(RBF()(X))
    phi, values = spectrum.coordinates(len(X)), np.linalg.svd(RBF()(X), compute_uv=False)
    np.testing.assert_allclose(phi @ phi.T, RBF()(X), atol=1e-10)
    assert spectrum.leading_share(3) == pytest.approx(values[:3].sum() / len(X))
    assert spectrum.reconstruction_error(3) == pytest.approx(
        np.linalg.norm(values[3:]) / np.linalg.norm(values)
    )


def test_axes_follow_the_last_picture():
    before = -Spectrum.from_gram_matrix(RBF()(X)).coordinates(3)
    np.testing.assert_allclose(
        Spectrum.from_gram_matrix(RBF()(X * 1.001)).coordinates(3, before), before, atol=0.01
    )


def test_taylor_features_are_the_formula():
    expected = [math.exp(-2 * 0.49) * (2 * -0.7) ** n / math.sqrt(math.factorial(n)) for n in range(6)]
    np.testing.assert_allclose(taylor_features(np.array([-0.7, 0.0]), 2, 6), [expected, [1, 0, 0, 0, 0, 0]])


@pytest.mark.parametrize(("gamma", "terms"), [(1, 60), (1e3, 20_000)])
def test_their_dot_product_converges_to_the_kernel(gamma, terms):
    x = np.array([-2.0, 0, 1.5, 1.51, 3])
    phi = taylor_features(x, gamma, terms)
    np.testing.assert_allclose(phi @ phi.T, RBF(gamma)(x[:, None]), atol=1e-9)


@pytest.mark.parametrize(
    ("coefficients", "kind"),
    [
        ((1, 0, 2, 0, 0, -1), "an ellipse"),
        ((-1, 0, -1, 2, 0, 3), "a circle"),
        ((1, 0, 2, 0, 0, 1), "no curve"),
        ((0, 1, 0, 0, 0, 1), "a hyperbola"),
        ((0, 1, 0, 0, 0, 1e-12), "two crossing lines"),
        ((0, 1, 0, -1, -1, 1), "two crossing lines"),
        ((1, 2, 1, 0, 0, -1), "two parallel lines"),
        ((1, 2, 1, 0, 0, 1), "no curve"),
        ((1, 0, 0, 0, -1, 0), "a parabola"),
        ((0, 0, 0, 1, 2, 3), "a line"),
    ],
)
def test_conics_by_hand(coefficients, kind):
    assert conic_kind(*coefficients) == conic_kind(*(-1e6 * c for c in coefficients)) == kind


def test_memory_by_hand():
    assert count_stored_numbers(m=100, d=4, n=10, support=7) == (1000, 10_000, 11, 36)
