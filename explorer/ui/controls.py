"""Controls. Each shows a value of the scene, and has a handler that turns its use into edits."""

import base64
from collections.abc import Callable, Mapping
from typing import Any

from core.errors import InputError
from explorer.scene.edits import Edit
from explorer.scene.options import MAX_OPTION
from explorer.scene.protocol.blocks import Action, Button, Choice, Input, Slider, Switch, TextField
from explorer.scene.protocol.reactions import Reaction, edited
from explorer.ui.style import format_number, in_notation


def handler_of(react: Callable[[Any], Reaction], kind: type) -> Callable[[Input], Reaction]:
    def handler(given: Input) -> Reaction:
        if not isinstance(given, kind):
            raise InputError("This control has changed since it was shown. Use it again.")
        return react(given)

    return handler


def button(
    label: str,
    *edits: Edit,
    on_press: Callable[[], Reaction] | None = None,
    name: str | None = None,
    look: str = "",
    disabled: bool = False,
    point: int | None = None,
    target: int | None = None,
) -> Button:
    """It makes the edits, or else runs `on_press`. With a `name`, the label may be the user's text."""
    return Button(
        name=name or label,
        label=label if name else in_notation(label),
        handler=lambda _: Reaction() if disabled else on_press() if on_press else edited(*edits),
        look=look,
        disabled=disabled,
        point=point,
        target=target,
    )


def thumbnail(svg: str, caption: str, detail: str, on_press: Callable[[], Reaction], current: bool) -> Button:
    image = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    plain = button(caption, on_press=on_press, look="thumbnail" + " current" * current)
    return plain.model_copy(update={"image": image, "detail": detail})


def action_button(
    label: str, action: Action, argument: str = "", look: str = "", disabled: bool = False
) -> Button:
    """A button for what the browser does by itself."""
    return Button(name=label, label=label, action=action, argument=argument, look=look, disabled=disabled)


def switch(name: str, label: str, on: bool, on_change: Callable[[bool], Reaction]) -> Switch:
    return Switch(name=name, label=in_notation(label), on=on, handler=lambda _: on_change(not on))


def choice(
    name: str,
    label: str,
    choices: Mapping[str, str],
    value: str,
    on_change: Callable[[str], Reaction],
    tabs: bool = False,
) -> Choice:
    return Choice(
        name=name,
        label=in_notation(label),
        value=value,
        choices=list(choices.items()),
        tabs=tabs,
        handler=handler_of(lambda key: on_change(key) if key in choices else Reaction(), str),
    )


def slider(
    name: str,
    label: str,
    value: float,
    low: float,
    high: float,
    step: float,
    on_change: Callable[[float], Reaction] | None,
    shown: float | None = None,
) -> Slider:
    """Without `on_change`, the page itself sets the option of this name."""
    return Slider(
        name=name,
        label=in_notation(label),
        value=value,
        shown=format_number(value if shown is None else shown),
        low=low,
        high=high,
        step=step,
        option=on_change is None,
        handler=handler_of(on_change, float) if on_change else None,
    )


def field(
    name: str,
    label: str,
    value: str,
    on_change: Callable[[str], Reaction],
    look: str = "",
    most: int = MAX_OPTION,
    lines: int = 1,
    live: bool = False,
    keeps_refused: bool = False,
) -> TextField:
    return TextField(
        name=name,
        label=in_notation(label),
        value=value,
        look=look,
        most=most,
        lines=lines,
        live=live,
        keeps_refused=keeps_refused,
        handler=handler_of(on_change, str),
    )
