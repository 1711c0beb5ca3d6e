"""The dialog "Figure for print", which previews a figure, lets the user set it up, and saves it.

The size, the format and the like are stored among the scene's options. The layers, which are the things that
a panel draws, are not: their switches change the panels themselves, so the plane beside the dialog follows.

The static site lacks Matplotlib, which draws the figure. There the page itself saves a picture of the plane.
"""

from functools import partial

from core.errors import InputError
from explorer.data.typed_numbers import parse_typed_number
from explorer.edition import IS_SITE
from explorer.export.dialogs.preview import preview_figure
from explorer.export.paper.settings import (
    FIGURES_NEED_APP,
    FORMAT,
    GREY,
    KIND,
    LEGEND,
    SIZE_OPTIONS,
    TITLE,
    FigureSettings,
    check_setting_range,
    figure_kinds,
)
from explorer.export.view_notices import figure_left_out_view_notice
from explorer.plane.layers import LAYER_MODES, LAYER_TITLES, LINEAR_ONLY_LAYERS
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.edits import SetLayers
from explorer.scene.panel import Layer
from explorer.scene.protocol.blocks import Choice, Row, Switch, TextField
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, heading, note, row
from explorer.ui.controls import action_button, choice, switch, text_field
from explorer.views.context import Context
from explorer.views.view import View

_LIFT_LAYERS: tuple[Layer, ...] = ("points", "support", "errors", "field", "boundary", "margins")
"""The layers that a figure of the 3D lift can draw."""
_POINT_LABEL_CHOICES = {"none": "None", "number": "1, 2, 3", "coordinates": "(x, y)", "alpha": "α"}
_MAX_NUMBER_LENGTH = 12  # characters in a text field


def render(context: Context) -> Blocks:
    """Yield the dialog's content: the preview, the buttons that save, and the figure's settings."""
    scene = context.scene
    settings = FigureSettings.from_scene(scene)
    try:
        # Copying counts as reading the whole scene, so the page asks for a new preview after any change.
        image, warnings = preview_figure(scene.model_copy(), settings)
    except InputError as refusal:
        can_save = False
        warnings = []
        yield note(str(refusal), "problem")
    else:
        can_save = True
        yield image

    yield _save_row(scene, can_save)
    yield _size_row(settings)
    if settings.format == "png":
        width, height = settings.pixels
        yield note(f"{width:,} × {height:,} pixels", "quiet")
    yield note(" ".join(warnings))  # An empty text gives no note.
    yield note(figure_left_out_view_notice(scene, settings))
    yield row(
        GREY.control(scene, "Greyscale"),
        LEGEND.control(scene, "Legend"),
        TITLE.with_default(settings.title).control(scene, "Kernel and C as title"),
    )

    yield heading("What it shows")
    yield row(_kind_menu(scene), _point_labels_menu(scene, settings))
    yield row(*_layer_switches(scene, settings), look="switches")
    yield note(
        "The question has only the points, their labels and the grid. The solution always has the boundary.",
        "quiet",
    )


def render_in_site(context: Context) -> Blocks:
    """Yield the dialog's content in the static site: a button that saves the plane, and its layers."""
    scene = context.scene
    settings = FigureSettings(kind="panel")
    subject = "the selected panel" if len(scene.panels) > 1 else "the plane"
    yield row(
        action_button("Save as PNG", "save-plane", look="primary"),
        note(f"The picture shows {subject} as it is on the screen.", "quiet"),
    )
    yield note(FIGURES_NEED_APP, "quiet")

    yield heading("What it shows")
    yield row(_point_labels_menu(scene, settings))
    yield row(*_layer_switches(scene, settings), look="switches")


def _save_row(scene: Scene, can_save: bool) -> Row:
    return row(
        FORMAT.control(scene, "Format", tabs=True),
        action_button("Save", "save-figure", "figure", look="primary", disabled=not can_save),
        action_button("Save question and solution", "save-figure", "pair", disabled=not can_save),
    )


def _size_row(settings: FigureSettings) -> Row:
    text_fields = [
        _number_field(settings, "width", "Width, cm"),
        _number_field(settings, "height", "Height, cm"),
        _number_field(settings, "font_size", "Type, pt"),
    ]
    if settings.format == "png":
        text_fields.append(_number_field(settings, "dpi", "Dots per inch"))
    return row(*text_fields)


