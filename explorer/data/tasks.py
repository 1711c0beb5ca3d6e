"""Changes a scene's data when the user switches to another task.

A task is classification, regression or novelty detection. A mode is what the user picks on the page: it is
the task, with classification divided into "two" classes and "many".

A `Reaction` is the reply to the page: the edits that it should apply to the scene, and a message.
"""

from contextlib import suppress

from core.datasets import Task
from core.errors import InputError
from explorer.data import generated_points
from explorer.data.class_changes import has_points_outside, with_another_class, with_only_classes
from explorer.data.hand_edits import has_edits
from explorer.data.replacing import UNDO_HINT, adapt_panels, edits_to_show
from explorer.data.reselection import reselect
from explorer.data.table_selection import Selection
from explorer.data.train_test_split import with_split
from explorer.scene.edits import SetData
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Mode, Scene

MODE_TITLES: dict[Mode, str] = {
    "two": "Two classes",
    "many": "Many classes",
    "regress": "Regression",
    "novelty": "One class",
}
"""The name of each mode on the page."""


def switch_mode(scene: Scene, mode: Mode) -> Reaction:
    """Switch the scene to another mode, and keep the user's work.

    Points from a table are taken from it again for the new task. Generated points that the user has not
    edited are replaced by an example that suits it. In all other cases, or if that fails, the points stay.
    """
    scene = scene.whole  # with all its classes, even if a panel shows only two
    if mode == scene.mode:
        return Reaction()
    reaction = None
    if scene.table:
        reaction = _switch_with_table(scene, mode)
    elif scene.source and not has_edits(scene):
        reaction = _switch_to_example(scene, mode)
    return reaction or _switch_with_same_points(scene, mode)


def _mode_to_task(mode: Mode) -> Task:
    if mode == "two" or mode == "many":
        return "classify"
    return mode


def _switch_with_table(scene: Scene, mode: Mode) -> Reaction | None:
    """Take the points for the new mode from the scene's table. Return None if it cannot give them."""
    assert scene.table
    # A source without classes gets all those of its label column, up to the page's limit.
    keeps_classes = mode == "two" or scene.task != "classify"
    classes = scene.table.classes if keeps_classes else None
    source = scene.table.model_copy(update={"task": _mode_to_task(mode), "classes": classes})
    with suppress(InputError):
        available = Selection.from_source(source, scene.split).source.classes
        if mode == "two" and available:
            source = source.model_copy(update={"classes": available[:2]})
        elif mode == "many" and available and len(available) == 2:
            source = source.model_copy(update={"classes": None})
        result = reselect(
            scene.data, source, scene.split, keeps_added_classes=mode != "two", keeps_task=False
        )
        if result.data.mode == mode:  # A table with two classes cannot give many.
            return result.to_reaction(scene)
    return None


def _switch_to_example(scene: Scene, mode: Mode) -> Reaction | None:
    """Show the mode's example. Return None if the scene's split into training and test set fails on it."""
    with suppress(InputError):
        data = generated_points.example_data(generated_points.EXAMPLE_FOR_MODE[mode])
        data = generated_points.with_user_names(scene, data)
        data = with_split(data, scene.split)
        message = "" if generated_points.is_example(scene) else f"These new points suit the task. {UNDO_HINT}"
        return Reaction(edits=edits_to_show(scene, data), message=message)
    return None


def _switch_with_same_points(scene: Scene, mode: Mode) -> Reaction:
    """Change the task, and add a class or remove classes if the mode needs that."""
    data = scene.data.with_changes(task=_mode_to_task(mode))
    message = (
        "Your points stay. Choose Data for other points that suit this task." if len(scene.points) > 0 else ""
    )
    if mode == "many" and data.mode == "two":
        data = with_another_class(data)
        message = f"Your points stay. Choose “{data.classes[-1]}” in the bar, and click to add some of it."
    elif mode == "two" and data.mode == "many":
        removes_points = has_points_outside(data, [0, 1])
        data = with_only_classes(data, [0, 1])
        message = f"The points of the other classes are removed. {UNDO_HINT}" if removes_points else ""
    same_indices = {index: index for index in range(len(data.classes))}
    return Reaction(edits=(SetData(data=data), *adapt_panels(scene, data, same_indices)), message=message)
