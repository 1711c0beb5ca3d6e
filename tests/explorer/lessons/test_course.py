import pytest

from core import InputError
from explorer.lessons import built_in
from explorer.lessons.course import Course
from explorer.scene.protocol.messages import Place
from tests.explorer.scenes import drawn
from tests.explorer.views.shown import Shown

COURSE = Course(built_in())


def places(own=False):
    return [
        Place(name=name, step=n + 1, own=own)
        for name, lesson in built_in().items()
        for n in range(len(lesson.steps))
    ]


@pytest.mark.parametrize("own", [False, True])
def test_next_and_back_pass_through_every_step_of_every_lesson_and_stop_at_the_ends(own):
    every = places(own)
    assert [COURSE.neighbour(place, 1) for place in every] == [*every[1:], None]
    assert [COURSE.neighbour(place, -1) for place in every] == [None, *every[:-1]]


@pytest.mark.parametrize(
    ("index", "disabled"), [(0, [True, False]), (1, [False, False]), (-1, [False, True])]
)
def test_the_card_offers_only_the_turns_that_exist(index, disabled):
    shown = Shown(drawn(), places()[index])
    assert [shown.control(label).disabled for label in ("Back", "Next")] == disabled


@pytest.mark.parametrize(
    ("name", "step", "cause"),
    [("absent", 1, "no lesson named"), ("smo", 0, "no step 0"), ("smo", 4, "no step 4")],
)
def test_a_step_that_does_not_exist_is_named(name, step, cause):
    with pytest.raises(InputError, match=cause):
        COURSE.open(Place(name=name, step=step))


def test_a_step_takes_the_users_data_only_when_asked_to():
    own = drawn("xor")
    plain, mine = (COURSE.open(Place(name="smo", step=1, own=flag), own).scene for flag in (False, True))
    assert plain == built_in()["smo"].steps[0].scene
    assert (mine.points, mine.panels, mine.view) == (own.points, plain.panels, plain.view)


def test_answering_a_question_gives_the_verdict_and_makes_its_change():
    place = Place(name="slack", step=3)
    asked = Shown(COURSE.open(place).scene, place)
    right, wrong = asked.after("It falls"), asked.after("It rises")
    assert "Right:" in right.text and "Not quite:" in wrong.text
    assert right.scene == COURSE.step_at(place).question.change.made_in(asked.scene) != asked.scene
