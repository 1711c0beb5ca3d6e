"""Finds the lecturer's own lessons, and reads them for a site.

There are up to three: the one that the server was started on, the open one if it was dropped on the page, and
the draft from the lesson editor.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from explorer.data.reading.files import read_bytes
from explorer.data.uploads import file_content
from explorer.lessons.dropped_lessons import read_dropped_file
from explorer.lessons.editor.document import Document
from explorer.lessons.editor.files import saved_text
from explorer.lessons.step_scene import ReadFile
from explorer.lessons.step_start import refuse_file
from explorer.scene.base_types import MAX_LESSON_BYTES
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import DRAFT_FILE_NAME, Files
from explorer.scene.protocol.publishing import OwnLessonOrigin, SiteOptionsRequest
from explorer.service.startup_settings import StartupSettings
from explorer.site.contents import LessonSource, SiteContents, read_lesson_source
from explorer.site.public_scenes import public_lesson


@dataclass(frozen=True)
class OwnLesson:
    """One of the lecturer's lessons, which has not been read yet."""

    origin: OwnLessonOrigin
    label: str  # what to call it if it cannot be read
    is_open: bool  # whether the page has it open
    read: Callable[[], LessonSource]  # It raises an `InputError` if the site could not open the lesson.


def find_own_lessons(start: StartupSettings, request: SiteOptionsRequest) -> list[OwnLesson]:
    """Return the lecturer's lessons, in the order in which a site lists them."""
    place = request.place
    dropped_files = place.files if place and not place.draft_text else ()
    lessons = []
    if start.lesson_file:
        is_open = place is not None and not place.is_from_page and place.name == start.lesson
        read = partial(_read_from_disk, start.lesson_file)
        lessons.append(OwnLesson("startup", start.lesson_file.name, is_open, read))
    if dropped_files:
        read = partial(_read_dropped, dropped_files)
        lessons.append(OwnLesson("dropped", dropped_files[0].name, True, read))
    draft = Document.parse(request.draft.present.text)
    if draft.steps:
        is_open = place is not None and bool(place.draft_text)
        title = str(draft.settings.get("title", ""))
        lessons.append(OwnLesson("draft", title, is_open, partial(_read_draft, request.draft)))
    return lessons


def _read_from_disk(path: Path) -> LessonSource:
    content = read_bytes(path, MAX_LESSON_BYTES)
    return _read_for_site(path.name, content, lambda name: read_bytes(path.parent / name))


def _read_dropped(files: Files) -> LessonSource:
    """Read a dropped lesson. Of the files that were dropped with it, only those that it names are kept."""
    contents = {file.name: file_content(file) for file in files}
    file_name = files[0].name
    return _read_for_site(file_name, contents[file_name], partial(read_dropped_file, contents))


def _read_draft(draft: LessonDraft) -> LessonSource:
    return _read_for_site(DRAFT_FILE_NAME, saved_text(draft.present).encode(), refuse_file)


def _read_for_site(file_name: str, content: bytes, read_file: ReadFile) -> LessonSource:
    """Return a lesson as a site may hold it, or raise an `InputError` if the site could not open it."""
    source = public_lesson(read_lesson_source(file_name, content, read_file))
    SiteContents(lessons=(source,)).check_limits()
    return source
