"""Puts data into a scene: from a generator, or from a table and the user's choices."""

from typing import Any

import numpy as np

from core.analysis.selection import sample
from core.arrays import Floats
from core.datasets import GENERATORS
from core.errors import InputError
from explorer.data.reading import Dataset
from explorer.scene.value import MAX_NAME, MAX_POINTS, Panel, Points, Scene, Source, validated

UNEQUAL = 5  # columns whose spreads differ by more than this factor do not share a scale
_BLANK = Scene()
_DATA_FIELDS = ("points", "test", "classes", "axes", "equal_axes", "window", "source", "selected")


def data_of(scene: Scene) -> dict[str, Any]:
    """The fields that new data replaces. Panels and the open view stay."""
    return scene.model_dump(mode="json", include=set(_DATA_FIELDS))


def generated(generator: str, **settings: Any) -> Scene:
    noise = GENERATORS[generator].noise if generator in GENERATORS else 0
    source = validated(Source, {"generator": generator, "noise": round(noise, 4)} | settings)
    return _BLANK.changed(points=source.draw(), source=source)


def example() -> Scene:
    return generated("moons", size=60, noise=0.2, seed=4).changed(panels=[Panel(kernel="rbf(gamma=1)", C=10)])


def too_many(rows: int) -> str:
    return f"There are {rows:,} rows, and the page takes at most {MAX_POINTS:,} points."


def sampling_notice(rows: int) -> list[str]:
    return [f"{too_many(rows)} This is a stratified sample."] if rows > MAX_POINTS else []


def share_a_scale(X: Floats) -> bool:
    spread = X.std(axis=0)
    return bool(spread.min() == 0 or spread.max() <= UNEQUAL * spread.min())


def from_dataset(training: Dataset, test: Dataset | None = None) -> Scene:
    """A set beyond the page's limit is cut to a stratified sample; the caller asks the user first."""
    if training.X.shape[1] > 2:
        raise InputError("The page shows two columns. Choose two, or their principal components with --pca.")
    points = _points(training.X, training.y)
    scaled = training.choice.standardise and not training.choice.pca
    axes = [name[: MAX_NAME - 15] + (", standardised" if scaled else "") for name in training.column_names]
    return _BLANK.changed(
        points=points,
        test=_points(test.X, test.y) if test else Points(),
        classes=[name[:MAX_NAME] for name in training.class_names],
        axes=[*axes, "(no second column)"][:2],
        equal_axes=training.choice.pca or share_a_scale(points.X),
    )


def _points(X: Floats, y: Floats | None) -> Points:
    assert y is not None
    rows = np.sort(sample(y, MAX_POINTS))
    return Points.of(np.column_stack([X[rows], np.zeros(len(rows))]), y[rows])
