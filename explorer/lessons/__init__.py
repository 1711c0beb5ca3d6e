"""Lessons: TOML files of steps. docs/lessons.md describes the format; `library/` holds the built-in ones."""

from explorer.lessons.format import built_in, read_lesson, slug
from explorer.lessons.lesson import Lesson

__all__ = ["Lesson", "built_in", "read_lesson", "slug"]
