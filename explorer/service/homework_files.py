"""Finds the homework that some dropped files were handed in for, so that the page can mark them."""

from collections import Counter

from core.errors import InputError
from explorer.data.reading.wording import bullet_list, count_phrase
from explorer.data.uploads import file_content
from explorer.lessons.built_in_lessons import built_in_homework
from explorer.lessons.course import Course
from explorer.lessons.dropped_lessons import file_name_in
from explorer.lessons.file_reader import looks_like_lesson
from explorer.lessons.homework.handed_in_files import holds_homework, read_submissions
from explorer.lessons.homework.marking import mark_submission, require_markable
from explorer.scene.base_types import MAX_NAME_LENGTH
from explorer.scene.protocol.homework import Submission
from explorer.scene.protocol.lessons import MAX_FILES, LessonPosition, Marking
from explorer.scene.protocol.messages import OpenReply, OpenRequest
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.sources import FileReference


def open_homework_files(course: Course, request: OpenRequest) -> OpenReply:
    """Return the files that were handed in, with the lesson to mark them by."""
    dropped_place = _dropped_lesson(course, request.files)
    lesson_files = dropped_place.files if dropped_place else ()
    handed_in = [file for file in request.files if file not in lesson_files]
    submissions, problems = read_submissions((file.name, file_content(file)) for file in handed_in)
    if not submissions:
        return OpenReply(problem=bullet_list(problems))

    place = dropped_place or _known_lesson(course, request.place, submissions)
    if not place.is_from_page and all(entry.hand_in.student == request.student_id for entry in submissions):
        # A student who only checks their file must not be shown the verdicts.
        answer_count = count_phrase(len(submissions[0].hand_in.answers), "answer")
        return OpenReply(
            reaction=Reaction(message=f"This is your own file, with {answer_count}. Hand it in.")
        )
    require_markable(course.lesson_at(place))
    marking = Marking(place=place, submissions=tuple(submissions), problems=tuple(problems))
    return OpenReply(sheet="marks", marking=marking)


def _dropped_lesson(course: Course, files: tuple[FileReference, ...]) -> LessonPosition | None:
    """Return the lesson among the files, together with those of the files that it names."""
    others = [file for file in files if not holds_homework(file_content(file))]
    lesson_file = next((file for file in others if looks_like_lesson(file.name, file_content(file))), None)
    if lesson_file is None:
        return None
    others.remove(lesson_file)
    place = LessonPosition(name=lesson_file.name, step=1, files=(lesson_file, *others)[:MAX_FILES])
    extras = course.lesson_at(place).extras
    names = {file_name_in(path) for path in (*extras.scene_files, *extras.pictures)}
    return place.model_copy(update={"files": (lesson_file, *(file for file in others if file.name in names))})


def _known_lesson(
    course: Course, open_place: LessonPosition | None, submissions: list[Submission]
) -> LessonPosition:
    """Return the open lesson or the built-in homework that most of the files are for.

    A homework that the server was started on does not count, since its students may be among the visitors.
    """
    ((title, _),) = Counter(submission.hand_in.lesson for submission in submissions).most_common(1)
    if open_place is not None and open_place.is_from_page:
        place = open_place.model_copy(update={"student": "", "own": False})
        if course.written_lesson(place).title[:MAX_NAME_LENGTH] == title:
            return place
    for name, lesson in built_in_homework().items():
        # An edited copy may have kept the title.
        if lesson.title == title and any(not mark_submission(lesson, entry).problem for entry in submissions):
            return LessonPosition(name=name, step=1)
    raise InputError(f"These files are for “{title[:60]}”. Drop them together with that lesson's TOML file.")
