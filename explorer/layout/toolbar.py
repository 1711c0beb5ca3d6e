"""Builds the toolbar at the top of the page, with its tools for editing points and its menus.

Each button only names an action, which the page's JavaScript performs (see `elements.py`).
assets/js/pane/toolbar.js keeps the buttons up to date, for example by marking the tool that is in use.
"""

from dash import html

from explorer.data import tasks
from explorer.edition import needs_installed_app
from explorer.layout.elements import (
    button_group,
    button_row,
    data_attributes,
    icon_button,
    menu,
    menu_note,
    menu_section,
    text_button,
)
from explorer.layout.lessons_menu import lessons_menu
from explorer.plane.layers import LAYER_MODES, LAYER_TITLES, LINEAR_ONLY_LAYERS
from explorer.plane.panel_setup import CLASS_WEIGHT_TITLES, SCHEME_TITLES
from explorer.scene.base_types import MAX_CLASSES
from explorer.scene.panel import Layer
from explorer.service.startup_settings import StartupSettings
from explorer.views import VIEWS


def app_toolbar(start: StartupSettings, is_site: bool = False) -> html.Header:
    """Return the toolbar of the whole app. `start` supplies the lessons, and says whether it is shared.

    With `is_site` it is the static site's toolbar, which cannot start a live class or publish a site.
    """
    panel_buttons = [
        text_button("Compare", "compare", tooltip="Four kernels side by side"),
        icon_button("Add a panel", "add-panel", icon="panel"),
    ]
    return html.Header(
        [
            html.H1("SVM Explorer"),
            text_button("Data", "sheet", "data", control="data"),  # The action "sheet" opens a dialog.
            _task_menu(),
            *_editing_tools(has_side_pane=True),
            button_group("panels", panel_buttons),
            html.Div(className="spacer"),
            _layers_menu(),
            _explore_menu(),
            lessons_menu(start),
            _share_menu(is_shared=bool(start.network_url), is_site=is_site),
            _display_menu(is_site),
            text_button("Stop presenting", "present", "stop"),
        ],
        id="bar",
    )


def widget_toolbar() -> html.Header:
    """Return the toolbar of a notebook's widget, which has only the tools for editing points."""
    return html.Header(_editing_tools(has_side_pane=False), id="bar")


def _editing_tools(has_side_pane: bool) -> list[html.Div]:
    """Return the groups of buttons that choose a class, edit points, undo, and zoom to fit."""
    # There is a button for every possible class. The page labels those that exist, and hides the others.
    class_buttons = [text_button("", "class", str(index)) for index in range(MAX_CLASSES)]
    if has_side_pane:
        class_buttons.append(icon_button("Add a class", "add-class", icon="more"))

    point_tools = [
        icon_button("Add and move points (A)", "tool", "add", icon="add"),
        icon_button("Spray points (S)", "tool", "spray", icon="spray"),
        icon_button("Flip labels (L)", "tool", "flip", icon="flip"),
        icon_button("Weigh points (W)", "tool", "weigh", icon="weigh"),
        icon_button("Erase points (E)", "tool", "erase", icon="erase"),
    ]
    if has_side_pane:
        point_tools.append(icon_button("Type coordinates", "sheet", "points", icon="table"))
    point_tools.append(icon_button("Clear all points", "clear", icon="clear"))

    history_buttons = [
        icon_button("Undo (Ctrl+Z)", "undo", icon="undo"),
        icon_button("Redo (Ctrl+Shift+Z)", "redo", icon="redo"),
    ]
    return [
        button_group("points", class_buttons),
        button_group("points", point_tools),
        button_group("points", history_buttons),
        button_group("zoom", [icon_button("Fit the view to the data (0)", "fit-view", icon="fit")]),
    ]


def _task_menu() -> html.Details:
    """Return the menu of learning tasks, such as two classes or regression."""
    buttons = [text_button(title, "task", mode) for mode, title in tasks.MODE_TITLES.items()]
    schemes = [text_button(title, "setup", f"multiclass {key}") for key, title in SCHEME_TITLES.items()]
    weights = [
        text_button(title, "setup", f"class_weight {key}") for key, title in CLASS_WEIGHT_TITLES.items()
    ]
    sections = [
        menu_section(buttons),
        menu_section(schemes, "With many classes"),
        menu_section(weights, "Class weights"),
    ]
    return menu("Task", sections, control="data")


