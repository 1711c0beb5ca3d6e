"""The part of the plane that is shown."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np
from pydantic import model_validator

from core.arrays import Floats
from explorer.scene.base import MAX_COORDINATE, Coordinate, Value


@lru_cache(maxsize=64)
def _nodes(low: float, high: float, count: int) -> Floats:
    """Each frame of a drag asks for the same."""
    return np.linspace(low, high, count)


class Window(Value):
    """A rectangle of the plane."""

    x: tuple[Coordinate, Coordinate]
    y: tuple[Coordinate, Coordinate]

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        if not all(high - low > max(1e-13 * abs(high), 1e-150) for low, high in (self.x, self.y)):
            raise ValueError("each range must go from a lower to a clearly higher number")
        return self

    @classmethod
    def around(cls, *sets: Floats) -> "Window":
        X = np.concatenate(sets)
        low, high = (X.min(axis=0), X.max(axis=0)) if len(X) else (np.full(2, -2.0), np.full(2, 2.0))
        span = np.maximum(np.where(high > low, high - low, (high - low).max() or 20.0), 1e-9 * np.abs(high))
        pad = np.maximum(0.1 * span, 1e-140)
        x, y = np.column_stack([low - pad, high + pad]).clip(-MAX_COORDINATE, MAX_COORDINATE).tolist()
        return cls(x=x, y=y)

    def including(self, place: Sequence[float]) -> "Window":
        """Widened, on each axis along which the place lies outside."""
        wider = Window.around(np.array([self.x, self.y]).T, np.array([place], float))
        x, y = (
            (new[0] if value < old[0] else old[0], new[1] if value > old[1] else old[1])
            for value, old, new in zip(place, (self.x, self.y), (wider.x, wider.y), strict=True)
        )
        return Window(x=x, y=y)

    def filling(self, aspect: float) -> "Window":
        """Widened about its middle, until it is this many times as wide as high."""
        ranges = np.array([self.x, self.y])
        width = max(np.ptp(ranges[0]), aspect * np.ptp(ranges[1]))
        wider = ranges.mean(axis=1)[:, None] + np.outer([width, width / aspect], [-0.5, 0.5])
        x, y = wider.clip(-MAX_COORDINATE, MAX_COORDINATE).tolist()
        return Window(x=x, y=y)

    def grid(self, columns: int, rows: int) -> tuple[Floats, Floats]:
        return _nodes(*self.x, columns), _nodes(*self.y, rows)
