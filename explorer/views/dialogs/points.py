"""The Points dialog, where the user edits the points by typing.

It lists the points a page at a time. The user types exact coordinates and weights, changes a point's class,
and deletes or adds points. Below the list, the user names the classes and the axes, adds or removes a class,
and chooses whether both axes have the same scale.

A point's "target" is the index of its class. A control is named by its point's ID and not by its row, so that
it still reaches the same point after an earlier row has been deleted.
"""

import re
from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np

from explorer.data.class_changes import keep_only_classes, with_another_class
from explorer.data.typed_numbers import parse_typed_number, parse_typed_weight
from explorer.scene.base_types import MAX_CLASSES, MAX_NAME_LENGTH
from explorer.scene.edits import (
    AddPoint,
    MovePoint,
    RemovePoints,
    Rename,
    SelectPoints,
    SetData,
    SetEqualAxes,
    SetTarget,
    SetWeight,
    SetWindow,
)
from explorer.scene.protocol.blocks import Row, RowItem
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import DEFAULT_CLASS_NAMES, Scene
from explorer.scene.validation import validated
from explorer.ui.blocks import Blocks, heading, note, row
from explorer.ui.controls import button, choice, switch, text_field
from explorer.views.context import Context
from explorer.views.paging import paginate
from explorer.views.view import View

POINTS_PER_PAGE = 8
COORDINATE_NAMES = ("x", "y")
MAX_CLASS_NAME_LENGTH = 40  # in the menu that removes a class

# How many characters the fields have room for, and the significant digits that a number in them may have.
COORDINATE_WIDTH = 10
WEIGHT_WIDTH = 7
MIN_DIGITS, MAX_DIGITS = 3, 15


def render(context: Context) -> Blocks:
    """Yield a page of the list of points, the row for a new point, and the section on names and axes."""
    scene = context.scene
    page_indices, pager = paginate(context, np.arange(len(scene.points)), POINTS_PER_PAGE)
    yield note(_instructions(scene), "quiet")
    if len(scene.points) > 0:
        yield _column_headings(scene)
    for index in page_indices.tolist():
        yield _point_row(scene, index)
    yield pager
    yield _new_point_row(context)

    yield heading("Names and axes")
    if scene.task == "classify":
        yield _name_fields("classes", scene.classes, _class_field_labels(scene))
        yield _add_or_remove_class_row(scene)
    yield _name_fields("axes", scene.axes, ("Horizontal axis", "Vertical axis"))
    yield row(switch("equal", "Same scale on both axes", scene.equal_axes, partial(_set_equal_axes, scene)))


def _instructions(scene: Scene) -> str:
    text = "Enter applies a typed number."
    if scene.mode == "two":
        text += " A click on a class flips it."
    elif scene.mode == "many":
        text += " A click on a class gives the next."
    return text


def _column_headings(scene: Scene) -> Row:
    """Return the list's headings. Each one's CSS class gives it the width of its column."""
    x_name, y_name = scene.axes
    return row(
        note("No.", "number"),
        note(x_name or "x", "coordinate"),
        note(y_name or "y", "coordinate"),
        note("Weight", "narrow"),
        note("Class", "chip-column") if scene.task == "classify" else None,
        look="cells headings",
    )


def _point_row(scene: Scene, index: int) -> Row:
    """Return the controls for one point: its number, coordinates, weight and class, and a Delete button."""
    point_id = scene.points.id[index]
    number = index + 1  # as the user counts
    coordinates = scene.points.X[index].tolist()

    def set_coordinate(axis: int, typed: str) -> Reaction:
        position = list(coordinates)
        position[axis] = parse_typed_number(typed, f"A coordinate of point {number}")
        x, y = position
        return react_with_edits(
            MovePoint(id=point_id, x=x, y=y), SetWindow(window=scene.window.including(position))
        )

    def set_weight(typed: str) -> Reaction:
        weight = parse_typed_weight(typed, f"The weight of point {number}")
        return react_with_edits(SetWeight(id=point_id, weight=weight))

    select = SelectPoints(ids=(point_id,))
    cells: list[RowItem] = [
        button(str(number), select, name=f"select-{point_id}", look="link number", point=point_id)
    ]

    for axis, name in enumerate(COORDINATE_NAMES):
        text = _format_to_fit(coordinates[axis], COORDINATE_WIDTH)
        on_change = partial(set_coordinate, axis)
        cells.append(
            text_field(f"{name}-{point_id}", f"{name} of point {number}", text, on_change, "unlabelled")
        )

    weight_text = _format_to_fit(scene.points.weight[index], WEIGHT_WIDTH)
    weight_label = f"Weight of point {number}"
    cells.append(text_field(f"weight-{point_id}", weight_label, weight_text, set_weight, "unlabelled narrow"))

    if scene.task == "classify":
        target = int(scene.points.target[index])
        to_next_class = SetTarget(id=point_id, target=(target + 1) % len(scene.classes))
        cells.append(button(scene.classes[target], to_next_class, name=f"flip-{point_id}", target=target))

    remove = RemovePoints(ids=(point_id,))
    cells.append(button("Delete", remove, name=f"delete-{point_id}", look="icon icon-close delete"))
    return row(*cells, look="cells")


