"""Typed formulas and feature maps, against NumPy. Each test runs on both engines."""

from typing import NamedTuple

import numpy as np
import pytest
from sklearn.metrics import pairwise
from sklearn.svm import SVC

from core import SVM, InputError
from core.kernels import parse_kernel
from core.kernels.expressions.mistakes import ExpressionError

X = np.random.default_rng(0).normal(size=(9, 3))
Z = np.random.default_rng(1).normal(size=(5, 3))


class Drawn(NamedTuple):
    """An expression's text, with `{a}` and `{b}` for its two points, and the same as a NumPy function."""

    text: str
    value: object


UNARY = [
    ("abs({})", np.abs),
    ("sqrt(abs({}))", lambda v: np.sqrt(np.abs(v))),
    ("exp(tanh({}))", lambda v: np.exp(np.tanh(v))),
    ("log(1 + abs({}))", lambda v: np.log(1 + np.abs(v))),
    ("sin({})", np.sin),
    ("cos({})", np.cos),
    ("(-({}))", np.negative),
    ("({})^2", np.square),
    ("(-({})^3)", lambda v: -(v**3)),
    ("(2 + sin({}))^-1.5", lambda v: (2 + np.sin(v)) ** -1.5),
]
BINARY = [
    ("({} + {})", np.add),
    ("({} - {})", np.subtract),
    ("({} * {})", np.multiply),
    ("({} / (2 + cos({})))", lambda u, v: u / (2 + np.cos(v))),
    ("(2 + sin({}))^cos({})", lambda u, v: (2 + np.sin(u)) ** np.cos(v)),
    ("min({}, {})", np.minimum),
    ("max({}, {})", np.maximum),
]
OF_ONE_POINT = [
    Drawn("{a}1", lambda a, b: a[..., 0]),
    Drawn("{a}2", lambda a, b: a[..., 1]),
    Drawn("{a}3", lambda a, b: a[..., 2]),
    Drawn("0.75", lambda a, b: np.full(a.shape[:-1], 0.75)),
]
OF_TWO_POINTS = [
    *OF_ONE_POINT,
    Drawn("{b}1", lambda a, b: b[..., 0]),
    Drawn("{b}3", lambda a, b: b[..., 2]),
    Drawn("dot({a}, {b})", lambda a, b: (a * b).sum(axis=-1)),
    Drawn("norm({a})", lambda a, b: np.linalg.norm(a, axis=-1)),
    Drawn("norm({a} - {b})", lambda a, b: np.linalg.norm(a - b, axis=-1)),
    Drawn("rbf(gamma=0.5)", lambda a, b: np.exp(-0.5 * ((a - b) ** 2).sum(axis=-1))),
    Drawn("laplacian", lambda a, b: np.exp(-np.abs(a - b).sum(axis=-1))),
]


def draw(rng, leaves, depth):
    if depth == 0:
        return leaves[rng.integers(len(leaves))]
    choices = UNARY if rng.random() < 0.4 else BINARY
    pattern, function = choices[rng.integers(len(choices))]
    parts = [draw(rng, leaves, rng.integers(depth)) for _ in range(pattern.count("{}"))]
    text = pattern.format(*(part.text for part in parts))
    return Drawn(text, lambda a, b: function(*(part.value(a, b) for part in parts)))


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    for _ in range(20):
        half = draw(rng, OF_TWO_POINTS, depth=4)
        text = f"formula({half.text.format(a='x', b='z')} + {half.text.format(a='z', b='x')})"
        kernel = parse_kernel(text)
        a, b = np.broadcast_arrays(X[:, None], Z[None])
        expected = half.value(a, b) + half.value(b, a)
        np.testing.assert_allclose(kernel(X, Z), expected, rtol=1e-9, atol=1e-11, err_msg=text)
        assert parse_kernel(str(kernel)) == kernel
        if kernel.definite:
            assert np.linalg.eigvalsh(kernel(X)).min() > -1e-9, text


@pytest.mark.parametrize("seed", range(2))
def test_random_feature_maps_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    for _ in range(20):
        components = [draw(rng, OF_ONE_POINT, depth=3) for _ in range(rng.integers(1, 5))]
        typed = ", ".join(component.text.format(a="x") for component in components)
        kernel = parse_kernel(f"mapped(rbf(gamma=0.3), [{typed}])")
        mapped = [np.column_stack([part.value(rows, rows) for part in components]) for rows in (X, Z)]
        np.testing.assert_allclose(kernel(X, Z), pairwise.rbf_kernel(*mapped, gamma=0.3), atol=1e-11)
        assert parse_kernel(str(kernel)) == kernel


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("-x1^2", -9),
        ("2^x2^2", 16),
        ("x1 - x2 - 1", 0),
        ("12/x1/x2", 2),
        ("2x1 + 1", 7),
        ("x₁² − 2x₂", 5),
        ("x1**2", 9),
        ("2^-x2", 0.25),
    ],
)
def test_operators_bind_as_in_a_textbook(typed, expected):
    kernel = parse_kernel(f"mapped(linear, [{typed}, 1])")
    assert kernel.features(np.array([[3.0, 2.0]]))[0, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("formula", "is_proven"),
    [
        ("(1 + dot(x, z))^2", True),
        ("exp(-norm(x - z))", True),
        ("exp(dot(x, z))", True),
        ("exp(norm(x - z)^2 / -2)", True),
        ("dot(x, z) / (-2)", False),
        ("sin(x1) * sin(z1) + linear", True),
        ("rbf(gamma=1) - linear", False),
        ("(dot(x, z) - 1)^2", False),
        ("exp(-norm(x - z)^3)", False),
        ("norm(x - z)", False),
        ("-x1 * z1", False),
        ("sigmoid + linear", False),
    ],
)
def test_only_a_valid_formula_counts_as_definite(formula, is_proven):
    kernel = parse_kernel(f"formula({formula})")
    points = np.random.default_rng(2).normal(size=(60, 2))
    assert kernel.definite == is_proven
    assert (np.linalg.eigvalsh(kernel(points)).min() > -1e-9) == is_proven


