"""Lessons: TOML files of steps. docs/lessons.md describes the format; `library/` holds the built-in ones."""

from explorer.lessons.format import Lesson, built_in, read_lesson, slug

__all__ = ["Lesson", "built_in", "read_lesson", "slug"]
