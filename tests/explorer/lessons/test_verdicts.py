"""A verdict on a lesson's card, and its record, are true whatever else the student has done."""

from pathlib import Path

import pytest

from explorer.classroom.answer_files import read_answer_file
from explorer.lessons.user_data import LEFT_OUT_NOTICE
from explorer.scene.protocol import routes
from explorer.scene.protocol.lessons import AnswerRecord, LessonPosition
from explorer.scene.protocol.messages import DisplaySettings
from explorer.scene.protocol.reactions import ViewState
from tests.explorer.lessons.test_course import COURSE
from tests.explorer.page import Page, applied
from tests.explorer.scenes import drawn
from tests.explorer.views.shown import Shown

FORMAT_1 = Path(__file__).parent / "answers" / "1.json"


def asking_place(name, step, own=False):
    builds = COURSE.lessons[name].steps[step - 1].builds
    return LessonPosition(name=name, step=step, build=[build.asks for build in builds].index(True), own=own)


def answered(scene, place, control, guess="", answers=None):
    """The student's answers after a press of this control."""
    state = ViewState(guess=guess)
    name = Shown(scene, place, state=state).control(control).name
    request = {"scene": scene, "subject": place, "state": state, "answers": answers or AnswerRecord()}
    return Page().ask(routes.USE, control=name, **request).answers


def turned(scene, place):
    """The scene and the place after Next."""
    reply = Page().ask(routes.TURN, scene=scene, place=place, by=1, own_data=scene)
    return applied(scene, reply), reply.step.lesson.place


def page_in(notation):
    page = Page()
    page.client = page.client.model_copy(update={"style": DisplaySettings(notation=notation)})
    return page


def test_a_distance_on_the_negative_side_is_positive_and_keeps_its_numbers_after_next():
    place = asking_place("hyperplane", 2)
    scene = COURSE.open(place).scene
    scene = scene.with_changes(options=scene.options | {"probe": [-1, -0.8]})
    answers = answered(scene, place, "Check", "1.28")

    for _ in range(3):
        scene, place = turned(scene, place)
        text = Shown(scene, place, answers=answers).text
        assert "is −2.63" in text
        assert "Right: the distance is 1.28. You said 1.28." in text


def test_a_verdict_stays_in_the_other_notation_and_is_spelt_in_it():
    place = asking_place("unbalanced", 3)
    scene = COURSE.open(place).scene
    answers = answered(scene, place, "It stays")
    scene, place = turned(scene, place)

    text = Shown(scene, place, page_in("beta"), answers=answers).text

    assert "Right: ‖β‖ stays at" in text
    assert "before the figure changed" not in text


def test_a_verdict_stays_when_its_answer_weighs_a_point_among_points_that_the_student_has_moved():
    place = asking_place("unbalanced", 3)
    scene = COURSE.open(place).scene
    moved = [scene.points.x[0] + 0.3, *scene.points.x[1:]]
    scene = scene.with_changes(points=scene.points.model_dump() | {"x": moved}, window=scene.window)
    answers = answered(scene, place, "It stays")
    scene, place = turned(scene, place)

    assert "Right: ‖w‖ stays at" in Shown(scene, place, answers=answers).text


@pytest.mark.parametrize("step", [1, 3])
def test_a_question_about_the_lessons_own_points_is_left_out_on_the_users_data(step):
    place = asking_place("unbalanced", step, own=True)
    opened = COURSE.open(place, drawn())

    assert opened.lesson.question is None
    assert not opened.lesson.asks
    assert LEFT_OUT_NOTICE in Shown(opened.scene, place).text
    assert "Question." not in Shown(*turned(opened.scene, place)).text


@pytest.mark.parametrize(("name", "step"), [("hyperplane", 1), ("unbalanced", 2)])
def test_a_question_that_holds_on_any_data_stays(name, step):
    assert COURSE.open(asking_place(name, step, own=True), drawn()).lesson.asks


