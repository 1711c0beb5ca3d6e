"""Builds the controls that views show: buttons, switches, menus, sliders and text fields.

A control keeps no value of its own. It shows a value from the scene, and has a handler. The handler stays on
the server, and turns the user's input into a `Reaction`: edits to the scene, and perhaps a message. When the
user uses a control, the page sends its `name`, by which the server finds it among the view's controls.

A label may contain symbols such as "@w", which are written in the notation that the user has chosen. A `look`
is a list of CSS classes, separated by spaces.
"""

import base64
from collections.abc import Callable, Mapping
from typing import Any

from core.errors import InputError
from explorer.scene.edits import Edit
from explorer.scene.options import MAX_OPTION_LENGTH
from explorer.scene.protocol.blocks import Action, Button, Choice, ControlInput, Slider, Switch, TextField
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number


def type_checked_handler(
    react: Callable[[Any], Reaction], input_type: type
) -> Callable[[ControlInput], Reaction]:
    """Return a handler that checks the type of the user's input, and then passes the input to `react`."""

    def handler(user_input: ControlInput) -> Reaction:
        if not isinstance(user_input, input_type):
            raise InputError("This control has changed since it was shown. Use it again.")
        return react(user_input)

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
    """Return a button that runs `on_press` if that is given, and otherwise makes the edits.

    By default the label is also the button's name. If a `name` is given, the label is shown exactly as it is,
    so it may be a text that the user wrote.

    `point` is the ID of a point, which is marked on the plane while the pointer is over the button. `target`
    is the index of a class, whose marker the button shows.
    """

    def handler(_: ControlInput) -> Reaction:
        if disabled:
            return Reaction()
        if on_press is not None:
            return on_press()
        return react_with_edits(*edits)

    return Button(
        name=name or label,
        label=label if name else in_notation(label),
        handler=handler,
        look=look,
        disabled=disabled,
        point=point,
        target=target,
    )


def svg_data_url(svg: str) -> str:
    """Return a URL that holds the picture itself, for an <img> element."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def thumbnail(svg: str, caption: str, detail: str, on_press: Callable[[], Reaction], current: bool) -> Button:
    """Return a button with a small picture, a caption and a detail. A `current` one is highlighted."""
    look = "thumbnail current" if current else "thumbnail"
    text_button = button(caption, on_press=on_press, look=look)
    return text_button.model_copy(update={"image": svg_data_url(svg), "detail": detail})


def action_button(
    label: str, action: Action, argument: str = "", look: str = "", disabled: bool = False
) -> Button:
    """Return a button without a handler. The browser carries out its action, with this argument."""
    return Button(name=label, label=label, action=action, argument=argument, look=look, disabled=disabled)


def switch(name: str, label: str, on: bool, on_change: Callable[[bool], Reaction]) -> Switch:
    """Return a switch that is now on or off. When it is pressed, `on_change` gets the opposite state."""
    return Switch(name=name, label=in_notation(label), on=on, handler=lambda _: on_change(not on))


def choice(
    name: str,
    label: str,
    choices: Mapping[str, str],
    value: str,
    on_change: Callable[[str], Reaction],
    tabs: bool = False,
) -> Choice:
    """Return a menu, or with `tabs` a row of tabs.

    `choices` gives each entry's title by its key. `value` is the selected key. `on_change` gets a new key.
    """

    def select(key: str) -> Reaction:
        if key not in choices:  # The entry has gone since the page showed it.
            return Reaction()
        return on_change(key)

    return Choice(
        name=name,
        label=in_notation(label),
        value=value,
        choices=list(choices.items()),
        tabs=tabs,
        handler=type_checked_handler(select, str),
    )


def slider(
    name: str,
    label: str,
    value: float,
    low: float,
    high: float,
    step: float,
    on_change: Callable[[float], Reaction] | None,
    displayed_value: float | None = None,
) -> Slider:
    """Return a slider whose knob stands at `value`, between `low` and `high`.

    The number beside it is `displayed_value`, or by default `value`. The two differ on a logarithmic slider.
    If `on_change` is None, the page itself stores the knob's position in the scene's option of this name.
    """
    return Slider(
        name=name,
        label=in_notation(label),
        value=value,
        shown=format_number(value if displayed_value is None else displayed_value),
        low=low,
        high=high,
        step=step,
        option=on_change is None,
        handler=None if on_change is None else type_checked_handler(on_change, float),
    )


def text_field(
    name: str,
    label: str,
    value: str,
    on_change: Callable[[str], Reaction],
    look: str = "",
    max_length: int = MAX_OPTION_LENGTH,
    lines: int = 1,
    live: bool = False,
    keeps_refused: bool = False,
) -> TextField:
    """Return a text field that is `lines` lines high, and takes up to `max_length` characters.

    `on_change` gets the text when the user presses Enter or leaves the field, or after each key if the field
    is `live`. It may refuse the text by raising an InputError. The field then goes back to `value`, unless
    `keeps_refused` is set, which leaves the text there to be corrected.
    """
    return TextField(
        name=name,
        label=in_notation(label),
        value=value,
        look=look,
        most=max_length,
        lines=lines,
        live=live,
        keeps_refused=keeps_refused,
        handler=type_checked_handler(on_change, str),
    )
