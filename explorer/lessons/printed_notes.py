"""Produces a lesson's text for printed notes, with one page for each step.

On the screen, a step is revealed in builds, one for each press of Next. A page shows the step as it stands
after its last build, so it has all of the text and the answers to the questions.
"""

from collections.abc import Iterator

from explorer.lessons.lesson import Lesson
from explorer.lessons.step_text import reader_blocks
from explorer.lessons.text_blocks import title_blocks, with_macros
from explorer.scene.protocol.blocks import Block
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.scene import Scene
from explorer.ui.blocks import NextColumn
from explorer.views.context import Context


def step_pages(
    lesson: Lesson, place: LessonPosition, user_data: Scene | None
) -> Iterator[tuple[Scene, list[Block]]]:
    """Yield, for each step, its last scene and the blocks of its title and text.

    If `place.own` says that the lesson runs on the user's data, the points come from `user_data`.
    """
    for step_number, step in enumerate(lesson.steps, 1):
        scene = step.builds[-1].scene_with_data(user_data if place.own else None)
        end_of_step = place.model_copy(update={"step": step_number, "build": len(step.builds) - 1})
        title = title_blocks(lesson, end_of_step, Context(scene), with_dots=False)
        text_blocks = reader_blocks(lesson, end_of_step, Context(scene))
        blocks: list[Block] = []
        for block in (*title, *with_macros(lesson, end_of_step, text_blocks)):
            if block is not None and not isinstance(block, NextColumn):
                blocks.append(block)
        yield scene, blocks
