"""Marks one student's file: draws their variant again from the teacher's lesson, and judges each answer."""

from typing import NamedTuple

from core.errors import InputError
from explorer.lessons.grading import Verdict, judge, written_choices
from explorer.lessons.homework.questions import HomeworkQuestion, edition_of, list_questions
from explorer.lessons.homework.variants import normalise_id
from explorer.lessons.lesson import Lesson
from explorer.scene.base_types import MAX_NAME_LENGTH
from explorer.scene.protocol.homework import HomeworkAnswer, Submission
from explorer.scene.scene import Scene
from explorer.ui.options import combine_edits
from explorer.views.optimisation.margin_by_hand import LINE_ANCHOR, LINE_DIRECTION


class MarkedFile(NamedTuple):
    submission: Submission
    student: str
    marks: tuple[bool | None, ...] = ()  # whether each answer is right, or None if there is none
    problem: str = ""  # why the file is not marked, if it is not


def require_markable(lesson: Lesson) -> None:
    """Raise an InputError unless the lesson is a homework with questions, and knows their right choices."""
    if not lesson.is_homework:
        raise InputError(f"“{lesson.title[:60]}” is no homework. A homework begins with homework = true.")
    questions = list_questions(lesson)
    if not questions:
        raise InputError("This homework has no questions.")
    for asked in questions:
        if asked.question.kind == "choice" and asked.question.answer is None:
            raise InputError(
                f"Question {asked.number} has no answer in this file, as in a published homework. "
                "Mark with your own file."
            )


def mark_submission(lesson: Lesson, submission: Submission) -> MarkedFile:
    hand_in = submission.hand_in
    student = normalise_id(hand_in.student)
    try:
        if hand_in.lesson != lesson.title[:MAX_NAME_LENGTH]:
            raise InputError(f"It is for another lesson, “{hand_in.lesson[:60]}”.")
        if not student:
            raise InputError("It has no student ID.")
        questions = list_questions(lesson.for_student(student))
        if hand_in.edition != edition_of(questions):
            raise InputError("It is for another version of this homework, or its ID has been changed.")
    except InputError as error:
        return MarkedFile(submission, student, problem=str(error))

    marks = []
    for asked in questions:
        answer = hand_in.answers.get(str(asked.number))
        marks.append(None if answer is None else judge_answer(asked, answer).right)
    return MarkedFile(submission, student, tuple(marks))


def judge_answer(asked: HomeworkQuestion, answer: HomeworkAnswer) -> Verdict:
    """Judge an answer from a file. One that does not fit its question, as after an edit by hand, is wrong."""
    question = asked.question
    try:
        response: int | str = answer.number
        if written_choices(question):
            if answer.choice is None or answer.choice >= len(written_choices(question)):
                raise InputError("This is none of the choices.")
            response = answer.choice
        if question.kind == "line" and answer.line is None:
            raise InputError("There is no line.")
        return judge(question, asked.scene, scene_with_answer(asked.scene, answer), response)
    except InputError as error:
        return Verdict(right=False, reason=str(error), given=asked.describe(answer))


def scene_with_answer(scene: Scene, answer: HomeworkAnswer) -> Scene:
    """Return the scene in which the student's points are selected, or their line is placed."""
    if answer.line is not None:
        x, y, along_x, along_y = answer.line
        edit = combine_edits(LINE_ANCHOR.edit(x, y), LINE_DIRECTION.edit(along_x, along_y))
        return scene.with_changes(options=scene.options | edit.options)
    ids = scene.points.id
    return scene.with_changes(
        selected=sorted({ids[number - 1] for number in answer.points if number <= len(ids)})
    )
