"""The lift, and the other figures in 3D."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from explorer.views.feature_space.lift_geometry import CONE
from tests.explorer.scenes import drawn, fit_of

ELLIPSE = drawn("ellipse", "quadratic", size=40, view="lift")
RECORD = """window.seen = [];
    const note = () => {
        const [figure] = svmExplorer.figures, {model, camera} = figure?.viewer ?? {};
        if (model) seen.push({camera, caption: model.caption, sheets: model.meshes.length,
            top: Math.max(...model.dots.map(dot => dot.at[2]))});
        requestAnimationFrame(note);
    };
    note();"""
REQUESTS = (
    "return performance.getEntriesByType('resource').filter(entry => entry.name.includes('/api/')).length"
)


def pixels(page):
    found = page.pixels_in_3d()
    return np.array([found[id] for id in page.scene["points"]["id"]])


def loneliest(page, rows):
    at = pixels(page)
    row = max(rows, key=lambda i: np.sort(np.hypot(*(at - at[i]).T))[1])
    return int(row), tuple(at[row].round().astype(int).tolist())


def turn(page, right=90, down=-30):
    left, top, *_ = map(round, page.box(".space"))
    x, y = left + 30, top + 80
    return page.pointer((x, y), "down", (x + right // 3, y), (x + right, y + down), "up")


def test_it_opens_flat_lifts_is_cut_and_drops_the_cut_without_asking_the_server(page):
    page.open(ELLIPSE.with_changes(view=None)).js(RECORD)
    seen = page.click('[data-action="show-3d"]').js("return seen")
    assert list(dict.fromkeys(frame["caption"] for frame in seen)) == [
        "The plane of the points",
        "The points rise, and x and −x land in the same place",
        "The cut is an ellipse",
        "Back in the plane, the cut is the boundary: an ellipse",
    ]
    tops = [frame["top"] for frame in seen]
    assert tops[0] == 0 and tops[-1] > 0.8 and tops == sorted(tops) and len(set(tops)) > 5
    assert seen[-1]["caption"] == "The cut is an ellipse"
    before = page.js(REQUESTS)
    assert page.press("Play").js(REQUESTS) == before


def test_play_lifts_a_plane_that_lies_flat(page):
    page.reduce_motion().open(ELLIPSE.with_changes(options={"lift": 0}))
    assert page.in_3d("viewer.model.caption") == "The plane of the points"
    assert page.press("Play").in_3d("viewer.model.caption") == "The cut is an ellipse"


def test_with_reduced_motion_nothing_is_shown_between_the_steps(page):
    page.reduce_motion().open(ELLIPSE.with_changes(view=None)).js(RECORD)
    opened = page.click('[data-action="show-3d"]').js("return seen")
    assert {frame["caption"] for frame in opened} == {"The cut is an ellipse"}
    seen = page.press("Play").press("From above").js("return seen")
    assert len({frame["top"] for frame in seen}) == 2 and len({frame["caption"] for frame in seen}) == 4
    assert len({frame["camera"]["elevation"] for frame in seen}) == 3  # flat, oblique and from above


def test_the_points_stand_at_their_features_and_x_meets_its_opposite(page):
    X = np.concatenate([ELLIPSE.points.X, -ELLIPSE.points.X[:1]])
    scene = ELLIPSE.with_changes(
        points=type(ELLIPSE.points).from_arrays(X, np.append(ELLIPSE.points.signs, ELLIPSE.points.signs[0]))
    )
    page.reduce_motion().open(scene)
    places, radius = page.in_3d(
        "[viewer.model.dots.map(dot => dot.at), viewer.source.subject(0).lifted.radius]"
    )
    np.testing.assert_allclose(np.array(places) @ CONE.basis(radius).T, CONE.kernel.features(X), atol=1e-9)
    assert np.hypot(*(pixels(page)[0] - pixels(page)[-1])) < 1e-6
    assert np.hypot(*(pixels(page.press("Plane"))[0] - pixels(page)[-1])) > 30


@pytest.mark.parametrize(
    "scene",
    [
        ELLIPSE,
        drawn("xor", "quadratic", size=40, view="lift"),
        drawn("disc", "mapped(linear, bowl)", size=40, view="lift"),
    ],
    ids=["ellipse", "hyperbola", "bowl"],
)
def test_edge_on_f_is_the_distance_from_a_line_and_the_support_vectors_are_on_the_margins(page, scene):
    page.reduce_motion().open(scene).press("Edge-on")
    fit, at = fit_of(scene), np.column_stack([pixels(page), np.ones(40)])
    line = np.linalg.lstsq(at, fit.f, rcond=None)[0]
    np.testing.assert_allclose(at @ line, fit.f, atol=1e-4)
    drawn_lines = page.in_3d(
        "viewer.model.curves.filter(c => c.vertices.length === 2 && c.opacity > 0.99)"
        ".map(c => c.vertices.map(viewer.painter.project))"
    )
    ends = np.array(drawn_lines)[:, :, :2] + page.box(".space")[:2]
    np.testing.assert_allclose(ends @ line[:2] + line[2], [[-1, -1], [0, 0], [1, 1]], atol=1e-3)
    picture = page.screenshot()
    on_boundary = np.linspace(*ends[1], 12)[3:-3].round().astype(int).tolist()
    assert np.median([max(picture.getpixel(tuple(pixel))) for pixel in on_boundary]) < 80


def test_the_cone_is_solid_and_coloured_by_f(page):
    page.reduce_motion().open(ELLIPSE).press("Edge-on")
    picture, (left, top, *_) = page.screenshot(), page.box(".space")
    for height, is_positive in ((0.93, True), (0.17, False)):
        row = page.in_3d(
            f"[-0.7, -0.5, -0.2, 0.2, 0.5, 0.7].map(x => viewer.painter.project([x * {height}, 0, {height}]))"
        )
        red, _, blue = np.median(
            [picture.getpixel((round(left + x), round(top + y))) for x, y, _ in row], axis=0
        )
        assert (red - blue if is_positive else blue - red) > 30


def test_a_preset_is_reached_smoothly(page):
    page.open(ELLIPSE.with_changes(options={"lift-step": "plane"})).js(RECORD)
    heights = [frame["camera"]["elevation"] for frame in page.press("From above").js("return seen")]
    assert len(set(heights)) > 4 and heights == sorted(heights) and heights[-1] == pytest.approx(np.pi / 2)


def test_a_dragged_point_moves_on_the_cone_and_the_plane_follows_before_the_release(page):
    page.reduce_motion().open(ELLIPSE)
    row = int(np.flatnonzero(ELLIPSE.points.signs > 0)[0])
    normal, start = "viewer.source.subject(0).lifted.cut.normal", ELLIPSE.points.X[row]
    before, first = pixels(page), page.in_3d(normal)
    page.drag(start, 0.55 * start, release=False)
    assert pixels(page)[row, 1] > before[row, 1] + 50 and page.in_3d(normal) != first
    assert page.pointer("up").act("undo").in_3d(normal) == pytest.approx(first)


def test_hover_and_selection_are_linked_both_ways(page):
    page.reduce_motion().open(ELLIPSE)
    for sign in (1, -1):  # the inner class lies behind the plane, which must not catch the pointer
        row, pixel = loneliest(page, np.flatnonzero(ELLIPSE.points.signs == sign))
        assert page.pointer(pixel).marked() == [row]
        assert page.pointer("down", "up").scene["selected"] == [row]
    row, (x, y) = loneliest(page, np.flatnonzero(ELLIPSE.points.signs > 0))

    def has_ring():
        patch = np.array(page.screenshot().crop((x - 22, y - 22, x + 22, y + 22)), int)
        return (np.abs(patch - (0x62, 0x38, 0xC0)).sum(axis=2) < 40).sum() > 100

    assert not has_ring()
    assert page.pointer(page.pixel(*ELLIPSE.points.X[row])) and has_ring()
    assert page.pointer("down", "up", (5, 5)) and has_ring()


@pytest.mark.parametrize("view", ["lift", "surface", "spectral", "features"])
def test_the_camera_stays_where_the_user_put_it(page, view):
    page.reduce_motion().open(ELLIPSE.with_changes(view=view))
    first = page.in_3d("viewer.camera")
    once = turn(page.tap(1.5, 1.5)).in_3d("viewer.camera")  # the first turn after a redraw
    assert once["azimuth"] == pytest.approx(first["azimuth"] - 0.72, abs=0.01)
    for redraw in (
        lambda: page.tap(-1.5, 1.5),
        lambda: page.act("undo"),
        lambda: page.act("theme", "dark"),
        lambda: page.click('[data-action="alone"]'),
        page.reload,
    ):
        assert redraw().in_3d("viewer.camera") == once
    assert turn(page).in_3d("viewer.camera.azimuth") == pytest.approx(once["azimuth"] - 0.72, abs=0.01)


def test_the_keys_turn_it_and_a_preset_brings_it_back(page):
    page.reduce_motion().open(ELLIPSE)
    first = page.in_3d("viewer.camera")
    page.js("document.getElementById('pane-scroll').focus()")
    turned = page.keys(Keys.TAB, Keys.ARROW_LEFT, "+").in_3d("viewer.camera")
    assert turned["azimuth"] > first["azimuth"] and turned["zoom"] == 1.25
    assert page.scene["window"] == ELLIPSE.window.model_dump(mode="json")
    assert page.press("Oblique").in_3d("viewer.camera") == first


@pytest.mark.parametrize("junk", ["sideways", [1e100, -1e100, 0, 7], [None, "x"], True])
def test_any_camera_from_a_link_shows_the_points(page, junk):
    page.reduce_motion().open(ELLIPSE.with_changes(options={"camera-lift": junk}))
    left, top, right, bottom = page.box(".space")
    assert ((pixels(page) > (left, top)) & (pixels(page) < (right, bottom))).all()


def test_from_the_first_screen_the_cone_and_the_bowl_are_one_click_each(page):
    page.reduce_motion().open().act("view", "lift")
    assert page.facts()["the cut"] == "an ellipse" and page.statistics()["training error"] == "0.0%"
    assert "bowl" in page.press("Bowl").text(".formula") and page.statistics()["training error"] == "0.0%"
    assert page.press("Boundary").in_3d("viewer.model.caption").endswith("a circle")
    scene = page.act("undo").act("undo").scene
    assert (scene["source"]["generator"], scene["view"]) == ("moons", None)


def test_it_takes_the_quadratic_panel_and_follows_its_layers(page):
    page.reduce_motion().open().act("compare").act("view", "lift")
    marked = "viewer.model.dots.filter(dot => dot.role).length"
    assert page.scene["active"] == 1 and page.in_3d(marked) == int(page.panel("support", 1))
    assert page.act("layer-set", "bare").in_3d(marked) == 0 and "cut" not in page.in_3d(
        "viewer.model.caption"
    )
    assert page.in_3d("viewer.model.meshes.map(sheet => sheet.f.some(Boolean))") == [False]


def test_the_surface_stands_on_its_three_levels(page):
    page.open(drawn(kernel="sigmoid(gamma=0.5, coef0=-1)")).click('[data-action="show-3d"]')
    heights = page.in_3d("viewer.model.curves.filter(c => c.colour === 'ink').map(c => c.vertices[0][2])")
    assert (
        heights == pytest.approx([-heights[2], 0, abs(heights[0])])
        and heights[2] > 0.05
        and page.in_3d("viewer.model.meshes.length") == 2
    )


def test_it_is_saved_as_a_picture_and_as_a_page_in_which_it_still_turns(page):
    page.reduce_motion().open(ELLIPSE)
    picture = np.array(Image.open(page.saved_view("png")).convert("RGB"), int)
    assert (picture[:, :, 0] - picture[:, :, 2] > 40).mean() > 0.1  # the cone's orange
    left, top, right, bottom = page.click('[data-action="alone"]').box(".space")
    (image,) = ElementTree.parse(page.saved_view("svg")).findall(".//{*}image")
    assert [float(image.get(side)) for side in ("width", "height")] == pytest.approx(
        [right - left, bottom - top], abs=1
    )
    page.driver.get(page.saved_view("html").as_uri())
    page.until(lambda: page.find(".space [tabindex]").get_property("width") > 300)
    shown = "return document.querySelector('.space [tabindex]').toDataURL()"
    before, (left, top, *_) = page.js(shown), map(round, page.box(".space"))
    page.pointer((left + 30, top + 80), "down", (left + 130, top + 150), "up", wait=False)
    page.until(lambda: page.js(shown) != before)


def test_after_a_click_on_the_figure_a_clickers_arrows_no_longer_turn_it(page):
    canvas = page.reduce_motion().open(drawn("ellipse", "quadratic", view="lift")).find(".space [tabindex]")
    page.keys(Keys.TAB).js("arguments[0].focus()", canvas)
    turned = page.keys(Keys.ARROW_LEFT).scene["options"]["camera-lift"]
    left, top = page.box(".space")[:2]
    page.pointer((round(left) + 5, round(top) + 5), "down", "up")
    assert page.keys(Keys.ARROW_LEFT).scene["options"]["camera-lift"] == turned
