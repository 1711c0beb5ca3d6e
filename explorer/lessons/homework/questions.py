"""Lists the questions of a student's variant, and makes the file that the student hands in."""

from dataclasses import dataclass
from functools import cached_property

from core.digest import digest
from explorer.lessons.file_schema import Question
from explorer.lessons.grading import choice_labels
from explorer.lessons.lesson import Build, Lesson
from explorer.scene.base_types import MAX_NAME_LENGTH
from explorer.scene.protocol.homework import HandIn, HomeworkAnswer
from explorer.scene.protocol.lessons import AnswerRecord
from explorer.scene.scene import Scene
from explorer.ui.number_format import format_vector

_KEY_LENGTH = 16
_HASHED_DECIMALS = 6
_PANEL_FIELDS_FOR_DISPLAY = {"layers", "labels", "ghost"}


@dataclass(frozen=True, eq=False)
class HomeworkQuestion:
    number: int  # in the whole homework, counted from 1
    step: int  # counted from 1
    build: Build
    question: Question

    @property
    def scene(self) -> Scene:
        return self.build.scene

    @cached_property
    def key(self) -> str:
        """A hash of what is asked, and of the points and the SVMs that it is asked about.

        It does not cover the right choice or the explanation, which a published homework lacks. So the
        teacher can also correct those afterwards.
        """
        wording = self.question.model_dump_json(exclude={"answer", "because", "hint"}, exclude_defaults=True)
        panels = [panel.model_dump_json(exclude=_PANEL_FIELDS_FOR_DISPLAY) for panel in self.scene.panels]
        points = self.scene.points
        # A student's browser and the teacher's computer may differ in the last digits of a sine.
        numbers = [
            values.round(_HASHED_DECIMALS) + 0.0 for values in (points.X, points.targets, points.weights)
        ]
        numbers.append(self.scene.test.X.round(_HASHED_DECIMALS) + 0.0)
        settings = self.scene.model_dump_json(
            include={"selected", "active", "options", "strings"}, exclude_defaults=True
        )
        hashed = digest(str(self.number), wording, settings, *panels, *numbers)
        return hashed.hex()[:_KEY_LENGTH]

    def describe(self, answer: HomeworkAnswer) -> str:
        """Return a student's answer in words."""
        labels = choice_labels(self.question, self.scene)
        if answer.choice is not None and answer.choice < len(labels):
            return labels[answer.choice]
        if answer.line is not None:
            x, y, along_x, along_y = answer.line
            return f"the line through {format_vector((x, y))} and {format_vector((x + along_x, y + along_y))}"
        if answer.points:
            return "points " + ", ".join(map(str, answer.points))
        return answer.number


def list_questions(variant: Lesson) -> list[HomeworkQuestion]:
    asked = [
        (step_number, build, build.question)
        for step_number, step in enumerate(variant.steps, 1)
        for build in step.builds
        if build.question
    ]
    return [HomeworkQuestion(number, *entry) for number, entry in enumerate(asked, 1)]


def edition_of(questions: list[HomeworkQuestion]) -> str:
    """Return a hash that changes whenever any of the questions to this student changes."""
    return digest(*(question.key for question in questions)).hex()[:_KEY_LENGTH]


def work_key(lesson: Lesson, student: str) -> str:
    """Return the key under which the browser keeps this student's answers to this homework."""
    return digest(lesson.title, student).hex()[:_KEY_LENGTH]


def saved_answers(record: AnswerRecord, lesson: Lesson, student: str) -> dict[str, HomeworkAnswer]:
    """Return the student's answers by the keys of their questions."""
    return record.homework.get(work_key(lesson, student), {})


def make_hand_in(variant: Lesson, student: str, record: AnswerRecord) -> HandIn:
    """Return the file to hand in. Answers to questions that the teacher has changed since are left out."""
    questions = list_questions(variant)
    answers = saved_answers(record, variant, student)
    return HandIn(
        lesson=variant.title[:MAX_NAME_LENGTH],
        edition=edition_of(questions),
        student=student,
        answers={
            str(question.number): answers[question.key] for question in questions if question.key in answers
        },
    )
