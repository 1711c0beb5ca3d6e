"""What the browser keeps, and the ways in for scenes and lessons."""

import json
from contextlib import contextmanager

import pytest
from selenium.webdriver import Keys

from explorer.scene.files_and_links import link_code, read_scene
from tests.explorer.scene.test_formats import SAVED
from tests.explorer.scenes import drawn

LESSON = """title = "Dropped"
[[step]]
title = "One"
text = "There are {{points}} points."
points = [[0, 0, -1], [3, 4, 1]]
[[step]]
title = "Two"
text = "Now there are {{points}}."
"""


@contextmanager
def another_tab(page):
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    try:
        page.driver.get(page.url)
        yield page.settle()
    finally:
        page.driver.close()
        page.driver.switch_to.window(first)


def test_the_last_scene_is_offered_after_its_tab_is_closed(page):
    assert not page.open().all(".message")
    with another_tab(page):
        scene = page.tap(0, -1).act("view", "probe").scene
    with another_tab(page):
        page.paste(f"#scene={link_code(drawn(size=8))}").act("view", "gram")  # looking does not replace it
    with another_tab(page):
        assert page.panel("points") == "60"
        assert page.press("Restore it", "#messages").scene == scene and page.panel("points") == "61"


def test_a_stray_click_in_a_new_tab_does_not_push_out_the_work_before(page):
    page.open()
    with another_tab(page):
        scene = page.act("sheet", "data").type("Points", "33").scene
    with another_tab(page):
        page.tap(0, -1)
    with another_tab(page):
        assert page.press("Earlier: 33 points", "#messages").scene == scene


def test_one_tab_does_not_overwrite_the_display_chosen_in_another(page):
    page.open()
    with another_tab(page):
        page.act("theme", "dark")
    page.tap(0, -1).act("notation", "beta").reload()
    assert max(page.screenshot().getpixel((640, 3))) < 60
    with another_tab(page):
        assert max(page.screenshot().getpixel((640, 3))) < 60 and "‖β‖" in page.statistics()


def kept(page, what):
    page.open().driver.get(page.url + "assets/icon.svg")
    page.js("sessionStorage.setItem('svm-explorer', arguments[0])", json.dumps(what))
    page.driver.get(page.url)
    return page.settle()


def test_a_tab_of_the_first_release_goes_on_where_it_was(page):
    place = {"name": "slack", "step": 2, "own": False, "controls": ["points"], "asks": False, "visit": 0.3}
    step = {"version": 1, "points": {"x": [0, 1], "y": [0, 1], "label": [-1, 1]}, "window": None}
    kept(page, {"scene": step, "lesson": place, "parked": SAVED, "start": None})
    assert "2 of 5" in page.text("#lesson") and page.panel("points") == "2"
    assert page.press("Leave", "#lesson").scene == read_scene(SAVED).model_dump(mode="json")


def test_a_kept_scene_that_cannot_be_read_is_offered_as_a_file(page):
    kept(page, {"scene": {"version": 9, "points": "mine"}}).shows("newer SVM Explorer", "#messages")
    assert page.panel("points") == "60" and page.find(".message .primary").text == "Save it as a file"


def test_a_pasted_link_opens(page):
    scene = drawn("rings", size=22)
    assert (
        page.open().paste(f"https://course.example/svm/#scene={link_code(scene)}\n").panel("points") == "22"
    )
    assert not page.find("#pane").is_displayed() and page.act("undo").panel("points") == "60"
    assert "3 of 5" in page.paste(f"{page.url}#lesson=slack&step=3").text("#lesson")
    page.paste(f"{page.url}#scene={link_code(scene)[:50]}").shows("damaged", "#messages")


def test_a_dropped_or_pasted_lesson_opens_and_outlasts_a_reload(page, tmp_path):
    (tmp_path / "mine.toml").write_text(LESSON)
    assert "There are 2 points." in page.open().drop(tmp_path / "mine.toml").text("#lesson")
    assert "Now there are 2." in page.keys(Keys.PAGE_DOWN).reload().text("#lesson")
    assert page.press("Leave", "#lesson").panel("points") == "60"
    assert "Pasted · 1 of 2" in page.paste(LESSON.replace("Dropped", "Pasted")).text("#lesson")


def test_a_lesson_is_dropped_together_with_its_scenes(page, tmp_path):
    (tmp_path / "mine.toml").write_text(LESSON + 'scene = "saved.json"\n')
    (tmp_path / "saved.json").write_text(json.dumps(SAVED))
    page.open().drop(tmp_path / "mine.toml").shows("step 2: It needs the scene saved.json", "#messages")
    page.drop(tmp_path / "saved.json", tmp_path / "mine.toml")
    assert "Now there are 3." in page.keys(Keys.PAGE_DOWN).text("#lesson")


@pytest.mark.parametrize(
    ("wrong", "sentence"),
    [
        ({"active": "first"}, "“active” must be a whole number; it is “first”."),
        ({"panels": [{"kernal": "linear"}]}, "There is no field “kernal” in entry 1 of “panels”."),
    ],
)
def test_a_scene_with_a_wrong_field_is_refused_in_a_plain_sentence(page, tmp_path, wrong, sentence):
    (tmp_path / "wrong.json").write_text(json.dumps(SAVED | wrong))
    assert page.open().upload(tmp_path / "wrong.json").text(".message p") == f"wrong.json: {sentence}"
    assert page.panel("points") == "60"


def test_a_panel_draws_only_its_layers(page):
    bare = drawn().with_changes(panels=[{"layers": ["points"]}])
    assert page.open(bare).colour(1.5, 1) == (255, 255, 255)
    assert (page.panel("points"), page.panel("support")) == ("60", "0")
    assert page.open(drawn()).colour(1.5, 1) != (255, 255, 255)
