"""Reads a lesson that comes from the page: a file that the user has dropped, or the draft in the editor.

The page names the lesson's files in each request about it, so the lessons that were read last are cached.
"""

from functools import partial
from pathlib import PurePosixPath

from core.errors import InputError
from explorer.cache import Cache
from explorer.data.uploads import file_content
from explorer.lessons.file_reader import parse_lesson
from explorer.lessons.lesson import Lesson
from explorer.scene.protocol.lessons import DRAFT_FILE_NAME, LessonPosition

MAX_CACHED_LESSONS = 8
_cache: Cache[Lesson] = Cache(MAX_CACHED_LESSONS)


def read_page_lesson(place: LessonPosition) -> Lesson:
    """Return the place's draft, or else the lesson in its first file.

    The scenes and pictures that it names must be among the files. They are never read from the server's disk.
    """
    contents = {file.name: file_content(file) for file in place.files}
    name = DRAFT_FILE_NAME if place.draft_text else place.files[0].name
    content = place.draft_text.encode() if place.draft_text else contents[name]
    read_file = partial(read_dropped_file, contents)
    return _cache.get_or_compute(
        (place.draft_text, place.files), lambda: parse_lesson(content, name, read_file)
    )


def file_name_in(path: str) -> str:
    """Return the last part of a Unix or Windows path. Dropped files have no folders, so only that counts."""
    return PurePosixPath(path.replace("\\", "/")).name


def read_dropped_file(contents: dict[str, bytes], path: str) -> bytes:
    """Return the file that a lesson names by this path. `contents` has the dropped files, by name."""
    name = path if path in contents else file_name_in(path)
    if name not in contents:
        raise InputError(f"It needs the scene {name[:60]}. Open the lesson and its scenes together.")
    return contents[name]
