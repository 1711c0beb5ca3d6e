"""A table for typing exact coordinates, and the names of classes and axes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from dash import html

from core.errors import InputError
from explorer.scene.value import MAX_NAME
from explorer.ui.blocks import Block, button, heading, note, row
from explorer.views.context import Context, View
from explorer.views.controls import entry, page_of, switch, typed_number

PAGE = 8


def render(context: Context) -> Iterator[Block]:
    scene, changed = context.scene, context.changed
    points = scene.points.model_dump(mode="json")
    edit: dict[str, Any] = {}
    shown, pager = page_of(context, np.arange(len(scene.points)), PAGE)
    problem = ""
    for name, typed in changed.items():
        axis, _, index = name.partition("-")
        if axis in ("x", "y") and int(index) < len(scene.points):
            try:
                points[axis][int(index)] = typed_number(
                    str(typed or ""), f"A coordinate of point {int(index) + 1}"
                )
                edit["move"] = [int(index), points["x"][int(index)], points["y"][int(index)]]
            except InputError as refusal:
                problem = str(refusal)
    yield note(problem, "problem") or note(
        "Enter applies a typed coordinate. A click on a class flips it.", "quiet"
    )
    for i in shown.tolist():
        fields = [
            entry(
                context,
                f"{axis}-{i}",
                f"{axis} of point {i + 1}",
                value=f"{points[axis][i]:.15g}",
                kind="unlabelled",
            )[1]
            for axis in "xy"
        ]
        flip = button(
            html.Span(scene.class_name(points["label"][i])), {"flip": [i]}, "chip", sign=points["label"][i]
        )
        yield row(
            button(str(i + 1), {"selected": [i]}, "link number", point=i),
            *fields,
            flip,
            button("Delete", {"remove": [i]}),
            kind="cells",
        )
    yield from [None] * (PAGE - len(shown))
    yield pager
    new = [
        entry(context, f"new-{axis}", f"New point: {axis}", "0", as_typed=True, kind="short") for axis in "xy"
    ]
    yield row(
        *(control for _, control in new),
        *(
            button(html.Span(f"Add to {name}"), action="tell", value=f"add={sign}")
            for sign, name in zip((-1, 1), scene.classes, strict=True)
        ),
    )
    yield heading("Names and axes")
    for field, labels in {
        "classes": ("Class −1", "Class +1"),
        "axes": ("Horizontal axis", "Vertical axis"),
    }.items():
        names = [
            entry(context, f"{field}-{n}", label, value=getattr(scene, field)[n], most=MAX_NAME)
            for n, label in enumerate(labels)
        ]
        yield row(*(control for _, control in names))
        if any(name.startswith(field) for name in changed):
            edit[field] = [typed for typed, _ in names]
    equal, control = switch(context, "equal", "Same scale on both axes", value=scene.equal_axes)
    yield row(control)
    if equal != scene.equal_axes:
        edit |= {"equal_axes": equal, "window": None}
    if "add" in changed:
        edit["add"] = [
            *(typed_number(typed, "A coordinate of the new point") for typed, _ in new),
            int(changed["add"]),
        ]
    context.edit = edit or None


VIEW = View("Points", None, render, live=False)