@pytest.mark.parametrize(
    ("text", "marked", "advice"),
    [
        ("formula(exq(dot(x, z)))", "exq", "exp"),
        ("mapped(linear, [x1, y])", "y", "x2"),
        ("mapped(linear, [x1, z1])", "z1", "x"),
        ("formula(__import__(x))", "__import__", ""),
    ],
)
def test_a_mistake_is_pointed_out_where_it_stands(text, marked, advice):
    with pytest.raises(ExpressionError) as refusal:
        parse_kernel(text)
    error = refusal.value
    assert marked.startswith(error.text[error.start : error.end]) and error.end > error.start
    assert advice in error.reason


def test_any_jumble_of_symbols_is_read_or_refused():
    rng = np.random.default_rng(0)
    symbols = [*"xz12()+-*/^,.[]²√ ", "x1", "z2", "dot", "norm", "min", "exp", "rbf", "1e999", "gamma="]
    read_count = 0
    for _ in range(1500):
        jumble = "".join(rng.choice(symbols, rng.integers(1, 7)))
        for text in (f"formula({jumble})", f"mapped(linear, [{jumble}])"):
            try:
                kernel = parse_kernel(text)
            except InputError:
                continue
            assert parse_kernel(str(kernel)) == kernel
            read_count += 1
    assert read_count > 50


def test_the_limits_of_a_map_are_named():
    assert parse_kernel(f"mapped(linear, [{', '.join(['x1'] * 50)}])").features(X).shape == (len(X), 50)
    with pytest.raises(InputError, match="50"):
        parse_kernel(f"mapped(linear, [{', '.join(['x1'] * 51)}])")


def test_formulas_within_formulas_share_the_limit_on_steps():
    text = "x1*z1"
    for _ in range(2):
        text = f"formula({'norm(x+z+' * 8}{text}{')' * 8})"
    kernel = parse_kernel(text)  # The number of steps depends on the number of columns.
    with pytest.raises(InputError, match="5,000 steps"):
        kernel(X)


def test_rounding_errors_are_not_taken_for_asymmetry():
    K = parse_kernel("formula(cos((norm(x-z)^2 + norm(x-z)) * norm(x) * norm(z)))")(X)
    np.testing.assert_allclose(K, K.T, atol=1e-9)


def test_an_asymmetric_formula_is_refused_with_a_pair_of_points():
    with pytest.raises(InputError, match=r"symmetric.*\(.*,.*\).*\(.*,.*\)"):
        parse_kernel("formula(x1 * z2)")


@pytest.mark.parametrize("kernel", ["formula(1 / (x1 * z1))", "mapped(linear, [1 / x1, x2])"])
def test_a_value_that_is_not_finite_names_its_point(kernel):
    with pytest.raises(InputError, match=r"\(0, 7\)"):
        SVM(kernel=kernel).fit([[1, 2], [0, 7], [3, 1]], [0, 1, 1])


@pytest.mark.parametrize(
    ("kernel", "matrix"),
    [
        ("laplacian(gamma=0.7)", lambda A, B: pairwise.laplacian_kernel(A, B, gamma=0.7)),
        ("formula((1 + dot(x, z))^2)", lambda A, B: (1 + A @ B.T) ** 2),
        ("formula(1/(1 + norm(x - z)^2))", lambda A, B: 1 / (1 + pairwise.euclidean_distances(A, B) ** 2)),
        ("mapped(linear, [x1^2, sqrt(2)*x1*x2, x2^2])", lambda A, B: (A @ B.T) ** 2),
    ],
)
def test_a_fit_agrees_with_scikit_learn(kernel, matrix):
    points = np.random.default_rng(3).normal(size=(80, 2))
    labels = (points**2).sum(axis=1) > 1.4
    ours = SVM(kernel=kernel, C=3).fit(points, labels)
    peer = SVC(kernel=matrix, C=3, tol=1e-9).fit(points, labels)
    np.testing.assert_allclose(ours.decision_function(Z[:, :2]), peer.decision_function(Z[:, :2]), atol=1e-4)
