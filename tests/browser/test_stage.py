"""What takes the room, on a projector and on a phone."""

import numpy as np
import pytest
from selenium.webdriver import Keys

from explorer.views import VIEWS
from tests.explorer.scenes import TWO_CLASSES, drawn, placed, value
from tests.explorer.views.suited import suited

EXPLORED = [name for name, view in VIEWS.items() if view.group]
CARDS = [name for name, view in VIEWS.items() if view.is_in_menu(name)]
CONTROLS_FIRST = ("tuning", "images")  # These have a table or pictures in place of a chart.
PHONE = 390, 844
SWAP, ALONE = '[data-action="swap"]', '[data-action="alone"]'


def share(page, selector, size=(1280, 720)):
    """Of the window, as far as it is in sight."""
    left, top, right, bottom = page.box(selector)
    return (min(right, size[0]) - max(left, 0)) * (min(bottom, size[1]) - max(top, 0)) / size[0] / size[1]


def overlap(a, b):
    return min(a[2], b[2]) > max(a[0], b[0]) + 1 and min(a[3], b[3]) > max(a[1], b[1]) + 1


@pytest.mark.parametrize(
    ("size", "panels"), [*(((1280, 720), n) for n in (1, 2, 4)), ((1024, 768), 1), ((1920, 1080), 1)]
)
def test_each_views_main_figure_takes_the_room_and_comes_first(page, size, panels):
    page.reduce_motion().resize(*size)
    shares = {}
    page.open()
    for view in EXPLORED:
        page.follow(suited(view).with_changes(view=view, panels=suited(view).panels * panels))
        shares[view] = share(page, "[data-figure]", size)
        assert len(page.all("[data-figure]")) == 1
        if view not in CONTROLS_FIRST:
            assert page.all(f".column > :nth-child({2 if VIEWS[view].tabs else 1}) > .figure")
        assert page.find("#stage").is_displayed() == (view not in ("taylor", "strings"))
        assert page.box("[data-figure]")[3] <= page.box("#work")[3]
    least_shares = {"lift": 0.4, "sweep": 0.28} | dict.fromkeys(CONTROLS_FIRST, 0.15)
    assert {view: part for view, part in shares.items() if part < least_shares.get(view, 0.3)} == {}


def test_one_control_swaps_the_figure_and_the_plane_and_one_shows_the_figure_alone(page):
    page.open(drawn(view="gram"))
    figure, plane = share(page, "[data-figure]"), share(page, ".plane")
    assert figure > plane > 0.15 and page.tap(0, -1).facts()["rank"].endswith("of 61")
    page.click(SWAP)
    assert share(page, ".plane") > 0.4 > share(page, "[data-figure]") > 0.15
    assert page.reload().tap(0.5, -1).facts()["rank"].endswith("of 62") and share(page, ".plane") > 0.4
    assert share(page.click(SWAP), "[data-figure]") == figure
    assert share(page.click(ALONE), "[data-figure]") > 0.7 and not page.find("#stage").is_displayed()
    assert page.act("undo").facts()["rank"].endswith("of 61")
    assert page.keys(Keys.ESCAPE).panel("points") == "61" and share(page, "[data-figure]") == figure


def test_residuals_are_folded_away_and_stay_open_through_an_edit(page):
    page.open(drawn(kernel="linear", view="duality"))
    assert "relative gap" not in page.text()
    assert "relative gap" in page.click(".fold summary").tap(0, -1).text()


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (1920, 1080)])
def test_the_first_screen_is_the_plane_and_one_line_of_what_to_do(page, size):
    page.resize(*size)
    left, _, right, _ = page.open().box(".plane")
    _, top, _, bottom = page.box("#hint")
    assert right - left > 0.97 * size[0] and share(page, ".plane", size) > 0.65
    assert page.text("#hint").startswith("A support vector machine") and "Drag a point" in page.text("#hint")
    assert bottom - top < 32


def test_explore_shows_each_view_as_a_picture_with_a_name_and_a_line(page):
    page.resize(1024, 768)
    cards = page.open().click("[data-menu=explore] summary").all(".card")
    assert [card.accessible_name for card in cards] == [
        f"{VIEWS[name].title} {VIEWS[name].summary}" for name in CARDS
    ]
    picture, boxes = page.screenshot(), [page.box(f'.card[data-value="{name}"] svg') for name in CARDS]
    crops = [np.array(picture.crop(tuple(map(round, box))))[4:-4, 4:-4] for box in boxes]
    assert min(crop.std() for crop in crops) > 10 and len({crop.tobytes() for crop in crops}) == len(CARDS)
    assert max(box[3] for box in boxes) < 768
    menu = page.find("[data-menu=explore] .menu")
    assert menu.get_property("scrollHeight") <= menu.get_property("clientHeight")
    assert page.click(cards[CARDS.index("truth")]).text("#pane-title") == "Confusion matrix, true error"


def test_data_shows_each_generator_as_a_picture(page):
    images = page.open().act("sheet", "data").all(".tiles img")
    assert len({image.get_attribute("src") for image in images}) == len(TWO_CLASSES)
    assert all(image.get_property("naturalWidth") and image.size["width"] > 60 for image in images)
    assert page.click(images[list(TWO_CLASSES).index("xor")]).scene["source"]["generator"] == "xor"


