import pytest

from explorer.scene.protocol.blocks import Choice
from tests.explorer.scenes import drawn, placed, value
from tests.explorer.views.shown import Shown


def test_explicit_features_by_hand():
    shown = Shown(placed([[1, 2, 1], [3, -1, -1]], "poly(degree=2)"), "features")
    names, x, z, _, w = zip(*shown.table()[1:-1], strict=True)
    assert names == ("1", "√2·x₁", "√2·x₂", "x₁²", "√2·x₁x₂", "x₂²")
    assert x == ("1", "1.414", "2.828", "1", "2.828", "4")
    assert shown.facts["⟨φ(x), φ(z)⟩"] == shown.facts["k(x, z)"] == shown.table()[-1][3] == "4"
    alpha = 2 / (36 + 121 - 2 * 4)
    assert list(map(value, w)) == pytest.approx(
        [alpha * (value(a) - value(b)) for a, b in zip(x, z, strict=True)], rel=2e-3
    )
    assert (
        shown.facts["the boundary: a hyperbola"]
        == "−0.107 x₁² + 0.134 x₁x₂ + 0.0403 x₂² − 0.0537 x₁ + 0.0805 x₂ + 0.57 = 0"
    )


@pytest.mark.parametrize("kernel", ["linear", "quadratic", "poly(degree=3, gamma=0.7)", "poly(degree=12)"])
def test_the_products_add_up_to_the_kernel_in_the_figure_and_to_the_last_digit_shown(kernel):
    for first in range(6):
        shown = Shown(drawn(kernel=kernel, size=12, selected=[first, 11]), "features")
        assert shown.facts["⟨φ(x), φ(z)⟩"] == shown.facts["k(x, z)"] == shown.table()[-1][3]
        rises, falls, whole, _ = shown.traces("products")
        last = rises["base"][-1] + (rises["y"][-1] or 0) + (falls["y"][-1] or 0)
        assert last == pytest.approx(whole["y"][0], abs=1e-6)


def test_a_projection_is_mentioned_only_where_features_are_left_out():
    whole, part = (Shown(drawn(kernel=kernel), "features") for kernel in ("quadratic", "poly(degree=2)"))
    assert "three of" not in whole.text.lower() and [choice.name for choice in whole.every(Choice)] == ["tab"]
    assert "three of the 6 features" in part.text and len(part.every(Choice)) == 4
