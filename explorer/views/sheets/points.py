"""A table for typing exact coordinates, and the names of classes and axes."""

from functools import partial
from typing import Literal

import numpy as np

from explorer.data.typed import typed_number
from explorer.scene.base import MAX_NAME
from explorer.scene.edits import (
    AddPoint,
    MovePoint,
    RemovePoints,
    Rename,
    SelectPoints,
    SetEqualAxes,
    SetTarget,
    SetWindow,
)
from explorer.scene.protocol.blocks import Row
from explorer.scene.protocol.reactions import Reaction, edited
from explorer.scene.refusals import validated
from explorer.scene.value import Scene
from explorer.ui.blocks import Blocks, heading, note, row
from explorer.ui.controls import button, field, switch
from explorer.views.context import Context, View
from explorer.views.paging import page_of

PAGE = 8
NAMES: dict[Literal["classes", "axes"], tuple[str, str]] = {
    "classes": ("Class −1", "Class +1"),
    "axes": ("Horizontal axis", "Vertical axis"),
}


def _cells(scene: Scene, i: int) -> Row:
    id, target, place = scene.points.id[i], int(scene.points.target[i]), scene.points.X[i].tolist()

    def move(axis: int, typed: str) -> Reaction:
        place[axis] = typed_number(typed, f"A coordinate of point {i + 1}")
        return edited(
            MovePoint(id=id, x=place[0], y=place[1]), SetWindow(window=scene.window.including(place))
        )

    return row(
        button(str(i + 1), SelectPoints(ids=(id,)), name=f"select-{id}", look="link number", point=id),
        *(
            field(
                f"{name}-{id}", f"{name} of point {i + 1}", f"{place[n]:.15g}", partial(move, n), "unlabelled"
            )
            for n, name in enumerate("xy")
        ),
        button(scene.classes[target], SetTarget(id=id, target=1 - target), name=f"flip-{id}", target=target),
        button("Delete", RemovePoints(ids=(id,)), name=f"delete-{id}"),
        look="cells",
    )


def _new_point(context: Context) -> Row:
    scene, texts = context.scene, context.state.new_point

    def retype(axis: int, typed: str) -> Reaction:
        return Reaction(
            state=context.state_with(new_point=(typed, texts[1]) if axis == 0 else (texts[0], typed))
        )

    def add(target: int) -> Reaction:
        x, y = (typed_number(typed, "A coordinate of the new point") for typed in texts)
        return edited(AddPoint(x=x, y=y, target=target), SetWindow(window=scene.window.including((x, y))))

    return row(
        *(
            field(f"new-{name}", f"New point: {name}", texts[n], partial(retype, n), "short", MAX_NAME)
            for n, name in enumerate("xy")
        ),
        *(
            button(f"Add to {name}", on_press=partial(add, target), name=f"add-{target}")
            for target, name in enumerate(scene.classes)
        ),
    )


def _rename(of: str, index: int, name: str) -> Reaction:
    return edited(validated(Rename, {"of": of, "index": index, "name": name}))


def render(context: Context) -> Blocks:
    scene = context.scene
    shown, pager = page_of(context, np.arange(len(scene.points)), PAGE)
    yield note("Enter applies a typed coordinate. A click on a class flips it.", "quiet")
    yield from (_cells(scene, i) for i in shown.tolist())
    yield pager
    yield _new_point(context)
    yield heading("Names and axes")
    for of, labels in NAMES.items():
        yield row(
            *(
                field(f"{of}-{n}", label, getattr(scene, of)[n], partial(_rename, of, n), most=MAX_NAME)
                for n, label in enumerate(labels)
            )
        )
    yield row(
        switch(
            "equal",
            "Same scale on both axes",
            scene.equal_axes,
            lambda equal: edited(SetEqualAxes(equal=equal), SetWindow(window=scene.fitted_window())),
        )
    )


VIEW = View("Points", "", None, render, live=False, lead="sheet", modes=None)
