"""The one way to a model: through the cache, within the page's time limits, warm-started where it can be."""

from core.analysis.strings import Tabulated
from core.arrays import has_both_classes
from core.errors import InputError
from core.models.model import Model
from core.problems.c_svm import CSvm
from explorer.cache import Cache
from explorer.scene.value import Scene
from explorer.ui.client import CLIENT

QUICK_SECONDS = 0.03
FULL_SECONDS = 2.0


def _bytes(model: Model) -> int:
    return sum(
        4000 + 120 * len(fit.y) + 8 * len(fit.y) ** 2 * isinstance(fit.kernel, Tabulated)
        for fit in model.machines
    )


_answers: Cache[tuple[Model, float]] = Cache(24 * 2**20, lambda entry: _bytes(entry[0]))
_latest: Cache[Model] = Cache(24 * 2**20, _bytes)


def time_limit(hurried: bool) -> float:
    return QUICK_SECONDS if hurried else FULL_SECONDS


def model_of(svm: CSvm, hurried: bool = False, near: Model | None = None, go_on: bool = False) -> Model:
    """One that ran out of time is tried again only with more time, or when asked to go on.

    `near` is a model to start from. An indefinite kernel takes none, since its answer depends on the start.
    """
    seconds = time_limit(hurried)
    known, had = _answers.get(svm.key) or (None, 0.0)
    if known is None or (known.out_of_time and (go_on or had < seconds)):
        known = svm.solve(seconds, (known or near) if svm.kernel.definite or go_on else None).evened_out()
        meanwhile = _answers.get(svm.key)  # another thread may have done better
        if (
            meanwhile is None
            or not known.out_of_time
            or (meanwhile[0].out_of_time and meanwhile[1] <= seconds)
        ):
            _answers.put(svm.key, (known, seconds))
    return known


def require_two_classes(scene: Scene) -> None:
    points = scene.points
    if not len(points):
        raise InputError("There are no points yet. Click the plane to add some of each class.")
    if not has_both_classes(points.signs):
        missing = scene.class_name(-points.signs[0])
        raise InputError(f"All points are of one class. Add a point of “{missing}” to get a boundary.")


def panel_svm(scene: Scene, index: int) -> CSvm:
    """The panel's formulation on the scene's points."""
    require_two_classes(scene)
    points, panel = scene.points, scene.panels[index]
    return CSvm(points.X, points.signs, panel.k, panel.cost, None if points.is_unweighted else points.weights)


def panel_model(scene: Scene, index: int, hurried: bool = False, go_on: bool = False) -> Model:
    """Starts from the model that this client's panel had last."""
    slot = CLIENT.get().id, index
    return _latest.put(slot, model_of(panel_svm(scene, index), hurried, _latest.get(slot), go_on))
