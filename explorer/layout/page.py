"""Builds the page's static layout, as Dash components.

Apart from the toolbar, the layout consists of empty containers. The page's JavaScript finds them by their
IDs and fills them. The "stage" holds the panels, each of which is a plot of the plane with one model. The
"pane" beside it shows one view or dialog, and the "lesson" card shows the current step of a lesson.
"""

from dash import html

from explorer.layout.elements import aria_attributes, data_attributes, icon_button
from explorer.layout.toolbar import app_toolbar, widget_toolbar
from explorer.lessons.syllabus import FIRST_LESSON
from explorer.service.startup_settings import StartupSettings
from explorer.ui.style import css_variables

# The HTML document around the layout. Dash replaces each {%name%}. The first script sends a link that invites
# to a live class on to the students' page, before anything else loads.
INDEX_TEMPLATE = f"""<!DOCTYPE html>
<html lang="en" data-theme="light">
<head>
<script>if (/^#join\\b/.test(location.hash)) location.replace("join" + location.hash)</script>
{{%metas%}}<title>{{%title%}}</title>
<link rel="icon" href="assets/icon.svg">
<style id="themes">{css_variables()}</style>
{{%css%}}
<script src="assets/js/entries/browser-check.js"></script>
<script type="module" src="assets/js/entries/app/main.js"></script>
</head>
<body>{{%app_entry%}}{{%config%}}{{%scripts%}}{{%renderer%}}</body>
</html>"""


def app_page(start: StartupSettings, is_site: bool = False) -> html.Div:
    """Return the layout of the whole app or of the static site, with these start-up settings."""
    start_button = html.Button(
        "Start here", className="primary", **data_attributes(action="lesson", value=FIRST_LESSON)
    )
    welcome = html.Div([html.P(id="hint"), start_button], id="welcome")
    stage = html.Div([welcome, html.Div(id="panels")], id="stage")
    work_area = html.Div([stage, _side_pane()], id="work")
    live_class_bar = html.Section(id="class", **aria_attributes(label="The class"))
    return html.Div(
        [
            app_toolbar(start, is_site),
            live_class_bar,
            html.Main([_lesson_card(), work_area, html.Div(id="legend"), _lesson_editor()]),
            html.Div(id="messages", role="status"),
            html.Div(id="notes"),  # This holds a lesson's notes for printing.
        ],
        id="app",
    )


def widget_page() -> html.Div:
    """Return the layout of a notebook's widget, which has only the plane and the tools for editing points."""
    stage = html.Div([html.Div(id="panels")], id="stage")
    # The JavaScript that the widget shares with the app expects a side pane. This one is never opened.
    unused_pane = html.Section(html.H2(id="pane-title"), id="pane")
    work_area = html.Div([stage, unused_pane], id="work")
    return html.Div(
        [
            widget_toolbar(),
            html.Main([html.P(id="hint"), work_area, html.Div(id="legend")]),
            html.Div(id="messages", role="status"),
        ],
        id="app",
    )


def _side_pane() -> html.Section:
    header = html.Div(
        [
            html.H2(id="pane-title"),
            icon_button("Swap the figure and the plane", "swap", icon="swap"),
            icon_button("Show the figure alone", "alone", icon="alone"),
            icon_button("Close the pane", "close-pane", icon="close"),
        ],
        id="pane-header",
    )
    # With a tabIndex, the body can take the focus and so be scrolled by keyboard.
    body = html.Div(html.Div(id="pane-body"), id="pane-scroll", tabIndex="0")
    return html.Section([header, body], id="pane", **aria_attributes(labelledby="pane-title"))


def _lesson_card() -> html.Section:
    """Return the container for a lesson's text, and for the question that a live class is answering."""
    return html.Section(
        [html.Div(id="lesson-body"), html.Div(id="poll")],
        id="lesson",
        tabIndex="0",
        **aria_attributes(label="Lesson"),
    )


def _lesson_editor() -> html.Section:
    header = html.Header(
        [
            html.H2("Your lesson", id="editor-title"),
            icon_button("Close the editor", "close-editor", icon="close"),
        ]
    )
    return html.Section(
        [header, html.Div(id="editor-body")], id="editor", **aria_attributes(labelledby="editor-title")
    )
