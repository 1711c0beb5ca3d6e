"""Gives the data another test set, and keeps what the user has done to its points."""

from contextlib import suppress

import numpy as np

from core.analysis.selection import split as split_rows
from core.errors import InputError
from explorer.data.loading import too_many
from explorer.data.tables import Selection
from explorer.data.uploads import Absent
from explorer.scene.base import MAX_POINTS
from explorer.scene.points import Points
from explorer.scene.refusals import validated
from explorer.scene.sources import File, Split
from explorer.scene.value import Data

Row = tuple[float, float, float, float]  # x, y, target and weight


def _source_rows(data: Data) -> int:
    """The IDs below this are of points that the source gave. Without a source, all count as such."""
    return data.source.size if data.source else data.table.rows if data.table else data.next_id


def _rows(data: Data) -> dict[int, Row]:
    """The points that a split shares out, by ID. A test set that no split made is not among them."""
    sets = [data.points, data.test] if data.split.share else [data.points]
    return {
        id: row
        for s in sets
        for id, row in zip(s.id, zip(s.x, s.y, s.target, s.weight, strict=True), strict=True)
    }


def _points(rows: dict[int, Row], ids: set[int]) -> Points:
    if len(ids) > MAX_POINTS:
        raise InputError(too_many(len(ids)))
    order = sorted(ids)
    columns = zip(("x", "y", "target", "weight"), zip(*(rows[id] for id in order), strict=True), strict=False)
    return validated(Points, {"id": order, **dict(columns)})


def _as_given(data: Data) -> dict[int, Row]:
    """The rows as their source gave them."""
    if data.table:
        return _rows(Selection.of(data.table.model_copy(update={"test_file": None}), data.split).data())
    return _rows(Data(points=data.source.draw())) if data.source else {}


def has_edits(data: Data) -> bool:
    """Whether points have been placed, moved, flipped or deleted. A table that is not at hand cannot tell."""
    try:
        return bool(data.source or data.table) and sorted(_rows(data).values()) != sorted(
            _as_given(data).values()
        )
    except InputError:
        return False


def _split_in_place(data: Data, split: Split) -> Data:
    rows, aside = _rows(data), set()
    if split.share:
        ids = np.array([id for id in sorted(rows) if id < _source_rows(data)], np.int64)
        signs = np.array([2 * rows[id][2] - 1 for id in ids.tolist()])
        aside = set(ids[split_rows(signs, split.share, split.seed)].tolist())
    return data.changed(
        points=_points(rows, rows.keys() - aside),
        test=_points(rows, aside),
        table=data.table and data.table.model_copy(update={"test_file": None}),
        split=split,
        window=data.window,
    )


def _read_again(data: Data, split: Split, test_file: File | None) -> Data:
    """Scaling is learnt from the training rows, so another split moves every point that is not edited."""
    assert data.table
    before = _as_given(data)
    fresh = Selection.of(data.table.model_copy(update={"test_file": test_file}), split).data(data.next_id)
    now, rows = _rows(data), _rows(fresh)
    for id in before.keys() - now.keys():
        rows.pop(id, None)
    for id, row in now.items():
        if row != before.get(id):
            unmoved = id in rows and id in before and row[:2] == before[id][:2]
            rows[id] = (*rows[id][:2], *row[2:]) if unmoved else row
    aside = rows.keys() & set(fresh.test.id)
    points, test = _points(rows, rows.keys() - aside), fresh.test if test_file else _points(rows, aside)
    window = {} if test_file else {"window": data.window}
    return data.changed(points=points, test=test, table=fresh.table, split=split, **window)


def with_split(data: Data, split: Split) -> Data:
    """Points placed by hand stay for training. A test set that no split made is dropped, not trained on."""
    if data.table and (data.table.standardise or data.table.pca or data.table.sample):
        with suppress(Absent):
            return _read_again(data, split, None)
    return _split_in_place(data, split)


def with_test_file(data: Data, file: File) -> Data:
    return _read_again(data, Split(seed=data.split.seed), file)
