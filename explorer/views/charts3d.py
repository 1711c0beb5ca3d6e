"""Charts in three dimensions."""

import math

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.models.fit import Fit
from core.models.model import Model
from explorer.plane.picture import roles_of
from explorer.scene.protocol.space import Axis, Dot
from explorer.scene.value import Scene
from explorer.ui.style import format_number

TICKS = 5  # at most


def axis(title: str, values: Floats) -> Axis:
    """It holds these values, and has ticks at round ones."""
    low, high = float(values.min()), float(values.max())
    if not math.isfinite(high - low):
        raise InputError(
            "The coordinates overflow on these points. Lower the degree, or standardise the data."
        )
    if high - low <= 1e-12 * max(abs(low), abs(high), 1e-200):
        low, high = low - (abs(low) or 1), high + (abs(high) or 1)
    decade = 10.0 ** math.floor(math.log10((high - low) / TICKS))
    step = next(lead * decade for lead in (1, 2, 5, 10, 20) if high - low < TICKS * lead * decade)
    ticks = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
    return Axis(title=title, low=low, high=high, ticks=[(at, format_number(at)) for at in ticks.tolist()])


def dots(scene: Scene, rows: Ints, places: Floats, fit: Fit | None = None) -> list[Dot]:
    """The scene's points `rows` at `places`, with the rings and crosses that they have on the plane."""
    roles = roles_of(Model((fit,)))[rows] if fit else np.zeros(len(rows), int)
    columns = scene.points.ids[rows], places, scene.whole.points.targets[scene.rows[rows]], roles
    return [
        Dot(id=id, at=at, target=target, role=role)
        for id, at, target, role in zip(*(column.tolist() for column in columns), strict=True)
    ]
