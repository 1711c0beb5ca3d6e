"""Points, as columns."""

import struct
from functools import cached_property, lru_cache
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from core.arrays import Floats, Ints
from core.digest import digest
from core.models.vote import Pair
from explorer.scene.base import MAX_POINTS, Coordinate, Id, Value
from explorer.scene.refusals import validated

Weight = Annotated[float, Field(ge=1e-6, le=1e6, strict=True)]
_COLUMN = Field(max_length=MAX_POINTS, fail_fast=True)


def _array(column: tuple[float, ...]) -> Floats:
    """Each frame of a drag pays for this, and `struct` takes a third of NumPy's time."""
    return np.frombuffer(struct.pack(f"{len(column)}d", *column))


@lru_cache(maxsize=8)
def _counting(rows: int) -> tuple[int, ...]:
    return tuple(range(rows))


class Points(Value):
    """Row i of each column belongs to one point. Only its ID names it: rows move up when a point goes.

    `target` is the index of the point's class, which only classification reads. Without IDs the rows count
    from 0, and without weights all are 1.
    """

    id: Annotated[tuple[Id, ...], _COLUMN] = ()
    x: Annotated[tuple[Coordinate, ...], _COLUMN] = ()
    y: Annotated[tuple[Coordinate, ...], _COLUMN] = ()
    target: Annotated[tuple[Coordinate, ...], _COLUMN] = ()
    weight: Annotated[tuple[Weight, ...], _COLUMN] = ()

    @model_validator(mode="after")
    def _completed(self) -> Self:
        if "id" not in self.model_fields_set:
            vars(self)["id"] = _counting(len(self.x))
        if "weight" not in self.model_fields_set:
            vars(self).update(weight=(1.0,) * len(self.x), is_unweighted=True)
        if len({len(self.id), len(self.x), len(self.y), len(self.target), len(self.weight)}) > 1:
            raise ValueError("the lists must be equally long")
        return self

    @classmethod
    def of(
        cls, X: Floats, labels: Floats, ids: Ints | None = None, weights: Floats | None = None
    ) -> "Points":
        """A label is the index of a class, or −1 for the first."""
        columns = {
            "id": np.arange(len(X)) if ids is None else ids,
            "x": X[:, 0],
            "y": X[:, 1],
            "target": np.maximum(labels, 0.0),
            "weight": np.ones(len(X)) if weights is None else weights,
        }
        return validated(cls, {name: column.tolist() for name, column in columns.items()})

    def of_pair(self, pair: Pair) -> "Points":
        """Those of the pair's two sides, as the classes 0 and 1."""
        rows = pair.rows(self.targets)
        columns = self.ids, *self.X.T, 1.0 * (self.targets == pair.positive), self.weights
        own = {
            name: tuple(column[rows].tolist())
            for name, column in zip(Points.model_fields, columns, strict=True)
        }
        return Points.model_construct(None, **own)

    def __len__(self) -> int:
        return len(self.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and all(
            getattr(self, name) == getattr(other, name) for name in Points.model_fields
        )

    @cached_property
    def X(self) -> Floats:
        return np.column_stack([_array(self.x), _array(self.y)])

    @cached_property
    def targets(self) -> Floats:
        return _array(self.target)

    @cached_property
    def signs(self) -> Floats:
        """The two classes as the SVM's y: −1 for the first and +1 for the second."""
        return 2 * self.targets - 1

    @cached_property
    def ids(self) -> Ints:
        return np.fromiter(self.id, np.int64, len(self))

    @cached_property
    def weights(self) -> Floats:
        return _array(self.weight).copy()

    @cached_property
    def is_unweighted(self) -> bool:
        return bool((self.weights == 1).all())

    @cached_property
    def has_clash(self) -> bool:
        """Whether two points of different classes are in one place."""
        return len(set(zip(self.x, self.y, strict=True))) < len(
            set(zip(self.x, self.y, self.target, strict=True))
        )

    @cached_property
    def digest(self) -> bytes:
        return digest(self.X, self.signs, self.weights)
