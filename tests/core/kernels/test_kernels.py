"""Kernels have the values, features and text form that they claim."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import pairwise

from core import InputError
from core.kernels import (
    RBF,
    Bilinear,
    Linear,
    Mapped,
    Normalized,
    Poly,
    Product,
    Quadratic,
    Scaled,
    Sigmoid,
    Subsequence,
    Sum,
    parse_kernel,
)
from core.kernels.base import KERNELS_BY_NAME

X = np.random.default_rng(0).normal(size=(17, 2)) * 0.8
X[3] = 0  # no direction, and no length to normalise by
WORDS = np.array(["", "a", "abba", "banana", "ñandú🐦", "🐦🐦ab", "bandana"], object)
gammas, offsets = st.floats(0.01, 3), st.floats(-2, 2)
on_any_dimension = st.one_of(
    st.just(Linear()), st.just(Quadratic()), st.builds(RBF, gammas | st.just("scale")),
    st.builds(Poly, st.integers(1, 4), gammas, offsets), st.builds(Sigmoid, gammas, offsets),
)  # fmt: skip
on_points = st.one_of(
    on_any_dimension,
    st.builds(lambda b: Bilinear(((2, b), (b, 1))), st.floats(-1, 1)),
    st.builds(Mapped, on_any_dimension, st.sampled_from(["polar", "radius", "quadratic", "absolute"])),
)


def combined(kernels):
    scaled = st.builds(Scaled, st.floats(0, 5), kernels)
    normalized = kernels.filter(lambda kernel: kernel.definite).map(Normalized)
    return st.one_of(
        st.builds(Sum, kernels, kernels), st.builds(Product, kernels, kernels), scaled, normalized
    )


any_kernel = st.recursive(on_points, combined, max_leaves=3) | st.recursive(
    st.builds(Subsequence, st.integers(1, 3), st.floats(0.1, 1)), combined, max_leaves=3
)


def check_invariants(kernel):
    inputs = WORDS if kernel.on_strings else X
    K = kernel(inputs)
    rounding = 1e-11 * max(np.abs(K).max(), 1e-100)
    np.testing.assert_allclose(kernel(inputs, inputs), K.T, atol=rounding)
    np.testing.assert_allclose(kernel(inputs, inputs), K, atol=rounding)
    assert not kernel.definite or np.linalg.eigvalsh(K)[0] >= -rounding
    assert parse_kernel(str(kernel)) == kernel
    if math.isfinite(kernel.dimension(2)):
        phi = kernel.resolved(X).features(X)
        assert phi.shape[1] == kernel.dimension(2)
        np.testing.assert_allclose(phi @ phi.T, K, atol=rounding)


@given(any_kernel)
def test_every_combination_is_symmetric_definite_as_claimed_explicit_and_spellable(kernel):
    check_invariants(kernel)


@pytest.mark.parametrize("name", KERNELS_BY_NAME)
def test_every_named_kernel_is_too(name):
    arguments = {
        "bilinear": "([[2, 1], [1, 1]])",
        "formula": "((1 + dot(x, z))^2 * rbf)",
        "mapped": "(linear, quadratic)",
        "normalized": "(subsequence)",
    }
    check_invariants(parse_kernel(name + arguments.get(name, "")))


@pytest.mark.parametrize("d", [1, 2, 4, 7])
def test_the_rows_equal_scikit_learns_kernels(d):
    A, B = np.random.default_rng(d).normal(size=(2, 37, d))
    for kernel, expected in [
        (Linear(), pairwise.linear_kernel(A, B)),
        (Poly(7, 0.3, -1), (0.3 * A @ B.T - 1) ** 7),
        (Poly(20, 0.1, 1), pairwise.polynomial_kernel(A, B, 20, 0.1, 1)),
        (RBF(0.7), pairwise.rbf_kernel(A, B, 0.7)),
        (Sigmoid(0.5, -1), pairwise.sigmoid_kernel(A, B, 0.5, -1)),
        (2 * RBF(1) * Linear() + Quadratic(), 2 * pairwise.rbf_kernel(A, B, 1) * (A @ B.T) + (A @ B.T) ** 2),
    ]:
        np.testing.assert_allclose(kernel(A, B), expected, rtol=1e-11, atol=1e-13)


def test_the_vector_exponential_is_as_exact_as_the_librarys():
    x = np.linspace(0, 15, 100_001)[:, None]
    np.testing.assert_allclose(RBF(1)(x[:1], x)[0], np.exp(-(x[:, 0] ** 2)), rtol=5e-16)
    assert RBF(1e4)([[0.0]], [[1e3], [1e200]]).tolist() == [[0, 0]]


@pytest.mark.parametrize(("d", "degree", "offset"), [(1, 5, 1), (3, 2, 0), (5, 3, 2)])
def test_explicit_features_exist_in_any_degree_and_dimension(d, degree, offset):
    A, kernel = np.random.default_rng(0).normal(size=(6, d)), Poly(degree, 0.7, offset)
    np.testing.assert_allclose(kernel.features(A) @ kernel.features(A).T, (0.7 * A @ A.T + offset) ** degree)


def test_the_quadratic_features_are_the_lectures():
    np.testing.assert_allclose(Quadratic().features(np.array([[2.0, 3.0]])), [[4, 6 * 2**0.5, 9]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("gauss", "no kernel named gauss"),
        ("2*gauss(1)", "no kernel named gauss"),
        ("rbf(gamma=-1)", "gamma must be a positive number"),
        ("rbf(gamma=1e999)", "gamma must be"),
        ("rbf(sigma=1)", "no parameter sigma"),
        ("rbf(gamma=1, gamma=2)", "twice"),
        ("poly(degree=2.5)", "whole number"),
        ("-1*linear", "negative multiple"),
        ("linear - rbf", "negative multiple"),
        ("bilinear([[1, 2], [2, 1]])", "eigenvalue -1"),
        ("bilinear([[1, 0], [1, 1]])", "symmetric"),
        ("bilinear", "missing"),
        ("mapped(rbf, cubic)", "no map named cubic"),
        ("normalized(sigmoid)", "indefinite"),
        ("linear + subsequence", "strings"),
        ("rbf(gamma=1", "cannot be read"),
        ("__import__('os')", "no kernel named __import__"),
        ("+" * 490 + "linear", "20 levels"),
        ("rbf ** 2", "no meaning"),
        ("linear + " * 60 + "linear", "limit is 500"),
        ("normalized(" * 21 + "linear" + ")" * 21, "20 levels"),
    ],
)
def test_a_bad_kernel_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_kernel(text)


PIECES = [
    *KERNELS_BY_NAME,
    "polar",
    "gamma",
    "q",
    "degree",
    '"scale"',
    "1",
    "0.5",
    "1e400",
    "9" * 320,
    "True",
    "None",
    "lambda",
    "if",
    *"()[],=+*-.'\" \0é",
]


@given(
    st.lists(
        st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=30),
        min_size=40,
        max_size=40,
    )
)
@pytest.mark.filterwarnings("error")
def test_any_text_gives_a_kernel_or_a_refusal(texts):
    for text in texts:
        try:
            kernel = parse_kernel(text)
        except InputError as refusal:
            assert str(refusal).endswith(".")
        else:
            assert parse_kernel(str(kernel)) == kernel
