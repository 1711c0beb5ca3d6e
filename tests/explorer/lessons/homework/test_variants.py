"""What a student sees of a homework."""

import numpy as np
import pytest
from sklearn.svm import SVC

from core import InputError
from explorer.lessons.built_in_lessons import built_in_homework
from explorer.lessons.homework.questions import list_questions
from explorer.lessons.runtime_checks import find_runtime_mistakes
from explorer.scene.protocol import routes
from explorer.scene.protocol.lessons import AnswerRecord, LessonPosition
from tests.explorer.lessons.test_course import COURSE
from tests.explorer.lessons.test_own_lessons import lesson_text, read
from tests.explorer.page import Page
from tests.explorer.scenes import drawn
from tests.explorer.views.shown import Shown

MARGINS = built_in_homework()["homework-margins"]


def place_of(student="S1", step=1, build=0):
    return LessonPosition(name="homework-margins", step=step, build=build, student=student)


def card(place, answers=None):
    return Shown(COURSE.open(place).scene, place, answers=answers or AnswerRecord())


@pytest.mark.parametrize("name", built_in_homework())
def test_the_built_in_homework_has_no_mistakes(name):
    lesson = built_in_homework()[name]
    assert [*lesson.warnings, *find_runtime_mistakes(lesson)] == []


def test_each_student_has_their_own_points_however_they_type_their_id():
    points = {COURSE.open(place_of(f"S{number}")).scene.points.digest for number in range(20)}
    assert len(points) == 20
    assert (
        COURSE.open(place_of(" s 1")).scene
        == COURSE.open(place_of("Ｓ１")).scene
        == COURSE.open(place_of()).scene
    )


def test_nothing_is_shown_before_the_id():
    place = place_of(student="")
    assert len(COURSE.open(place).scene.points) == 0 and COURSE.neighbour(place, 1) is None
    with pytest.raises(InputError, match="ID first"):
        card(place).use("Start")
    answers = card(place).use("Your student ID", " ab 12 ").answers
    assert card(place, answers).use("Start").place.student == "AB12"


@pytest.mark.parametrize("name", built_in_homework())
def test_no_slide_shows_a_fit_or_an_answer(name):
    place = LessonPosition(name=name, step=1, student="S1")
    while place:
        opened = COURSE.open(place)
        assert not opened.lesson.readout and not COURSE.build_at(place).shows_answer
        assert {layer for panel in opened.scene.panels for layer in panel.layers} <= {
            "points",
            "labels",
            "grid",
        }
        place = COURSE.neighbour(place, 1)


def test_an_answer_gets_no_verdict_and_can_be_changed_until_the_file_is_saved():
    place = place_of(build=2)
    answers = card(place).use("Your answer", "3/5").answers
    reaction = card(place, answers).use("Your answer", "2,5")
    text = card(place, reaction.answers).text
    assert "Your answer: 2,5" in text and "1 of 8 answered" in text and not reaction.answered
    assert "Right" not in text and "Not quite" not in text
    assert "0 of 8 answered" in card(place_of("S2", build=2), reaction.answers).text
    saved = Page().ask(routes.HAND_IN, place=place, answers=reaction.answers)
    assert '"2,5"' in saved.text and "right" not in saved.text and "1 of 8" in saved.warning
    with pytest.raises(InputError, match="number"):
        card(place, answers).use("Your answer", "wide")


def test_on_generated_points_no_student_has_a_point_that_is_almost_a_support_vector():
    step = "title = 'T'\ntext = ''\ndata = { generator = 'separable', size = 12, seed = 'student' }\n"
    step += "kernel = 'linear'\nC = 1000\nquestion = { text = '?', pick = 'support' }"
    lesson = read(lesson_text(step, top="homework = true"))
    for number in range(25):
        points = list_questions(lesson.for_student(f"S{number}"))[0].scene.points
        peer = SVC(kernel="linear", C=1000, tol=1e-9).fit(points.X, points.signs)
        margins = points.signs * peer.decision_function(points.X)
        assert np.delete(margins, peer.support_).min() > 1.099


def test_a_question_that_no_draw_makes_clear_is_a_mistake():
    step = "title = 'T'\ntext = ''\ndata = { generator = 'moons', noise = 0.5, seed = 'student' }\n"
    step += "kernel = 'linear'\nC = inf\nquestion = { text = '?', quantity = 'margin', tolerance = 0.1 }"
    with pytest.raises(InputError, match=r"step 1: .* all 60 draws"):
        read(lesson_text(step, top="homework = true"))


def test_a_students_seed_needs_a_homework():
    with pytest.raises(InputError, match="needs homework = true"):
        read(lesson_text("title = 'T'\ntext = ''\ndata = { generator = 'moons', seed = 'student' }"))


def test_a_view_that_would_show_the_answer_is_closed():
    lesson = read(lesson_text("use = 'dual-geometry/3'", "use = 'kernel-trick/4'", top="homework = true"))
    by_hand, probed = (asked.scene for asked in list_questions(lesson))
    assert by_hand.view is None and probed.options["stage-probe"] == "closed"


def test_a_step_with_fixed_points_does_not_decide_the_draw():
    drawn = "title = 'T'\ntext = ''\ndata = { generator = 'moons', size = 30, seed = 'student' }"
    fixed = drawn.replace("'student'", "0") + "\nquestion = { text = '?', pick = 'support' }"
    assert len(read(lesson_text(drawn, fixed, top="homework = true")).steps) == 2


def test_the_numbers_in_a_text_do_not_follow_the_students_sliders():
    page = Page()
    step = page.open(drawn(), {"own.toml": lesson_text("use = 'slack/3'", top="homework = true")}).step
    place = step.lesson.place.model_copy(update={"student": "S1"})
    scene = page.ask(routes.TURN, scene=step.scene, place=place, by=0, own_data=None).step.scene
    raised = scene.with_changes(panels=[dict(scene.panel) | {"C": 1000}])
    assert Shown(raised, place, page).text == Shown(scene, place, page).text
