"""Gives the extra columns of a scene's table: the features that the two axes of the plane do not show.

If the axes show two of the table's columns, the extra columns are its other features. If they show the first
two principal components, the extra columns are the later components. A scene holds only the coordinates on
the axes, so a fit on all columns takes the rest from here.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.cache import Cache
from explorer.data.reading.choosing.choice import Reason
from explorer.data.reading.choosing.features import columns_with_too_many_gaps
from explorer.data.reading.choosing.scaling import Scaling, apply_scaling, learn_scaling
from explorer.data.second_file_rows import read_test_file_values, values_of_test_points
from explorer.data.table_selection import Selection, load_source_table
from explorer.scene.points import Points
from explorer.scene.scene import Scene

_AXIS_COUNT = 2
_CACHE_BYTES = 64 * 2**20
_BYTES_PER_CACHE_ENTRY = 1000  # beside its arrays


@dataclass(frozen=True, eq=False)
class ExtraColumns:
    """The extra columns of a table, with their values in every row."""

    names: tuple[str, ...]
    values: Floats  # a row for each row of the table, with NaN for a missing value
    training_values: Floats  # the rows of `values` that are used for training and have no missing value
    total_feature_count: int  # the number of all features, those on the axes included
    scaling: Scaling | None = None  # turns `values` into a kernel's inputs, if the columns are standardised
    # All principal axes, one to a row, if the plane shows principal components.
    # (all components of a point) @ components gives its centred columns back.
    components: Floats | None = None
    # The columns that are left out, because too many rows lack a value in them.
    left_out_for_gaps: tuple[str, ...] = ()
    test_file_values: Floats | None = None  # a row for each point of a test file, if that has the columns

    @cached_property
    def means(self) -> Floats:
        """The mean of each extra column over the training rows."""
        return np.asarray(self.training_values.mean(axis=0))

    def values_for_points(self, points: Points) -> Floats:
        """Return each point's values in the extra columns.

        A point's ID is its row in the table. A point that was placed by hand has a higher ID, and gets the
        columns' means.
        """
        last_row = len(self.values) - 1
        is_from_table = points.ids <= last_row
        rows = np.minimum(points.ids, last_row)
        return np.where(is_from_table[:, None], self.values[rows], self.means)

    def to_kernel_inputs(self, values: Floats) -> Floats:
        """Return these values of the extra columns as a kernel gets them. A missing value stays NaN."""
        is_missing = np.isnan(values)
        filled = np.where(is_missing, self.means, values)  # The scaling refuses NaN.
        return np.where(is_missing, np.nan, apply_scaling(filled, self.scaling))


def inputs_on_all_columns(scene: Scene, extra: ExtraColumns, points: Points) -> Floats:
    """Return the points' inputs for a fit on all columns: first the axes, then the extra columns.

    The axes come from the points themselves, so the user's edits count. A missing value is NaN.
    """
    on_axes = scene.inputs(points)
    on_extra_columns = extra.to_kernel_inputs(extra.values_for_points(points))
    return np.column_stack([on_axes, on_extra_columns])


def held_out_inputs_on_all_columns(scene: Scene, extra: ExtraColumns) -> Floats | None:
    """Return the same for the scene's test points, or None if they are from a file that lacks the columns."""
    if scene.table is None or scene.table.test_file is None:
        return inputs_on_all_columns(scene, extra, scene.test)
    values = values_of_test_points(scene, extra.test_file_values)
    if values is None:
        return None
    return np.column_stack([scene.inputs(scene.test), extra.to_kernel_inputs(values)])


class _CacheEntry(NamedTuple):
    """Wraps a result that may be None, which the cache would take for a miss."""

    extra: ExtraColumns | None

    def size_in_bytes(self) -> int:
        if self.extra is None:
            return _BYTES_PER_CACHE_ENTRY
        return _BYTES_PER_CACHE_ENTRY + 2 * self.extra.values.nbytes  # The training rows are held twice.


_cache: Cache[_CacheEntry] = Cache(_CACHE_BYTES, _CacheEntry.size_in_bytes)


def find_extra_columns(scene: Scene) -> ExtraColumns | None:
    """Return the scene's extra columns, or None if it has none or its file is in another browser."""
    extra = extra_columns_even_if_empty(scene)
    if extra is None or not extra.names:
        return None
    return extra


