"""Every lesson and every view in the static site, with the numbers of the installed app."""

import pytest
from selenium.webdriver import Keys

from explorer.lessons import built_in
from explorer.views import VIEWS
from tests.browser.site_replies import RECORD_REQUESTS, compare_with_app, differences
from tests.browser.test_stage import EXPLORED, suited

LESSONS = list(built_in())
WITHOUT_PANELS = [name for name, view in VIEWS.items() if view.lead == "only"]


@pytest.fixture
def recorded(site, run_first, monkeypatch):
    # On a busy machine, the app must not stop early where the site has finished.
    monkeypatch.setattr("explorer.plane.models.FULL_SECONDS", 60)
    for module in ("plane.all_columns", "views.tuning.grid_search", "views.tuning.sweep_results"):
        monkeypatch.setattr(f"explorer.{module}.CROSS_VALIDATION_SECONDS", 60)
    monkeypatch.setattr("tests.browser.page.PATIENCE", 300)  # for the grid search on real data
    run_first(RECORD_REQUESTS)
    return site.reduce_motion()


def test_the_comparison_notices_a_changed_digit_but_not_rounding():
    assert not list(differences({"gap": ["2×10⁻¹⁶", 0.5]}, {"gap": ["7×10⁻¹³", 0.5 + 1e-9]}))
    assert not list(differences(["10⁻¹⁵", "−10⁻¹⁵", "0"], ["2.7×10⁻¹⁵", "0", "10⁻¹⁶"]))
    assert list(differences(["10⁻⁵"], ["2.7×10⁻⁵"]))
    assert list(differences({"margin": "is 0.251"}, {"margin": "is 0.252"}))
    assert list(differences([1, 2], [1, 2, 3]))


@pytest.mark.parametrize("names", [LESSONS[0::2], LESSONS[1::2]], ids=["odd", "even"])
def test_every_lesson_can_be_walked_and_has_the_numbers_of_the_installed_app(recorded, names):
    page = recorded.open()
    found = []
    for name in names:
        page.act("lesson", name)
        steps = built_in()[name].steps
        compared_routes = set()
        for number, step in enumerate(steps, 1):
            for build in range(len(step.builds)):
                if (number, build) != (1, 0):
                    page.keys(Keys.PAGE_DOWN)
                place = page.js("return svmExplorer.state.lesson.place")
                assert (place["name"], place["step"], place["build"]) == (name, number, build)
                assert not page.all(".message.problem, .note.problem"), place
                routes, new = compare_with_app(page)
                assert "turn" in routes
                compared_routes |= routes
                found += [f"{name} {number}.{build} {difference}" for difference in new[:3]]
        shows_panels = any(build.scene.view not in WITHOUT_PANELS for step in steps for build in step.builds)
        assert compared_routes >= ({"view", "frames"} if shows_panels else {"view"})
    assert found == []


def test_every_view_opens_and_has_the_numbers_of_the_installed_app(recorded):
    page = recorded.open()
    found = []
    for view in EXPLORED:
        page.follow(suited(view)).act("view", view)
        assert page.text("#pane-title") == VIEWS[view].title
        assert page.find("[data-figure]").is_displayed()
        routes, new = compare_with_app(page)
        assert routes >= {"view", "frames"}
        found += [f"{view} {difference}" for difference in new[:3]]
    assert found == []
