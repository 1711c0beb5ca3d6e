"""Reading a lesson, printing it, and making one's own."""

import base64

import numpy as np
import pytest
from pypdfium2 import PdfDocument
from selenium.webdriver import Keys

from explorer.lessons import built_in, read_lesson
from tests.browser.formulas import symbols_in
from tests.browser.page import Page
from tests.explorer.scenes import drawn

NEXT, BACK = Keys.PAGE_DOWN, Keys.PAGE_UP
OWN = """title = 'Mine'
[[step]]
title = 'One'
text = '{{points}} points.'
data = { generator = 'moons', size = 12 }
"""


def title(page):
    return page.text("#lesson h2")


def printed(page):
    """Each page's text and pixels."""
    pdf = page.driver.execute_cdp_cmd("Page.printToPDF", {"paperWidth": 8.27, "paperHeight": 11})
    with PdfDocument(base64.b64decode(pdf["data"])) as pages:
        return [
            (own.get_textpage().get_text_bounded(), np.array(own.render().to_pil(), int)) for own in pages
        ]


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_a_reader_gets_the_fuller_prose_and_every_reason_with_the_newest_in_sight(page, size):
    page.reduce_motion().resize(*size, mobile=size[0] < 600)
    page.open(link="#lesson=margin&step=2")
    for _ in range(5):
        page.press("Next", "#lesson")
    assert "We number the points" in page.text("#lesson") and len(page.all(".reason")) == 5
    assert page.box("#lesson .block:last-child .reason")[3] <= page.box("#lesson .column:nth-child(3)")[3] + 1
    assert page.js("return document.documentElement.scrollWidth") <= size[0]
    assert page.box(".plane")[3] <= size[1]


def test_the_notation_switch_changes_formulas_that_are_already_shown(page):
    page.open(drawn(kernel="linear", view="duality")).act("notation", "beta")
    assert symbols_in(page) & {"β", "𝐰"} == {"β"}
    assert "‖β‖" in page.statistics()
    assert page.find(".formula .kernel").get_property("textContent").startswith("K(x, z)")
    assert symbols_in(page.act("view", "spectral")) & {"𝐇", "Φ"} == {"𝐇"}


def test_a_step_is_editable_can_be_reset_and_leaving_brings_the_own_scene_back(page):
    own = page.open().tap(0, -1).scene
    page.act("lesson", "hyperplane").keys("o").click('[data-value="2 hyperplane"]')
    assert page.tap(1.5, 0.3).keys(BACK).panel("points") == "16"
    assert page.keys(NEXT).panel("points") == "17" and page.find('[data-action="undo"]').is_enabled()
    assert page.press("Reset", "#lesson").panel("points") == "16"
    assert title(page.reload()) == "How far from the line?"
    assert page.press("Leave", "#lesson").scene == own and not page.find("#lesson").is_displayed()


def test_a_lesson_runs_on_the_lecturers_own_data_which_outlasts_a_reload(page, tmp_path):
    page.reduce_motion().open().act("lesson", "slack").press("My data", "#lesson").keys(*[NEXT] * 6)
    assert page.scene["source"]["generator"] == "moons" and "On your data" in page.text("#lesson")
    (tmp_path / "own.csv").write_text("0,0,a\n1,1,b\n2,1,b\n")
    points = page.upload(tmp_path / "own.csv").scene["points"]
    assert page.reload().scene["points"] == points and len(points["x"]) == 3
    assert (
        page.keys(*[NEXT] * 4).reload().scene["points"] == points and title(page) == "Slack is the hinge loss"
    )


def without_spaces(text):
    """The text as it can be compared with a PDF's, in which "fi" may be one glyph."""
    return "".join(text.split()).replace("ﬁ", "").replace("fi", "")


def test_the_browsers_own_print_begins_a_page_for_each_step(page):
    page.open().act("theme", "dark")
    for name, lesson in built_in().items():
        pages = [without_spaces(words) for words, _ in printed(page.act("lesson", name))]
        for number, step in enumerate(lesson.steps, 1):
            heading = without_spaces(f"{lesson.title} · {number} of {len(lesson.steps)} {step.title}")
            assert any(text.startswith(heading) for text in pages), heading
        text = "".join(pages)
        assert text.count("Try.") == sum(bool(step.task) for step in lesson.steps), name
        assert "\\" not in text
    assert page.find("#lesson").is_displayed() and not page.all("#notes *")


def test_the_print_button_adds_the_views_figures(page):
    page.open(link="#lesson=kernel-trick").js("window.print = () => { window.printed = true }")
    plain = [pixels for _, pixels in printed(page)]
    assert (plain[0][..., 0] > plain[0][..., 2] + 30).mean() > 0.05, "the planes are shaded"

    page.keys("o").press("Print this lesson", "#lesson").until(lambda: page.js("return window.printed"))
    changed = [
        (abs(new - old) > 8).mean() > 0.02 for old, (_, new) in zip(plain, printed(page), strict=False)
    ]
    assert not changed[0], "the first step has no view"
    assert any(changed)


def test_a_lesson_file_that_is_saved_shows_on_reload_and_its_mistakes_are_told(page, serve, tmp_path):
    (path := tmp_path / "mine.toml").write_text(OWN)
    own = Page(page.driver, serve(lessons={"own": read_lesson(path)}, lesson="own", lesson_file=path))
    assert "13 points." in own.open().tap(0, 0.2).reload().text("#lesson")
    path.write_text(OWN.replace("12", "20") + "options = { vote = false }")
    assert "20 points." in own.reload().text("#lesson")
    assert "mine.toml: step 1: There is no option named vote. Is it votes?" in own.text("#messages")
    path.write_text(OWN + "view =")
    assert "20 points." in own.reload().text("#lesson") and "step 1: This is not valid TOML" in own.text(
        "#messages"
    )


def test_a_dropped_lesson_with_an_eaten_backslash_opens_and_says_so(page):
    page.open().paste(OWN + 'try = "$\\tfrac12$"')
    assert title(page) == "One" and "step 1: TOML has removed the backslash of \\tfrac" in page.text(
        "#messages"
    )
