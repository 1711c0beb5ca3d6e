"""What a table knows of each point beyond the two axes: its other columns, or its later components."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.cache import Cache
from explorer.data.reading.guessing import measurements
from explorer.data.reading.scaling import learn_scaling, scaled
from explorer.data.tables import Selection, table_of
from explorer.scene.points import Points
from explorer.scene.value import Scene

MOST_GAPS = 0.2  # a column with more would cost too many rows


@dataclass(frozen=True, eq=False)
class Further:
    names: tuple[str, ...]
    values: Floats  # for each row of the table, with NaN for a gap
    training: Floats  # those of the complete training rows
    columns: int  # how many there are in all, the axes included
    scaling: Any = None  # which makes the values a kernel's inputs
    components: Floats | None = None  # in rows; they turn all principal components back into the columns

    @cached_property
    def means(self) -> Floats:
        return np.asarray(self.training.mean(axis=0))

    def of(self, points: Points) -> Floats:
        """A point's ID is its row. One that was placed by hand stands at the means."""
        rows = np.minimum(points.ids, len(self.values) - 1)
        return np.where((points.ids == rows)[:, None], self.values[rows], self.means)

    def inputs(self, values: Floats) -> Floats:
        gaps = np.isnan(values)
        return np.where(gaps, np.nan, scaled(np.where(gaps, self.means, values), self.scaling))


def _other_columns(selection: Selection) -> Further | None:
    table, choice, rows = selection.table, selection.choice, selection.sets[0].kept
    given = {name: table.columns[name].values for name in measurements(table, selection.source.label or "")}
    names = tuple(
        name
        for name, own in given.items()
        if name not in choice.columns and np.isfinite(own[rows]).mean() >= 1 - MOST_GAPS
    )
    if not names:
        return None
    values = np.column_stack([given[name] for name in names])
    values[np.isinf(values)] = np.nan
    training = values[rows & ~np.isnan(values).any(axis=1)]
    if not len(training):
        return None
    axes = len(choice.columns) - (selection.source.task == "regress")
    return Further(names, values, training, axes + len(names), learn_scaling(training, choice.standardise))


def _later_components(selection: Selection) -> Further | None:
    training, test = selection.sets
    if min(training.raw.shape) < 3:
        return None
    scaling = learn_scaling(training.raw, selection.choice.standardise, min(training.raw.shape))
    values = np.full((selection.table.rows, min(training.raw.shape) - 2), np.nan)
    for own in [training, test] if test and not selection.source.test_file else [training]:
        values[own.kept] = scaled(own.raw, scaling)[:, 2:]
    names = tuple(f"component {n + 3}" for n in range(values.shape[1]))
    return Further(names, values, values[training.kept], training.raw.shape[1], None, scaling[-1].components_)


_known: Cache[tuple[Further | None]] = Cache(
    64 * 2**20, lambda entry: 1000 + (2 * entry[0].values.nbytes if entry[0] else 0)
)


def further(scene: Scene) -> Further | None:
    """None if the axes show all that there is, or the table is in another browser."""
    if (source := scene.table) is None:
        return None

    def find() -> tuple[Further | None]:
        selection = Selection.of(source, scene.split)
        return ((_later_components if selection.choice.pca else _other_columns)(selection),)

    with suppress(InputError):
        table_of(source)  # what is cached belongs to the pages that hold the file
        return _known.remember((source, scene.split), find)[0]
    return None


def all_inputs(scene: Scene, more: Further, points: Points) -> Floats:
    """What the axes show, edits included, and then the rest. A row with a gap has NaN in it."""
    return np.column_stack([scene.inputs(points), more.inputs(more.of(points))])
