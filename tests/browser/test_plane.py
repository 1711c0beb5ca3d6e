import time

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.select import Select

from explorer.data.generated_points import generate_scene
from explorer.service.dispatch import Service
from tests.explorer.scenes import drawn, fit_of, placed, value

WINDOW = {"x": [-3, 3], "y": [-2, 2]}
PAIR = placed([[-1, 0, -1], [1, 0, 1]], window=WINDOW)


def margin(page, index=0):
    return value(page.statistics(index)["margin 1/‖w‖"])


def is_orange(colour):
    return colour[0] > colour[2] + 15


def test_the_page_opens_on_a_fitted_example_with_a_hint(page):
    page.open()
    assert page.panel("points") == "60" and 0 < int(page.panel("support")) < 30
    assert "click to add one" in page.text("#hint")
    assert all(
        words in page.text("#legend")
        for words in ("margin lines", "free support vector", "bounded support vector", "misclassified")
    )
    assert page.text(".formula") == "k(x, z) = exp(−‖x − z‖²)"
    assert list(page.statistics()) == [
        "training error",
        "support vectors",
        "‖w‖",
        "margin 1/‖w‖",
        "mean hinge loss",
    ]
    assert not page.find("#pane").is_displayed()


def test_the_guard_notices_errors_and_other_origins(page):
    page.open()
    page.js(
        "console.error('planted'); new Image().src = arguments[0]",
        page.url.replace("127.0.0.1", "localhost") + "assets/icon.svg",
    )
    seen = []
    page.until(
        lambda: seen.extend(page.complaints()) or ("planted" in str(seen) and "localhost" in str(seen))
    )
    page.open().complaints()


def test_the_picture_has_shading_a_boundary_and_equal_axes(page):
    page.open(PAIR)
    assert is_orange(page.colour(2, 1)) and not is_orange(page.colour(-2, 1))
    assert min(max(page.colour(x, 1)) for x in (-0.006, 0, 0.006)) < 80
    (x0, y0), (x1, y1) = page.pixel(0, 0), page.pixel(1, 1)
    assert abs((x1 - x0) - (y0 - y1)) <= 1


@pytest.mark.parametrize("kind", ["mouse", "pen", "touch"])
def test_a_click_adds_a_point_and_a_drag_moves_it(page, kind):
    page.open(PAIR).tap(0.5, 0, kind=kind)
    assert (page.panel("points"), margin(page)) == ("3", pytest.approx(0.75, abs=0.01))
    page.drag((0.5, 0), (-0.4, 0), kind=kind)
    assert page.scene["points"]["x"][2] == pytest.approx(-0.4, abs=0.02)
    assert (page.panel("points"), margin(page)) == ("3", pytest.approx(0.3, abs=0.02))


def test_shift_click_and_the_class_buttons_choose_the_label(page):
    page.open(PAIR).tap(-2, 1, holding=Keys.SHIFT).act("class", 0).tap(-2, -1).tap(2, 1, holding=Keys.SHIFT)
    assert page.scene["points"]["target"][2:] == [0, 0, 1]
    assert page.statistics()["support vectors"].endswith("of 5")


def test_the_boundary_follows_during_a_drag_which_is_one_step_to_undo(page):
    page.open(PAIR)
    before = page.find(".statistics").rect
    page.drag((1, 0), (2, 0), release=False)
    assert margin(page) == pytest.approx(1.5, abs=0.02) and not is_orange(page.colour(0.3, 1))
    assert is_orange(page.colour(2, 0)) and page.find(".statistics").rect == before
    page.pointer("up").act("undo")
    assert margin(page) == 1
    assert margin(page.act("redo")) == pytest.approx(1.5, abs=0.02)
    assert margin(page.keys("z", holding=[Keys.CONTROL])) == 1
    assert margin(page.keys("z", holding=[Keys.CONTROL, Keys.SHIFT])) == pytest.approx(1.5, abs=0.02)


