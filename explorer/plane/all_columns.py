"""Compares a panel's SVM with the same SVM on all the columns of the scene's table.

The plane shows only two coordinates of each point, but a table from a file may have extra columns. The
cross-validated errors with and without those columns tell the user how much the picture leaves out.

Each function takes the scene as the panel shows it, and the panel's `index` in `scene.panels`.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.analysis.model_selection import cross_validate, folds_for
from core.analysis.parameter_grid import LabelledRows
from core.analysis.sampling import stratified_sample
from core.arrays import Floats, Ints
from core.digest import digest
from core.errors import InputError
from core.formulations.formulation import Formulation
from core.kernels import Kernel, Mapped
from explorer.cache import Cache, ResultCache
from explorer.data.extra_columns import (
    ExtraColumns,
    find_extra_columns,
    held_out_inputs_on_all_columns,
    inputs_on_all_columns,
)
from explorer.data.fold_scaling import fold_inputs
from explorer.plane.models import CROSS_VALIDATION_SECONDS, panel_svm
from explorer.plane.readout import PENDING, error_name, format_error
from explorer.scene.scene import Scene

FOLD_COUNT = 5
MAX_CROSS_VALIDATED_POINTS = 2000  # Of more points, a stratified sample is used.


class CrossValidatedErrors(NamedTuple):
    """The errors of two SVMs on the same folds. An error is NaN if its SVM could not be fitted."""

    on_axes: float  # with only the columns that the plane shows
    on_all: float  # with all columns


_UNKNOWN_ERRORS = CrossValidatedErrors(np.nan, np.nan)
_error_cache: Cache[CrossValidatedErrors] = ResultCache(500)


def gamma_factor(scene: Scene, column_count: int) -> float:
    """Return the factor on γ for a fit on this many columns. Squared distances grow with their number."""
    axis_count = 1 if scene.task == "regress" else 2
    return min(axis_count / column_count, 1)


def with_scaled_gamma(kernel: Kernel, factor: float) -> Kernel:
    """Return the kernel with each γ multiplied by the factor.

    gamma="scale" adapts by itself, and stays. So does a γ on a typed map, which has no more features then.
    """
    typed_maps = tuple(prefix for prefix, part in kernel.walk() if isinstance(part, Mapped) and part.is_typed)
    for path, (_, value) in kernel.parameters_by_path().items():
        if path.endswith("gamma") and value != "scale" and factor != 1 and not path.startswith(typed_maps):
            # The rounding lets a γ such as 0.01 come back unchanged from a conversion there and back.
            kernel = kernel.with_value(path, float(f"{value * factor:.14g}"))
    return kernel


def complete_rows_of(X: Floats) -> Ints:
    """Return the indices of the rows that have no missing value. Raise an InputError if there are none."""
    complete_rows = np.flatnonzero(~np.isnan(X).any(axis=1))
    if len(complete_rows) == 0:
        raise InputError("Every point lacks a value in one of the other columns.")
    return complete_rows


def svm_on_all_columns(scene: Scene, index: int, extra_columns: ExtraColumns) -> tuple[Formulation, Ints]:
    """Return the panel's SVM on all columns, and the rows of its points: those with no missing value."""
    svm = panel_svm(scene, index)
    X = inputs_on_all_columns(scene, extra_columns, scene.points)
    complete_rows = complete_rows_of(X)
    factor = gamma_factor(scene, extra_columns.total_feature_count)
    kernel = with_scaled_gamma(scene.panels[index].parsed_kernel, factor)
    return replace(svm.subset(complete_rows), X=X[complete_rows], kernel=kernel), complete_rows


def held_out_set_on_all_columns(scene: Scene, extra_columns: ExtraColumns) -> LabelledRows | None:
    """Return the test points that have a value in all columns, or None if there are none."""
    X = held_out_inputs_on_all_columns(scene, extra_columns) if len(scene.test) > 0 else None
    if X is None:
        return None
    is_complete = ~np.isnan(X).any(axis=1)
    if not is_complete.any():
        return None
    return LabelledRows(X[is_complete], scene.targets(scene.test)[is_complete])


def cross_validated_errors(
    scene: Scene, index: int, extra_columns: ExtraColumns, interactive: bool = False
) -> CrossValidatedErrors | None:
    """Return the cross-validated errors of the panel's SVM on the axes and on all columns.

    An `interactive` request, which comes during a drag, has no time to compute them. It gets None unless they
    are in the cache.
    """
    try:
        svm = panel_svm(scene, index)
        points = scene.whole.points
        key = (svm.key, scene.panels[index].kernel, digest(points.X, points.ids), scene.table, scene.split)
        if interactive:
            return _error_cache.get(key)
        return _error_cache.get_or_compute(key, lambda: _cross_validate_both(scene, index, extra_columns))
    except InputError:
        return _UNKNOWN_ERRORS


def _cross_validate_both(scene: Scene, index: int, extra_columns: ExtraColumns) -> CrossValidatedErrors:
    """Cross-validate the SVM on the axes and the SVM on all columns, with the same points and folds."""
    try:
        all_columns_svm, complete_rows = svm_on_all_columns(scene, index, extra_columns)
        # `sampled` counts among the complete rows, and `scene_rows` has the same points' rows in the scene.
        sampled = np.sort(stratified_sample(scene.points.targets[complete_rows], MAX_CROSS_VALIDATED_POINTS))
        scene_rows = complete_rows[sampled]
        axes_svm = panel_svm(scene, index).subset(scene_rows)
        all_columns_svm = all_columns_svm.subset(sampled)
        folds = folds_for(axes_svm, FOLD_COUNT)

        def mean_error(svm: Formulation, uses_all_columns: bool) -> float:
            inputs = fold_inputs(scene, scene_rows, folds, uses_all_columns)
            return float(cross_validate([svm], folds, CROSS_VALIDATION_SECONDS, inputs)[0])

        return CrossValidatedErrors(
            on_axes=mean_error(axes_svm, uses_all_columns=False),
            on_all=mean_error(all_columns_svm, uses_all_columns=True),
        )
    except InputError:  # There are too few points, or the kernel works only on two coordinates.
        return _UNKNOWN_ERRORS


def error_comparison_rows(scene: Scene, index: int, interactive: bool = False) -> list[tuple[str, str]]:
    """Return the two errors as rows of (name, value), for the table of numbers beside the panel.

    A value that is yet to be computed is "…". There are no rows if the axes already show all columns, and
    none in novelty detection, which has no labels to measure an error by.
    """
    if scene.task == "novelty":
        return []
    extra_columns = find_extra_columns(scene)
    if extra_columns is None:
        return []

    errors = cross_validated_errors(scene, index, extra_columns, interactive)
    if errors is None:
        axes_error = all_columns_error = PENDING
    else:
        axes_error = format_error(scene, errors.on_axes)
        all_columns_error = format_error(scene, errors.on_all)

    name = error_name(scene, "CV")
    visible_columns = "1 input" if scene.task == "regress" else "2 axes"
    return [
        (f"{name}, {visible_columns}", axes_error),
        (f"{name}, all {extra_columns.total_feature_count:,}", all_columns_error),
    ]
