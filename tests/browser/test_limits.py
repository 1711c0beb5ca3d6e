"""Where double precision ends, the page says so and offers a way on."""

import threading

import pytest
from selenium.webdriver import Keys

from explorer.plane import fixes
from tests.core.oracle import ages_and_salaries
from tests.explorer.scenes import drawn, fit_of, placed, set_up


@pytest.mark.parametrize(
    ("data", "kernel", "C", "words"),
    [
        ("separable", "poly(degree=5, gamma=20, coef0=-7.9)", 40000, "the margins lie on the boundary"),
        ("separable", "2*poly(degree=5, gamma=20, coef0=-7.9)", 40000, "Double precision cannot hold"),
        ("ripley", "rbf(gamma=0.003)", "inf", "too thin for the computer's precision"),
        ("moons", "poly(degree=20, gamma=1000000, coef0=1)", 1, "overflow"),
    ],
)
def test_one_press_leads_to_the_nearest_setting_that_works_and_undo_leads_back(page, data, kernel, C, words):
    before = page.open(drawn(data, kernel, C, 100)).scene["panels"]
    assert words in page.text(".remark")
    page.press("Find a setting that works", ".remark").shows("Changed ", "#messages")
    assert page.settle().panel("status") == "optimal"
    assert page.keys("z", holding=[Keys.CONTROL]).scene["panels"] == before
    assert "Find a setting" in page.text(".remark")


def test_exports_warn_where_the_multipliers_cannot_reproduce_the_model(page):
    X, y = ages_and_salaries()
    rows = [[*x, int(label)] for x, label in zip(X.tolist(), y, strict=True)]
    page.open(placed(rows, "quadratic", 1, window={"x": [0, 70], "y": [0, 160000]}))
    assert "cannot reproduce" not in page.text("#messages")
    page.saved("save-csv")
    page.shows("The multipliers α cannot reproduce this model", "#messages")
    assert "# The multipliers α cannot reproduce" in page.saved("save-script").read_text(encoding="utf-8")


def test_the_page_goes_on_during_the_search_and_an_edit_meanwhile_stands(page, monkeypatch):
    may_end, search = threading.Event(), fixes.find_nearest_working_setting
    monkeypatch.setattr(
        fixes, "find_nearest_working_setting", lambda *given: may_end.wait(30) and search(*given)
    )
    page.resize(1024, 768)
    page.open(drawn("ripley", "rbf(gamma=0.003)", "inf", 100)).press("Find a setting that works", ".remark")
    page.shows("Looking for the nearest setting", "#messages")
    page.type(page.parameter("C"), "3")
    may_end.set()
    page.until(lambda: "Looking for" not in page.text("#messages"))
    assert [(own["kernel"], own["C"]) for own in page.settle().scene["panels"]] == [("rbf(gamma=0.003)", 3)]


def test_one_press_raises_nu_far_enough(page):
    page.open(set_up("ripley", 250, kernel="linear", formulation="nu-svm", nu=0.01))
    assert page.press("Raise ν", ".remark").scene["panels"][0]["nu"] > 0.2
    assert "w = 0" not in page.text(".readout")


def test_dragging_an_idle_point_leaves_a_delicate_fit_as_it_is(page, monkeypatch):
    monkeypatch.setattr("explorer.plane.models.FULL_SECONDS", 20)  # The first fit takes a second.
    scene = drawn("overlapping", "poly(degree=10, gamma=10, coef0=1)", 1e6, 300)
    fit = fit_of(scene)
    place, before = fit.X[fit.beyond_margin.argmax()], page.open(scene).statistics()
    page.drag(place, 1.03 * place, release=False)
    assert page.scene["points"]["x"] != list(scene.points.x)
    assert page.panel("status") == "optimal" and page.statistics() == before


def test_the_probe_says_where_its_votes_cancel_beyond_double_precision(page):
    page.open(drawn("sine", "poly(degree=10, gamma=10, coef0=1)")).act("view", "probe")
    page.type(page.control("x"), "2.5").shows("The terms cancel so closely")
    assert page.facts()["sum of the bars"] == "lost to rounding"
