"""Answers the requests about a lesson's files: its pictures, a student's homework, and the editor's draft.

Only authors need the library that writes TOML. The editor is imported late, so that a student's browser does
not download that library.
"""

from core.errors import InputError
from explorer.lessons.course import Course
from explorer.lessons.homework.questions import list_questions, make_hand_in
from explorer.lessons.homework.variants import normalise_id
from explorer.scene.protocol.messages import (
    DraftRequest,
    EditLessonRequest,
    HandInRequest,
    PictureRequest,
    TextReply,
)
from explorer.scene.protocol.reactions import Reaction


def picture(course: Course, request: PictureRequest) -> TextReply:
    """Return one of a lesson's pictures as a data: URL."""
    pictures = course.written_lesson(request.place).extras.pictures
    if request.name not in pictures:
        raise InputError("The lesson no longer has this picture. Reload the page.")
    return TextReply(text=pictures[request.name].data_url)


def hand_in_file(course: Course, request: HandInRequest) -> TextReply:
    """Return the file that a student hands in, with a warning if questions are unanswered."""
    student = normalise_id(request.place.student)
    variant = course.lesson_at(request.place)
    hand_in = make_hand_in(variant, student, request.answers)
    question_count = len(list_questions(variant))
    warning = (
        f"The file has {len(hand_in.answers)} of {question_count} answers. If you change one, save it again."
    )
    return TextReply(text=hand_in.model_dump_json(indent=1), warning=warning)


def edit_lesson(course: Course, request: EditLessonRequest) -> Reaction:
    from explorer.lessons.editor.copying import start_editing

    return start_editing(course, request)


def draft_file(request: DraftRequest) -> TextReply:
    from explorer.lessons.editor.files import saved_text

    return TextReply(text=saved_text(request.draft.present))