def _layers_menu() -> html.Details:
    """Return the menu that turns the layers of the picture on and off, such as the margins or the grid."""
    point_switches = _layer_switches("points", "test", "support", "errors", "labels")
    label_choices = button_row("labels", {"number": "1, 2, 3", "coordinates": "(x, y)", "alpha": "α"})
    plane_switches = _layer_switches(
        "field", "boundary", "margins", "slack", "ties", "probability", "ghost", "grid"
    )
    presets = [
        text_button("Bare points", "layer-set", "bare"),
        text_button("The usual layers", "layer-set", "usual"),
    ]
    sections = [
        menu_section([*point_switches, label_choices], "The points"),
        menu_section(plane_switches, "The plane"),
        menu_section(_layer_switches(*LINEAR_ONLY_LAYERS), "With the linear kernel"),
        menu_section(presets, "All at once"),
    ]
    return menu("Layers", sections, control="layers")


def _layer_switches(*layers: Layer) -> list[html.Button]:
    """Return a button for each layer. If it suits only some tasks, the page shows it only for those."""
    switches = []
    for layer in layers:
        switch = text_button(LAYER_TITLES[layer], "layer", layer)
        task_modes = LAYER_MODES.get(layer)
        if task_modes:
            setattr(switch, "data-modes", " ".join(task_modes))
        switches.append(switch)
    return switches


def _explore_menu() -> html.Details:
    """Return the menu of the views that open in the side pane, with the main ones first."""
    sections = []
    groups = dict.fromkeys(view.group for view in VIEWS.values() if view.group)  # each once, in order
    for group in groups:
        cards = [
            _view_card(name) for name, view in VIEWS.items() if view.group == group and view.is_in_menu(name)
        ]
        sections.append(menu_section(cards, group))
    return menu("Explore", sections, control="views")


def _view_card(name: str) -> html.Button:
    """Return a button with a view's title and summary. The page adds its picture from assets/views.svg."""
    view = VIEWS[name]
    return html.Button(
        [html.B(view.title), html.Span(view.summary)],
        className="card",
        **data_attributes(action="view", value=name),
    )


def _classroom_items(is_shared: bool, is_site: bool) -> list[html.Button | html.Div]:
    """Return the Share menu's items for the students in the room."""
    if is_site:
        return [menu_note(needs_installed_app("A live class"))]
    items: list[html.Button | html.Div] = [text_button("Start a class", "start-class")]
    if is_shared:
        items.append(text_button("QR code of the app", "room", tooltip="Each student gets their own copy"))
    return items


def _share_menu(is_shared: bool, is_site: bool) -> html.Details:
    """Return the menu for saving and exporting. `is_shared` says that the local network can reach the app."""
    scene = [
        text_button("Copy a link", "link"),
        text_button("Save a picture…", "picture"),
        text_button("Save as a file", "save-scene"),
        text_button("Open a file…", "open-file"),
    ]
    panel = [text_button("Points as CSV", "save-csv"), text_button("Python script", "save-script")]
    course_site = [text_button("Live handout", "save-handout"), text_button("Embed…", "embed")]
    if not is_site:
        course_site.insert(0, text_button("Publish for students…", "publish"))
    sections = [
        menu_section(_classroom_items(is_shared, is_site), "With the room"),
        menu_section(scene, "Scene"),
        menu_section(panel, "Selected panel"),
        menu_section(course_site, "For a course site"),
    ]
    return menu("Share", sections, control="menus")


def _display_menu(is_site: bool) -> html.Details:
    themes = [text_button("Light", "theme", "light"), text_button("Dark", "theme", "dark")]
    notations = [
        text_button("w, b, φ, k, m", "notation", "w"),
        text_button("β, β₀, h, K, N", "notation", "beta"),
    ]
    other_items = [text_button("Presenter mode", "present")]
    if not is_site:
        # This is here a second time, because presenter mode hides the Share menu.
        other_items.append(text_button("Start a class", "start-class", "presenting"))
    other_items.append(text_button("Keyboard shortcuts", "sheet", "help"))
    sections = [menu_section(themes, "Theme"), menu_section(notations, "Notation"), menu_section(other_items)]
    return menu("Display", sections)
