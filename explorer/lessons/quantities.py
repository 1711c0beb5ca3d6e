"""Live numbers in a lesson's text: {{margin}}, or {{2.margin}} for the second panel."""

import math
import re
from difflib import get_close_matches

from core.errors import InputError
from explorer.lessons.catalogue import QUANTITIES, Quantity
from explorer.scene.value import Scene
from explorer.views.context import Context

PLACEHOLDER = re.compile(r"\{\{\s*((?:[1-4]\.)?[A-Za-z_]{2,}|(?:[1-4]\.)?[Cb])\s*\}\}")


def locate(reference: str, scene: Scene) -> tuple[int, Quantity]:
    panel, _, name = reference.rpartition(".")
    if name not in QUANTITIES:
        nearest = "".join(f" Is it {match}?" for match in get_close_matches(name, QUANTITIES, 1))
        raise InputError(f"There is no quantity named {name[:40]}.{nearest}")
    if panel and panel not in map(str, range(1, len(scene.panels) + 1)):
        raise InputError(f"{reference[:40]} asks for a panel that the step does not have.")
    return int(panel) - 1 if panel else scene.active, QUANTITIES[name]


def measure(reference: str, scene: Scene, hurried: bool = False) -> float:
    """NaN where the panel has no such number just now."""
    try:
        index, quantity = locate(reference, scene)
        own = scene if index == scene.active else scene.model_copy(update={"active": index})
        value = quantity.measure(Context(own, hurried=hurried))
    except InputError:
        return math.nan
    return math.nan if value is None else value


def filled_in(text: str, scene: Scene, hurried: bool = False) -> str:
    """The text with its numbers. A sentence is left out while one of its numbers does not exist."""
    values = {reference: measure(reference, scene, hurried) for reference in PLACEHOLDER.findall(text)}
    sentences = re.split(r"(?<=[.?!])(?=\s)", text)
    known = [s for s in sentences if not any(math.isnan(values[name]) for name in PLACEHOLDER.findall(s))]
    return PLACEHOLDER.sub(lambda found: locate(found[1], scene)[1].spell(values[found[1]]), "".join(known))
