import re

import numpy as np
import pytest
from selenium.webdriver import Keys

from explorer.lessons import built_in
from explorer.lessons.quantities import filled_in
from explorer.scene.protocol.messages import Client, Style
from explorer.ui.client import CLIENT
from explorer.ui.style import in_notation
from tests.browser.formulas import assert_typeset
from tests.explorer.scenes import drawn, fit_of, value


def title(page):
    return page.text("#lesson h2")


@pytest.mark.parametrize("notation", ["w", "beta"])
@pytest.mark.parametrize("name", built_in())
def test_every_step_of_every_lesson(page, name, notation):
    page.open().act("notation", notation).act("lesson", name)
    token = CLIENT.set(Client(style=Style(notation=notation)))
    try:
        for number, step in enumerate(built_in()[name].steps, 1):
            page.keys(Keys.PAGE_DOWN) if number > 1 else None
            assert title(page) == in_notation(step.title) and page.driver.current_url.endswith(
                f"#lesson={name}&step={number}"
            )
            assert_typeset(page, "#lesson .prose", in_notation(filled_in(step.text, step.scene)))
            assert not re.search(r"[@\\]|\{\{", page.text("main")) and not page.all(".problem")
            assert page.find("#pane").is_displayed() == bool(step.scene.view)
            # Bold w and φ belong to one notation, β to the other.
            foreign = '[data-c="1D430"], [data-c="1D719"]' if notation == "beta" else '[data-c="1D6FD"]'
            assert not page.all(foreign) and ("‖w‖" if notation == "beta" else "‖β‖") not in page.text("main")
    finally:
        CLIENT.reset(token)


def test_the_notation_switch_changes_formulas_that_are_already_shown(page):
    page.open(drawn(kernel="linear", view="duality")).act("notation", "beta")
    assert page.all('[data-c="1D6FD"]') and not page.all('[data-c="1D430"]')
    assert "‖β‖" in page.statistics() and page.text(".formula").startswith("K(x, z)")


def test_a_step_is_editable_can_be_reset_and_leaving_brings_the_own_scene_back(page):
    own = page.open().tap(0, -1).scene
    page.act("lesson", "margin").keys(Keys.PAGE_DOWN)
    before = page.text("#lesson .prose")
    assert page.tap(0.15, 0.1).panel("points") == "17" and page.text("#lesson .prose") != before
    assert page.keys(Keys.PAGE_DOWN).keys(Keys.PAGE_UP).panel("points") == "17"
    assert page.press("Reset", "#lesson").panel("points") == "16"
    page.driver.refresh()
    assert title(page.settle()) == "A wide margin is a short vector"
    assert page.press("Leave", "#lesson").scene == own and not page.find("#lesson").is_displayed()


def test_a_prediction_is_checked_against_the_fit(page):
    page.open(link="#lesson=slack&step=3")
    before, opening = value(page.statistics()["margin 1/‖w‖"]), page.text("#lesson .prose")
    page.press("It rises", "#lesson")
    after = value(page.statistics()["margin 1/‖w‖"])
    assert page.text(".verdict") == f"Not quite: the margin falls from {before} to {after}."
    assert f"margin is {before}" in opening and f"margin is {after}" in page.text("#lesson .prose")


def test_picked_points_are_checked_by_a_refit(page):
    scene = built_in()["duality"].steps[3].scene
    fit = fit_of(scene, 0)
    page.open(link="#lesson=duality&step=4")
    assert page.panel("support") == "0" and not page.find(".statistics").is_displayed()
    for i in np.argsort(fit.y * fit.f)[-2:]:
        page.tap(*fit.X[i])
    page.press("Check my points", "#lesson")
    assert page.text(".verdict").startswith("Right: fitted without the 2 points") and page.panel(
        "support"
    ) == str(len(fit.support))


def test_a_lesson_runs_on_the_lecturers_own_data(page, tmp_path):
    page.open().act("lesson", "slack").press("My data", "#lesson").keys(Keys.PAGE_DOWN)
    assert page.scene["source"]["generator"] == "moons" and "On your data" in page.text("#lesson")
    (tmp_path / "own.csv").write_text("0,0,a\n1,1,b\n2,1,b\n")
    assert page.upload(tmp_path / "own.csv").keys(Keys.PAGE_DOWN).panel("points") == "3"


def test_presenter_mode_is_large_sparse_and_driven_by_a_clicker(page):
    page.open(link="#lesson=slack&step=3")
    size = "return parseFloat(getComputedStyle(document.querySelector('#lesson .prose')).fontSize)"
    small = page.js(size)
    page.act("present")
    assert page.js("return Boolean(document.fullscreenElement)") and page.js(size) > small
    assert page.parameter("C").is_displayed()
    assert not any(
        page.find(selector).is_displayed()
        for selector in (".head select", '[data-value="spray"]', "[data-menu=share]")
    )
    assert title(page.keys(Keys.ARROW_RIGHT)) == "All values of C at once"
    assert title(page.keys(Keys.PAGE_DOWN)) == "Constraints become prices"
    assert title(page.tap(1.5, -1).keys(Keys.ARROW_LEFT)) == "All values of C at once"
    page.parameter("C", kind="range").send_keys(Keys.ARROW_RIGHT)  # a focused control owns the arrows
    assert title(page.settle()) == "All values of C at once" and page.scene["panels"][0]["C"] == 1.1
    assert title(page.keys(Keys.PAGE_UP)) == "What C buys"
    assert page.act("present", "stop").js(size) == small
