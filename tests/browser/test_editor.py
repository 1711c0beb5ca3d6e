"""The lesson editor, and a lesson's pictures and symbols."""

import pytest
from selenium.webdriver import Keys

from explorer.lessons import built_in, read_lesson
from tests.browser.class_fixtures import gather, shared  # noqa: F401
from tests.browser.formulas import symbols_in
from tests.browser.test_access import serious_violations
from tests.browser.test_lessons import printed, title
from tests.explorer.lessons.editor.test_large_pictures import COLOURS, contents_of, largest_png
from tests.explorer.lessons.test_own_lessons import lesson_text, png
from tests.explorer.scenes import MARKUP

EDITOR = "#editor"
WORDS = "Words, with $formulas$"


def step_titles(page):
    return [node.text for node in page.all("#editor .thumbnail span")]


def picture_width(page, within="#lesson"):
    """Of the picture as the browser has decoded it."""
    return page.until(lambda: page.find(f"{within} img").get_property("naturalWidth"), "the picture")


@pytest.fixture
def picture(tmp_path):
    (tmp_path / "red.png").write_bytes(png(size=(400, 300)))
    return tmp_path / "red.png"


def test_a_lesson_is_built_from_scenes_tried_and_saved(page):
    page.open().act("add-step").type("Title", MARKUP).type(WORDS, r"$\tfrac12$ of ", enter=False)
    page.choose("Insert a live number", "points").shows("of 60", "#lesson")
    assert title(page) == MARKUP and serious_violations(page) == []

    page.tap(0, -1).act("view", "duality").press("Add this scene as a step", EDITOR).reload()
    assert len(step_titles(page)) == 2 and len(step_titles(page.press("Delete", EDITOR))) == 1
    page.reload().press("Undo", EDITOR)
    lesson = read_lesson(page.downloaded(lambda: page.press("Save as TOML", EDITOR)))
    scenes = [
        (step.title, len(step.builds[0].scene.points), step.builds[0].scene.view) for step in lesson.steps
    ]
    assert scenes == [(MARKUP, 60, None), ("A new step", 61, "duality")] and not lesson.warnings

    assert title(page.press("Try it", EDITOR)) == MARKUP and not page.find(EDITOR).is_displayed()
    assert page.keys(Keys.PAGE_DOWN).panel("points") == "61" and "Primal and dual" in page.text()


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (390, 844)])
def test_a_step_of_a_copy_keeps_its_points_where_it_is_moved(page, size):
    page.resize(*size)
    points = page.open(link="#lesson=duality&step=3").scene["points"]
    page.act("edit-copy").press("Move earlier", EDITOR).press("Move earlier", EDITOR)
    assert "1 of" in page.text(".step-title") and page.scene["points"] == points
    assert page.js("return document.documentElement.scrollWidth") <= size[0]
    left, top, right, bottom = page.box(".plane")
    assert min(right - left, bottom - top) > 140
    assert "3 of" in page.press("Undo", EDITOR).press("Undo", EDITOR).text(".step-title")


def test_the_work_and_its_picture_outlast_a_closed_tab(page, picture):
    page.open().act("edit-draft").press("Add a step of words", EDITOR).type(WORDS, "Look.", enter=False)
    assert picture_width(page.drop(picture)) == 400 and not page.find("#work").is_displayed()
    page.driver.get(page.url + "assets/icon.svg")
    page.js("sessionStorage.clear()")
    page.driver.get(page.url)
    page.settle().act("edit-draft").shows("Look.", "#lesson")
    assert picture_width(page) == 400

    saved = page.downloaded(lambda: page.press("Save as TOML", EDITOR))
    text = saved.read_text(encoding="utf-8")
    assert picture_width(page.open().drop(saved)) == 400
    page.act("edit-copy")
    assert page.downloaded(lambda: page.press("Save as TOML", EDITOR)).read_text(encoding="utf-8") == text


