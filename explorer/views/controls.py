"""A view's controls. Each function returns the value in force and the block that shows it.

A control keeps its value as an option under its name. One that is given a `value` shows part of the scene
instead, and the view finds the user's change in `context.changed`.
"""

import json
import math
import re
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from dash import dcc, html

from core.arrays import Ints
from core.errors import InputError
from explorer.ui.blocks import Block, button, row
from explorer.ui.style import format_number, in_notation
from explorer.views.context import Context

_THOUSANDS = re.compile(r"(?<!^0)(?<!^-0),(?=\d{3}\b)")


def _id(name: str, kept: bool) -> dict[str, Any]:
    return {"control": name, "kept": kept}


def _plain(name: str, kept: bool, value: Any) -> dict[str, Any]:
    """For plain HTML controls, which the page wires up itself. Dash's own lists and boxes fail axe-core."""
    identity = f"control-{zlib.crc32(name.encode())}"
    return {"id": identity, "data-name": name, "data-kept": json.dumps(kept), "data-value": json.dumps(value)}


def _toggle(name: str, kept: bool, value: Any, pressed: bool) -> dict[str, Any]:
    """A button that sets the control to `value`."""
    settings = _plain(name, kept, value)
    return settings | {"id": f"{settings['id']}-{value}", "aria-pressed": json.dumps(pressed)}


def _labelled(label: str, *parts: Any, kind: str) -> Block:
    return html.Label([html.Span(in_notation(label)), *parts], className=f"control {kind}")


def _given(context: Context, name: str, default: Any, value: Any) -> Any:
    return context.options.get(name, default) if value is None else context.changed.get(name, value)


def slider(
    context: Context, name: str, label: str, low: float, high: float, default: float, step: float = 1,
    log: bool = False, value: float | None = None,
) -> tuple[float, Block]:  # fmt: skip
    """With `log`, the option holds the value's logarithm to base 10, and `step` is in decades."""
    if log:
        low, high, default = map(math.log10, (low, high, default))
    try:
        place = min(max(low, float(_given(context, name, default, value))), high)
    except (TypeError, ValueError):
        place = default
    place = round(place) if step == 1 else place
    chosen = float(f"{10**place:.2g}") if log else place
    track = dcc.Input(id=_id(name, value is None), type="range", min=low, max=high, step=step, value=place)
    return chosen, _labelled(
        label, track, html.Span(format_number(chosen), id=f"value-{name}", className="value"), kind="slider"
    )


def choice(
    context: Context, name: str, label: str, choices: Mapping[str, str], default: str | None = None,
    value: str | None = None, radio: bool = False,
) -> tuple[str, Block]:  # fmt: skip
    wishes = (_given(context, name, default, value), default, *choices)
    chosen = next(wish for wish in wishes if isinstance(wish, str) and wish in choices)
    if radio:
        named: dict[str, Any] = {"aria-label": in_notation(label)}
        tabs = [
            html.Button(title, **_toggle(name, value is None, key, key == chosen))
            for key, title in choices.items()
        ]
        return chosen, html.Div(tabs, className="control tabs", role="group", **named)
    options = [html.Option(title, value=json.dumps(key)) for key, title in choices.items()]
    return chosen, _labelled(
        label, html.Select(options, **_plain(name, value is None, chosen)), kind="choice"
    )


def switch(
    context: Context, name: str, label: str, default: bool = False, value: bool | None = None
) -> tuple[bool, Block]:
    on = bool(_given(context, name, default, value))
    settings = _toggle(name, value is None, not on, on) | {"id": _plain(name, False, None)["id"]}
    return on, html.Button(in_notation(label), className="switch", **settings)


def entry(
    context: Context, name: str, label: str, default: str = "", value: str | None = None,
    as_typed: bool = False, kind: str = "", most: int = 1000,
) -> tuple[str, Block]:  # fmt: skip
    """A line of text. It counts on Enter or on leaving the field, or at each key with `as_typed`."""
    typed = _given(context, name, default, value)
    typed = "" if typed is None else str(typed)
    field = dcc.Input(
        id=_id(name, value is None),
        type="text",
        value=typed,
        debounce=not as_typed,
        maxLength=most,
        autoComplete="off",
        spellCheck="false",
    )
    return typed, _labelled(label, field, kind=f"entry {kind}")


def text_area(name: str, label: str, value: str) -> Block:
    return _labelled(
        label, dcc.Textarea(id=_id(name, False), value=value, rows=5, spellCheck=False), kind="area"
    )


def typed_number(typed: str, what: str) -> float:
    """A number as people type it: 1,000 as the app writes a thousand, 0,5 as a half, or with “−”."""
    try:
        value = float(_THOUSANDS.sub("", typed.strip().replace("−", "-")).replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{what} must be a number; it is “{typed[:40]}”.")
    return value


def page_of(context: Context, order: Ints, size: int) -> tuple[Ints, Block]:
    """One page of the points in this order, and buttons to turn it. Selecting a point shows its page."""
    memo = context.memo if isinstance(context.memo, dict) else {}
    page, selected = (
        int(context.changed.get("page", memo.get("page")) or 0),
        list(context.scene.selected[-1:]),
    )
    if selected and selected != memo.get("selected"):
        page = int(np.flatnonzero(order == selected[0])[0]) // size
    last = max(len(order) - 1, 0) // size
    page = min(max(page, 0), last)
    context.memo = {"page": page, "selected": selected}
    turn = [
        button(label, action="tell", value=f"page={page + step}", disabled=not 0 <= page + step <= last)
        for label, step in (("Previous", -1), ("Next", 1))
    ]
    place = html.Span(
        f"{min(page * size + 1, len(order)):,}–{min((page + 1) * size, len(order)):,} of {len(order):,}"
    )
    return order[page * size : (page + 1) * size], row(turn[0], place, turn[1], kind="pager")
