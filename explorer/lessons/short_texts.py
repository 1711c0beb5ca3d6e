"""Presents a lesson's titles and choices. They may hold formulas and live numbers, but no other Markdown."""

import math
import re
from typing import NamedTuple

from core.errors import InputError
from explorer.lessons.live_numbers import PLACEHOLDER, measure, resolve_reference
from explorer.scene.protocol.blocks import Prose
from explorer.scene.scene import Scene
from explorer.ui.blocks import text
from explorer.ui.notation import in_notation
from explorer.ui.typesetting.plain_text import plain_text

# The signs of a formula touch its content, and no digit follows. So "$5 or $6" stays as it is.
_FORMULA = re.compile(r"(\$[^\s$](?:[^$]*[^\s$])?\$(?!\d))")
_MARKDOWN_SIGN = re.compile(r"[\\`*_{}\[\]()<>#+\-.!|~$&:]")
_UNKNOWN_NUMBER = "…"


class ShortText(NamedTuple):
    plain: str  # with each formula in Unicode
    typeset: Prose | None  # None if there is no formula


def short_text(written: str, scene: Scene | None, interactive: bool = False) -> ShortText:
    """Return a title or a choice with its numbers from this scene. Without a scene, they are left open."""
    filled = PLACEHOLDER.sub(lambda placeholder: _number(placeholder, scene, interactive), written)
    markdown = as_markdown(filled)
    if not markdown:
        return ShortText(in_notation(filled), None)
    return ShortText(plain_text(in_notation(markdown)), text(markdown))


def as_markdown(written: str) -> str:
    """Return Markdown in which only the formulas are marked up, or "" if the text has none."""
    parts = _FORMULA.split(written)  # words and formulas in turn
    if len(parts) == 1:
        return ""
    return "".join(
        part if index % 2 else _MARKDOWN_SIGN.sub(r"\\\g<0>", part) for index, part in enumerate(parts)
    )


def _number(placeholder: re.Match[str], scene: Scene | None, interactive: bool) -> str:
    if scene is None:
        return _UNKNOWN_NUMBER
    try:
        quantity = resolve_reference(placeholder[1], scene).quantity
    except InputError:  # The author has been warned of it.
        return placeholder[0]
    value = measure(placeholder[1], scene, interactive)
    return _UNKNOWN_NUMBER if math.isnan(value) else quantity.format_value(value)