def test_flip_delete_spray_erase_and_clear(page):
    page.open(PAIR).act("tool", "flip").tap(1, 0)
    assert "All points are of one class" in page.text(".remark")
    page.act("tool", "spray").pointer(page.pixel(2, 1), "down", wait=False)
    page.until(lambda: len(page.scene["points"]["id"]) > 10, "the held spray to add points")
    page.pointer("up")
    assert int(page.panel("points")) > 4
    page.act("tool", "erase").pointer(page.pixel(-2, 0), "down", page.pixel(0, 0), "up")
    assert -1 not in page.scene["points"]["x"]
    page.pointer(page.pixel(1, 0), "right")
    assert min(page.scene["points"]["x"]) > 1.5
    page.act("clear")
    assert page.panel("points") == "0" and "no points yet" in page.text(".remark")
    assert page.act("undo").panel("points") != "0"


def test_coordinates_can_be_typed(page):
    page.open(PAIR).act("sheet", "points").type("x of point 2", "4")
    assert margin(page) == 2.5
    page.type("y of point 1", "abc").shows("must be a number")
    page.type("New point: x", "0,5", enter=False).press("Add to Class +1")
    assert page.scene["points"] == {
        "id": [0, 1, 2],
        "x": [-1, 4, 0.5],
        "y": [0, 0, 0],
        "target": [0, 1, 1],
        "weight": [1, 1, 1],
    }
    assert page.press("Delete").panel("points") == "2"
    page.type("Class +1", "cats").shows("cats", "#legend")


def test_zoom_pan_and_fit(page):
    page.open(PAIR)
    anchor, other = page.pixel(1, 0), page.pixel(-1, 0)
    ActionChains(page.driver).scroll_from_origin(ScrollOrigin.from_viewport(*anchor), 0, -120).perform()
    assert page.settle().pixel(1, 0) == pytest.approx(anchor, abs=1) and page.pixel(-1, 0)[0] < other[0] - 30
    page.pointer((300, 200), "down", (320, 220), (350, 260), "up")
    assert (
        page.pixel(1, 0) == pytest.approx((anchor[0] + 50, anchor[1] + 60), abs=2)
        and page.panel("points") == "2"
    )
    assert page.act("fit-view").scene["window"]["x"] == [-1.2, 1.2]


def test_a_slider_updates_the_picture_while_it_moves_and_ends_at_infinity(page):
    page.open(PAIR)
    box = page.parameter("C", kind="range").rect
    left, middle, right, y = (
        round(box["x"] + 2),
        round(box["x"] + box["width"] / 2),
        round(box["x"] + box["width"] - 1),
        round(box["y"] + box["height"] / 2),
    )
    page.pointer((middle, y), "down", (left, y))
    assert page.parameter("C").get_property("value") == "0.001" and margin(page) == 500
    assert "We take the middle of" in page.text(".remark")
    page.pointer("up").pointer((left, y), "down", (middle, y), (right, y), "up")
    assert page.parameter("C").get_property("value") == "∞" and margin(page) == 1
    assert page.act("undo").scene["panels"][0]["C"] == 0.001


def test_typed_parameters_count_and_bad_ones_change_nothing(page):
    page.open(drawn())
    Select(page.find(".head select")).select_by_value("poly")
    page.settle().type(page.parameter("degree"), "4").type(page.parameter("offset"), "-0.5")
    assert page.text(".formula") == "k(x, z) = (⟨x, z⟩ − 0.5)⁴" and page.statistics()["‖w‖"] == "undefined"
    page.type(page.parameter("γ"), "-1").shows("γ must be a positive number", "#messages")
    assert page.parameter("γ").get_property("value") == "1" and page.panel("points") == "60"
    page.type(page.parameter("C"), "inf").shows("Choose a finite C", ".remark")


def test_an_impossible_hard_margin_says_so_and_offers_a_way_on(page):
    page.open(drawn("xor", "linear", "inf"))
    assert (page.panel("status"), page.panel("points")) == ("not separable", "60")
    assert page.press("Set C = 100", ".remark").panel("status") == "optimal"


def test_narrow_islands_show_around_their_points(page):
    page.open(
        placed(
            [[-1, 0, -1], [1, 0, -1], [0, -1, -1], [0.2, 0.3, 1]],
            "rbf(gamma=10000)",
            window={"x": [-1.2, 1.2], "y": [-1.1, 0.5]},
        )
    )
    x, y = page.pixel(0.2, 0.3)
    dark = np.asarray(page.screenshot())[y - 12 : y + 13, x - 12 : x + 13].max(axis=2) < 140
    assert all(side.any() for side in (dark[:11], dark[14:], dark[:, :11], dark[:, 14:]))