def test_typing_keeps_the_changed_scene_until_a_build_takes_it(page):
    page.open(link="#lesson=slack&step=2").act("edit-copy").press("Add a build", EDITOR)
    count = int(page.panel("points"))
    page.tap(0.1, 1.3).type(WORDS, "One more.", enter=False).press("Use the present scene", EDITOR)
    assert int(page.press("Start", EDITOR).panel("points")) == count
    assert int(page.press("Build 1", EDITOR).panel("points")) == count + 1
    assert "One more." in page.text("#lesson")


def test_a_mistake_is_listed_while_it_is_typed(page):
    page.open(link="#lesson=slack&step=1").act("edit-copy").type(WORDS, "{{widht}}", enter=False)
    assert "no quantity named widht" in page.text(EDITOR) and page.value(WORDS) == "{{widht}}"
    assert page.reload().value(WORDS) == "{{widht}}"
    assert "no quantity" not in page.type(WORDS, "Mended.", enter=False).text(EDITOR)
    assert "Mended." in page.text("#lesson") and title(page) == built_in()["slack"].steps[0].title


def test_a_copy_with_20_mb_of_pictures_is_saved_and_opened_again(page, tmp_path):
    steps = [f"title = '{colour}'\ntext = '![]({colour}.png)'" for colour in COLOURS]
    (tmp_path / "own.toml").write_text(lesson_text(*steps))
    for colour in COLOURS:
        (tmp_path / f"{colour}.png").write_bytes(largest_png(colour))
    page.open().drop(tmp_path / "own.toml", *tmp_path.glob("*.png")).act("edit-copy")
    saved = page.downloaded(lambda: page.press("Save as TOML", EDITOR))
    assert contents_of(read_lesson(saved)) == [largest_png(colour) for colour in COLOURS]

    page.open().upload(saved)
    assert title(page) == COLOURS[0]
    assert picture_width(page) == 40


def test_words_and_a_tall_picture_use_the_whole_screen_of_a_phone(page, tmp_path):
    (tmp_path / "tall.png").write_bytes(png(size=(300, 400)))
    (tmp_path / "own.toml").write_text(
        lesson_text("title = 'T'\nplane = false\ntext = '![](tall.png) Below.'")
    )
    page.resize(390, 844)
    picture_width(page.open().drop(tmp_path / "own.toml", tmp_path / "tall.png"))
    words = page.find("#lesson .column:nth-child(3)")
    assert words.get_property("scrollHeight") == words.get_property("clientHeight")
    assert page.box("#lesson .steps")[3] <= 844


def test_a_picture_is_printed(page, picture, tmp_path):
    (tmp_path / "own.toml").write_text(lesson_text("title = 'T'\ntext = '![Red](red.png)'\nplane = false"))
    picture_width(page.open().drop(tmp_path / "own.toml", picture))
    ((_, pixels),) = printed(page)
    assert ((pixels[..., 0] > 240) & (pixels[..., 1] < 20)).mean() > 0.05


def test_a_picture_reaches_the_phones(gather, shared, picture, tmp_path):  # noqa: F811
    (tmp_path / "own.toml").write_text(
        lesson_text("title = '$x^2$'\ntext = '![Red](red.png)'\nplane = false")
    )
    teacher, phone = gather(shared, 1)
    teacher.drop(tmp_path / "own.toml", picture)
    assert picture_width(phone, "#words") == 400 and phone.all("#words h2 math")


def test_a_lessons_symbols_hold_in_the_whole_page_until_it_is_left(page, tmp_path):
    (tmp_path / "own.toml").write_text(lesson_text("use = 'duality/1'", top="[symbols]\nw = 'θ'"), "utf-8")
    page.open().drop(tmp_path / "own.toml").act("view", "duality")
    assert any("θ" in symbol for symbol in symbols_in(page)) and "‖θ‖" in page.statistics()
    assert "‖w‖" in page.press("Leave", "#lesson").statistics()
