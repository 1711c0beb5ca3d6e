"""A lesson's macros reach its card and its printed notes."""

from explorer.lessons.card import card_blocks
from explorer.lessons.course import Course
from explorer.lessons.printed_notes import sections
from explorer.scene.protocol.blocks import Prose
from explorer.scene.protocol.lessons import LessonPosition
from explorer.views.context import Context
from tests.explorer.lessons.test_macros import REAL_NUMBERS, lesson_of


def test_a_macro_from_the_first_step_holds_on_the_card_and_in_print():
    lesson = lesson_of(REAL_NUMBERS, r"text = '$\R$'")
    place = LessonPosition(name="mine", step=2)
    scene, printed, _ = list(sections(lesson, place, None))[1]
    for blocks in (printed, card_blocks(Course({"mine": lesson}), place, Context(scene))):
        (words,) = (block for block in blocks if isinstance(block, Prose))
        assert "ℝ" in words.html
