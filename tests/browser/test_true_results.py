"""What the page shows is true, and stays in view."""

import json

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from explorer.data import generated_points
from explorer.plane.panel_controls import COMPARISON_KERNELS
from explorer.scene.files_and_links import link_code
from tests.explorer.scenes import drawn, placed, set_up

SHOWN_NUMBERS = """return [...document.querySelectorAll('[data-panel="0"] dd')].filter(number => {
    const {left, top, width, height} = number.getBoundingClientRect();
    return document.elementFromPoint(left + Math.min(width, 8) / 2, top + height / 2) === number;
}).length"""


def choose_kernel(page, name):
    Select(page.find('[data-panel="0"] select')).select_by_value(name)
    return page.settle().scene["panels"][0]["kernel"]


def test_pointing_at_the_gram_matrix_shows_a_cells_true_value(page):
    rows = [[1, 2, -1], [0, 0, -1], [4, 2, 1], [3, 5, 1], [6, 6, 1]]
    page.open(placed(rows, kernel="poly(degree=3, gamma=1, coef0=1)", view="gram"))

    for cell, shown in [((0, 1), "k = 1"), ((0, 2), "k = 729"), ((4, 4), "k = 389017")]:
        page.pointer(page.chart_pixel("gram", *cell))
        page.until(lambda shown=shown: [node.text for node in page.all(".hovertext")] == [shown], shown)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080), (390, 844)])
@pytest.mark.parametrize(("panels", "view"), [(1, None), (1, "gram"), (4, None), (4, "gram")])
def test_a_remark_hides_no_number_and_leaves_the_plane_its_size(page, size, panels, view):
    page.resize(*size)
    page.open(drawn("rings").with_changes(panels=[{"kernel": "rbf(gamma=1)", "C": 10}] * panels, view=view))

    def look():
        page.js("document.querySelector('.readout').scrollIntoView({block: 'nearest'})")
        _, top, _, bottom = page.box(".plane")
        return page.js(SHOWN_NUMBERS), bottom - top

    choose_kernel(page, "linear")
    assert page.find(".remark").is_displayed()
    with_remark = look()
    page.click(".remark .icon-close")

    assert with_remark[0] > 0
    assert with_remark == look()


def test_a_typed_kernel_is_used_as_it_is(page):
    page.open(drawn(view="builder")).type("This panel's kernel, as text", "poly(degree=2)", enter=False)

    assert page.press("Use this kernel").scene["panels"][0]["kernel"].startswith("poly(degree=2,")
    assert page.act("undo").scene["panels"][0]["kernel"] == "rbf(gamma=1)"


def test_a_refused_kernel_stays_in_its_field_after_the_button(page):
    page.open(drawn(view="builder")).type("This panel's kernel, as text", "poly(", enter=False)
    page.press("Use this kernel").press("Use this kernel")

    assert page.value("This panel's kernel, as text") == "poly("
    assert page.all("#pane .problem")


def test_a_typed_string_keeps_the_space_after_its_comma(page):
    page.open(drawn(view="strings"))
    page.type(
        "One string per line, then a comma and its class", "hello, how are you,ham\nbuy now,spam", False
    )

    assert page.reload().scene["strings"]["texts"] == ["hello, how are you", "buy now"]


def test_a_weight_follows_its_class_through_a_swap_and_its_undo(page):
    page.open().act("sheet", "data").press("Real data").press("Use this data").press("Two")
    page.click(".icon-options")
    Select(page.find('select[name="class_weight"]')).select_by_value("own")
    page.settle().keys(Keys.ESCAPE).type(page.parameter("Weight of versicolor"), "5")

    page.choose("Class −1", "versicolor")
    assert page.scene["classes"] == ["versicolor", "setosa"]
    assert page.parameter("Weight of versicolor").get_property("value") == "5"
    assert page.act("undo").parameter("Weight of versicolor").get_property("value") == "5"


def test_gamma_comes_back_with_the_rbf_kernel_even_after_a_reload(page):
    page.open(drawn()).type(page.parameter("γ"), "7")
    assert choose_kernel(page, "linear") == "linear"

    assert choose_kernel(page.reload(), "rbf") == "rbf(gamma=7)"
    assert page.scene["options"] == {}


@pytest.mark.parametrize(("scheme", "pair", "flips"), [("ovo", (0, 2), [2, 0]), ("ovr", (-1, 2), [2, 0])])
def test_a_flip_in_a_pairs_panel_gives_the_other_side_of_the_pair(page, scheme, pair, flips):
    rows = [[0, 0, 0], [1, 0, 0], [0, 2, 1], [3, 3, 2]]
    panel = {"kernel": "linear", "multiclass": scheme, "pair": pair}
    page.open(placed(rows, classes=[*"ABC"]).with_changes(panels=[panel])).act("tool", "flip")

    assert [page.tap(0, 0).scene["points"]["target"][0] for _ in flips] == flips


def test_a_pinned_boundary_goes_with_its_columns_and_comes_back_with_undo(page):
    page.open().act("sheet", "data").press("Real data").press("Use this data").click('[data-action="ghost"]')

    assert page.choose("Horizontal", "sepal width").scene["panels"][0]["ghost"] is None
    assert page.act("undo").scene["panels"][0]["ghost"] is not None


