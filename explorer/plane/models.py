"""Gives the page its fitted models. No other code that serves the page calls the solver for one.

An `svm` is a `Formulation`: the points and the settings, not yet solved. Its `Model` holds one or more fitted
two-class SVMs, called machines. Models are cached, and the solver starts from a similar model where it can.

Each fit has a time limit. An `interactive` request comes during a drag, and gets only a moment. A model that
ran out of time is returned as far as it got, and a later request with more time continues from it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.analysis.probability import Calibration, calibrate
from core.arrays import Floats
from core.digest import digest
from core.errors import InputError
from core.formulations.formulation import Formulation, solve_together
from core.formulations.many_classes import ManyClasses, balanced_class_weights
from core.formulations.tasks import Settings
from core.kernels.precomputed import PrecomputedKernel
from core.models.model import Model
from core.models.vote import REST, warm_starts
from explorer.cache import Cache, ResultCache
from explorer.edition import IS_SITE
from explorer.scene.base_types import MAX_CLASSES
from explorer.scene.panel import Panel
from explorer.scene.scene import Scene
from explorer.ui.current_client import CLIENT

INTERACTIVE_SECONDS = 0.03
FULL_SECONDS = 2.0  # the time limit of a request that is not interactive

CROSS_VALIDATION_SECONDS = 10.0 if IS_SITE else FULL_SECONDS
"""The time limit of one cross-validation. The static site is slower, and may run on a phone."""

_MEGABYTE = 2**20
_BYTES_PER_MACHINE = 4000
_BYTES_PER_POINT = 120
_BYTES_PER_FLOAT = 8


class _CachedModel(NamedTuple):
    model: Model
    seconds: float  # the time limit that it was computed with


class _CachedCalibration(NamedTuple):
    calibration: Calibration
    seconds: float  # the time limit that it was computed with


def _estimate_bytes(model: Model) -> int:
    """Estimate the memory that a model takes up in a cache."""
    total = 0
    for fit in model.machines:
        point_count = len(fit.y)
        total += _BYTES_PER_MACHINE + _BYTES_PER_POINT * point_count
        if isinstance(fit.kernel, PrecomputedKernel):  # Such a kernel holds its whole matrix K.
            total += _BYTES_PER_FLOAT * point_count**2
    return total


_model_cache: Cache[_CachedModel] = ResultCache(24 * _MEGABYTE, lambda entry: _estimate_bytes(entry.model))
_last_panel_models: Cache[Model] = Cache(24 * _MEGABYTE, _estimate_bytes)  # by client and panel
_calibration_cache: Cache[_CachedCalibration] = ResultCache(
    12 * _MEGABYTE, lambda entry: _estimate_bytes(entry.calibration.model)
)


# Solving any SVM


def _time_limit(interactive: bool) -> float:
    return INTERACTIVE_SECONDS if interactive else FULL_SECONDS


def solve_cached(
    svm: Formulation, interactive: bool = False, warm_start: Model | None = None, go_on: bool = False
) -> Model:
    """Return the SVM's model from the cache, or else solve the SVM.

    A cached model that ran out of time is continued if this request has more time than it had, or if `go_on`
    is set. `warm_start` is a similar model for the solver to start from.

    With many classes, each machine is cached by itself, so a change refits only the machines that it affects.
    """
    seconds = _time_limit(interactive)
    if isinstance(svm, ManyClasses):
        models = _solve_with_cache(
            list(svm.pair_svms.values()), warm_starts(warm_start, svm.pair_svms), seconds, go_on
        )
        return svm.assemble(models)
    (model,) = _solve_with_cache([svm], [warm_start], seconds, go_on)
    return model


def _solve_with_cache(
    svms: Sequence[Formulation], warm_starts: list[Model | None], seconds: float, go_on: bool
) -> list[Model]:
    """Return a model for each SVM. Those that have to be solved share the time limit."""
    models: dict[int, Model] = {}
    starts_of_unsolved: dict[int, Model | None] = {}
    for position, svm in enumerate(svms):
        cached = _model_cache.get(svm.key)
        if cached is not None and not _should_continue(cached, seconds, go_on):
            models[position] = cached.model
        elif not svm.kernel.definite and not go_on:
            # With an indefinite kernel the answer depends on the start, so the solver starts afresh.
            starts_of_unsolved[position] = None
        elif cached is not None:
            starts_of_unsolved[position] = cached.model
        else:
            starts_of_unsolved[position] = warm_starts[position]

    unsolved = [svms[position] for position in starts_of_unsolved]
    solutions = solve_together(unsolved, list(starts_of_unsolved.values()), seconds)
    for position, solution in zip(starts_of_unsolved, solutions, strict=True):
        models[position] = solution.with_min_norm_alpha()
        _cache_unless_worse(svms[position].key, models[position], seconds)
    return [models[position] for position in range(len(svms))]


def _should_continue(cached: _CachedModel, seconds: float, go_on: bool) -> bool:
    """Return whether the solver should work further on a cached model."""
    return cached.model.out_of_time and (go_on or cached.seconds < seconds)


def _cache_unless_worse(key: bytes, model: Model, seconds: float) -> None:
    """Cache the model, unless it is unfinished and another thread has meanwhile cached a better one."""
    cached = _model_cache.get(key)
    if cached is not None and model.out_of_time:
        cached_is_better = not cached.model.out_of_time or cached.seconds > seconds
        if cached_is_better:
            return
    _model_cache.put(key, _CachedModel(model, seconds))


# The SVM of a panel, which is named by its `index` in `scene.panels`


def require_points(scene: Scene) -> None:
    """Raise an InputError unless the scene has a point, and in classification points of two classes."""
    points = scene.points
    is_classification = scene.task == "classify"
    if len(points) == 0:
        what_to_add = "some of each class" if is_classification else "some"
        raise InputError(f"There are no points yet. Click the plane to add {what_to_add}.")
    if is_classification and points.targets.min() == points.targets.max():
        missing_class = 1 if points.target[0] == 0 else 0
        missing_name = scene.classes[missing_class]
        raise InputError(f"All points are of one class. Add a point of “{missing_name}” to get a boundary.")


def uses_nu(scene: Scene, panel: Panel) -> bool:
    """Return whether the panel's SVM has the parameter ν. The one-class SVM always has it."""
    return scene.task == "novelty" or panel.formulation == "nu-svm"


