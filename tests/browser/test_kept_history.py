"""The undo history outlasts a reload, a closed tab and a restarted server."""

import json

from selenium.webdriver import Keys

from benchmarks.servers import OURS, running
from explorer.data.generated_points import generate_scene
from explorer.scene.files_and_links import link_code, read_scene
from tests.browser.page import Page
from tests.browser.test_keeping import another_tab
from tests.explorer.scene.test_formats import SAVED
from tests.explorer.scenes import drawn

PLANT_HISTORY = """
    const [record, done] = arguments;
    indexedDB.open('svm-explorer-work').onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction('histories', 'readwrite');
        transaction.objectStore('histories').put(record, 'planted');
        transaction.oncomplete = () => done();
    };"""


def can(page, action):
    return page.find(f'#bar [data-action="{action}"]').is_enabled()


def open_with_past(page, *past):
    """Opens a tab that has kept these scenes as its steps to undo, the nearest first."""
    steps = [
        json.dumps({"patch": {"value": scene}, "kinds": ["open-scene"], "options": []}) for scene in past
    ]
    record = {"scene": SAVED, "past": steps, "future": [], "revision": 1, "time": 2e12, "bytes": 0}
    tab = {"scene": SAVED, "ownHistory": {"id": "planted", "revision": 1}}
    page.open().driver.get(page.url + "assets/icon.svg")
    page.driver.execute_async_script(PLANT_HISTORY, record)
    page.js("sessionStorage.setItem('svm-explorer', arguments[0])", json.dumps(tab))
    page.driver.get(page.url)
    return page.settle()


def test_undo_and_redo_go_on_after_reloads(page):
    first = page.open().scene
    second = page.tap(0, -1).scene
    third = page.type(page.parameter("C"), "7").scene
    page.act("undo").reload().reload()
    assert page.act("redo").scene == third
    assert page.reload().act("undo").scene == second
    assert page.keys("z", holding=[Keys.CONTROL]).scene == first
    assert not can(page, "undo")


def test_an_edit_in_the_last_moment_before_a_reload_can_be_undone(page):
    before = page.open().tap(0, -1).scene
    page.js("window.setTimeout = () => 0")  # No timer gets to save anything.
    page.act("clear").reload()
    assert page.panel("points") == "0"
    assert page.act("undo").scene == before
    assert page.act("undo").panel("points") == "60"


def test_the_classes_that_a_change_of_task_removed_come_back_after_a_reload(page):
    before = page.open(drawn()).act("task", "many").tap(0, 0).scene
    assert len(page.act("task", "two").reload().scene["classes"]) == 2
    assert page.act("undo").scene == before


def test_the_history_outlasts_a_restart_of_the_server(page):
    with running(OURS) as (url, _):
        tab = Page(page.driver, url).open().tap(0, -1).act("clear")
        tab.driver.get("about:blank")
    with running(OURS, port=int(url.split(":")[2].strip("/"))):
        tab.driver.get(url)
        assert tab.settle().act("undo").panel("points") == "61"
        tab.driver.get("about:blank")


def test_a_lesson_and_the_scene_that_it_set_aside_each_keep_their_history(page):
    page.open().tap(0, -1).act("lesson", "unbalanced")
    count = int(page.panel("points"))
    page.tap(0.1, 0.1).reload().keys(Keys.PAGE_DOWN)
    assert page.panel("points") == str(count + 1)
    assert page.act("undo").panel("points") == str(count)
    assert not can(page, "undo")
    assert page.press("Leave", "#lesson").panel("points") == "61"
    assert page.act("undo").panel("points") == "60"


def test_an_edited_step_and_the_offer_of_a_left_lesson_outlast_a_reload(page):
    edited = page.open(link="#lesson=slack&step=2").tap(0.1, 0.1).scene["points"]
    page.paste(f"{page.url}#lesson=slack&step=3").reload().paste(f"{page.url}#lesson=slack&step=2")
    assert page.scene["points"] == edited
    page.press("Leave", "#lesson").reload().press("Go on with the lesson's scene instead", "#messages")
    assert page.scene["points"] == edited


def test_a_new_tab_restores_the_last_scene_with_its_history(page):
    page.open()
    with another_tab(page):
        drawn_by_hand = page.tap(0, -1).scene
        page.act("clear").tap(0, 0).act("undo").act("lesson", "slack")
    with another_tab(page):
        assert page.press("Restore it", "#messages").panel("points") == "0"
        assert page.act("redo").panel("points") == "1"
        assert page.reload().act("undo").act("undo").scene == drawn_by_hand


def test_restoring_keeps_the_work_of_the_new_tab_and_passes_over_an_opened_link(page):
    page.open()
    with another_tab(page):
        page.act("clear").tap(0, 0).paste(f"#scene={link_code(drawn(size=8))}")
    with another_tab(page):
        page.tap(0, -1).press("Restore it", "#messages")
        counts = [page.panel("points"), *(page.act("undo").panel("points") for _ in range(4))]
        assert counts == ["1", "0", "60", "61", "60"]


def test_a_last_scene_that_was_kept_without_a_history_is_restored(page):
    entries = json.dumps([{"tab": "0.5", "scene": SAVED}])
    page.open().js("localStorage.setItem('svm-explorer-last-scenes', arguments[0])", entries)
    with another_tab(page):
        assert page.press("Restore it", "#messages").scene == read_scene(SAVED).model_dump(mode="json")
        assert page.act("undo").panel("points") == "60"


def test_a_step_of_an_earlier_format_is_migrated_and_an_unreadable_one_is_passed_over(page):
    old = {"version": 1, "points": {"x": [0, 1], "y": [0, 1], "label": [-1, 1]}}
    open_with_past(page, {"version": 99}, old).act("undo")
    assert page.scene == read_scene(old).model_dump(mode="json")
    assert "newer SVM Explorer" in page.text("#messages")


def test_ten_thousand_points_come_back_from_beyond_the_small_storage(page, tmp_path):
    page.open()
    for seed in range(12):
        scene = generate_scene("separable", size=10_000, seed=seed).with_changes(
            panels=[{"layers": ["points"], "kernel": "linear"}]
        )
        (tmp_path / f"{seed}.json").write_text(scene.model_dump_json())
        page.upload(tmp_path / f"{seed}.json")
    page.reload().keys(*["z"] * 11, holding=[Keys.CONTROL])
    assert page.scene["source"]["seed"] == 0