def _format_to_fit(value: float, width: int) -> str:
    """Write the value with as many digits as fit into `width` characters. The scene keeps all of them."""
    for digits in range(MAX_DIGITS, MIN_DIGITS - 1, -1):
        # Shorten the exponent: "1e+20" becomes "1e20", and "1e-07" becomes "1e-7".
        text = re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.{digits}g}")
        if len(text) <= width:
            break
    return text


def _new_point_row(context: Context) -> Row:
    """Return the fields for a new point's coordinates, and a button for each class that it may join."""
    scene = context.scene
    typed_coordinates = (
        context.state.new_point
    )  # They stay text, outside the scene, until the point is added.

    def remember_typed(axis: int, typed: str) -> Reaction:
        texts = list(typed_coordinates)
        texts[axis] = typed
        return Reaction(state=context.state_with(new_point=tuple(texts)))

    def add_point(target: int) -> Reaction:
        x, y = (parse_typed_number(typed, "A coordinate of the new point") for typed in typed_coordinates)
        return react_with_edits(
            AddPoint(x=x, y=y, target=target), SetWindow(window=scene.window.including((x, y)))
        )

    controls: list[RowItem] = []
    for axis, name in enumerate(COORDINATE_NAMES):
        on_change = partial(remember_typed, axis)
        text = typed_coordinates[axis]
        controls.append(
            text_field(f"new-{name}", f"New point: {name}", text, on_change, "short", MAX_NAME_LENGTH)
        )

    button_labels = [f"Add to {name}" for name in scene.classes] if scene.task == "classify" else ["Add"]
    for target, label in enumerate(button_labels):
        controls.append(button(label, on_press=partial(add_point, target), name=f"add-{target}"))
    return row(*controls)


def _class_field_labels(scene: Scene) -> Sequence[str]:
    if scene.mode == "two":
        return DEFAULT_CLASS_NAMES
    return [f"Class {index + 1}" for index in range(len(scene.classes))]


def _name_fields(kind: Literal["classes", "axes"], names: Sequence[str], labels: Sequence[str]) -> Row:
    """Return a text field for each class or each axis, which shows its name and renames it."""

    def rename(index: int, name: str) -> Reaction:
        return react_with_edits(validated(Rename, {"of": kind, "index": index, "name": name}))

    fields = [
        text_field(f"{kind}-{index}", label, names[index], partial(rename, index), max_length=MAX_NAME_LENGTH)
        for index, label in enumerate(labels)
    ]
    return row(*fields)


def _add_or_remove_class_row(scene: Scene) -> Row:
    """Return a button that adds a class and, with more than two classes, a menu that removes one."""

    def add_class() -> Reaction:
        return react_with_edits(SetData(data=with_another_class(scene.data)))

    def remove_class(key: str) -> Reaction:
        kept_targets = [target for target in range(len(scene.classes)) if str(target) != key]
        return keep_only_classes(scene, kept_targets)

    add_button = button("Add a class", on_press=add_class, disabled=len(scene.classes) == MAX_CLASSES)
    if scene.mode != "many":
        return row(add_button)

    entries = {"": "Choose…"}
    for target, name in enumerate(scene.classes):
        entries[str(target)] = name[:MAX_CLASS_NAME_LENGTH]
    return row(add_button, choice("remove-class", "Remove a class and its points", entries, "", remove_class))


def _set_equal_axes(scene: Scene, equal: bool) -> Reaction:
    """Give the axes one scale or separate scales, and fit the window to the points."""
    return react_with_edits(SetEqualAxes(equal=equal), SetWindow(window=scene.fitted_window()))


VIEW = View(title="Points", group=None, render=render, updates_during_drag=False, lead="sheet", modes=None)
