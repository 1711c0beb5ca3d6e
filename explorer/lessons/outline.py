"""The outline: every step, with the marks of its questions."""

from explorer.lessons.asking import key_of
from explorer.lessons.course import Course
from explorer.lessons.lesson import Lesson, Step
from explorer.scene.base import MAX_NAME
from explorer.scene.protocol.blocks import Chapter, Outline, OutlinedStep
from explorer.scene.protocol.lessons import Answers, Place
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import row
from explorer.ui.controls import action_button, field
from explorer.ui.style import in_notation
from explorer.views.context import Context


def _outlined(lesson: Lesson, number: int, step: Step, answers: Answers) -> OutlinedStep:
    given = [
        answers.given.get(key_of(lesson, number, own.question))
        for own in step.builds
        if own.question and own.asks
    ]
    marks = "".join("?" if answer is None else "✓" if answer.right else "✗" for answer in given)
    return OutlinedStep(title=in_notation(step.title), marks=marks)


def outline(course: Course, place: Place, context: Context) -> Outline:
    lessons, answers = (
        {place.name: course.lesson_at(place)} if place.files else course.lessons,
        context.answers,
    )
    chapters = [
        Chapter(
            name=name,
            title=lesson.title,
            steps=[_outlined(lesson, number, step, answers) for number, step in enumerate(lesson.steps, 1)],
        )
        for name, lesson in lessons.items()
    ]
    student = field(
        "student",
        "Your name",
        answers.student,
        lambda name: Reaction(answers=answers.model_copy(update={"student": name})),
        most=MAX_NAME,
    )
    tools = row(
        action_button("Print this lesson", "print-notes"),
        student,
        action_button("Save my answers", "save-answers", disabled=not answers.given),
        action_button("Forget them", "forget-answers", disabled=not answers.given),
    )
    return Outline(chapters=chapters, name=place.name, step=place.step, items=[tools])
