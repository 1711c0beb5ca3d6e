"""The page while the solver is being compiled."""

import csv
import io
import os
import sys
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from tests.browser.page import Page
from tests.browser.test_command import running
from tests.explorer.page import frame_of
from tests.explorer.scenes import drawn, placed, set_up

WAITS = "waits for the fast solver"
NOTE = ".message.compiling"


def gone(page):
    page.until(lambda: not page.all(NOTE), "the end of compiling")
    return page.settle()


def test_the_boundary_follows_a_drag_and_the_edit_outlasts_a_reload_and_the_compiling(page, finish_compiling):
    page.open(placed([(-1, 0, -1), (1, 0, 1), (2, 1, 1)])).shows("Compiling", NOTE)
    page.drag((1, 0), (0, 0), release=False)
    assert float(page.statistics()["margin 1/‖w‖"]) == pytest.approx(0.5, abs=0.01)
    moved, shown = page.pointer("up").scene, page.statistics()
    page.reload().shows("Compiling", NOTE)
    page.tap(1.5, 0.5)
    finish_compiling()
    assert gone(page).panel("points") == "4"
    page.keys("z", holding=[Keys.CONTROL])
    assert (page.scene, page.statistics()) == (moved, shown)


def test_a_provisional_fit_and_a_waiting_view_are_completed_unasked(page, finish_compiling):
    scene = set_up("moons", 300, 1611, kernel="poly(degree=5)", C=1e4)
    page.open(scene).act("view", "duality").shows(WAITS)
    assert page.panel("status") == "provisional" and "Provisional" in page.text(".remark")
    finish_compiling()
    assert gone(page).panel("status") == "optimal" and "primal value" in page.facts()
    assert page.statistics() == dict(frame_of(scene).statistics)


def test_other_tasks_are_answered_or_wait(page, finish_compiling):
    page.open()
    assert [page.act("task", task).panel("status") for task in ("many", "regress")] == ["optimal"] * 2
    assert page.act("task", "novelty").panel("status") == "no fit" and WAITS in page.text(".remark")
    before = int(page.panel("points"))
    page.tap(0.1, 0.9)
    finish_compiling()
    assert (gone(page).panel("status"), int(page.panel("points"))) == ("optimal", before + 1)


def test_a_file_opens_and_a_download_arrives_later_without_holding_up_edits(page, finish_compiling, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,kind\n-1,-1,cat\n-1,1,cat\n1,1,dog\n1,-1,dog\n")
    page.open().upload(tmp_path / "a.csv")
    assert (page.scene["classes"], page.panel("status")) == (["cat", "dog"], "optimal")

    def save_and_go_on():
        page.act("save-csv").shows(WAITS, "#messages")
        assert page.keys(Keys.ESCAPE).tap(0.5, 0.5).panel("points") == "5"
        assert not list(Path(page.downloads).iterdir())
        finish_compiling()

    assert len(list(csv.DictReader(io.StringIO(page.downloaded(save_and_go_on).read_text("utf-8-sig"))))) == 4


def test_a_lesson_goes_on_and_its_question_and_notes_arrive(page, finish_compiling):
    page.open(link="#lesson=dual-geometry&step=1&build=3").press("Next", "#lesson").shows(WAITS, "#lesson")
    assert page.panel("status") == "optimal" and not page.all(".choices input")
    finish_compiling()
    gone(page).type(page.find(".choices input"), "0.8").shows("Right: the margin is 0.799", "#lesson")
    page.js("dispatchEvent(new Event('beforeprint'))")
    assert page.find("#notes article") and WAITS not in page.find("#notes").get_property("textContent")


@pytest.mark.parametrize("size", [(1024, 768), (390, 800, True)])
def test_the_note_is_small_and_in_the_windows_corner(page, finish_compiling, size):
    page.resize(*size)
    left, top, right, bottom = page.open().box(NOTE)
    assert size[0] - 220 < left < right <= size[0] and size[1] - 50 < top < bottom <= size[1]
    assert not page.click(f"{NOTE} button").all(NOTE)


@pytest.mark.slow
def test_with_an_empty_cache_the_real_command_draws_before_it_has_compiled(page, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.browser.page.PATIENCE", 900)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with running(sys.executable, "-m", "explorer", "--port", 0, env=environment) as url:
        own = Page(page.driver, url).open(drawn(view="duality"))
        assert (
            own.panel("status") == "optimal" and WAITS in own.text() and not list(tmp_path.rglob("complete"))
        )
        own.until(lambda: 0 < own.find(f"{NOTE} progress").get_property("value") < 1, "progress")
        assert "primal value" in gone(own).facts()
        own.driver.get("about:blank")
    with running(sys.executable, "-m", "explorer", "--port", 0, env=environment) as url:
        assert "primal value" in Page(page.driver, url).open(drawn(view="duality")).facts()
        page.driver.get("about:blank")
