"""Identifies a lesson's questions, so that a student's answers can be stored and found again.

A question's *key* is a short hash of its lesson, its step and its wording. The student's record,
`AnswerRecord`, holds each answer under that key. It also lists the keys of questions whose right answers the
student saw before trying them. Keys are saved in students' files, so the way in which they are computed must
not change.

A lesson can run on the user's data in place of its own. A question then has another key.
"""

from collections.abc import Iterable

from core.digest import digest
from explorer.lessons.file_schema import LessonQuestionKind, Question
from explorer.lessons.grading import choice_labels
from explorer.lessons.lesson import Lesson
from explorer.lessons.released_keys import RELEASED_KEYS
from explorer.scene.base_types import MAX_ANSWERS
from explorer.scene.protocol.lessons import AnswerRecord, LessonPosition, PosedQuestion, QuestionKind
from explorer.scene.scene import Scene

# The page only needs to know how an answer is entered, so it tells fewer kinds apart than a lesson does.
_INPUT_KINDS: dict[LessonQuestionKind, QuestionKind] = {
    "choice": "choice",
    "trend": "choice",
    "number": "number",
    "support": "points",
    "removable": "points",
    "line": "line",
}


def question_key(lesson: Lesson, step_number: int, question: Question, on_user_data: bool = False) -> str:
    """Return the key under which answers to this question are stored.

    A question that its author rewrites gets a new key, unless only `because`, `hint` or `any_data` has
    changed.
    """
    wording = question.model_dump_json(exclude={"because", "hint", "any_data"}, exclude_defaults=True)
    key = digest(lesson.title, f"{step_number} {on_user_data}", wording).hex()[:16]
    return RELEASED_KEYS.get(key, key)


def revealed_keys(lesson: Lesson, step_number: int, question: Question, on_user_data: bool) -> list[str]:
    """Return the keys that count as seen once this question's answer has been shown.

    If the right choice is the same on any data, it is given away both for the lesson's data and the user's.
    """
    if question.any_data:
        return [
            question_key(lesson, step_number, question, on_user_data=False),
            question_key(lesson, step_number, question, on_user_data=True),
        ]
    return [question_key(lesson, step_number, question, on_user_data)]


def all_revealed_keys(lesson: Lesson, on_user_data: bool) -> list[str]:
    """Return the keys that count as seen once all of a lesson's answers have been shown, as in print."""
    if lesson.is_homework:
        return []
    keys = []
    for step_number, step in enumerate(lesson.steps, 1):
        for build in step.builds:
            if build.question and build.asks:
                keys += revealed_keys(lesson, step_number, build.question, on_user_data)
    return keys


def mark_as_seen(answers: AnswerRecord, keys: Iterable[str]) -> AnswerRecord:
    """Return the student's record with a note that the answers to these questions have been shown.

    That matters only for a question that the student has not tried yet, so the others are not noted.
    """
    new_keys = [key for key in keys if key not in answers.given and key not in answers.seen]
    if not new_keys:
        return answers
    seen_keys = (*answers.seen, *new_keys)
    return answers.model_copy(update={"seen": seen_keys[-MAX_ANSWERS:]})


def describe_question(
    lesson: Lesson, place: LessonPosition, question: Question, scene: Scene | None = None
) -> PosedQuestion:
    """Return what a page needs to take an answer to the question: its key, kind of input and choices."""
    return PosedQuestion(
        key=question_key(lesson, place.step, question, on_user_data=place.own),
        kind=_INPUT_KINDS[question.kind],
        choices=choice_labels(question, scene),
    )
