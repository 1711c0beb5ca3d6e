import numpy as np
import pytest
from selenium.webdriver import Keys

from tests.explorer.scenes import value


def test_the_baselines_come_one_by_one_and_follow_a_dragged_point(page):
    page.open().act("view", "baselines").press("Perceptron")
    assert [row[0] for row in page.table()[1:]] == ["perceptron"] and page.panel("support") == "0"
    assert page.press("+ SVM").press("Resampling").text("#chart-wobble").count("°") == 3
    assert [row[1] for row in page.table()[1:]] == ["0", "0", "0"]
    assert page.press("Leave one out").facts()["wrong when left out"] == "0 of 16"
    points = page.scene["points"]
    X, positive = np.column_stack([points["x"], points["y"]]), np.array(points["target"]) == 1
    page.drag(X[positive][0], X[~positive].mean(axis=0))
    assert all(int(errors) > 0 > value(distance) for _, errors, distance in page.table()[1:])
    assert page.facts()["wrong when left out"] != "0 of 16"


def test_a_slider_keeps_the_classes_balanced_and_can_close_the_gap(page):
    def alpha():
        return [page.scene["options"].get(f"alpha-{n}", 0) for n in (1, 2, 3)]

    page.open().act("view", "multipliers").shows("gap20", "#chart-gap")
    assert page.panel("points") == "3" and page.panel("support") == "0"
    left, top, right, bottom = page.box("#pane input[type=range]")
    way = [
        (round(left + 8 + share * (right - left - 16)), round((top + bottom) / 2)) for share in (0, 0.2, 0.5)
    ]
    page.pointer(way[0], "down", *way[1:], "up")
    first = alpha()[0]
    assert first == pytest.approx(1, abs=0.05) and alpha()[1:] == [first / 2] * 2
    page.keys(Keys.HOME).keys(*[Keys.PAGE_UP] * 5)
    assert alpha() == [1, 0.5, 0.5] and page.facts()["w = Σ αᵢyᵢxᵢ"] == "(1, 1)"
    assert "gap0" in page.text("#chart-gap")
    red, green, blue = page.colour(3, 0)  # on the line x₁ + x₂ = 3
    assert blue > red > green
    page.press("Start again")
    assert alpha() == [0, 0, 0] and page.press("Show the machine's answer").panel("support") == "3"