def extra_columns_even_if_empty(scene: Scene) -> ExtraColumns | None:
    """Return the scene's extra columns, also if the two principal components on the axes are all there are.

    In that case the result has no columns, but its `components` still lead back to the table's columns.
    """
    source = scene.table
    if source is None:
        return None
    if source.task != scene.task:  # The table could not give rows for the scene's task.
        return None

    def compute() -> _CacheEntry:
        selection = Selection.from_source(source, scene.split)
        if selection.choice.pca:
            return _CacheEntry(_later_components(selection))
        return _CacheEntry(_other_features(selection))

    try:
        # All browsers share the cache, so check first that this one holds the file.
        load_source_table(source)
        return _cache.get_or_compute((source, scene.split), compute).extra
    except InputError:
        return None


def _other_features(selection: Selection) -> ExtraColumns | None:
    """Return the features that are not on the axes, or None if no usable one is left."""
    choice = selection.choice
    training = selection.datasets.training
    candidates = {
        name: selection.table.values(name) for name in selection.features if name not in choice.columns
    }

    # The axes may have left fewer rows than the features were chosen for, so the gaps are judged again.
    gaps = {name: ~np.isfinite(column[training.kept]) for name, column in candidates.items()}
    left_out_for_gaps = columns_with_too_many_gaps(gaps, training.strata)
    for name in left_out_for_gaps:
        del candidates[name]
    if not candidates:
        return None
    for reason, names in selection.all_columns_choice.left_out:
        if reason is Reason.GAPS:
            left_out_for_gaps += [name for name in names if name not in choice.columns]

    values = np.column_stack(list(candidates.values()))
    values[np.isinf(values)] = np.nan
    is_complete = ~np.isnan(values).any(axis=1)
    training_values = values[training.kept & is_complete]

    input_axis_count = len(choice.columns)
    if selection.source.task == "regress":
        input_axis_count -= 1  # The last axis is the column to predict.
    return ExtraColumns(
        names=tuple(candidates),
        values=values,
        training_values=training_values,
        total_feature_count=input_axis_count + len(candidates),
        scaling=learn_scaling(training_values, choice.standardise),
        left_out_for_gaps=tuple(left_out_for_gaps),
        test_file_values=read_test_file_values(selection, tuple(candidates)),
    )


def _later_components(selection: Selection) -> ExtraColumns:
    """Return the principal components from the third on. They are learnt from the training rows alone."""
    training, test = selection.datasets
    scaling = learn_scaling(training.raw, selection.choice.standardise, components=min(training.raw.shape))
    assert scaling and scaling.pca
    without_pca = Scaling(scaling.standardisation)
    means = scaling.pca.means

    def centred(raw: Floats) -> Floats:
        return apply_scaling(raw, without_pca) - means

    principal_axes = _extend_to_span(scaling.pca.axes, [centred(test.raw)] if test else [])
    later_axes = principal_axes[_AXIS_COUNT:]
    values = np.full((selection.table.rows, len(later_axes)), np.nan)
    values[training.kept] = centred(training.raw) @ later_axes.T
    if test and not selection.source.test_file:  # A test file's rows are not rows of this table.
        values[test.kept] = centred(test.raw) @ later_axes.T
    in_test_file = read_test_file_values(selection, selection.features)
    numbers = range(_AXIS_COUNT + 1, len(principal_axes) + 1)
    return ExtraColumns(
        names=tuple(f"component {number}" for number in numbers),
        values=values,
        training_values=values[training.kept],
        total_feature_count=training.raw.shape[1],
        components=principal_axes,
        test_file_values=None if in_test_file is None else centred(in_test_file) @ later_axes.T,
    )


def _extend_to_span(axes: Floats, test_matrices: list[Floats]) -> Floats:
    """Add orthonormal axes, one to a row, so that the axes span the test rows too.

    With fewer training rows than columns, the principal axes span only a subspace, and test rows leave it.
    """
    axis_count, dimension = axes.shape
    if axis_count >= dimension:
        return axes
    # The first columns of Q span the given axes, and the others span what the test rows add.
    Q, _ = np.linalg.qr(np.vstack([axes, *test_matrices]).T)
    return np.vstack([axes, Q.T[axis_count:]])