def test_ten_thousand_markers_do_not_hide_the_boundary(page, tmp_path):
    scene = generate_scene("overlapping", size=10_000).with_changes(panels=[{"kernel": "linear"}])
    (tmp_path / "crowd.json").write_text(scene.model_dump_json())
    page.open().upload(tmp_path / "crowd.json")
    fit = fit_of(scene)
    brightness = np.asarray(page.screenshot()).mean(axis=2)
    for y in np.linspace(-0.6, 0.6, 25):  # where the markers of the two classes lie thickest
        column, row = page.pixel(-(fit.b + fit.w[1] * y) / fit.w[0], y)
        left, middle, right = np.split(brightness[row, column - 5 : column + 6], [4, 7])
        assert middle.min() < 70
        assert min(left.max(), right.max()) > 200


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_four_kernels_side_by_side_fit_the_screen_and_share_their_points(page, size):
    page.resize(*size)
    page.open().act("compare").tap(2.5, 2.5, index=2)
    assert page.text(".formula").startswith("f(x) = ")  # The linear kernel's panel shows its equation.
    assert [node.get_property("textContent").split(" = ")[1] for node in page.all(".formula .kernel")] == [
        "⟨x, z⟩",
        "⟨x, z⟩²",
        "(⟨x, z⟩ + 1)⁴",
        "exp(−‖x − z‖²)",
    ]
    assert [page.panel("points", n) for n in range(4)] == ["161"] * 4
    overflowing = """return [...document.querySelectorAll('html, .side')]
        .filter(box => box.scrollHeight > box.clientHeight + 1).length"""
    assert page.js(overflowing) == 0
    before = [margin(page, n) for n in range(4)]
    page.type(page.parameter("C", 3), "0.1")
    assert [margin(page, n) == before[n] for n in range(4)] == [True, True, True, False]
    page.click('[data-panel="0"] [data-action="remove-panel"]')
    assert len(page.all("[data-panel]")) == 3 and len(page.act("add-panel").all("[data-panel]")) == 4


def test_a_pinned_boundary_stays_as_a_ghost(page):
    page.open(PAIR).click('[data-action="ghost"]').drag((1, 0), (2.5, 0))
    x, y = page.pixel(0, 1)
    strip = np.asarray(page.screenshot()).astype(int)[y : y + 20, x - 1 : x + 1].reshape(-1, 3)
    assert ((strip[:, 2] > 150) & (strip[:, 1] < 100)).any() and "pinned" in page.text("#legend")


def test_a_hard_fit_stops_early_without_stalling_the_other_panel_and_goes_on(page, tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.plane.models.FULL_SECONDS", 0.04)
    scene = generate_scene("moons", size=4000, noise=0.5).with_changes(
        panels=[{"kernel": "rbf(gamma=60)", "C": 1e5}, {"kernel": "linear"}]
    )
    (tmp_path / "hard.json").write_text(scene.model_dump_json(), encoding="utf-8")
    page.open().upload(tmp_path / "hard.json")
    assert page.panel("status") == "stopped early" and "relative gap" in page.text(".remark")
    monkeypatch.setattr("explorer.plane.models.FULL_SECONDS", 20)
    page.press("Go on", '[data-panel="0"]')
    assert [page.panel("status", n) for n in (0, 1)] == ["optimal"] * 2


def test_on_a_slow_link_frames_keep_coming_in_order_and_end_at_the_last_position(page, monkeypatch):
    asked, answer = [], Service.answer

    def slowly(service, route, request, is_owner):
        time.sleep(0.1)
        asked.append(request.scene.points.x[1])
        return answer(service, route, request, is_owner)

    page.open(PAIR)
    monkeypatch.setattr(Service, "answer", slowly)
    x, y = page.pixel(1, 0)
    page.pointer((x, y), "down", *(step for n in range(1, 41) for step in ((x + 4 * n, y), 0.01)), "up")
    assert 2 < len(asked) < 40 and asked == sorted(asked) and asked[-1] == page.scene["points"]["x"][1]
    assert margin(page) == pytest.approx((asked[-1] + 1) / 2, abs=0.01)