def test_an_answer_that_was_seen_before_it_was_given_is_not_right_at_first():
    place = asking_place("unbalanced", 1)
    scene = COURSE.open(place).scene
    seen = Shown(*turned(scene, place)).reply.answers

    (answer,) = answered(scene, place, "10%", answers=seen).given.values()

    assert answer.right
    assert answer.seen_first
    assert not answer.right_at_first


def test_an_answer_that_was_given_before_it_was_seen_stays_right_at_first():
    place = asking_place("unbalanced", 1)
    scene = COURSE.open(place).scene
    answers = answered(scene, place, "10%")
    assert Shown(*turned(scene, place), answers=answers).reply.answers is None

    (answer,) = answered(scene, place, "10%", answers=answers).given.values()

    assert answer.right_at_first
    assert not answer.seen_first


def test_answers_of_format_1_open_whole_and_their_verdicts_still_stand():
    content = FORMAT_1.read_bytes()
    rows = read_answer_file("1.json", content)
    assert [(row.student, row.given, row.right) for row in rows] == [
        ("Zoë", "0.8", True),
        ("Zoë", "50%", False),
    ]

    answers = AnswerRecord.model_validate_json(content)
    place = LessonPosition(name="dual-geometry", step=1, build=5)
    assert answers.format == "svm-explorer answers 2"
    assert "Right: the margin is 0.799" in Shown(COURSE.open(place).scene, place, answers=answers).text


def test_the_flat_tube_of_the_regression_lesson_is_wide_enough_to_be_level():
    build = next(
        build for build in COURSE.lessons["regression"].steps[1].builds if "horizontal tube" in build.text
    )
    heights = build.scene.points.X[:, 1]
    assert 2 * build.scene.panel.epsilon >= heights.max() - heights.min()


@pytest.mark.parametrize(
    ("name", "step", "false_statement"),
    [
        ("regression", 2, "Once the tube holds every point"),
        ("margin", 2, "A quadratic objective with linear constraints is"),
        ("many-classes", 3, "There are fewer machines"),
        ("unbalanced", 3, "only for points that pay slack"),
    ],
)
def test_a_lesson_does_not_state_what_holds_only_in_special_cases(name, step, false_statement):
    builds = COURSE.lessons[name].steps[step - 1].builds
    words = " ".join(f"{build.text} {build.line.why if build.line else ''}" for build in builds)
    assert false_statement not in " ".join(words.split())


@pytest.mark.parametrize(("name", "step", "control"), [("regression", 1, "It stays"), ("nu", 3, "Check")])
def test_a_verdict_stays_after_the_lesson_has_moved_or_replaced_the_students_points(name, step, control):
    builds = COURSE.lessons[name].steps[step - 1].builds
    index = max(index for index, build in enumerate(builds) if build.asks)
    place = LessonPosition(name=name, step=step, build=index)
    scene = COURSE.open(place).scene
    nudged = [x + 0.01 * (row % 3 + 1) for row, x in enumerate(scene.points.x)]
    scene = scene.with_changes(points=scene.points.model_dump() | {"x": nudged}, window=scene.window)
    answers = answered(scene, place, control, "0.2")
    (answer,) = answers.given.values()

    while place.build < len(builds) - 1:
        scene, place = turned(scene, place)
        text = Shown(scene, place, answers=answers).text
        assert answer.reason in text
        assert "before the figure changed" not in text


def test_a_choice_that_was_seen_on_the_users_data_is_seen_on_the_lessons_too():
    on_own_data = asking_place("hyperplane", 1, own=True)
    seen = Shown(*turned(COURSE.open(on_own_data, drawn()).scene, on_own_data)).reply.answers
    place = asking_place("hyperplane", 1)

    (answer,) = answered(COURSE.open(place).scene, place, "y·f > 0", answers=seen).given.values()

    assert answer.seen_first
