"""The view "Solution", and the panel's equation."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from tests.explorer.page import frame_of
from tests.explorer.scenes import MARKUP, drawn, placed, value
from tests.explorer.views.shown import Shown


def fraction(text):
    return Fraction(text.split()[0].replace("−", "-"))


@pytest.mark.parametrize("kernel", ["linear", "poly(degree=2)"])
def test_a_fraction_is_shown_only_if_it_is_the_exact_optimum(kernel):
    rng = np.random.default_rng(0)
    exact_count = 0
    for _ in range(25):
        X = np.unique(rng.integers(-2, 3, (5, 2)), axis=0)
        y = np.resize([1, -1], len(X))
        shown = Shown(placed(np.column_stack([X, y]), kernel, C=2), "solution")
        if "fractions are exact" not in shown.text:
            continue
        exact_count += 1
        alpha = np.zeros(len(X), object)
        for number, *_, text in shown.table()[1:]:
            alpha[int(number) - 1] = fraction(text)
        K = X @ X.T if kernel == "linear" else (1 + X @ X.T) ** 2
        margins = y * (K.astype(object) @ (alpha * y) + fraction(shown.facts["b"]))
        assert alpha @ y == 0 and all(0 <= entry <= 2 for entry in alpha)
        assert all(margins[alpha < 2] >= 1) and all(margins[alpha > 0] <= 1)
    assert exact_count >= 10


def test_a_number_that_only_lies_near_a_fraction_is_a_decimal():
    shown = Shown(placed([[0, 0, -1], [3.0000001, 0, 1]], C="inf"), "solution")
    assert "fractions are exact" not in shown.text and "2/3" not in shown.text
    assert Shown(placed([[0, 0, -1], [3, 0, 1]], C="inf"), "solution").facts["w"].startswith("(2/3,")


def test_any_kernel_has_its_b_and_alphas():
    scene = drawn(size=20)
    peer = SVC(gamma=1, C=10, tol=1e-10).fit(scene.points.X, scene.points.signs)
    shown = Shown(scene, "solution")
    alphas = {int(number) - 1: value(text.split()[0]) for number, *_, text in shown.table()[1:]}
    assert alphas == pytest.approx(dict(zip(peer.support_, abs(peer.dual_coef_[0]), strict=True)), rel=1e-3)
    assert value(shown.facts["b"]) == pytest.approx(peer.intercept_[0], rel=1e-3)
    assert "w" not in shown.facts


def test_the_copied_tex_has_the_fractions_and_no_users_markup():
    scene = placed([[0, 0, -1], [3, 0, 1]], C="inf", axes=(MARKUP, r"\input{x}"), classes=("$", "%"))
    tex = Shown(scene, "solution").control("Copy as TeX").argument
    assert "frac{2}{3}" in tex and "frac{2}{9}" in tex
    assert r"\input" not in tex


def test_the_panel_shows_the_equation_of_a_linear_svm_only():
    assert frame_of(placed([[0, 0, -1], [2, 2, -1], [2, 0, 1]], C="inf")).equation == "f(x) = x₁ − x₂ − 1"
    assert not frame_of(drawn()).equation


def test_nested_sums_are_left_to_the_decimals():
    nested = "dot(x, x*" * 12 + "x1" + ")" * 12
    shown = Shown(placed([[1, 0, 1], [-1, 0, -1]], f"formula(x1*z1 + 0*{nested})"), "solution")
    assert [row[-1] for row in shown.table()[1:]] == ["0.5", "0.5"]
