"""What a change of the task, or of the classes, does to the data."""

from contextlib import suppress

import numpy as np

from core.datasets import Task
from core.errors import InputError
from core.models.vote import REST
from explorer.data import loading
from explorer.data.splitting import has_edits, with_split
from explorer.data.tables import Selection
from explorer.scene.base import MAX_CLASSES
from explorer.scene.edits import Edit, SetData, SetSetup, new_data
from explorer.scene.points import Points
from explorer.scene.protocol.reactions import Reaction, edited
from explorer.scene.value import Data, Mode, Scene, Setup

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


def only_classes(scene: Scene, kept: list[int]) -> list[Edit]:
    """The other classes go with their points, and what the panels hold for a class follows it."""

    def of(points: Points) -> Points:
        rows = np.isin(points.targets, kept)
        targets = np.searchsorted(kept, points.targets[rows]).astype(float)
        return Points.of(points.X[rows], targets, points.ids[rows], points.weights[rows])

    # A table's rows could no longer be told from the user's edits.
    is_whole = scene.table and set(range(len(scene.table.classes or ()))) <= set(kept)
    rest = {"points": of(scene.points), "test": of(scene.test), "table": scene.table if is_whole else None}
    edits: list[Edit] = [SetData(data=_named(scene.data, tuple(scene.classes[n] for n in kept), **rest))]
    places = {old: new for new, old in enumerate(kept)} | {REST: REST}
    for index, panel in enumerate(scene.panels):
        stays, weights = panel.pair and len(kept) > 2 and set(panel.pair) <= set(places), panel.class_weight
        changes = {
            "pair": tuple(map(places.get, panel.pair or ())) if stays else None,
            "class_weight": weights
            if weights == "balanced"
            else tuple(weights[n] for n in kept if n < len(weights)),
        }
        edits.append(SetSetup(panel=index, setup=panel.setup.model_copy(update=changes)))
    return edits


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
    """The panels keep their kernel and C. Their other settings mean something else in another task."""
    if mode == scene.mode:
        return Reaction()
    reaction, panels = _for_mode(scene, mode), range(len(scene.panels) * (_task_of(mode) != scene.task))
    afresh = (SetSetup(panel=index, setup=Setup()) for index in panels)
    return reaction.model_copy(update={"edits": (*reaction.edits, *afresh)})


def _for_mode(scene: Scene, mode: Mode) -> Reaction:
    if (fresh := _from_the_source(scene, mode)) and fresh.mode == mode:
        return edited(*new_data(fresh))
    task, message = (
        _task_of(mode),
        "Your points stay. Data has sets that suit this task." * bool(len(scene.points)),
    )
    table = scene.table if task == scene.task else None  # it would give other rows now
    scene = scene.changed(task=task, table=table)
    edits: list[Edit] = [SetData(data=scene.data)]
    if mode == "many" and scene.mode == "two":
        edits = [SetData(data=(data := with_another_class(scene.data)))]
        message = f"Your points stay. Choose “{data.classes[-1]}” in the bar, and click to add some of it."
    elif mode == "two" and scene.mode == "many":
        edits, has_others = (
            only_classes(scene, [0, 1]),
            max([0, *scene.points.target, *scene.test.target]) > 1,
        )
        message = "The points of the other classes are removed. Undo goes back." * has_others
    return Reaction(edits=tuple(edits), message=message)
