import pytest

from core import InputError
from explorer.lessons import built_in
from explorer.lessons.course import Course
from explorer.scene.protocol import routes
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.protocol.reactions import react_with_edits
from tests.explorer.page import Page, applied
from tests.explorer.scenes import drawn
from tests.explorer.views.shown import Shown

COURSE = Course(built_in())


def places(own=False):
    return [
        LessonPosition(name=name, step=number, build=count, own=own)
        for name, lesson in built_in().items()
        for number, step in enumerate(lesson.steps, 1)
        for count in range(len(step.builds))
    ]


def turned(place, by, scene=None):
    return Page().ask(routes.TURN, scene=scene or COURSE.open(place).scene, place=place, by=by, own_data=None)


@pytest.mark.parametrize("own", [False, True])
def test_next_and_back_pass_through_every_build_of_every_lesson_and_stop_at_the_ends(own):
    every = [place for place in places(own) if not COURSE.build_at(place).is_skipped]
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
    [("absent", 1, "no lesson named"), ("smo", 0, "no step 0"), ("smo", 5, "no step 5")],
)
def test_a_step_that_does_not_exist_is_named(name, step, cause):
    with pytest.raises(InputError, match=cause):
        COURSE.open(LessonPosition(name=name, step=step))


@pytest.mark.parametrize(
    ("link", "opens", "presenting"),
    [
        ("#lesson=rbf&step=3&present", "#lesson=rbf&step=3", True),
        ("#lesson=rbf&step=3&build=99", "#lesson=rbf&step=3&build=1", False),
        ("#lesson=rbf&build=x", "#lesson=rbf&step=1", False),
    ],
)
def test_a_link_names_a_step_a_build_and_presenter_mode(link, opens, presenting):
    opened = Page().ask(routes.FOLLOW, link=link)
    assert (opened.step.lesson.link, opened.presenting) == (opens, presenting)


def test_a_step_takes_the_users_data_only_when_asked_to():
    own = drawn("xor")
    plain, mine = (
        COURSE.open(LessonPosition(name="smo", step=1, own=flag), own).scene for flag in (False, True)
    )
    assert plain == built_in()["smo"].steps[0].builds[0].scene
    assert (mine.points, mine.panels, mine.view) == (own.points, plain.panels, plain.view)


@pytest.mark.parametrize("by", [1, -1])
def test_within_a_step_the_edits_lead_to_exactly_the_next_builds_scene(by):
    within = [(place, turn) for place in places() if (turn := turned(place, by)).edits is not None]
    assert len(within) == len(places()) - sum(len(lesson.steps) for lesson in built_in().values())
    for place, turn in within:
        assert applied(COURSE.open(place).scene, turn) == turn.step.scene, place


def test_a_build_leaves_the_users_other_changes_alone_but_a_question_brings_its_own_C():
    place = LessonPosition(name="slack", step=1, build=1)
    scene = COURSE.open(place).scene
    own = scene.with_changes(panels=[dict(scene.panel) | {"C": 7, "layers": ("points", "grid")}])
    after = applied(own, turned(place, 1, own)).panel
    assert (after.C, set(after.layers)) == (7, {"points", "grid", "slack"})
    assert applied(own, turned(place.model_copy(update={"build": 5}), 1, own)).panel.C == 1


def test_gamma_glides_by_equal_factors_from_where_the_user_has_it():
    place = LessonPosition(name="rbf", step=3)
    glide = turned(
        place, 1, COURSE.open(place).scene.with_changes(panels=[{"kernel": "rbf(100)", "C": 100}])
    ).glide
    gammas = [applied(drawn(), react_with_edits(*frame)).panel.parsed_kernel.gamma for frame in glide[1:]]
    assert gammas == sorted(gammas) and 100 <= gammas[0] < 110 and gammas[len(gammas) // 2] == 1000
