"""What a figure shows, and how large. A scene keeps the choices among its options."""

import math
import re
from dataclasses import dataclass, replace
from typing import Self

from core.errors import InputError
from explorer.data.typed import read_number
from explorer.scene.value import Scene
from explorer.ui.options import option_number
from explorer.views.feature_space.lifted import SHAPES

FORMATS = ("pdf", "svg", "png")
LIMITS = {"width": (3, 200), "height": (3, 200), "type": (5, 48), "dpi": (30, 2400)}
MAX_PIXELS = 60_000_000
INCH, SCREEN_DPI = 2.54, 96
_UNITS = {"cm": 1, "mm": 0.1, "in": INCH}
_SIZE = re.compile(r"([\d.,]{1,9})(cm|mm|in|px)?[x×*]([\d.,]{1,9})(cm|mm|in|px)?")


def subjects(scene: Scene) -> dict[str, str]:
    """What a figure of this scene can be of. The first is what takes the room on the screen."""
    lifts = scene.panel.k in SHAPES and (scene.mode == "two" or scene.pair_of(scene.active))
    planes = (
        {"panels": "All panels", "panel": "This panel"} if len(scene.panels) > 1 else {"panel": "The plane"}
    )
    lift = {"lift": "The 3D lift"} if lifts else {}
    return lift | planes if scene.view == "lift" else planes | lift


@dataclass(frozen=True)
class Settings:
    of: str = "panel"
    format: str = "pdf"
    width: float = 12  # in cm
    height: float = 10
    type: float = 10  # in points
    dpi: float = 300
    grey: bool = False
    legend: bool = True
    title: bool = False

    @classmethod
    def of_scene(cls, scene: Scene) -> Self:
        """Options come from links too, so any value may turn up."""

        def chosen(name: str, *choices: str) -> str:
            return next((own for own in choices if own == scene.options.get(f"figure-{name}")), choices[0])

        usual = cls(chosen("of", *subjects(scene)), chosen("format", *FORMATS))
        if usual.of == "panels":
            usual = replace(usual, width=16, height=8.5 if len(scene.panels) == 2 else 15, type=9, title=True)
        numbers = {
            name: option_number(scene, f"figure-{name}", getattr(usual, name), *ends)
            for name, ends in LIMITS.items()
        }
        switches = {
            name: bool(scene.options.get(f"figure-{name}", getattr(usual, name)))
            for name in ("grey", "legend", "title")
        }
        return replace(usual, **numbers, **switches)  # type: ignore[arg-type]

    def panels(self, scene: Scene) -> list[int]:
        return list(range(len(scene.panels))) if self.of == "panels" else [scene.active]

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width / INCH * self.dpi), round(self.height / INCH * self.dpi)

    def sized(self, text: str, keeps_dpi: bool) -> Self:
        """To a size such as 12x9cm. More pixels give the same PNG, finer, unless it keeps its dpi."""
        found = _SIZE.fullmatch("".join(text.lower().split()))
        width, height = (read_number(found[n]) if found else None for n in (1, 3))
        if not (found and width and height) or found[2] not in (None, found[4]):
            raise InputError(
                f"The size must be like 12x9cm, 6x4in or 1600x1200 in pixels; it is “{text[:40]}”."
            )
        dpi, unit = self.dpi, _UNITS.get(found[4] or "")
        if unit is None:
            if min(width, height) < 120:
                raise InputError(f"{text} pixels are too few. For a size on paper, add cm, mm or in.")
            finer = INCH * math.sqrt(width * height / (self.width * self.height))
            dpi = SCREEN_DPI if self.format != "png" else dpi if keeps_dpi else max(finer, SCREEN_DPI)
            unit = INCH / dpi
        width, height = within("width", width * unit), within("height", height * unit)
        return replace(self, width=width, height=height, dpi=dpi)


def within(name: str, value: float) -> float:
    if not LIMITS[name][0] <= value <= LIMITS[name][1]:
        what, unit = {"type": ("type size", "pt"), "dpi": ("resolution", "dpi")}.get(name, (name, "cm"))
        raise InputError(
            "The {} must be from {} to {} {}; it is {:g}.".format(what, *LIMITS[name], unit, value)
        )
    return value
