"""Builds the outline that a lesson's card offers: a table of contents with the student's progress.

It lists every step of every lesson, with one mark for each of the step's questions. It also has the controls
to print the lesson, and to save or forget the student's answers.
"""

from explorer.lessons.course import Course
from explorer.lessons.homework.questions import list_questions, saved_answers
from explorer.lessons.lesson import Lesson
from explorer.lessons.question_keys import question_key
from explorer.lessons.short_texts import short_text
from explorer.scene.base_types import MAX_NAME_LENGTH
from explorer.scene.protocol.blocks import Outline, OutlinedLesson, OutlinedStep, Row
from explorer.scene.protocol.lessons import AnswerRecord, LessonPosition, RecordedAnswer
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import row
from explorer.ui.controls import action_button, text_field
from explorer.views.context import Context


def make_outline(course: Course, place: LessonPosition, context: Context) -> Outline:
    """Return the outline, with the step at `place` as the current one.

    A lesson that is not part of the course, such as a homework, is listed alone.
    """
    lesson = course.lesson_at(place)
    if lesson.is_homework:
        chapter = _homework_chapter(lesson, place, context.answers)
        controls = row(action_button("Print this lesson", "print-notes", disabled=not place.student))
        return Outline(chapters=[chapter], name=place.name, step=place.step, items=[controls])
    lessons = {place.name: lesson} if course.stands_alone(place) else course.lessons
    chapters = [_chapter(name, lesson, context.answers) for name, lesson in lessons.items()]
    return Outline(chapters=chapters, name=place.name, step=place.step, items=[_controls(context.answers)])


def _chapter(name: str, lesson: Lesson, answers: AnswerRecord) -> OutlinedLesson:
    """Return one lesson's entry. Its marks are for answers on the lesson's data, not on the user's."""
    steps = []
    for step_number, step in enumerate(lesson.steps, 1):
        marks = ""
        for build in step.builds:
            if build.question and build.asks:
                key = question_key(lesson, step_number, build.question)
                marks += _mark(answers.given.get(key))
        steps.append(OutlinedStep(title=short_text(step.title, None).plain, marks=marks))
    return OutlinedLesson(name=name, title=lesson.title, steps=steps)


def _homework_chapter(variant: Lesson, place: LessonPosition, record: AnswerRecord) -> OutlinedLesson:
    """Return a homework's entry, whose marks say only which questions have an answer."""
    answers = saved_answers(record, variant, place.student)
    questions = list_questions(variant)
    steps = []
    for number, step in enumerate(variant.steps, 1):
        marks = "".join("●" if asked.key in answers else "?" for asked in questions if asked.step == number)
        steps.append(OutlinedStep(title=short_text(step.title, None).plain, marks=marks))
    return OutlinedLesson(name=place.name, title=variant.title, steps=steps)


def _mark(answer: RecordedAnswer | None) -> str:
    """Return the symbol for a question that is unanswered, answered rightly, or answered wrongly."""
    if answer is None:
        return "?"
    return "✓" if answer.right else "✗"


def _controls(answers: AnswerRecord) -> Row:
    """Return the row with the Print button, the student's name, and the buttons for the answers."""

    def store_name(name: str) -> Reaction:
        return Reaction(answers=answers.model_copy(update={"student": name}))

    return row(
        action_button("Print this lesson", "print-notes"),
        text_field("student", "Your name", answers.student, store_name, max_length=MAX_NAME_LENGTH),
        action_button("Save my answers", "save-answers", disabled=not answers.given),
        action_button("Forget them", "forget-answers", disabled=not answers.given),
    )
