"""Finds out what the files are that a user has chosen, dropped or pasted on the page, and opens them.

A file may hold a student's answers or homework, a lesson, a picture for the lesson editor, a saved scene (the
points with their models and display settings), a link, a table of data, or a list of strings for the string
kernel. The request only names the files. Their content has been uploaded before.
"""

from core.errors import InputError
from explorer.classroom.answer_files import looks_like_answers, read_answer_file
from explorer.data.reading.files import errors_named_after_file
from explorer.data.uploads import file_content
from explorer.lessons.course import Course
from explorer.lessons.file_reader import looks_like_lesson, summarise_mistakes
from explorer.lessons.homework.handed_in_files import holds_homework
from explorer.lessons.pictures import media_type
from explorer.scene.files_and_links import looks_like_scene, scene_from_file
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import MAX_FILES, AnswerRow, Files, LessonPosition
from explorer.scene.protocol.messages import OpenReply, OpenRequest
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.sources import FileReference, TableSource
from explorer.service.homework_files import open_homework_files
from explorer.service.links import extract_fragment, open_link
from explorer.views.dialogs.change_data import open_table, open_test_file
from explorer.views.strings.editor import open_strings

MAX_LISTED_PROBLEMS = 3


def open_files(course: Course, request: OpenRequest) -> OpenReply:
    """Return what the page should show for the request's files.

    Several files are opened together if they are students' answers, or if one is a lesson, whose scenes and
    pictures the others may be. In any other case only the first file is opened.
    """
    if any(holds_homework(file_content(file)) for file in request.files):
        return open_homework_files(course, request)
    if len(request.files) > MAX_FILES:
        raise InputError(f"Open at most {MAX_FILES} files at a time.")
    if request.draft and all(media_type(file_content(file)) for file in request.files):
        return _add_pictures_to_draft(request.draft, request)
    if any(looks_like_answers(file_content(file)) for file in request.files):
        return _open_answer_files(request.files)

    for file in request.files:
        content = file_content(file)
        if looks_like_lesson(file.name, content) and not looks_like_scene(content):
            return _open_lesson(course, file, request.files)

    first_file = request.files[0]
    reply = _open_single_file(course, first_file, request)
    if len(request.files) > 1 and reply.sheet == "data":
        advice = (
            f"Only {first_file.name} was opened. To test on another file, choose “Test file…” under Data."
        )
        return reply.model_copy(update={"problem": advice})
    return reply


def _add_pictures_to_draft(draft: LessonDraft, request: OpenRequest) -> OpenReply:
    # Only authors need the editor, so a student's browser does not download its library.
    from explorer.lessons.editor.draft import OpenDraft
    from explorer.lessons.editor.files import add_pictures

    return OpenReply(reaction=add_pictures(OpenDraft(draft, request.place), request.files))


def _open_answer_files(files: Files) -> OpenReply:
    """Read the answers that students have handed in. A bad file is reported, and the rest are read."""
    rows_by_submission = {}
    problems = []
    for file in files:
        try:
            rows = _read_answer_file(file)
        except InputError as error:
            problems.append(str(error))
            continue
        # Two copies of one student's file count once, but equal files of two unnamed students count twice.
        student = rows[0].student if rows else file.name
        rows_by_submission[f"{file.digest} {student}"] = rows

    message = " ".join(problems[:MAX_LISTED_PROBLEMS])
    if len(problems) > MAX_LISTED_PROBLEMS:
        message += f" And {len(problems) - MAX_LISTED_PROBLEMS} more files are left out."
    return OpenReply(handed_in=rows_by_submission, problem=message)


def _read_answer_file(file: FileReference) -> list[AnswerRow]:
    """Return a student's answers, or raise an `InputError` that names the file."""
    with errors_named_after_file(file.name):
        content = file_content(file)
        if not looks_like_answers(content):
            raise InputError("It holds no student's answers.")
        return read_answer_file(file.name, content)


def _open_lesson(course: Course, lesson_file: FileReference, all_files: Files) -> OpenReply:
    """Open the first step of a lesson from a file, and report any warnings about that file."""
    scene_files = [file for file in all_files if file != lesson_file]
    place = LessonPosition(name=lesson_file.name, step=1, files=(lesson_file, *scene_files))
    first_step = course.open(place)
    return OpenReply(step=first_step, problem=summarise_mistakes(course.lesson_at(place).warnings))


def _open_single_file(course: Course, file: FileReference, request: OpenRequest) -> OpenReply:
    """Open a saved scene or a link. Anything else is data, and `request.use` says what it is for."""
    content = file_content(file)
    if looks_like_scene(content):
        with errors_named_after_file(file.name):
            message = f"Opened {file.name}. Undo brings back the scene that you had."
            return OpenReply(scene=scene_from_file(content), reaction=Reaction(message=message))

    fragment = extract_fragment(content)
    if fragment is not None:
        opened = open_link(course, fragment)
        if opened is not None:
            return opened

    if request.use == "strings":
        return OpenReply(reaction=open_strings(request.scene.strings, file))
    # A table also opens the Data dialog, in which the user chooses its columns.
    if request.use == "test":
        return OpenReply(sheet="data", reaction=open_test_file(request.scene, file))
    return OpenReply(sheet="data", reaction=open_table(request.scene, TableSource(file=file)))
