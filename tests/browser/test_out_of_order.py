"""People do things out of order, and nothing that they did may be lost or misplaced."""

import json
import time

import pytest
from selenium.webdriver import Keys

from explorer.service import dispatch
from tests.explorer.scenes import drawn, placed, value

THREE = placed([[-1, 0, -1], [1, 0, 1], [2, 1, 1], [-2, -1, -1]], window={"x": [-3, 3], "y": [-2, 2]})
LINES = "One string per line, then a comma and its class"


def slow_down(monkeypatch, chosen):
    answer = dispatch.Service.answer

    def slowly(self, route, request, is_owner):
        time.sleep(0.5 * chosen(route, request))
        return answer(self, route, request, is_owner)

    monkeypatch.setattr(dispatch.Service, "answer", slowly)


@pytest.fixture(params=["quick", "slow"])
def either_server(request, monkeypatch):
    """Order must not depend on an answer coming before the next click."""
    slow_down(monkeypatch, lambda route, _: request.param == "slow" and route in ("use", "parameter"))


def in_view(page, x, y):
    box, (px, py) = page.find(".plot").rect, page.pixel(x, y)
    return box["x"] < px < box["x"] + box["width"] and box["y"] < py < box["y"] + box["height"]


def press_slowly(page, button):
    """As a hand does it: the answer to the typed text comes while the button is down."""
    box = button.rect
    middle = (round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2))
    page.js("""new PerformanceObserver((requests) => {
        window.isAnswered ||= requests.getEntries().some(({name}) => name.endsWith('api/use'));
    }).observe({type: 'resource'})""")
    page.pointer(middle, "down", wait=False)
    page.until(lambda: page.js("return window.isAnswered"), "the answer to the typed text")
    return page.pointer("up")


@pytest.mark.usefixtures("either_server")
class TestTypedTextCountsBeforeTheNextClick:
    def test_a_coordinate_and_then_delete_on_an_earlier_row(self, page):
        page.open(THREE).act("sheet", "points").type("x of point 2", "1.5", enter=False).press("Delete")
        assert page.scene["points"]["x"] == [1.5, 2, -2] and page.value("x of point 1") == "1.5"
        assert page.act("undo").scene["points"]["x"] == [-1, 1.5, 2, -2]

    def test_a_refusal_does_not_move_the_button_from_under_the_pointer(self, page):
        page.open(THREE).act("sheet", "points").type("x of point 1", "abc", enter=False)
        press_slowly(page, page.all(".cells > button:last-child")[2])
        assert page.scene["points"]["x"] == [-1, 1, -2] and "must be a number" in page.text()

    def test_a_factor_and_then_use_this_kernel(self, page):
        page.open(drawn()).act("view", "builder").press("Scale").type("a", "7", enter=False)
        assert page.press("Apply this rule").scene["panels"][0]["kernel"] == "7*rbf(gamma=1)"

    def test_a_parameter_and_then_a_picture_of_the_sweep(self, page):
        page.open(drawn(kernel="poly", size=20, view="sweep", options={"sweep": "gamma"}))
        page.type(page.parameter("degree"), "2", enter=False).click(page.all(".thumbnail")[1])
        assert page.scene["panels"][0]["kernel"] == "poly(degree=2, gamma=0.01, coef0=1)"

    def test_a_parameter_and_then_another_slider(self, page):
        page.open(drawn(kernel="poly")).type(page.parameter("degree"), "2", enter=False)
        page.parameter("γ", kind="range").send_keys(Keys.ARROW_RIGHT)
        assert page.settle().text(".formula") == "k(x, z) = (1.1\u2009⟨x, z⟩ + 1)²"

    def test_c_and_then_removing_an_earlier_panel(self, page):
        page.open().act("compare").type(page.parameter("C", 2), "7", enter=False)
        page.click('[data-panel="0"] [data-action="remove-panel"]')
        assert [page.parameter("C", n).get_property("value") for n in range(3)] == ["10", "7", "10"]

    def test_a_name_and_then_closing_the_sheet_or_saving(self, page):
        page.open(THREE).act("sheet", "points").type("Class +1", "cats", enter=False)
        assert json.loads(page.saved("save-scene").read_text(encoding="utf-8"))["classes"][1] == "cats"
        page.type("Class −1", "dogs", enter=False).click('[data-action="close-pane"]')
        assert "dogs" in page.text("#legend")

    @pytest.mark.parametrize("button", ['[data-action="close-pane"]', "#pane .primary"])
    def test_a_mistyped_kernel_is_reported_though_the_click_takes_its_field_away(self, page, button):
        page.open(drawn(view="builder")).type("This panel's kernel, as text", "poly(degre=3)", enter=False)
        assert "“poly(degre=3)” was not used. There is no parameter degre" in page.click(button).text(
            "#messages"
        )

    def test_a_seed_and_then_a_drag_of_a_point_that_the_new_data_replaces(self, page):
        scene = drawn()
        page.open(scene).act("sheet", "data").type("Seed", "3", enter=False)
        start = page.pixel(*scene.points.X[0])
        page.pointer(start, "down", (start[0] + 30, start[1]), "up")
        assert page.value("Seed") == "3" and page.act("undo").value("Seed") == "0"


@pytest.mark.parametrize(("typed", "shown"), [("1234,567", "1234.57"), ("1,000", "1000"), ("INF", "∞")])
def test_a_panel_reads_numbers_as_the_table_does(page, typed, shown):
    page.open(THREE).type(page.parameter("C"), typed)
    assert page.parameter("C").get_property("value") == shown
    page.type(page.parameter("C"), "2,500").shows("can mean 2500 or 2.5", "#messages")
    assert page.parameter("C").get_property("value") == shown


