"""A lesson for print: each step as it stands after its last build."""

from collections.abc import Iterator

from explorer.lessons.lesson import Lesson
from explorer.lessons.transcript import reading
from explorer.scene.protocol.blocks import Block, StepTitle
from explorer.scene.protocol.lessons import Place
from explorer.scene.value import Scene
from explorer.ui.blocks import NextColumn
from explorer.ui.style import in_notation
from explorer.views.context import Context


def pages(lesson: Lesson, place: Place, own_data: Scene | None) -> Iterator[tuple[Scene, list[Block]]]:
    """Each step's last scene, and its title and words."""
    for number, step in enumerate(lesson.steps, 1):
        scene = step.builds[-1].scene_on(own_data if place.own else None)
        end = place.model_copy(update={"step": number, "build": len(step.builds) - 1})
        title = StepTitle(
            text=in_notation(step.title), whereabouts=f"{lesson.title} · {number} of {len(lesson.steps)}"
        )
        words = (
            block
            for block in reading(lesson, end, Context(scene))
            if block and not isinstance(block, NextColumn)
        )
        yield scene, [title, *words]