def pad_class_weights(class_weights: tuple[float, ...], class_count: int) -> list[float]:
    """Return exactly one weight for each class. A class beyond the end of `class_weights` gets 1."""
    defaults = [1.0] * class_count
    return [*class_weights, *defaults][:class_count]


def panel_weights(scene: Scene, index: int) -> Floats | None:
    """Return each point's weight times the weight that the panel gives its class.

    The result is None if neither points nor classes are weighted.
    """
    points = scene.points
    class_weight = scene.panels[index].class_weight if scene.task == "classify" else ()
    if not class_weight or len(points) == 0:
        return None if points.is_unweighted else points.weights
    return points.weights * class_weight_factors(class_weight, points.targets, points.weights)


def class_weight_factors(class_weight: tuple[float, ...] | str, targets: Floats, weights: Floats) -> Floats:
    """Return the weight of each point's class. `class_weight` is a panel's: some numbers, or "balanced"."""
    labels = targets.astype(np.int64)
    if isinstance(class_weight, str):
        return np.asarray(balanced_class_weights(labels, weights)[labels])
    return np.asarray(np.array(pad_class_weights(class_weight, MAX_CLASSES))[labels])


def panel_settings(scene: Scene, index: int) -> Settings:
    """Return the panel's kernel, and those of its other settings that apply to the scene's task.

    The others are not even read. The page asks for a new frame whenever something that was read changes.
    """
    panel = scene.panels[index]
    is_regression = scene.task == "regress"
    settings = Settings(scene.resolve_kernel(panel.parsed_kernel))
    has_nu = uses_nu(scene, panel)  # ν takes the place of ε in regression, and of C elsewhere.
    if has_nu:
        settings = replace(settings, nu=panel.nu)
    elif is_regression:
        settings = replace(settings, epsilon=panel.epsilon)
    if is_regression or not has_nu:
        settings = replace(settings, C=panel.cost)
    if scene.mode == "many":
        settings = replace(settings, scheme=panel.multiclass)
    return settings


def panel_svm(scene: Scene, index: int, **changes: Any) -> Formulation:
    """Return the panel's SVM on the scene's points, ready to be solved.

    If the panel shows only one pair of many classes, this is the SVM of that pair. `changes` replace fields
    of the panel's `Settings`, as in `panel_svm(scene, 0, C=10)`.
    """
    scene = scene.whole
    require_points(scene)
    X = scene.inputs(scene.points)
    targets = scene.targets(scene.points)
    weights = panel_weights(scene, index)
    settings = replace(panel_settings(scene, index), **changes)
    svm = settings.formulation(scene.task, X, targets, len(scene.classes), weights)
    if not isinstance(svm, ManyClasses):
        return svm

    pair = scene.panel_pair(index)
    if pair is None:
        return svm
    for class_index in pair:
        if class_index != REST and class_index not in svm.labels:
            raise InputError(f"This pair has no machine yet. Add a point of “{scene.classes[class_index]}”.")
    return svm.pair_svm(pair)


def panel_model(scene: Scene, index: int, interactive: bool = False, go_on: bool = False) -> Model:
    """Return the panel's model. The solver starts from the one that this client's panel had last."""
    panel_key = (CLIENT.get().id, index)
    svm = panel_svm(scene, index)
    last_model = _last_panel_models.get(panel_key)
    model = solve_cached(svm, interactive, last_model, go_on)
    _last_panel_models.put(panel_key, model)
    return model


# Probabilities


def calibrate_cached(scene: Scene, model: Model, svm_key: bytes, interactive: bool) -> Calibration:
    """Return the Platt scaling that turns the model's f into probabilities, from the cache if possible.

    `svm_key` is the `key` of the formulation that the model solves. The scaling is fitted by
    cross-validation. The points' IDs decide the folds, so that a drag does not reshuffle them.
    """
    points = scene.points
    key = (svm_key, digest(points.ids, points.weights))
    seconds = _time_limit(interactive)
    cached = _calibration_cache.get(key)
    if cached is not None:
        can_improve = cached.calibration.out_of_time and cached.seconds < seconds
        if not can_improve:
            return cached.calibration

    calibration = calibrate(model, points.weights, points.ids, seconds)
    if not model.out_of_time:  # An unfinished model will be replaced by a better one with the same key.
        _calibration_cache.put(key, _CachedCalibration(calibration, seconds))
    return calibration
