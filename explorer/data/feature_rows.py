"""Gives all the features of a scene's points as the table has them: the pixels of images, or counts of words.

Unlike in `extra_columns.py`, nothing comes from the plane. Moving a point does not change its row here, and a
point that was placed by hand has no row.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from explorer.cache import Cache
from explorer.data.images import ImageShape, find_image_shape
from explorer.data.reading.columns.table import Word
from explorer.data.second_file_rows import read_test_file_values, values_of_test_points
from explorer.data.table_selection import Selection, load_source_table
from explorer.scene.points import Points
from explorer.scene.scene import Scene
from explorer.scene.sources import Split, TableSource

_CACHE_BYTES = 200 * 2**20  # The largest table that can be read has 160 MB of numbers.
_BYTES_PER_CACHE_ENTRY = 1000  # beside its arrays


class RowsOfPoints(NamedTuple):
    """The features of those points that have them all."""

    indices: Ints  # of these points among the scene's training or test points
    values: Floats


@dataclass(frozen=True, eq=False)
class FeatureRows:
    """A table's features, with their values in every row."""

    names: tuple[str, ...]
    values: Floats  # a row for each row of the table, with NaN for a missing value
    test_file_values: Floats | None
    words: dict[int, Word]  # the features that count a word, by their index

    @cached_property
    def image_shape(self) -> ImageShape | None:
        """How the rows are shown as pictures, or None if the features form no square."""
        return None if self.words else find_image_shape(self.names, self.values)

    def size_in_bytes(self) -> int:
        test_bytes = 0 if self.test_file_values is None else self.test_file_values.nbytes
        return _BYTES_PER_CACHE_ENTRY + self.values.nbytes + test_bytes

    def row_of_point(self, point_id: int) -> Floats | None:
        """Return the features of the training point with this ID, or None if it lacks some."""
        if point_id >= len(self.values) or not np.isfinite(self.values[point_id]).all():
            return None
        return np.asarray(self.values[point_id])

    def of_training_points(self, scene: Scene) -> RowsOfPoints:
        return self._by_id(scene.points)

    def of_test_points(self, scene: Scene) -> RowsOfPoints:
        if scene.table is None or scene.table.test_file is None:
            return self._by_id(scene.test)
        values = values_of_test_points(scene, self.test_file_values)
        if values is None:
            values = self.values[:0]
        return _complete_rows(np.arange(len(values)), values)

    def _by_id(self, points: Points) -> RowsOfPoints:
        """A point's ID is its row in the table. A point that was placed by hand has a higher ID."""
        indices = np.flatnonzero(points.ids < len(self.values))
        return _complete_rows(indices, self.values[points.ids[indices]])


def _complete_rows(indices: Ints, values: Floats) -> RowsOfPoints:
    is_complete = np.isfinite(values).all(axis=1)
    return RowsOfPoints(indices[is_complete], values[is_complete])


_cache: Cache[FeatureRows] = Cache(_CACHE_BYTES, FeatureRows.size_in_bytes)


def find_feature_rows(source: TableSource | None, split: Split) -> FeatureRows | None:
    """Return the features of a scene's table, or None if it has none or its file is in another browser."""
    if source is None:
        return None
    try:
        load_source_table(
            source
        )  # All browsers share the cache, so check first that this one holds the file.
        return _cache.get_or_compute(
            (source, split), lambda: _read_rows(Selection.from_source(source, split))
        )
    except InputError:
        return None


def _read_rows(selection: Selection) -> FeatureRows:
    names = selection.features
    table = selection.table
    if not names:
        raise InputError("The table has no features.")
    return FeatureRows(
        names=names,
        values=np.column_stack([table.values(name) for name in names]),
        test_file_values=read_test_file_values(selection, names),
        words={index: table.words[name] for index, name in enumerate(names) if table.is_word(name)},
    )
