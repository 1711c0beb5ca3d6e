"""A step's card: its title, its words so far, and the way on. In presenter mode it is a slide."""

from explorer.lessons.course import Course
from explorer.lessons.outline import outline
from explorer.lessons.transcript import reading, slide
from explorer.scene.protocol.blocks import StepTitle
from explorer.scene.protocol.lessons import Place
from explorer.ui.blocks import Blocks, NextColumn, note, row
from explorer.ui.client import CLIENT
from explorer.ui.controls import action_button
from explorer.ui.style import in_notation
from explorer.views.context import Context

ON_OWN_DATA = "On your data: the numbers are yours, but the words describe the lesson's own points."


def card(course: Course, place: Place, context: Context) -> Blocks:
    place, lesson, step = course.settled(place), course.lesson_at(place), course.step_at(place)
    is_slide = CLIENT.get().style.presenting
    yield StepTitle(
        text=in_notation(step.title),
        whereabouts=f"{lesson.title} · {place.step} of {len(lesson.steps)}",
        build=place.build,
        builds=len(step.builds),
    )
    yield NextColumn()
    yield row(
        action_button("Back", "step", "-1", disabled=course.neighbour(place, -1) is None),
        action_button("Next", "step", "1", "primary", disabled=course.neighbour(place, 1) is None),
        action_button("Reset", "step", "0"),
        None if is_slide else action_button("Lesson's data" if place.own else "My data", "own-data"),
        None if is_slide else action_button("Present", "present"),
        action_button("Leave", "leave-lesson"),
        look="steps",
    )
    yield outline(course, place, context)
    yield NextColumn()
    yield note(ON_OWN_DATA if place.own else "", "quiet")
    yield from (slide if is_slide else reading)(lesson, place, context)
