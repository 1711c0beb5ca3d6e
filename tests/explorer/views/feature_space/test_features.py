import pytest

from tests.explorer.scenes import placed, value
from tests.explorer.views.shown import Shown


def test_explicit_features_by_hand():
    shown = Shown(placed([[1, 2, 1], [3, -1, -1]], "poly(degree=2)"), "features")
    names, x, z, _, w = zip(*shown.table()[1:], strict=True)
    assert names == ("1", "√2·x₁", "√2·x₂", "x₁²", "√2·x₁x₂", "x₂²")
    assert x == ("1", "1.414", "2.828", "1", "2.828", "4")
    assert shown.facts["⟨φ(x), φ(z)⟩"] == shown.facts["k(x, z)"] == "4"
    alpha = 2 / (36 + 121 - 2 * 4)
    assert list(map(value, w)) == pytest.approx(
        [alpha * (value(a) - value(b)) for a, b in zip(x, z, strict=True)], rel=2e-3
    )
    assert (
        shown.facts["the boundary: a hyperbola"]
        == "−0.107 x₁² + 0.134 x₁x₂ + 0.0403 x₂² − 0.0537 x₁ + 0.0805 x₂ + 0.57 = 0"
    )