def test_closing_the_dual_by_hand_brings_the_example_back_even_after_a_reload(page):
    assert page.open().act("view", "multipliers").panel("points") == "3"
    page.reload().click('[data-action="close-pane"]')

    assert page.scene == json.loads(generated_points.example_scene().model_dump_json())


def test_a_generator_says_that_it_replaces_points_placed_by_hand(page):
    page.open(placed([[0, 0, -1], [1, 1, 1]])).act("sheet", "data").press("Moons")

    page.shows("Undo goes back", "#messages")
    assert page.act("undo").panel("points") == "2"


def test_a_file_and_its_edits_outlast_a_change_of_task_and_standardising(page, tmp_path):
    file = tmp_path / "pupils.csv"
    file.write_text(
        "hours,score,passed\n" + "".join(f"{n},{300 * (n * 7 % 11)},{n % 2}\n" for n in range(20))
    )
    points = page.open().upload(file).scene["points"]
    page.pointer(page.pixel(points["x"][3], points["y"][3]), "right")

    page.act("task", "regress").reload().act("task", "two").act("sheet", "data")
    assert page.scene["table"]["standardise"], "so unequal columns are standardised when they open"
    page.press("Standardise").press("Standardise them")

    assert page.scene["table"]["file"]["name"] == "pupils.csv"
    assert page.scene["points"]["id"] == [id for id in range(20) if id != 3]
    assert page.scene["points"]["target"] == [id % 2 for id in range(20) if id != 3]


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (390, 844)])
def test_the_table_of_points_has_headings_and_clips_no_number(page, size):
    page.resize(*size)
    page.open(placed([[-1 / 3, -1.234567e-5, -1], [-1234.56789, 1e20 / 3, 1]], axes=("age", "pulse")))
    page.act("sheet", "points")

    assert page.text(".headings").split() == ["No.", "age", "pulse", "Weight", "Class"]
    assert page.value("x of point 1") == "-0.3333333"
    clipped = (
        "return [...document.querySelectorAll('.cells input')].filter(f => f.scrollWidth > f.clientWidth)"
    )
    assert page.js(clipped) == []


def test_an_embedded_view_can_be_closed_only_where_it_can_be_opened_again(page):
    page.resize(720, 480)
    link = f"#scene={link_code(drawn(view='gram'))}"

    assert not page.open(link=f"{link}&embed").find('[data-action="close-pane"]').is_displayed()
    assert page.open(link=f"{link}&embed=views").find('[data-action="close-pane"]').is_displayed()


def test_four_embedded_panels_keep_planes_of_a_useful_size(page):
    page.resize(720, 480)
    four = set_up("bullseye").with_changes(panels=[{"kernel": kernel} for kernel in COMPARISON_KERNELS])
    page.open(link=f"#scene={link_code(four)}&embed")

    assert min(page.js("return svmExplorer.panels.flatMap(({plot}) => [plot.width, plot.height])")) >= 150


def test_an_answer_that_next_has_shown_is_recorded_as_seen_first(page):
    page.reduce_motion().open(link="#lesson=unbalanced&step=1&build=2")
    page.press("Next", "#lesson").press("Back", "#lesson").reload().press("10%", "#lesson")

    (answer,) = page.js("return svmExplorer.state.answers.given").values()
    assert (answer["right"], answer["right_at_first"], answer["seen_first"]) == (True, False, True)


def test_so_is_an_answer_that_was_printed(page):
    page.reduce_motion().open(link="#lesson=unbalanced&step=1&build=2").driver.print_page()
    page.settle().press("10%", "#lesson")

    (answer,) = page.js("return svmExplorer.state.answers.given").values()
    assert answer["seen_first"]


def test_a_distance_from_the_negative_side_is_right_and_keeps_its_verdict(page):
    page.reduce_motion().open(link="#lesson=hyperplane&step=2&build=3").drag((0.9, 1.1), (-1, -0.8))
    page.type(page.find("#lesson .choices input"), "1.28").shows("Right: the distance is 1.2", "#lesson")

    page.press("Next", "#lesson").act("notation", "beta").shows("Right: the distance is 1.2", "#lesson")


def test_my_data_leaves_out_a_question_about_the_lessons_points(page):
    page.reduce_motion().open(link="#lesson=unbalanced&step=1&build=2").press("My data", "#lesson")

    page.shows("A question is left out here", "#lesson")
    assert not page.all("#lesson .choices")
    page.press("Next", "#lesson").shows("the share of the ill patients", "#lesson")


def test_gamma_is_remembered_when_a_button_changes_the_kernel(page):
    page.open(drawn(kernel="rbf(gamma=7)", view="challenge")).press("Use the linear kernel")

    assert choose_kernel(page, "rbf") == "rbf(gamma=7)"


def test_forgotten_answers_can_be_brought_back_after_a_reload(page):
    page.reduce_motion().open(link="#lesson=unbalanced&step=1&build=2").press("10%", "#lesson")
    answers = page.js("return svmExplorer.state.answers.given")
    page.click('[data-menu="outline"] summary').press("Forget them", "#lesson")

    page.reload().press("Bring them back", "#messages")

    assert page.js("return svmExplorer.state.answers.given") == answers


def test_a_link_says_that_it_replaces_an_edited_scene(page):
    page.open().tap(0, 1).follow(drawn("rings")).shows("Undo goes back", "#messages")

    assert page.reload().act("undo").panel("points") == "61"