def test_a_refused_kernel_text_stays_to_be_corrected(page):
    label = "This panel's kernel, as text"
    page.open(drawn(view="builder")).type(label, "linear + rfb(2)").shows("no kernel named rfb")
    assert page.tap(0, -1).value(label) == "linear + rfb(2)"
    assert "rfb" not in page.type(label, "linear + rbf(2)").text()
    assert page.act("undo").value(label) == "rbf(gamma=1)"


def test_strings_labelled_with_signs_keep_them(page):
    page.open(placed([], view="strings")).type(LINES, "good,+1\nbad,-1\ngoods,+1", enter=False)
    assert page.scene["strings"]["labels"] == [1, -1, 1]
    facts = page.type("New string", "goody", enter=False).facts()
    assert facts["predicted class"] == "+1" and value(facts["f"]) > 0


def test_a_faulty_line_is_named_and_all_that_was_typed_stays(page):
    typed = "one,a\ntwo\nthree,b\nfour,a"
    page.open(placed([], view="strings")).type(LINES, typed, enter=False).shows("Line 2 has no class")
    page.control("Length q").send_keys(Keys.ARROW_LEFT)
    assert page.settle().act("view", "probe").act("view", "strings").reload().value(LINES) == typed
    assert [row[0] for row in page.table()[1:]] == ["one", "three", "four"] and "Line 2" in page.text()


def test_the_map_sets_a_combined_kernels_own_gamma(page):
    page.open(drawn(kernel="0.5*linear + rbf(gamma=1) * rbf(gamma=3)", size=20, view="grid")).press(
        "γ 2 of 2"
    )
    page.click_in_chart("grid", 2, 1)
    (panel,) = page.scene["panels"]
    assert (panel["kernel"], panel["C"]) == ("0.5*linear + rbf(gamma=1) * rbf(gamma=100)", 10)


@pytest.mark.parametrize(
    "button", ['[data-action="close-pane"]', '[data-value="data"]', '[data-action="add-panel"]']
)
def test_the_replay_stops_when_the_user_turns_to_something_else(page, button):
    page.open(drawn(view="replay")).find(".play").click()
    page.until(lambda: page.facts()["step"].startswith("3 of"))
    frame = page.click(button).scene["options"]["replay-frame"]
    step = page.act("view", "replay").facts()["step"]
    assert not page.settle().all("#pane.playing")
    assert frame < 6 and page.facts()["step"] == step and step.startswith(f"{frame} of")


def test_the_probe_and_a_hand_placed_line_are_in_view_of_new_data(page, tmp_path):
    (tmp_path / "far.csv").write_text("100,500,a\n104,503,b\n101,502,a\n")
    page.open(THREE.with_changes(view="probe")).tap(0.5, 1.5).act("view", "challenge").drag((0, 0), (0.6, -1))
    page.upload(tmp_path / "far.csv").act("view", "challenge")
    grips = page.js("return svmExplorer.panels[0].handles")
    assert len(grips) == 3 and all(in_view(page, grip["x"], grip["y"]) for grip in grips)
    page.act("view", "probe")
    assert in_view(page, float(page.value("x₁")), float(page.value("x₂")))
    assert float(page.tap(102, 501).act("undo").value("x₁")) == pytest.approx(0.5, abs=0.02)


def test_what_is_typed_outside_the_window_comes_into_view(page):
    assert in_view(page.open(THREE).act("sheet", "points").type("x of point 2", "40"), 40, 0)
    assert in_view(page.type("New point: y", "-90", enter=False).press("Add to Class +1"), 0, -90)
    assert in_view(page.act("view", "probe").type("x₁", "-300"), -300, float(page.value("x₂")))
    assert not in_view(page.act("undo").act("undo"), 40, 0)


def test_the_plane_follows_a_step_of_the_replay_taken_while_its_run_is_fetched(page, monkeypatch):
    page.open(drawn(view="replay"))
    slow_down(monkeypatch, lambda route, request: route == "frames" and not request.interactive)
    page.tap(0.05, -1.1, wait=False).until(lambda: page.panel("points") == "61")
    assert page.press("Step").panel("support") == page.facts()["support vectors"] == "4"


def test_the_lift_plays_to_its_end_when_started_straight_after_an_edit(page, monkeypatch):
    page.open(drawn("rings", "quadratic", size=20, view="lift"))
    slow_down(monkeypatch, lambda route, request: route == "view" and len(request.scene.options) == 0)
    assert (
        page.tap(0.1, 0.95, wait=False).press("Play").in_3d("viewer.model.caption") == "The cut is an ellipse"
    )


def test_undoing_a_load_in_a_lesson_brings_the_lessons_own_data_back(page):
    page.open(link="#lesson=slack&step=2").act("sheet", "data").type("Split seed", "3")
    assert "On your data" not in page.text("#lesson")
    assert "On your data" in page.press("Rings").text("#lesson")
    assert "On your data" not in page.act("undo").text("#lesson")
    assert page.act("redo").keys(Keys.PAGE_DOWN).scene["source"]["generator"] == "rings"


def test_a_file_opened_in_a_lesson_goes_on_to_the_next_and_is_offered_on_leaving(page, tmp_path):
    (tmp_path / "own.csv").write_text("0,0,a\n1,1,b\n2,1,b\n")
    page.open(link="#lesson=slack").upload(tmp_path / "own.csv")
    assert page.act("lesson", "margin").panel("points") == "3"
    assert page.press("Leave", "#lesson").panel("points") == "60"
    assert page.click(".message .primary").panel("points") == "3" and page.act("undo").panel("points") == "60"
