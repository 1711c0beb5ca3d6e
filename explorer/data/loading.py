"""Makes a scene's data: from a generator, or from the rows and columns chosen from a table."""

import numpy as np

from core.analysis.selection import sample
from core.arrays import Floats
from core.datasets import GENERATORS
from core.errors import InputError
from explorer.data.reading import Dataset
from explorer.scene.base import MAX_NAME, MAX_POINTS
from explorer.scene.points import Points
from explorer.scene.refusals import validated
from explorer.scene.sources import Generated
from explorer.scene.value import Data, Panel, Scene

UNEQUAL = 5  # columns whose spreads differ by more than this factor do not share a scale


def generated(generator: str, **settings: object) -> Scene:
    noise = GENERATORS[generator].noise if generator in GENERATORS else 0
    source = validated(Generated, {"generator": generator, "noise": round(noise, 4)} | settings)
    return Scene(points=source.draw(), source=source)


def example() -> Scene:
    return generated("moons", size=60, noise=0.2, seed=4).changed(panels=[Panel(kernel="rbf(gamma=1)", C=10)])


def too_many(rows: int) -> str:
    return f"There are {rows:,} rows, and the page takes at most {MAX_POINTS:,} points."


def sampling_notice(rows: int) -> list[str]:
    return [f"{too_many(rows)} This is a stratified sample."] if rows > MAX_POINTS else []


def share_a_scale(X: Floats) -> bool:
    spread = X.std(axis=0)
    return bool(spread.min() == 0 or spread.max() <= UNEQUAL * spread.min())


def points_of(dataset: Dataset, first_id: int = 0) -> Points:
    """IDs count the table's rows. Too many are cut to a stratified sample; the caller asks the user first."""
    assert dataset.y is not None
    rows = np.sort(sample(dataset.y, MAX_POINTS))
    X = np.column_stack([dataset.X[rows], np.zeros(len(rows))])
    return Points.of(X, dataset.y[rows], first_id + np.flatnonzero(dataset.kept)[rows])


def from_dataset(training: Dataset, test: Points | None = None) -> Data:
    if training.X.shape[1] > 2:
        raise InputError("The page shows two columns. Choose two, or their principal components with --pca.")
    points = points_of(training)
    scaled = training.choice.standardise and not training.choice.pca
    axes = [name[: MAX_NAME - 15] + (", standardised" if scaled else "") for name in training.column_names]
    return Data().changed(
        points=points,
        test=test or Points(),
        next_id=len(training.kept),
        classes=[name[:MAX_NAME] for name in training.class_names],
        axes=[*axes, "(no second column)"][:2],
        equal_axes=training.choice.pca or share_a_scale(points.X),
    )
