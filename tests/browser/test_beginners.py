"""What a beginner meets: the first screen, its explanations, the menus and the course."""

import numpy as np
import pytest
from selenium.webdriver import Keys

from explorer.lessons import built_in
from explorer.scene.panel import LAYERS
from tests.explorer.scenes import drawn, fit_of
from tests.explorer.tables import bundled

BOX = "#explanation"
SIZES = [(1024, 768), (1920, 1080), (390, 844)]


def term(page, beginning):
    """The element that explains itself and whose text begins so."""
    return next(node for node in page.all("[data-term]") if node.text.startswith(beginning))


def middle_of(page, node):
    script = """arguments[0].scrollIntoView({block: 'nearest'});
        const box = arguments[0].getBoundingClientRect();
        return [box.left + box.width / 2, box.top + box.height / 2].map(Math.round)"""
    return tuple(page.js(script, node))


def is_in_window(page, selector, size):
    left, top, right, bottom = page.box(selector)
    return left >= 0 and top >= 0 and right <= size[0] and bottom <= size[1]


def highlighted_rows(page):
    """The rows of the points at whose positions the highlight is painted."""
    script = """const [{viewport}] = svmExplorer.panels, {x, y} = svmExplorer.state.scene.points;
        const canvas = document.querySelector('.spotlight'), scale = canvas.width / canvas.clientWidth;
        const alphaAt = (i) => canvas.getContext('2d')
            .getImageData(scale * viewport.px(x[i]), scale * viewport.py(y[i]), 1, 1).data[3];
        return x.map((_, i) => i).filter(i => alphaAt(i) > 0)"""
    return page.js(script)


class TestExplanations:
    def test_the_mouse_opens_one_which_highlights_its_mark_and_leads_to_its_step(self, page):
        scene = built_in()["margin"].steps[2].builds[0].scene
        page.open(scene).pointer(middle_of(page, term(page, "support vectors")))
        page.shows("Support vectors are the points that decide", BOX)
        assert highlighted_rows(page) == np.flatnonzero(fit_of(scene).alpha).tolist()

        page.click(f"{BOX} button")
        assert page.text("#lesson h2") == "The support vectors"
        assert not page.all(".spotlight")

    def test_it_closes_when_the_mouse_leaves(self, page):
        page.open().pointer(middle_of(page, term(page, "γ"))).shows("a smooth boundary", BOX)
        page.pointer(page.pixel(0, 0)).until(lambda: not page.find(BOX).is_displayed(), "the box to close")

    def test_a_tap_opens_one_on_a_phone_and_changes_nothing(self, page):
        page.resize(*SIZES[2], mobile=True)
        scene = page.open().scene
        page.pointer(middle_of(page, term(page, "C")), "down", "up", kind="touch")
        page.shows("C is the cost", BOX)
        assert is_in_window(page, BOX, SIZES[2])
        assert page.scene == scene

    def test_the_keyboard_opens_closes_and_follows_one(self, page):
        page.open().js("arguments[0].focus()", page.parameter("C", kind="range"))
        page.keys(Keys.TAB, holding=[Keys.SHIFT]).shows("C is the cost", BOX)
        assert not page.keys(Keys.ESCAPE).find(BOX).is_displayed()

        page.keys(Keys.TAB).keys(Keys.TAB, holding=[Keys.SHIFT]).shows("(Enter)", BOX)
        assert page.keys(Keys.ENTER).text("#lesson h2") == "What C does"

    def test_the_highlight_goes_when_the_points_change(self, page):
        page.open().tap(0, -1).click(term(page, "margin")).find(".spotlight")
        assert not page.keys("z", holding=[Keys.CONTROL]).all(".spotlight")

    def test_a_bold_word_of_a_lesson_has_one(self, page):
        page.open(link="#lesson=start&step=3").click(term(page, "support vector machine"))
        page.shows("learns from labelled points", BOX)

    @pytest.mark.parametrize("data", ["moons", "three", "sine", "cloud", "iris"])
    def test_every_entry_of_the_legend_has_one(self, page, data):
        scene = bundled("iris", share=0.3) if data == "iris" else drawn(data)
        page.open(scene.with_changes(panels=[scene.panel.model_copy(update={"layers": LAYERS})]))
        entries = page.all("#legend > span")
        assert len(entries) >= 4
        for entry in entries:
            page.click(entry).until(lambda entry=entry: entry.get_attribute("aria-describedby"), entry.text)


