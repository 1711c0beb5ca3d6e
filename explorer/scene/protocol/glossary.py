"""The explanation that the page shows for a number, a slider, a legend's entry or a lesson's bold word."""

from typing import Literal

from explorer.scene.base_types import ValueObject

SpotlightMark = Literal[
    "class", "boundary", "margins", "probability", "ghost", "support", "free", "bounded", "errors", "test"
]
"""What an explanation highlights on the plane: the points of a class, some lines, or points of some role."""


class Explanation(ValueObject):
    title: str
    text: str
    mark: SpotlightMark | None
    # The step that teaches it.
    lesson: str
    step: int
    step_title: str


class ExplainReply(ValueObject):
    explanation: Explanation | None  # None if the glossary has no such entry
