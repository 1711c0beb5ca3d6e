"""Gives the values that the points of a test file have in columns which the plane does not show.

A test point that was set aside from the table has its row as its ID, so its values are easily found. The
points of a separate test file have other IDs, and are found by their order.
"""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.data.reading.choosing.dataset import select
from explorer.data.table_selection import Selection
from explorer.data.uploads import read_uploaded_table
from explorer.scene.scene import Scene


def read_test_file_values(selection: Selection, features: tuple[str, ...]) -> Floats | None:
    """Return these features for each test point that the selection gives, in order, with NaN for a gap.

    The result is None if there is no test file, or if it lacks one of the features.
    """
    test_file = selection.source.test_file
    if test_file is None:
        return None
    test_table = read_uploaded_table(test_file, selection.table.decimal)
    unscaled_choice = replace(selection.choice, columns=features, pca=False, standardise=False)
    try:
        test = select(selection.table, unscaled_choice).match_second_file(test_table, need_labels=True)
    except InputError:
        return None

    values = np.full((len(test.kept), len(features)), np.nan)
    values[test.kept] = test.raw
    rows_in_file = selection.data().test.ids - selection.table.rows
    return np.asarray(values[rows_in_file])


def values_of_test_points(scene: Scene, test_file_values: Floats | None) -> Floats | None:
    """Return the rows of `read_test_file_values` that belong to the scene's test points, if that is known."""
    all_ids = scene.whole.test.ids
    if test_file_values is None or len(test_file_values) != len(all_ids):
        return None  # The user has removed some of the points, so the order tells nothing.
    return np.asarray(test_file_values[np.isin(all_ids, scene.test.ids)])
