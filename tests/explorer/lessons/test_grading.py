import pytest

from core import InputError
from explorer.lessons.file_schema import Question
from explorer.lessons.grading import judge, solve_question
from explorer.lessons.question_change import apply_question_change
from tests.explorer.scenes import drawn, placed

PAIR = placed([[0, 0, -1], [2, 0, 1], [3, 1, 1]], "linear", "inf")


def verdict(scene, given="", shown=None, **keys):
    return judge(Question(text="?", **keys), scene, shown or scene, given)


def test_a_change_is_made_in_the_panel_that_the_quantity_names():
    scene = drawn("overlapping").with_changes(panels=[{"kernel": "linear", "C": 0.01}] * 2)
    question = Question(text="?", quantity="2.margin", change={"C": 100})
    assert [panel.C for panel in apply_question_change(question, scene).panels] == [0.01, 100]
    assert solve_question(question, scene).sentence.startswith("the margin falls")


def test_a_point_without_a_ring_is_removable_even_if_it_helps_to_confine_b():
    scene = placed([[-1, 0, -1], [1, 0, 1], [3, 0, 1], [4, 0, 1]], C=0.1)
    picked = scene.with_changes(selected=[scene.points.id[2]])
    is_right, reason, _ = verdict(scene, shown=picked, pick="removable")
    assert is_right
    assert "Other offsets are equally good" in reason


def test_a_quantity_that_the_change_leaves_alone_stays():
    assert verdict(PAIR, 1, quantity="margin", change={"C": 100}) == (
        True,
        "the margin stays at 1.",
        "It stays",
    )


@pytest.mark.parametrize(
    ("typed", "right"), [("1", True), ("1,09", True), (" 0.91 ", True), ("1.11", False), ("-1", False)]
)
def test_a_number_may_miss_by_its_tolerance(typed, right):
    assert verdict(PAIR, typed, quantity="margin", tolerance=0.1).right == right


@pytest.mark.parametrize(("typed", "right"), [("66.7", True), ("66,67 %", True), ("0.667", False)])
def test_a_share_is_typed_in_per_cent_and_may_be_rounded_as_it_is_shown(typed, right):
    assert verdict(PAIR, typed, quantity="support_share", tolerance=0).right == right


def test_a_number_that_does_not_exist_is_named():
    with pytest.raises(InputError, match="the true error is not known"):
        verdict(PAIR, "1", quantity="true_error", tolerance=0.1)


@pytest.mark.parametrize("C", ["inf", 10])
@pytest.mark.parametrize(
    ("x", "along", "right"), [(1, 1, True), (1.05, -1, True), (1.6, 1, False), (2.5, 1, False)]
)
def test_a_placed_line_counts_by_its_best_margin_whichever_way_it_faces(C, x, along, right):
    scene = PAIR.with_changes(panels=[{"kernel": "linear", "C": C}])
    shown = scene.with_changes(options={"hand-at": [x, 0], "hand-along": [0, along]})
    assert verdict(scene, shown=shown, pick="line").right == right


def test_picked_points_are_judged_after_the_change():
    def picked(*rows):
        shown = PAIR.with_changes(selected=PAIR.points.ids[list(rows)].tolist())
        return verdict(PAIR, shown=shown, pick="support", change={"move": [[3, 1, 0]]}).right

    assert picked(0, 2) and not picked(0, 1)
