"""An export holds what was on the screen."""

import pytest

from explorer.plane.panel_controls import COMPARISON_KERNELS
from explorer.scene.files_and_links import scene_from_file
from tests.browser import exports
from tests.explorer.scenes import drawn


@pytest.fixture
def six_points(page):
    """Six points on a cleared plane, two of them close to its sides."""
    page.open().act("clear")
    left, top, right, bottom = page.box(".plane")
    for index, (across, down) in enumerate([(0.05, 0.5), (0.4, 0.3), (0.45, 0.7)] * 2):
        page.act("class", index // 3)
        across = 1.02 - across if index >= 3 else across
        page.pointer(
            (round(left + across * (right - left)), round(top + down * (bottom - top))), "down", "up"
        )
    assert len(exports.visible_points(page)) == 6
    return page


def test_a_figure_and_an_exam_pair_hold_the_points_near_the_planes_sides(six_points):
    page = six_points.act("picture")

    assert exports.points_on_the_axes(exports.saved_figure(page)) == 6
    assert [exports.points_on_the_axes(figure) for figure in exports.saved_exam_pair(page)] == [6, 6]
    assert "outside the figure" not in page.text()


def test_a_link_an_embed_a_scene_file_and_a_handout_hold_them_too(six_points, monkeypatch):
    monkeypatch.setattr("explorer.service.handout.SECONDS", 0)
    page = six_points.reload()

    assert len(exports.points_in_window(exports.linked_scene(page))) == 6
    assert len(exports.points_in_window(exports.linked_scene(page, "embed"))) == 6
    assert len(exports.points_in_window(scene_from_file(page.saved("save-scene").read_bytes()))) == 6
    handout = exports.saved_handout(page)
    left, right = handout["panels"][0]["canvas"]["window"]["x"]
    assert all(left <= x <= right for x in handout["scene"]["points"]["x"])


def test_placing_a_point_at_the_side_does_not_move_the_picture_and_it_stays_in_view_beside_a_pane(page):
    page.open(drawn("rings"))
    before = page.pixel(1, 1)
    left, top, _, bottom = page.box(".plane")
    page.pointer((round(left + 60), round((top + bottom) / 2)), "down", "up")

    assert page.pixel(1, 1) == before
    assert len(exports.visible_points(page.act("view", "gram"))) == 61


def test_points_that_a_pan_has_brought_to_the_side_are_in_the_link(page):
    page.open(drawn("rings"))
    left, top, _, _ = page.box(".plane")
    corner = (round(left + 60), round(top + 20))
    page.pointer(corner, "down", (corner[0] + 20, corner[1]), (corner[0] + 280, corner[1]), "up")

    assert len(exports.visible_points(page)) == 60
    assert len(exports.points_in_window(exports.linked_scene(page))) == 60


def test_after_a_zoom_the_figure_dialog_says_how_many_points_are_outside(page):
    page.open(drawn()).keys("++++").act("picture")
    outside = 60 - exports.points_on_the_axes(exports.saved_figure(page))

    assert outside > 0
    page.shows(f"{outside} of the 60 points are outside the figure")
    assert "outside the figure" not in page.act("fit-view").text()


def test_the_strings_page_exports_its_strings_until_a_sheet_shows_the_plane(page):
    page.open().act("view", "strings")
    assert [row["text"] for row in exports.saved_rows(page)] == ["cat", "car", "bat", "bar"]
    assert "subsequence_kernel" in page.saved("save-script").read_text()
    page.act("save-handout").shows("“String kernels” does not use the plane", "#messages")

    assert len(exports.saved_rows(page.open_figure_dialog())) == 60


def test_an_exercise_on_the_plane_saves_a_solution(page):
    page.open().act("sheet", "exercise").press("Put it on the plane").act("picture")
    question, solution = exports.saved_exam_pair(page)

    assert "boundary" not in question.groups
    assert "boundary" in solution.groups


def test_a_handout_says_that_it_lacks_the_lift(page, monkeypatch):
    monkeypatch.setattr("explorer.service.handout.SECONDS", 0)
    page.reduce_motion().open().act("view", "lift").saved("save-handout")

    page.shows("but not “The kernel trick in 3D”", "#messages")


def test_a_handout_of_four_panels_cuts_no_label(page, monkeypatch):
    monkeypatch.setattr("explorer.service.handout.SECONDS", 0)
    four = drawn("bullseye", size=160).with_changes(
        panels=[{"kernel": kernel} for kernel in COMPARISON_KERNELS]
    )
    page.driver.get(page.open(four).saved("save-handout").as_uri())
    page.until(lambda: len(page.all("[data-status]")) == 4, "four panels")
    script = """return [...document.querySelectorAll('.side :is(dt, dd, span, .formula)')]
        .filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.textContent)"""

    for width in (390, 720, 1024, 1280, 1920):
        page.resize(width, 768)
        assert page.js(script) == []


def test_a_link_says_that_it_lacks_an_exercise_that_is_not_on_the_plane(page):
    page.open().act("sheet", "exercise").act("link")

    page.shows("To share the exercise, first choose", "#messages")
