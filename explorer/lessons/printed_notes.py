"""Produces a lesson's text for printed notes, in sections that each have one picture.

On the screen, a step is revealed in builds, one for each press of Next, and its figure changes on the way. In
print, a step has a new section wherever that change would leave earlier words without their figure.
"""

from collections.abc import Iterator
from typing import NamedTuple

from explorer.lessons.lesson import Build, Lesson, Step
from explorer.lessons.step_text import reader_blocks
from explorer.lessons.text_blocks import title_blocks, with_macros
from explorer.scene.protocol.blocks import Block
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.scene import Scene
from explorer.ui.blocks import NextColumn
from explorer.views.context import Context


class Section(NamedTuple):
    scene: Scene
    blocks: list[Block]  # A step's first section begins with its title.
    shows_plane: bool


def _only_adds(before: Build, after: Build) -> bool:
    """Tell whether the later build's picture has all that the earlier one has."""
    if before.shows_plane != after.shows_plane or len(before.scene.panels) != len(after.scene.panels):
        return False
    pairs = list(zip(before.scene.panels, after.scene.panels, strict=True))
    if not all(set(old.layers) <= set(new.layers) for old, new in pairs):
        return False

    # More layers, a first selection and a first view hide nothing. All else must be the same.
    panels = tuple(old.model_copy(update={"layers": new.layers, "labels": new.labels}) for old, new in pairs)
    additions = {
        "panels": panels,
        "active": after.scene.active,
        "selected": before.scene.selected or after.scene.selected,
    }
    if before.scene.view is None:
        additions |= {"view": after.scene.view, "options": after.scene.options}
    return before.scene.model_copy(update=additions).model_dump() == after.scene.model_dump()


def _section_ends(step: Step) -> list[int]:
    """Return the index of the last build of each of the step's sections."""
    builds = step.builds
    ends = []
    has_words = False
    for index, build in enumerate(builds[:-1]):
        has_words = has_words or bool(build.text or build.line or build.shows_answer)
        if has_words and not _only_adds(build, builds[index + 1]):
            ends.append(index)
            has_words = False
    return [*ends, len(builds) - 1]


def sections(lesson: Lesson, place: LessonPosition, user_data: Scene | None) -> Iterator[Section]:
    """Yield the sections of all steps.

    If `place.own` says that the lesson runs on the user's data, the points come from `user_data`.
    """
    for step_number, step in enumerate(lesson.steps, 1):
        first = 0
        for last in _section_ends(step):
            scene = step.builds[last].scene_with_data(user_data if place.own else None)
            end = place.model_copy(update={"step": step_number, "build": last})
            title = title_blocks(lesson, end, Context(scene), with_dots=False) if first == 0 else ()
            words = with_macros(
                lesson, end, reader_blocks(lesson, end, Context(scene), first, is_printed=True)
            )
            blocks = [block for block in (*title, *words) if block and not isinstance(block, NextColumn)]
            yield Section(scene, blocks, step.builds[last].shows_plane)
            first = last + 1
