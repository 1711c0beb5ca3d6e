"""The values at which a handout's sliders can stop."""

import math
from dataclasses import dataclass

from core.kernels.base import Parameter
from explorer.plane.options import own_parameter, own_paths
from explorer.scene.value import Panel, Scene

SHARES = (0.5, 0.1, 0.3, 0.7, 0.05, 0.2, 0.4, 0.6, 0.8, 0.9, 0.02, 0.15, 0.25, 0.35, 0.45)
SIGNED = (0, 1, -1, 2, -2, 0.5, -0.5, 5, -5)


@dataclass
class Dial:
    path: str
    symbol: str
    start: float
    stops: list[float]
    spare: list[float]  # the coarse steps first, so that any number of them spans a useful range


def _spare(path: str, parameter: Parameter, value: float) -> list[float]:
    wanted: list[float] = list(SHARES if parameter.scale == "unit" else SIGNED)
    if parameter.scale == "integer":
        wanted = sorted(range(1, 9), key=lambda own: abs(own - value))
    elif parameter.scale in ("log", "weight"):
        middle = 2 if value == math.inf else round(math.log10(value or 1))
        decades = (-1, 1, -2, 2, -3, 3, 0) if path == "C" else (1, -1, 2, -2, 0)
        inner = sorted(range(min(decades), max(decades)), key=lambda own: abs(own + 0.5))
        wanted = [float(f"1e{middle + own}") for own in decades]
        wanted += [float(f"{lead}e{middle + own}") for lead in (3, 5, 2) for own in inner]
    low, high = parameter.low, parameter.high
    if parameter.scale == "log" and 0 < value < math.inf and not low <= value <= high:  # as on unscaled data
        low, high = 0, math.inf
    within = (own for own in wanted if low <= own <= high)
    return [own for own in within if not math.isclose(own, value, rel_tol=0.03)]


def dials_of(scene: Scene, index: int) -> list[Dial]:
    """Each begins with the panel's own value alone."""
    panel = scene.panels[index]
    own = {
        str(path): (own_parameter(scene, index, path), float(getattr(panel, path)))
        for path in own_paths(scene, panel)
    }
    return [
        Dial(path, parameter.symbol, value, [value], _spare(path, parameter, value))
        for path, (parameter, value) in (own | scene.resolved(panel.k).numbers()).items()
    ]


def set_to(panel: Panel, dials: list[Dial], values: tuple[float, ...]) -> Panel:
    own, kernel = dict[str, object](), panel.k
    for dial, value in zip(dials, values, strict=True):
        if dial.path in Panel.model_fields:
            own[dial.path] = "inf" if value == math.inf else value
        else:
            kernel = kernel.with_value(dial.path, value)
    return panel.model_copy(update=own | {"kernel": str(kernel)})