class TestTheMenus:
    def test_task_offers_one_vs_rest_and_class_weights(self, page):
        page.open().act("setup", "class_weight balanced")
        assert page.scene["panels"][0]["class_weight"] == "balanced"

        page.act("setup", "multiclass ovr").reload()
        assert page.scene["panels"][0]["multiclass"] == "ovr"
        assert len(page.scene["classes"]) == 3

    def test_compare_switches_off_again_even_after_a_reload(self, page):
        before = page.open().scene
        assert len(page.act("compare").scene["panels"]) == 4
        after = page.reload().act("compare").scene
        assert after["points"] == before["points"]
        assert after["panels"] == before["panels"]

    def test_compare_keeps_the_users_points_both_ways(self, page):
        points = page.open().tap(0, -1).scene["points"]
        assert page.act("compare").scene["points"] == points
        assert page.act("compare").scene["points"] == points

    def test_one_button_saves_a_picture_of_the_plane_or_of_the_view(self, page):
        assert page.open().act("picture").find(".preview").is_displayed()
        page.keys(Keys.ESCAPE).act("view", "gram")
        assert page.saved_view("svg").read_text("utf-8").startswith("<svg")
        assert page.act("picture").press("The plane instead…", "#messages").find(".preview").is_displayed()

    @pytest.mark.parametrize("size", SIZES[:2])
    @pytest.mark.parametrize("menu", ["lessons", "explore", "task"])
    def test_a_menu_fits_the_screen(self, page, menu, size):
        page.resize(*size)
        entries = page.open().click(f'[data-menu="{menu}"] summary').find(f'[data-menu="{menu}"] .menu')
        assert is_in_window(page, f'[data-menu="{menu}"] .menu', size)
        assert entries.get_property("scrollHeight") <= entries.get_property("clientHeight")


class TestTheCourse:
    @pytest.mark.parametrize("size", SIZES)
    def test_start_here_is_on_the_first_screen_and_leads_into_the_core(self, page, size):
        page.reduce_motion().resize(*size, mobile=size[0] < 600)
        assert "support vector machine" in page.open().text("#welcome")
        assert is_in_window(page, "#welcome button", size)

        page.press("Start here", "#welcome")
        places_of_next = set()
        for step in built_in()["start"].steps:
            for _ in step.builds:
                assert page.text("#lesson h2") == step.title
                assert not page.all("math")
                places_of_next.add(tuple(page.box('[data-action="step"][data-value="1"]')))
                page.press("Next", "#lesson")
        assert page.text("#lesson h2") == "A line that decides"
        assert len(places_of_next) == 1 or size[0] < 600, "Next stays under the mouse."

    def test_a_route_goes_from_one_lessons_step_to_anothers(self, page):
        page.open().act("lesson", "franc")
        assert page.text("#lesson h2") == "Slack is the hinge loss"
        page.reduce_motion().keys(*[Keys.PAGE_DOWN] * len(built_in()["slack"].steps[1].builds))
        assert page.reload().text("#lesson h2") == "The soft margin"

    def test_a_view_is_bare_in_a_lesson_until_it_is_opened_from_explore(self, page):
        page.open(link="#lesson=slack&step=2&build=4").find("#pane .chart")
        assert not page.all("#pane table")
        assert page.act("view", "account").all("#pane table")

    def test_a_wrong_answer_brings_its_hint_into_sight_and_the_answer_comes_after_the_second(self, page):
        page.resize(1024, 768)
        page.reduce_motion().open(link="#lesson=hyperplane&step=2&build=6").press("The line", "#lesson")
        assert "Try once more" in page.text("#lesson")
        assert page.box("#lesson .column:nth-child(3) .block:last-child")[3] <= page.box("#lesson")[3]
        assert not page.all(".choices .right")
        assert page.press("The distances", "#lesson").text(".choices .right") == "Only the values of f"

    def test_a_hint_at_the_foot_of_the_card_opens_in_sight(self, page):
        page.resize(1024, 768)
        page.reduce_motion().open(link="#lesson=margin&step=2&build=6").click("#lesson .fold summary")
        assert page.box("#lesson .fold .prose")[3] <= page.box("#lesson .column:nth-child(3)")[3] + 1

    def test_the_arrow_keys_go_from_choice_to_choice_and_reveal_nothing(self, page):
        page.reduce_motion().open(link="#lesson=slack&step=3").find(".choices button").send_keys(Keys.RIGHT)
        assert page.keys(Keys.RIGHT).driver.switch_to.active_element.text == "It falls"
        assert not page.all(".choices .right")
        assert page.keys(Keys.ENTER).text(".verdict").startswith("Right")


def test_gradient_descent_nears_the_optimum_and_follows_new_points(page):
    page.open(drawn("overlapping", kernel="linear")).act("view", "descent")
    early = float(page.facts()["objective"])
    page.control("Steps").send_keys(Keys.END)
    late = page.settle().facts()
    assert float(late["the optimum"]) < float(late["objective"]) < early

    assert page.tap(1, 1).facts()["objective"] != late["objective"]
    assert page.act("undo").reload().facts() == late


def test_a_tap_on_the_label_of_a_views_slider_explains_it(page):
    page.open(drawn("overlapping", kernel="linear", view="descent"))
    page.pointer(middle_of(page, term(page, "Steps")), "down", "up", kind="touch")
    page.shows("lowers the objective", BOX)


def test_after_a_click_on_a_wrong_choice_a_remotes_arrow_still_turns_the_slide(page):
    page.reduce_motion().open(link="#lesson=slack&step=3&present").press("It rises", "#lesson")
    assert page.keys(Keys.RIGHT).text(".choices .right") == "It falls"
