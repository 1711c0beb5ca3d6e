import re

import pytest

from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import DerivationLine
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.protocol.reactions import ViewState
from tests.explorer.lessons.test_course import COURSE
from tests.explorer.page import Page
from tests.explorer.scenes import drawn, fit_of, value
from tests.explorer.views.shown import Shown


def last_card(*builds, text=""):
    page, lesson = (
        Page(),
        f"title = 'T'\n[[step]]\ntitle = 'T'\ntext = '{text}'\ndata = {{generator = 'moons'}}\n",
    )
    first = page.open(
        drawn(), {"own.toml": lesson + "".join(f"[[step.build]]\n{keys}\n" for keys in builds)}
    ).step
    last = page.ask(
        routes.TURN,
        scene=first.scene,
        place=first.lesson.place.model_copy(update={"build": 99}),
        by=0,
        own_data=None,
    ).step
    return Shown(last.scene, last.lesson.place, page)


def test_a_verdict_is_not_shown_against_other_points():
    asking, answering = (LessonPosition(name="dual-geometry", step=1, build=n) for n in (4, 5))
    scene = COURSE.open(asking).scene
    answers = Shown(scene, asking, state=ViewState(guess="0.8")).use("Check").answers
    assert "Right: the margin is 0.799" in Shown(scene, answering, answers=answers).text
    moved = scene.with_changes(points=scene.points.model_dump() | {"x": [2 * x for x in scene.points.x]})
    text = Shown(moved, answering, answers=answers).text
    assert "0.799" not in text and "Answer: the margin is" in text and "figure changed, was right" in text


def test_earlier_words_keep_the_numbers_of_their_own_build():
    asked = "question = {{text = '?', quantity = 'margin', change = {{C = {}}}, because = 'Now {{{{C}}}}.'}}"
    text = last_card(asked.format(100), asked.format(0.01), text="First {{C}}.").text
    assert text.index("First 1.") < text.index("Now 100.") < text.index("Now 0.01.")


def test_so_does_the_reason_of_a_line_that_is_still_on_the_board():
    line = "line = 'x'\nwhy = 'Here {{{{C}}}}.'\nvalue = '= {{{{C}}}}'\nC = {}"
    lines = last_card(line.format(100), line.format(7)).every(DerivationLine)
    assert [(own.reason.markdown, own.value) for own in lines] == [("Here 100.", "= 7"), ("Here 7.", "= 7")]


def test_a_comma_stays_with_its_formula_and_other_dollars_are_left_alone():
    plain = r"It costs 5\$, or 6\$. `$x$, y` and $$z$$."
    assert plain + r" $x\text{,}$ then" in last_card(text=plain + " $x$, then").text


def test_an_open_question_follows_the_probe_but_not_C():
    place = LessonPosition(name="hyperplane", step=2, build=3)
    scene = COURSE.open(place).scene
    own = scene.with_changes(
        options=scene.options | {"probe": [-1, -0.8]}, panels=[{"kernel": "linear", "C": 0.01}]
    )
    asked = Shown(own, place, state=ViewState(guess="1.28"))
    assert "is −2.63" in asked.text and [
        answer.right for answer in asked.use("Check").answers.given.values()
    ] == [True]


def test_b_is_asked_of_a_free_support_vector_whichever_point_is_selected():
    place = LessonPosition(name="duality", step=5, build=3)
    scene = COURSE.open(place).scene.with_changes(selected=[0])
    y, dot = map(
        value, re.search(r"has .y =. (\S+) and .* =. (\S+)\. What", Shown(scene, place).text).groups()
    )
    assert y - dot == pytest.approx(fit_of(scene).b, abs=0.01)