def test_compare_opens_on_points_where_each_kernel_beats_the_last_but_keeps_the_users_own(page):
    errors = [value(page.open().act("compare").statistics(0)["training error"])]
    errors += [value(page.statistics(n)["training error"]) for n in (1, 2, 3)]
    assert (np.diff(errors) < -3).all() and errors[-1] == 0
    own = page.act("undo").tap(0, -1).scene["points"]
    assert page.act("compare").scene["points"] == own
    assert "treats x and −x alike" in page.text('[data-panel="1"] .remark')


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (1920, 1080), PHONE])
@pytest.mark.parametrize("view", [None, "gram"])
@pytest.mark.parametrize("panels", [1, 2, 4])
def test_a_remark_covers_no_part_of_the_plane_and_does_not_move_it(page, size, view, panels):
    page.resize(*size, mobile=size == PHONE)
    page.open(drawn("xor", view=view).with_changes(panels=[{"kernel": "linear", "C": "inf"}] * panels))
    plane, remark = page.box(".plane"), page.box(".remark")
    assert not overlap(plane, remark) and overlap(remark, page.box("[data-panel]"))
    assert not overlap(remark, page.box(".statistics dd")) and not overlap(remark, page.box(".parameters"))
    height = (
        page.pointer((round(remark[0]) + 9, round(remark[1]) + 9) if size != PHONE else (1, 1))
        .click(".remark .icon")
        .box(".plane")
    )
    assert height[3] - height[1] == plane[3] - plane[1]


def test_the_links_message_covers_no_panel_and_leaves(page):
    page.open().act("link")
    assert not overlap(page.box(".message"), page.box("[data-panel]"))
    page.until(lambda: not page.all(".message"), "the message to leave")


def test_escape_closes_the_help_but_not_while_typing(page):
    assert not page.open().keys("?").keys(Keys.ESCAPE).find("#pane").is_displayed()
    page.act("sheet", "data").control("Seed").send_keys(Keys.ESCAPE)
    assert page.settle().find("#pane").is_displayed()


@pytest.mark.parametrize("view", [None, "gram"])
def test_a_parameters_field_shows_all_its_digits(page, view):
    field = page.open(drawn(view=view)).type(page.parameter("γ"), "0.000123457").parameter("γ")
    assert field.get_property("value") == "0.000123457"
    assert field.get_property("scrollWidth") <= field.get_property("clientWidth")


class TestOnAPhone:
    @pytest.fixture(autouse=True)
    def phone(self, page):
        page.reduce_motion().resize(*PHONE, mobile=True)

    def test_what_a_finger_has_to_hit_is_44_pixels_each_way(self, page):
        script = """return [...document.querySelectorAll('button, summary, select, input[type=text]')]
            .filter(node => node.checkVisibility() && Math.min(node.offsetWidth, node.offsetHeight) < 44)
            .map(node => node.outerHTML.slice(0, 120))"""
        page.open(drawn("rings", "quadratic", size=20))
        assert "shift" not in page.text("#hint").lower() and "tap" in page.text("#hint")
        for action in (
            ("view", "lift"),
            ("view", "account"),
            ("sheet", "data"),
            ("lesson", "margin"),
            ("sheet", "points"),
        ):
            assert page.act(*action).js(script) == []
        assert min(field.size["width"] for field in page.all(".cells .control:not(.narrow) input")) > 80

    def test_a_swipe_over_the_plane_scrolls_the_page_and_one_on_a_point_moves_it(self, page):
        page.open(
            placed([[-1, -1, -1], [1, -1, 1]], window={"x": [-2, 2], "y": [-2, 2]}).with_changes(
                panels=[{}] * 3
            )
        )
        before = page.scene
        moved = page.swipe(page.pixel(1, -1), page.pixel(1, 1)).scene["points"]["y"]
        assert moved == pytest.approx([-1, 1], abs=0.05) and page.js("return scrollY") == 0
        page.swipe(page.pixel(0, -1.5), page.pixel(0, 1))
        assert page.js("return scrollY") > 100 and page.scene["window"] == before["window"]
        assert page.panel("points") == "2"

    def test_among_many_points_a_swipe_scrolls_too_and_a_finger_that_goes_sideways_drags(self, page):
        scene = drawn("overlapping", size=600)
        points = page.open(scene.with_changes(panels=[{}] * 3)).scene["points"]
        x, y = page.pixel(0, 0)
        assert page.swipe((x, y), (x, y - 150)).scene["points"] == points and page.js("return scrollY") > 50
        x, y = page.pixel(0, 0)
        assert page.swipe((x, y), (x + 100, y + 20)).scene["points"] != points

    def test_the_lift_and_the_plane_share_one_screen(self, page):
        page.open().act("view", "lift")
        assert page.box("[data-figure]")[1] >= 0 and page.box(".plane")[3] <= PHONE[1]

    def test_an_opened_figure_is_in_sight_and_whole(self, page):
        page.open()
        for view in EXPLORED:
            page.follow(suited(view)).act("view", view)
            left, top, right, bottom = page.box("[data-figure]")
            assert left >= 0 and top >= 0 and right <= PHONE[0] and bottom <= PHONE[1], view
            assert page.js("return document.documentElement.scrollWidth") <= PHONE[0]
            if page.all(".space"):
                at, box = np.array(list(page.pixels_in_3d().values())), page.box(".space")
                assert ((at > box[:2]) & (at < box[2:])).all()

    def test_the_roc_curves_axes_run_from_0_to_1(self, page):
        page.open(drawn(view="truth"))
        script = "const {xaxis, yaxis} = arguments[0]._fullLayout; return [...xaxis.range, ...yaxis.range]"
        assert page.js(script, page.find("#chart-roc .js-plotly-plot")) == pytest.approx(
            [0, 1, 0, 1], abs=0.05
        )
