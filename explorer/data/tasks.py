"""What a change of the task, or of the classes, does to the data."""

from contextlib import suppress

import numpy as np

from core.datasets import Task
from core.errors import InputError
from explorer.data import loading
from explorer.data.splitting import has_edits, with_split
from explorer.data.tables import Selection
from explorer.scene.base import MAX_CLASSES
from explorer.scene.edits import SetData, new_data
from explorer.scene.points import Points
from explorer.scene.protocol.reactions import Reaction, edited
from explorer.scene.value import Data, Mode, Scene

TITLES: dict[Mode, str] = {
    "two": "Two classes",
    "many": "Many classes",
    "regress": "Regression",
    "novelty": "One class",
}


def _task_of(mode: Mode) -> Task:
    return "classify" if mode == "two" or mode == "many" else mode


def _named(data: Data, classes: tuple[str, ...], **changes: object) -> Data:
    """The app's own names follow the number of classes."""
    is_own = data.classes == loading.lettered(len(data.classes))
    return data.changed(
        classes=loading.lettered(len(classes)) if is_own else classes, window=data.window, **changes
    )


def with_another_class(data: Data) -> Data:
    if len(data.classes) == MAX_CLASSES:
        raise InputError(f"The page takes at most {MAX_CLASSES} classes.")
    names = (f"Class {n}" for n in range(len(data.classes) + 1, 2 * MAX_CLASSES + 2))
    return _named(data, (*data.classes, next(name for name in names if name not in data.classes)))


def with_classes(data: Data, kept: list[int]) -> Data:
    """Without the other classes and their points."""

    def of(points: Points) -> Points:
        rows = np.isin(points.targets, kept)
        targets = np.searchsorted(kept, points.targets[rows]).astype(float)
        return Points.of(points.X[rows], targets, points.ids[rows], points.weights[rows])

    return _named(data, tuple(data.classes[n] for n in kept), points=of(data.points), test=of(data.test))


def _from_the_source(scene: Scene, mode: Mode) -> Data | None:
    """Points that the user has not touched are made afresh for the task, if their source allows."""
    with suppress(InputError):
        if scene.source and not has_edits(scene):
            return with_split(loading.example_data(loading.FIRST[mode]), scene.split)
        if scene.table and not has_edits(scene):
            classes = scene.table.classes if mode == "two" else None
            source = scene.table.model_copy(
                update={"task": _task_of(mode), "classes": classes and classes[:2]}
            )
            selection = Selection.of(source, scene.split)
            if mode == "two" and selection.source.classes:
                source = selection.source.model_copy(update={"classes": selection.source.classes[:2]})
            return Selection.of(source, scene.split).data()
    return None


def switched(scene: Scene, mode: Mode) -> Reaction:
    if mode == scene.mode:
        return Reaction()
    if (fresh := _from_the_source(scene, mode)) and fresh.mode == mode:
        return edited(*new_data(fresh))
    task, message = _task_of(mode), ""
    data = scene.data.changed(task=task, table=scene.table and scene.table.model_copy(update={"task": task}))
    if mode == "many" and len(data.classes) == 2:
        data = with_another_class(data)
        message = f"Your points stay. Choose “{data.classes[-1]}” in the bar, and click to add some of it."
    elif mode == "two" and len(data.classes) > 2:
        data = with_classes(data, [0, 1])
        if len(data.points) + len(data.test) < len(scene.points) + len(scene.test):
            message = "The points of the other classes are removed. Undo goes back."
    elif len(data.points):
        message = "Your points stay. Data has sets that suit this task."
    return Reaction(edits=(SetData(data=data),), message=message)