def _number_field(settings: FigureSettings, setting_name: str, label: str) -> TextField:
    """Return the text field for one number of the settings. Emptying it brings back the default."""
    option = SIZE_OPTIONS[setting_name]

    def change_number(text: str) -> Reaction:
        if not text.strip():
            return react_with_edits(option.reset())
        number = parse_typed_number(text, f"“{label}”")
        return react_with_edits(option.edit(check_setting_range(setting_name, number)))

    value = getattr(settings, setting_name)
    return text_field(
        option.name, label, f"{value:g}", change_number, look="short", max_length=_MAX_NUMBER_LENGTH
    )


def _kind_menu(scene: Scene) -> Choice | None:
    """Return the menu that chooses between one panel, all panels and the lift, if there is a choice."""
    kinds = figure_kinds(scene)
    if len(kinds) == 1:
        return None
    return KIND.with_choices(kinds).control(scene, "Figure of")


def _point_labels_menu(scene: Scene, settings: FigureSettings) -> Choice | None:
    """Return the menu that chooses what is written beside each point. The lift has no such labels."""
    if settings.kind == "lift":
        return None

    def choose_labels(point_labels: str) -> Reaction:
        if point_labels == "none":
            return _switch_layer(scene, settings, "labels", is_on=False)
        return _switch_layer(scene, settings, "labels", is_on=True, point_labels=point_labels)

    current_choice = scene.panel.labels if "labels" in scene.panel.layers else "none"
    return choice("labels", "Labels on points", _POINT_LABEL_CHOICES, current_choice, choose_labels)


def _layer_switches(scene: Scene, settings: FigureSettings) -> list[Switch]:
    """Return a switch for each layer that would change this figure."""
    switches = []
    for layer in _possible_layers(scene, settings):
        if layer == "labels":
            continue  # The labels have a menu in place of a switch.
        if _has_something_to_draw(layer, scene, settings):
            on_change = partial(_switch_layer, scene, settings, layer)
            switches.append(switch(layer, LAYER_TITLES[layer], layer in scene.panel.layers, on_change))
    return switches


def _possible_layers(scene: Scene, settings: FigureSettings) -> list[Layer]:
    """Return the layers that exist for this kind of figure, and for the task of the selected panel."""
    if settings.kind == "lift":
        return list(_LIFT_LAYERS)
    mode = scene_for_panel(scene, scene.active).mode
    # LAYER_MODES lists only the layers that some tasks lack.
    return [layer for layer in LAYER_TITLES if layer not in LAYER_MODES or mode in LAYER_MODES[layer]]


def _has_something_to_draw(layer: Layer, scene: Scene, settings: FigureSettings) -> bool:
    panels = [scene.panels[index] for index in settings.panel_indices(scene)]
    if layer == "test":
        return len(scene.test) > 0
    if layer == "ghost":  # a boundary that the user has pinned, to compare it with later ones
        return any(panel.ghost for panel in panels)
    if layer in LINEAR_ONLY_LAYERS:
        return any(panel.parsed_kernel.name == "linear" for panel in panels)
    return True


def _switch_layer(
    scene: Scene, settings: FigureSettings, layer: Layer, is_on: bool, point_labels: str | None = None
) -> Reaction:
    """Switch a layer on or off in all the figure's panels. If `point_labels` is given, set that too."""
    edits = []
    for index in settings.panel_indices(scene):
        panel = scene.panels[index]
        layers = [other for other in panel.layers if other != layer]
        if is_on:
            layers.append(layer)
        labels = point_labels or panel.labels
        edits.append(SetLayers.model_validate({"panel": index, "layers": tuple(layers), "labels": labels}))
    return react_with_edits(*edits)


VIEW = View(
    title="Figure for print",
    group=None,
    render=render_in_site if IS_SITE else render,
    updates_during_drag=False,
    lead="sheet",  # the protocol's word for a dialog
    options=(KIND, FORMAT, *SIZE_OPTIONS.values(), GREY, LEGEND, TITLE),
    modes=None,
)
