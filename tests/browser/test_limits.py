"""Where double precision ends, the page says so and offers a way on."""

import pytest
from selenium.webdriver import Keys

from tests.core.oracle import ages_and_salaries
from tests.explorer.scenes import drawn, placed


@pytest.mark.parametrize(
    ("data", "kernel", "C", "words"),
    [
        ("separable", "poly(degree=5, gamma=20, coef0=-7.9)", 40000, "Double precision cannot hold this fit"),
        ("ripley", "rbf(gamma=0.003)", "inf", "a hard margin exists. Rounding is the limit"),
        ("moons", "poly(degree=20, gamma=10000, coef0=1)", 1, "overflow|Double precision"),
    ],
)
def test_one_press_leads_to_the_nearest_setting_that_works_and_undo_leads_back(page, data, kernel, C, words):
    before = page.open(drawn(data, kernel, C, 100)).scene["panels"]
    assert any(own in page.text(".remark") for own in words.split("|"))
    assert page.press("Use the nearest setting that works", ".remark").panel("status") == "optimal"
    assert page.keys("z", holding=[Keys.CONTROL]).scene["panels"] == before
    assert "Use the nearest setting" in page.text(".remark")


def test_exports_warn_where_the_multipliers_cannot_reproduce_the_model(page):
    X, y = ages_and_salaries()
    rows = [[*x, int(label)] for x, label in zip(X.tolist(), y, strict=True)]
    page.open(placed(rows, "quadratic", 1, window={"x": [0, 70], "y": [0, 160000]}))
    assert "cannot reproduce" not in page.text("#messages")
    page.saved("save-csv")
    page.shows("The multipliers α cannot reproduce this model", "#messages")
    assert "# The multipliers α cannot reproduce" in page.saved("save-script").read_text(encoding="utf-8")
