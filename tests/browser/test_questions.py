"""Questions, and the student's answers."""

import json

import numpy as np
import pytest
from selenium.webdriver import Keys

from explorer.lessons import built_in
from tests.explorer.scenes import fit_of

NEXT, BACK = Keys.PAGE_DOWN, Keys.PAGE_UP


@pytest.fixture(autouse=True)
def stillness(page):
    page.reduce_motion()


def verdict(page):
    return page.js("return [...document.querySelectorAll('.verdict')].at(-1)?.innerText")


def fit_at(name, step):
    return fit_of(built_in()[name].steps[step - 1].builds[0].scene)


@pytest.mark.parametrize(
    ("step", "wrong", "right"), [("slack", "It rises", "It falls"), ("rbf", "It stays", "It rises")]
)
def test_a_verdict_outlasts_next_back_and_reload_and_a_second_answer_is_judged_like_the_first(
    page, step, wrong, right
):
    first = verdict(page.open(link=f"#lesson={step}&step=3").press(wrong, "#lesson").press(wrong, "#lesson"))
    assert first.startswith("Not quite: the")
    assert verdict(page.keys(NEXT).keys(BACK)) == verdict(page.reload()) == first
    assert verdict(page.keys(BACK).press(right, "#lesson")) == first.replace("Not quite", "Right")


def test_a_control_that_was_moved_before_changes_neither_the_answer_nor_the_opening_words(page):
    page.open(link="#lesson=slack&step=3").type(page.parameter("C"), "100000")
    page.press("It falls", "#lesson")
    after = f"{fit_of(built_in()['slack'].steps[2].builds[1].scene).margin:.3g}"
    assert verdict(page) == f"Right: the margin falls from {fit_at('slack', 3).margin:.3g} to {after}."
    assert "= 0.05, it is 2.23" in " ".join(page.text("#lesson .prose").split())


def test_a_clicker_reveals_the_answer_without_choosing_one(page):
    page.open(link="#lesson=slack&step=3&present").keys(NEXT)
    assert verdict(page).startswith("Answer: the margin falls") and page.text(".choices .right") == "It falls"
    assert verdict(page.keys(BACK)) is None and page.parameter("C").get_property("value") == "0.05"
    assert not page.keys("o").find('[data-action="save-answers"]').is_enabled()


def test_a_number_is_judged_against_the_fit_so_other_points_give_a_new_exercise(page):
    page.open(link="#lesson=dual-geometry&step=1&build=4").press("Check", "#lesson")
    assert "Type a number first" in page.text("#lesson .problem")
    assert "must be a number" in page.type(page.find(".choices input"), "abc").text("#lesson .problem")
    assert verdict(page.type(page.find(".choices input"), "0,8")).startswith("Right: the margin is 0.799")
    page.keys(BACK).type(page.find(".choices input"), "2", enter=False).keys(NEXT).keys(NEXT)
    assert verdict(page).endswith("You said 2.")
    page.keys(BACK).drag((-0.2, -0.5), (0.3, 0.1))
    page.type(page.find(".choices input"), "0.8", enter=False).press("Check", "#lesson").press(
        "Check", "#lesson"
    )
    assert verdict(page).startswith("Not quite: the margin is 0.4")


def test_picked_points_are_checked_by_a_refit(page):
    fit = fit_at("duality", 4)
    assert page.open(link="#lesson=duality&step=4").panel("support") == "0"
    for i in np.argsort(fit.y * fit.f)[-2:]:
        page.tap(*fit.X[i])
    assert verdict(page.press("Check my points", "#lesson")).startswith("Right: fitted without the 2 points")
    assert page.panel("support") == str(len(fit.support))


def test_points_are_picked_by_keyboard_and_again_after_a_reload(page):
    fit = fit_at("margin", 3)
    page.open(link="#lesson=margin&step=3").js("svmExplorer.panels[0].canvas.focus()")
    page.keys(Keys.ARROW_UP, Keys.ENTER, Keys.ARROW_UP)
    assert len(page.scene["selected"]) == 1 and page.scene["points"]["y"] == fit.X[:, 1].tolist()
    assert verdict(page.press("Check my points", "#lesson")).startswith("Not quite")
    page.reload().press("Reset", "#lesson").js("svmExplorer.panels[0].canvas.focus()")
    page.keys(*(key for alpha in fit.alpha for key in ["n", Keys.ENTER][: 1 + (alpha > 0)]))
    assert verdict(page.press("Check my points", "#lesson")) == "Right: you found 3 of the 3 support vectors."


def test_a_placed_line_is_judged_by_its_margin(page):
    page.open(link="#lesson=margin&step=1&build=1")
    assert "on the wrong side" in verdict(page.press("Check my line", "#lesson"))
    page.drag((0.9, 0.4), (0.45, -0.6))
    assert verdict(page.press("Check my line", "#lesson")).startswith("Right: the nearest point is 0.4")
    assert page.panel("points") == "16"


def test_progress_is_kept_shown_in_the_outline_and_saved_to_hand_in(page):
    page.open(link="#lesson=slack&step=3").press("It rises", "#lesson").press("It falls", "#lesson")
    page.js("window.addEventListener('pagehide', () => sessionStorage.clear())")
    page.driver.get(page.url + "?again#lesson=hyperplane&step=1&build=6")
    page.settle().press("f > 0", "#lesson").keys(NEXT).click("#lesson summary")
    assert [page.text(f'[data-value="{step}"] small') for step in ("1 hyperplane", "3 slack")] == ["✗", "✓?"]
    page.type(page.find("#lesson .menu input"), "Ada", enter=False)
    saved = json.loads(
        (file := page.downloaded(lambda: page.press("Save my answers", "#lesson"))).read_text("utf-8")
    )
    assert saved["student"] == "Ada"
    assert [
        [own[key] for key in ("lesson", "given", "right", "tries", "right_at_first")]
        for own in saved["given"].values()
    ] == [
        ["Allowing mistakes: slack and C", "It falls", True, 2, False],
        ["A line as a classifier", "f > 0", False, 1, False],
    ]
    assert "Handed in: 1 file with 2 answers" in page.upload(file).text("#messages")
    assert verdict(page.click("#lesson summary").press("Forget them", "#lesson")) is None
    assert verdict(page.press("Bring them back", "#messages")) == "Not quite."
