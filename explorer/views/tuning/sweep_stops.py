"""What a sweep computes at each value of its parameter."""

import math
from dataclasses import dataclass
from functools import partial

from core.analysis.selection import cross_validate
from core.arrays import Floats, Ints, Mask
from core.errors import InputError
from core.kernels import Kernel
from core.kernels.base import Parameter
from core.models.fit import Status
from core.problems.c_svm import CSvm
from explorer.cache import Cache
from explorer.plane import readout
from explorer.plane.models import FULL_SECONDS, model_of
from explorer.scene.value import Scene
from explorer.views.context import Context
from explorer.views.tuning.progress import in_slices
from explorer.views.tuning.thumbnails import outline_of

PATHS = 300  # points whose α is kept
MEASURES = ("support vectors", "‖@w‖", "margin 1/‖@w‖", "mean hinge loss")


@dataclass(frozen=True, eq=False)
class Stop:
    """The fit at one value. Errors are training, cross-validated and test; NaN stands for no answer."""

    errors: tuple[float, ...] = (math.nan,) * 3
    measures: tuple[float, ...] = (math.nan,) * len(MEASURES)
    alpha: Floats | None = None
    outline: str | None = None

    @property
    def whole(self) -> bool:
        return not math.isnan(self.errors[1])


_stops: Cache[Stop] = Cache(16 * 2**20, lambda stop: 500 + 8 * PATHS + len(stop.outline or ""))


def values_of(parameter: Parameter) -> list[float]:
    if parameter.scale == "integer":
        return list(range(1, 11))
    if parameter.scale == "signed":
        return [-10, -3, -1, -0.3, 0, 0.3, 1, 3, 10]
    decades = range(round(math.log10(parameter.low)), round(math.log10(parameter.high)) + 1)
    return [float(f"{lead}e{decade}") for decade in decades for lead in (1, 3)][:-1]


def _stop(scene: Scene, rows: Ints, kernel: Kernel, C: float, folds: list[Mask]) -> Stop:
    X, y, weights = scene.points.X[rows], scene.points.signs[rows], scene.points.weights[rows]
    try:
        result = model_of(CSvm(X, y, kernel, C, weights), go_on=True).machine
        if result.status != Status.OPTIMAL:
            return Stop()
        held_out = cross_validate(X, y, kernel, [C], folds, FULL_SECONDS, weights)[0] if folds else math.nan
    except InputError:  # an overflow, or C = ∞ with an offset that makes the kernel indefinite
        return Stop()
    norm = math.nan if result.flat or not result.norm_w else result.norm_w
    errors = result.training_error, held_out, readout.held_out_error(scene, result)
    return Stop(
        errors,
        (len(result.support), norm, 1 / norm, result.hinge),
        (result.alpha / result.bounds)[thinned(len(y))],
        outline_of(result),
    )


def thinned(count: int) -> slice:
    return slice(None, None, math.ceil(count / PATHS))


def stops_at(
    context: Context, rows: Ints, settings: list[tuple[Kernel, float]], folds: list[Mask]
) -> list[Stop]:
    scene = context.scene
    jobs = [
        ((scene.points.digest, scene.test.digest, *setting), partial(_stop, scene, rows, *setting, folds))
        for setting in settings
    ]
    return [
        stop or Stop()
        for stop in in_slices(
            context, _stops, jobs, lambda stop: stop.whole or (not folds and stop.alpha is not None)
        )
    ]
