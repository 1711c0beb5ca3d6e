"""What a tab begins with, also one that the first release has left in its session storage."""

import json

import pytest

from explorer.data.generated_points import example_scene
from explorer.scene.protocol import routes
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.protocol.startup import StoredTab
from explorer.service.dispatch import Service
from explorer.service.startup_settings import StartupSettings
from tests.explorer.page import Page
from tests.explorer.scene.test_formats import CODE, MIGRATED, SAVED, as_json
from tests.explorer.scenes import drawn

IN_LESSON = {"name": "margin", "step": 3, "own": False, "controls": ["points"], "picking": True}
IN_LESSON |= {"asks": True, "visit": 0.8127}
EDITED_STEP = SAVED | {"classes": ["edited", "step"]}


def kept_by_release_1(scene=SAVED, lesson=None, parked=None):
    return json.dumps({"scene": scene, "lesson": lesson, "parked": parked, "start": None})


def test_a_tab_of_the_first_release_resumes_whole():
    started = Page().ask(routes.START, kept=kept_by_release_1())
    assert as_json(started.scene) == MIGRATED
    assert (started.lesson, started.parked, started.opened, started.unreadable) == (None, None, None, "")


@pytest.mark.parametrize("own", [False, True])
def test_a_tab_of_the_first_release_resumes_in_its_lesson_with_its_edits_and_its_own_scene(own):
    kept = kept_by_release_1(EDITED_STEP, IN_LESSON | {"own": own}, SAVED)
    started = Page().ask(routes.START, kept=kept, link="#lesson=margin&step=3")
    assert as_json(started.scene) == MIGRATED | {"classes": ["edited", "step"]}
    assert as_json(started.parked) == MIGRATED
    assert started.lesson.place == LessonPosition(name="margin", step=3, own=own) and started.lesson.picking
    assert (started.opened, started.unreadable, started.problem) == (None, "", "")


@pytest.mark.parametrize("gone", [{"name": "own-week-3"}, {"step": 99}])
def test_a_lesson_that_is_gone_gives_way_to_the_users_own_scene(gone):
    started = Page().ask(routes.START, kept=kept_by_release_1(EDITED_STEP, IN_LESSON | gone, SAVED))
    assert as_json(started.scene) == MIGRATED and started.lesson is None


def test_a_tab_of_this_release_resumes_whole():
    scenes = {"scene": drawn(), "parked": drawn("xor"), "own_data": drawn("rings")}
    kept = StoredTab(
        **scenes,
        lesson=LessonPosition(name="smo", step=2, build=3, own=True),
        start=None,
        edition=None,
        presenting=True,
    )
    started = Page().ask(routes.START, kept=kept.model_dump_json())
    assert {name: getattr(started, name) for name in scenes} == scenes and started.lesson.place == kept.lesson
    assert started.presenting


@pytest.mark.parametrize(
    "kept",
    [
        "{",
        "[1]",
        "null",
        "{}",
        '{"scene": 3}',
        kept_by_release_1(lesson=3),
        kept_by_release_1({"version": 99}),
    ],
    ids=range(7),
)
def test_what_cannot_be_restored_is_said_and_the_page_starts(kept):
    started = Page().ask(routes.START, kept=kept)
    assert started.scene == example_scene() and started.unreadable.endswith(".")


def test_a_link_opens_over_the_kept_scene_and_a_damaged_one_leaves_it():
    kept = kept_by_release_1(EDITED_STEP)
    whole, damaged = (Page().ask(routes.START, kept=kept, link=f"#scene={c}") for c in (CODE, CODE[:99]))
    assert as_json(whole.opened.scene) == MIGRATED
    assert damaged.opened is None and "damaged" in damaged.problem
    assert whole.scene.classes == damaged.scene.classes == ("edited", "step")


def test_the_servers_file_opens_over_a_kept_scene_only_once():
    page = Page(Service(StartupSettings(drawn("xor"))))
    first = page.ask(routes.START, kept=kept_by_release_1())
    assert first.opened.scene == drawn("xor") and as_json(first.scene) == MIGRATED
    kept = json.dumps({"scene": SAVED, "start": first.config.identity})
    assert page.ask(routes.START, kept=kept).opened is None


@pytest.mark.parametrize("damaged", ["[]", "{", '{"given": {"a": {}}}'])
def test_damaged_answers_are_left_out_and_the_draft_is_kept(damaged):
    started = Page().ask(routes.START, answers=damaged, draft='{"present": {"text": "# Mine"}}')
    assert "your answers is damaged" in started.problem
    assert (started.answers.given, started.draft.present.text) == ({}, "# Mine")
