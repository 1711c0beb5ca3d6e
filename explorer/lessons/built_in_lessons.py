"""The lessons and the homework that come with the app, which are the TOML files in the folder `library/`.

Their steps are read lazily, because making all their scenes would double the app's time to start.
"""

from functools import cache, partial
from pathlib import Path

from explorer.lessons.file_reader import read_lesson
from explorer.lessons.lesson import Lesson
from explorer.lessons.library_files import (
    HOMEWORK_FOLDER,
    LIBRARY_FOLDER,
    ROUTES_FOLDER,
    lesson_paths,
    lesson_tables,
)


def _lazy_lessons(folder: Path) -> dict[str, Lesson]:
    lessons = {}
    for name, path in lesson_paths(folder).items():
        title = lesson_tables(folder)[name]["title"]
        lessons[name] = Lesson.lazy(title, partial(read_lesson, path))
    return lessons


@cache
def built_in() -> dict[str, Lesson]:
    """Return the built-in lessons by their names in links, in the order in which they follow each other."""
    return _lazy_lessons(LIBRARY_FOLDER)


@cache
def built_in_homework() -> dict[str, Lesson]:
    """Return the built-in homework by name. Each stands alone, outside the course."""
    return _lazy_lessons(HOMEWORK_FOLDER)


@cache
def built_in_routes() -> dict[str, Lesson]:
    """Return the ready routes by name. Each is a lesson made of built-in steps, and stands alone too."""
    return _lazy_lessons(ROUTES_FOLDER)
