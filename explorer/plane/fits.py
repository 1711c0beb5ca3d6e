"""A panel's fit, within the page's time limits and warm-started from the client's last one."""

from core.errors import InputError
from core.models.fit import Fit
from core.models.fitting import fit
from core.models.ties import evened_out
from explorer.cache import Cache
from explorer.scene.value import Points, Scene

QUICK_SECONDS = 0.03
FULL_SECONDS = 2.0


def _bytes(result: Fit) -> int:
    return 4000 + 100 * len(result.y)


_answers: Cache[tuple[Fit, float]] = Cache(24 * 2**20, lambda entry: _bytes(entry[0]))
_latest: Cache[Fit] = Cache(24 * 2**20, _bytes)


def require_both_classes(points: Points, classes: tuple[str, str]) -> None:
    if not len(points):
        raise InputError(
            "There are no points yet. Click the plane to add one, and shift-click for the other class."
        )
    if abs(points.signs.sum()) == len(points):
        missing = classes[int(points.label[0] < 0)]
        raise InputError(f"All points are of one class. Add a point of “{missing}” to get a boundary.")


def panel_fit(
    scene: Scene, index: int, client: str = "", seconds: float = FULL_SECONDS, go_on: bool = False
) -> Fit:
    """A fit that ran out of time is tried again only with more time, or when asked to go on."""
    require_both_classes(scene.points, scene.classes)
    panel = scene.panels[index]
    problem = scene.points.digest, panel.k, panel.cost
    known, had = _answers.get(problem) or (None, 0.0)
    if known is None or (known.out_of_time and (go_on or had < seconds)):
        last = (known or _latest.get((client, index))) if panel.k.definite or go_on else None
        known = evened_out(fit(scene.points.X, scene.points.signs, panel.k, panel.cost, seconds, last))
        meanwhile = _answers.get(problem)  # another thread may have done better
        if (
            meanwhile is None
            or not known.out_of_time
            or (meanwhile[0].out_of_time and meanwhile[1] <= seconds)
        ):
            _answers.put(problem, (known, seconds))
    return _latest.put((client, index), known)
