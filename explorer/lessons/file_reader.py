"""Reads a lesson's TOML file into a `Lesson`, and reports each mistake with its file, step and build.

A lesson is a list of steps, and a step is a list of builds. A build is what one press of Next shows. There
are two kinds of mistakes. An error, such as an unknown key, keeps the lesson from opening. A warning, such as
a formula without its closing $, does not. Reading goes on after either, so that the author learns of all.
"""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from core.errors import InputError
from explorer.data.reading.files import errors_named_after_file, read_bytes
from explorer.data.reading.wording import bullet_list, printable
from explorer.lessons.file_schema import WrittenLesson
from explorer.lessons.lesson import Lesson, LessonExtras, Step
from explorer.lessons.pictures import PictureCollector
from explorer.lessons.step_reader import LessonFile, StepReader
from explorer.lessons.step_scene import ReadFile
from explorer.scene.base_types import MAX_LESSON_BYTES
from explorer.scene.validation import validated

MAX_MISTAKES_IN_SUMMARY = 5
_CACHED_VARIANTS = 50  # of each homework
MAX_SNIFFED_BYTES = 100_000  # how much of a file is searched to tell whether it is a lesson


class InvalidLessonError(InputError):
    """The error for a lesson that cannot be opened. Its `mistakes` lists all the errors and warnings."""

    def __init__(self, mistakes: list[str]) -> None:
        super().__init__(summarise_mistakes(mistakes))
        self.mistakes = mistakes


def summarise_mistakes(mistakes: Sequence[str]) -> str:
    """Return one message with a list of the first few mistakes, which says how many more there are."""
    if len(mistakes) < 2:
        return "".join(mistakes)
    summary = bullet_list(mistakes[:MAX_MISTAKES_IN_SUMMARY])
    omitted_count = len(mistakes) - MAX_MISTAKES_IN_SUMMARY
    if omitted_count > 0:
        summary += f"\nAnd {omitted_count} more; svm-explorer check lists them all."
    return summary


def looks_like_lesson(name: str, data: bytes) -> bool:
    """Tell whether a file is meant as a lesson: its name ends in .toml, or it has a [[step]] table."""
    if name.lower().endswith(".toml"):
        return True
    return re.search(rb"^\s*\[\[step\]\]", data[:MAX_SNIFFED_BYTES], re.MULTILINE) is not None


def read_lesson(path: Path) -> Lesson:
    """Read a lesson from the disk. The scene files that it names are relative to its folder."""
    content = read_bytes(path, MAX_LESSON_BYTES)
    return parse_lesson(content, path.name, lambda name: read_bytes(path.parent / name))


def parse_lesson(data: bytes, name: str, read_file: ReadFile) -> Lesson:
    """Return the lesson in a file's content, or raise an InputError that says what is wrong with it.

    `name` is the file's name, for messages. `read_file` gives the content of any file that it names.
    """
    with errors_named_after_file(name):
        written = _parse_toml(data)
    text = data.decode("utf-8-sig")
    scene_files: dict[str, bytes] = {}

    def read_and_keep(path: str) -> bytes:
        if path not in scene_files:
            scene_files[path] = read_file(path)
        return scene_files[path]

    collector = PictureCollector(written.pictures, read_file)
    reader = StepReader(LessonFile(printable(name), text, written, read_and_keep, collector))
    steps = reader.read_steps(student="")
    if reader.has_errors:
        raise InvalidLessonError(reader.mistakes)

    @lru_cache(maxsize=_CACHED_VARIANTS)
    def read_variant(student: str) -> tuple[Step, ...]:
        variant_reader = StepReader(reader.file, looks_for_warnings=False)
        variant_steps = variant_reader.read_steps(student)
        if variant_reader.has_errors:
            raise InvalidLessonError(variant_reader.mistakes)
        return variant_steps

    extras = LessonExtras(
        text, scene_files, collector.pictures, written.symbols, read_variant if written.homework else None
    )
    return Lesson(written.title, lambda: steps, tuple(reader.mistakes), read_extras=lambda: extras)


def _parse_toml(data: bytes) -> WrittenLesson:
    """Parse the file, and check its top-level keys."""
    if len(data) > MAX_LESSON_BYTES:
        raise InputError("The lesson is larger than the limit of 32 MB. Use smaller pictures.")
    try:
        return validated(WrittenLesson, tomllib.loads(data.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError("Save the lesson as UTF-8 text.") from None
    except InputError:  # It is a ValueError too, but already has a message for the user.
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(_describe_syntax_error(str(error), data)) from None


def _describe_syntax_error(parser_message: str, data: bytes) -> str:
    """Return the message for a file that is not valid TOML, with the step in which the parser stopped."""
    lines = data.splitlines()
    line_number = re.search(r"line (\d+)", parser_message)
    if line_number:  # Otherwise the error is taken to be at the file's end.
        lines = lines[: int(line_number[1])]
    step_number = sum(line.strip().startswith(b"[[step]]") for line in lines)

    message = f"This is not valid TOML: {parser_message}."
    if step_number > 0:
        message = f"step {step_number}: {message}"
    if re.search("escape|hex", parser_message):
        message += " Put a text with backslashes in single quotes."
    return message
