"""A scikit-learn SVM, or a pipeline that ends in any SVM, drawn from its own answers on a grid."""

import math
from typing import Any

import numpy as np
import pandas
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial import KDTree

from core.arrays import Floats, Ints, Mask
from core.errors import as_input_error
from core.estimators.base import Estimator
from core.models.fit import AlphaState
from explorer.export.plot.figure import Plane
from explorer.export.plot.given import fitted_names, given_points, points_at, scene_for
from explorer.plane.contours import NO_LINE, contours
from explorer.plane.picture import LEVELS, WRONG, Picture, shading
from explorer.scene.points import Points
from explorer.scene.value import Scene
from explorer.scene.window import Window
from explorer.ui.charts import literal
from explorer.ui.style import format_number, format_percent

GRID = 300, 200


def last_step(model: Any) -> Any:
    return last_step(model[-1]) if hasattr(model, "steps") else model


def _dense(matrix: Any) -> Floats:
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix, float)


def _as_fitted(model: Any, X: Floats) -> Any:
    return pandas.DataFrame(X, columns=names) if (names := fitted_names(model)) else X


def _transformed(model: Any, X: Any) -> Floats:
    if not hasattr(model, "steps"):
        return _dense(X)
    return _transformed(model[-1], model[:-1].transform(X) if len(model) > 1 else X)


def _classes(model: Any, X: Floats) -> Ints:
    return np.searchsorted(model.classes_, model.predict(_as_fitted(model, X)))


def _picture(model: Any, scene: Scene) -> Picture:
    xs, ys = scene.window.grid(*GRID)
    nodes, regions = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2), None
    if scene.task == "regress":
        f, svr = model.predict(_as_fitted(model, xs[:, None])), last_step(model)
        epsilon = getattr(
            svr, "epsilon_", None if getattr(svr, "nu", None) else svr.epsilon
        )  # NuSVR hides it
        lines = [
            NO_LINE if side and epsilon is None else np.c_[xs, f + side * (epsilon or 0)]
            for side in (-1, 0, 1)
        ]
        return Picture(xs, ys, f, None, tuple(lines), math.inf, False, False)
    if scene.mode == "many":
        regions = _classes(model, nodes).reshape(GRID[::-1])
        gap = np.full((1, 2), np.nan)
        borders = [
            np.r_[contours(xs, ys, 1.0 * (regions == own), (0.5,))[0], gap] for own in np.unique(regions)
        ]
        f, lines = np.ones(regions.shape), [NO_LINE, np.concatenate(borders), NO_LINE]
    else:
        f = model.decision_function(_as_fitted(model, nodes)).reshape(GRID[::-1])
        lines = list(contours(xs, ys, f, LEVELS))
    return Picture(xs, ys, f, shading(f), tuple(lines), math.inf, False, False, regions)


def _support_rows(model: Any, X: Floats) -> Ints:
    """Each support vector's row in X, or −1. The model keeps them as its last step saw them."""
    svm = last_step(model)
    vectors, seen = _dense(svm.support_vectors_), _transformed(model, _as_fitted(model, X))
    if not vectors.size:  # with a function as its kernel, SVC keeps only their rows
        return np.asarray(
            svm.support_ if getattr(svm, "shape_fit_", ()) == seen.shape else 0 * svm.support_ - 1
        )
    if svm.support_.max() < len(X) and np.allclose(seen[svm.support_], vectors, rtol=1e-6, atol=1e-9):
        return np.asarray(svm.support_)
    distances, rows = KDTree(seen).query(vectors)
    return np.where(distances <= 1e-9 * np.abs(vectors).max(), rows, -1)


def _are_bounded(model: Any, scene: Scene, rows: Ints, alpha: Floats) -> Mask:
    """scikit-learn keeps no weights. But a multiplier that is C is at its bound, as is any with slack."""
    svm, X = last_step(model), _as_fitted(model, scene.inputs(scene.points)[rows])
    if isinstance(svm, Estimator):
        return np.asarray(svm._model.alpha_states[np.searchsorted(svm._training.rows, svm.support_)] == 2)
    targets = scene.targets(scene.points)[rows]
    noise = 5 * svm.tol + min(1e-6 * alpha.sum(), 0.01)  # LIBSVM keeps the kernel in single precision
    if scene.task == "regress":
        slack = np.abs(model.predict(X) - targets) - (svm.epsilon or np.inf)
    elif scene.mode == "many":
        slack = 1.0 * (np.searchsorted(model.classes_, model.predict(X)) != targets)
    else:
        slack = (scene.task == "classify") - (2 * targets - 1) * model.decision_function(X)
    bound = 1.0 if scene.task == "novelty" else svm.C
    bound *= svm.class_weight_[targets.astype(int)] if scene.task == "classify" else 1
    return np.asarray((alpha == bound) | (slack > noise))


def _support_roles(model: Any, scene: Scene) -> NDArray[np.uint8]:
    svm, roles = last_step(model), np.zeros(len(scene.points), np.uint8)
    if len(getattr(svm, "support_", ())):
        rows, alpha = (
            _support_rows(model, scene.inputs(scene.points)),
            np.abs(_dense(svm.dual_coef_)).max(axis=0),
        )
        states = np.where(_are_bounded(model, scene, rows, alpha), AlphaState.AT_C, AlphaState.FREE)
        roles[rows[rows >= 0]] = (states + 8 * np.rint(7 * np.sqrt(alpha / alpha.max())))[rows >= 0]
    return roles


def foreign_plane(model: Any, X: Any, y: Any) -> Plane:
    places, targets = given_points(model, X, y)
    scene = scene_for(model, X, y, points_at(places, targets), Points())
    inputs = scene.inputs(scene.points)
    with as_input_error():
        roles = _support_roles(model, scene)
        try:
            view = _picture(model, scene)
        except ValueError:  # a step such as a logarithm, which takes nothing beyond the points' own range
            x, y = np.column_stack([places.min(axis=0), places.max(axis=0)]).tolist()
            view = _picture(model, scene := scene.model_copy(update={"window": Window(x=x, y=y)}))
        if scene.task == "regress":
            misses = model.predict(_as_fitted(model, inputs)) - places[:, 1]
            details = [f"RMSE {format_number(math.sqrt(np.mean(misses**2)), 3)}"]
        else:
            is_classifier = scene.task == "classify"
            wrong = (
                _classes(model, inputs) != targets
                if is_classifier
                else model.predict(_as_fitted(model, inputs)) < 0
            )
            roles[wrong] += WRONG
            details = [f"{'error' if is_classifier else 'outliers'} {format_percent(wrong.mean())}"]
    if count := len(getattr(last_step(model), "support_", ())):
        ringed = int(np.count_nonzero(roles & 3))
        details.append(
            f"support vectors {count:,}" + f", {ringed:,} of them among these points" * (ringed < count)
        )
    steps = [step for _, step in model.steps] if hasattr(model, "steps") else [model]
    names = [*(type(step).__name__ for step in steps[:-1]), " ".join(repr(steps[-1]).split())[:80]]
    return Plane(literal(" → ".join(names)), details, scene, view, roles)
