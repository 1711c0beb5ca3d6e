"""Assembles a lesson's card: the part of the page with the step's title, the buttons, and the step's text.

In presenter mode the card is a slide, which has fewer buttons and only the newest words. A `LessonPosition`
names the lesson, its step, and the build (the press of Next within that step) that the user has reached.
"""

from explorer.lessons.course import Course
from explorer.lessons.homework.card import ask_for_id, progress_row
from explorer.lessons.outline import make_outline
from explorer.lessons.step_text import reader_blocks, slide_blocks
from explorer.lessons.text_blocks import title_blocks, with_macros
from explorer.scene.protocol.blocks import Row
from explorer.scene.protocol.lessons import LessonPosition
from explorer.ui.blocks import Blocks, NextColumn, note, row
from explorer.ui.controls import action_button
from explorer.ui.current_client import CLIENT
from explorer.views.context import Context

USER_DATA_NOTICE = "On your data: the numbers are yours, but the words describe the lesson's own points."


def card_blocks(course: Course, place: LessonPosition, context: Context) -> Blocks:
    """Yield the card's blocks in three columns: the title, the buttons with the outline, and the text."""
    place = course.clamp_build(place)
    lesson = course.lesson_at(place)
    is_slide = CLIENT.get().style.presenting
    yield from title_blocks(
        lesson, place, Context(course.build_at(place).scene) if lesson.is_homework else context
    )

    yield NextColumn()
    yield _navigation_buttons(course, place, is_slide)
    yield make_outline(course, place, context)

    yield NextColumn()
    if course.needs_student_id(place):
        yield from ask_for_id(place, context)
    elif lesson.is_homework:
        has_next = course.neighbour(place, 1) is not None
        # The card scrolls to its end, where the question must be. So this row is last only at the end.
        yield progress_row(lesson, place, context) if has_next else None
        yield from with_macros(lesson, place, reader_blocks(lesson, place, context))
        yield None if has_next else progress_row(lesson, place, context)
    else:
        if place.own:  # The lesson runs on the user's data.
            yield note(USER_DATA_NOTICE, "quiet")
        make_blocks = slide_blocks if is_slide else reader_blocks
        yield from with_macros(lesson, place, make_blocks(lesson, place, context))


def _navigation_buttons(course: Course, place: LessonPosition, is_slide: bool) -> Row:
    """Return the row of buttons. Each names an action that the browser carries out."""
    has_previous = course.neighbour(place, -1) is not None
    has_next = course.neighbour(place, 1) is not None
    # The action "step" moves by this number of builds. A move by 0 opens the present build afresh.
    buttons = [
        action_button("Back", "step", "-1", disabled=not has_previous),
        action_button("Next", "step", "1", "primary", disabled=not has_next),
        action_button("Reset", "step", "0"),
    ]
    if not is_slide and not course.lesson_at(place).is_homework:
        buttons.append(action_button("Lesson's data" if place.own else "My data", "own-data"))
        buttons.append(action_button("Present", "present"))
    buttons.append(action_button("Leave", "leave-lesson"))
    return row(*buttons, look="steps")
