"""Lessons: guided sequences of scenes and texts, which an author writes as TOML files.

docs/lessons.md describes the format, and `library/` holds the built-in lessons. The package uses these terms:

- A *scene* is the whole state of the page: the points, the panels with their kernels, and the open view.
- A lesson is a list of *steps*. Each step has a title and covers one idea.
- A step is a list of *builds*. A build is what one press of Next shows: a scene, and some more text.
- A build may ask a *question*. The question's *change*, such as a larger C, is made when the answer is shown.
- A *live number* is a placeholder in a text, such as {{margin}}, which is filled in from the scene.
- The *card* is the part of the page that shows a step's text. In presenter mode it is a *slide*.
"""

from explorer.lessons.built_in_lessons import built_in
from explorer.lessons.file_reader import read_lesson
from explorer.lessons.lesson import Lesson
from explorer.lessons.library_files import own_lesson_name, slug

__all__ = ["Lesson", "built_in", "own_lesson_name", "read_lesson", "slug"]
