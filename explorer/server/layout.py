"""The page's frame: the bar, the lesson card, the stage for the panels, and the side pane.

A button names what it does in `data-action` (see assets/js/actions.js), with an optional `data-value`.
"""

from typing import Any

from dash import html

from explorer.server.lanes import lane
from explorer.server.routes import Start
from explorer.ui.style import css_variables
from explorer.views import GROUPS, VIEWS

INDEX = f"""<!DOCTYPE html>
<html lang="en" data-theme="light">
<head>
{{%metas%}}<title>{{%title%}}</title>
<link rel="icon" href="assets/icon.svg">
<style id="themes">{css_variables()}</style>
{{%css%}}
<script type="module" src="assets/js/main.js"></script>
</head>
<body>{{%app_entry%}}{{%config%}}{{%scripts%}}{{%renderer%}}</body>
</html>"""


def _button(
    label: str, action: str, value: object = "", icon: str = "", tip: str = "", control: str = ""
) -> html.Button:
    """`control` is the name by which a lesson step keeps the button in presenter mode."""
    attributes: dict[str, Any] = {"data-action": action, "data-value": str(value)}
    attributes |= {"data-control": control} if control else {}
    if icon:
        attributes |= {"aria-label": label, "className": f"icon icon-{icon}"}
    return html.Button(None if icon else label, title=tip or (label if icon else None), **attributes)


def _menu(label: str, sections: dict[str, list[Any]], control: str = "menus") -> html.Details:
    body = [html.Div([html.P(title), *items] if title else items) for title, items in sections.items()]
    attributes: dict[str, Any] = {"data-menu": label.lower()} | ({"data-control": control} if control else {})
    return html.Details([html.Summary(label), html.Div(body, className="menu")], **attributes)


def _group(control: str, *items: Any) -> html.Div:
    attributes: dict[str, Any] = {"data-control": control}
    return html.Div(list(items), className="group", **attributes)


def _formats(action: str) -> html.Div:
    return html.Div(
        [_button(kind.upper(), action, kind) for kind in ("png", "svg", "html")], className="formats"
    )


def _bar(start: Start) -> html.Header:
    explore = {
        group: [_button(view.title, "view", name) for name, view in VIEWS.items() if view.group == group]
        for group in GROUPS
    }
    lessons = [_button(lesson.title, "lesson", name) for name, lesson in start.lessons.items()]
    share: dict[str, list[Any]] = {
        "Scene": [
            _button("Copy a link", "link"),
            _button("Save as a file", "save-scene"),
            _button("Open a file…", "open-file"),
        ],
        "Selected panel": [_button("Points as CSV", "save-csv"), _button("Python script", "save-script")],
        "Picture of the panels": [_formats("save-panels")],
        "Picture of the open view": [_formats("save-view")],
    }
    display: dict[str, list[Any]] = {
        "Theme": [_button("Light", "theme", "light"), _button("Dark", "theme", "dark")],
        "Notation": [
            _button("w, b, φ, k, m", "notation", "w"),
            _button("β, β₀, h, K, N", "notation", "beta"),
        ],
        "": [_button("Presenter mode", "present"), _button("Keyboard shortcuts", "sheet", "help")],
    }
    return html.Header(
        [
            html.H1("SVM Explorer"),
            _button("Data", "sheet", "data", control="data"),
            _group(
                "points",
                *(_button("", "class", sign) for sign in (-1, 1)),
            ),
            _group(
                "points",
                _button("Add and move points (A)", "tool", "add", "add"),
                _button("Spray points (S)", "tool", "spray", "spray"),
                _button("Flip labels (L)", "tool", "flip", "flip"),
                _button("Erase points (E)", "tool", "erase", "erase"),
                _button("Type coordinates", "sheet", "points", "table"),
                _button("Clear all points", "clear", icon="clear"),
            ),
            _group(
                "points",
                _button("Undo (Ctrl+Z)", "undo", icon="undo"),
                _button("Redo (Ctrl+Shift+Z)", "redo", icon="redo"),
            ),
            _group("zoom", _button("Fit the view to the data (0)", "fit-view", icon="fit")),
            _group(
                "panels",
                _button("Compare", "compare", tip="Linear, quadratic, degree 4 and RBF side by side"),
                _button("Add a panel", "add-panel", icon="panel"),
            ),
            html.Div(className="spacer"),
            *([_button("QR code", "room", tip="Show the room's address")] if start.room else []),
            _menu("Explore", explore, "views"),
            _menu("Lessons", {"": lessons}, ""),
            _menu("Share", share),
            _menu("Display", display, ""),
            _button("Stop presenting", "present", "stop"),
        ],
        id="bar",
    )


def page(start: Start) -> html.Div:
    labelled: dict[str, Any] = {"aria-labelledby": "pane-title"}
    lesson_name: dict[str, Any] = {"aria-label": "Lesson"}
    pane_header = html.Div(
        [html.H2(id="pane-title"), _button("Close the pane", "close-pane", icon="close")], id="pane-header"
    )
    stage = html.Div([html.Div(id="panels"), html.Div(id="legend")], id="stage")
    pane = html.Section(
        [pane_header, html.Div(lane("pane"), id="pane-scroll", tabIndex="0")], id="pane", **labelled
    )
    lesson = html.Section(lane("lesson"), id="lesson", tabIndex="0", **lesson_name)
    return html.Div(
        [
            _bar(start),
            html.Main([lesson, html.Div([stage, pane], id="work")]),
            html.Div(id="messages", role="status"),
        ],
        id="app",
    )
