import io
import os
from pathlib import Path
from urllib.request import urlopen

import pytest
import segno
from selenium.webdriver import Keys

from explorer.views import VIEWS
from tests.browser.page import Page
from tests.explorer.scenes import drawn, placed

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def serious_violations(page):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("axe-core is not installed; ./test installs it")
    if not page.js("return Boolean(window.axe)"):
        page.js(AXE.read_text(encoding="utf-8"))
    found = page.driver.execute_async_script("axe.run().then(result => arguments[0](result.violations))")
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, theme):
    page.reduce_motion().open(drawn("rings", "quadratic", size=20)).act("theme", theme)
    assert (max(page.screenshot().getpixel((640, 3))) < 60) == (theme == "dark")
    found = {"first screen": serious_violations(page)}
    for name, view in VIEWS.items():
        if view.group and not view.is_in_menu(name):  # It is a tab of the view before it.
            page.press(view.tabs[name])
        else:
            page.act("view" if view.group else "sheet", name)
        found[name] = serious_violations(page)
        if view.lead == "only" and not view.tabs:
            page.act("view", "probe")
    found["real data"] = serious_violations(page.act("sheet", "data").press("Real data"))
    found["lesson"] = serious_violations(page.act("lesson", "features").keys(Keys.PAGE_DOWN).act("compare"))
    found["menu"] = serious_violations(page.click("[data-menu=explore] summary"))
    assert {place: violations for place, violations in found.items() if violations} == {}


def test_axe_would_notice(page):
    page.open().js("document.body.append(document.createElement('button'))")
    assert [rule for rule, _ in serious_violations(page)] == ["button-name"]


def test_points_are_placed_moved_and_deleted_from_the_keyboard(page):
    page.open(placed([], window={"x": [-3, 3], "y": [-2, 2]}))
    page.until(lambda: page.keys(Keys.TAB).driver.switch_to.active_element.tag_name == "canvas")
    assert page.driver.switch_to.active_element.value_of_css_property("outline-style") == "solid"
    page.keys(Keys.ENTER, Keys.ARROW_LEFT * 5).keys(Keys.ENTER, holding=[Keys.SHIFT])
    assert page.scene["points"]["target"] == [1, 0] and page.panel("support") == "2"
    assert "1 points of Class −1 and 1 of Class +1. training error 0.0%" in page.find(
        "#summary-0"
    ).get_property("textContent")
    assert page.keys("n", Keys.ARROW_UP * 3).scene["points"]["y"][0] > 0.2
    assert page.keys("f").scene["points"]["target"] == [0, 0]
    assert page.keys(Keys.DELETE).panel("points") == "1"
    page.keys("?").shows("move the cursor, or the selected point")


@pytest.mark.parametrize("size", [(390, 844), (820, 1180), (1024, 768)])
def test_small_screens_take_touch_and_never_scroll_sideways(page, size):
    page.resize(*size, mobile=True)
    assert page.open().tap(-1, -1, kind="touch").panel("points") == "61"
    for action in (("view", "account"), ("view", "strings"), ("lesson", "duality"), ("sheet", "data")):
        assert page.act(*action).js("return document.documentElement.scrollWidth") <= size[0]


def test_two_fingers_zoom(page):
    page.open(placed([], window={"x": [-3, 3], "y": [-2, 2]}))
    for kind, spread in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", None)):
        fingers = [{"x": 500 + side * spread, "y": 300, "id": side + 1} for side in (-1, 1)] if spread else []
        page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    low, high = page.settle().scene["window"]["x"]
    assert high - low == pytest.approx(3, abs=0.1) and page.panel("points") == "0"


def test_a_shared_app_shows_its_address_as_a_qr_code(page, serve):
    room = "http://192.168.1.7:8050/"
    shared = Page(page.driver, serve(network_url=room)).open().act("room")
    assert room in shared.text("#messages") and shared.find(".room img").get_property("naturalWidth") > 200
    expected = io.BytesIO()
    segno.make(room).save(expected, "svg", scale=10, light="white")
    assert (
        urlopen(shared.url + "api/room.svg").read().split(b'd="')[-1]
        == expected.getvalue().split(b'd="')[-1].strip()
    )
    assert not page.open().all('[data-action="room"]')
