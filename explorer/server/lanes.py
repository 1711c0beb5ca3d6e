"""The Dash callbacks. The side pane and the lesson card each have a lane: a request in, blocks out.

The page keeps one request in flight per lane, and puts each block into a fixed slot, touching only what
changed. That keeps focus, typeset formulas and the 3D camera alive across edits.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

from dash import ALL, Dash, Input, Output, dcc, html
from pydantic import Field

from explorer.data.uploads import Forgotten, Upload
from explorer.lessons import Lesson
from explorer.lessons.card import Place, card
from explorer.scene.value import Name, Scene, Value, validated
from explorer.server.routes import report
from explorer.ui.blocks import NEXT_COLUMN, Block, note
from explorer.ui.style import STYLE, Style
from explorer.views import VIEWS
from explorer.views.context import Context

SLOTS = {"pane": (22, 10, 8), "lesson": (3, 5)}  # per column


class LaneRequest(Value):
    serial: int
    scene: Scene
    client: Name = ""
    style: Style = Style()
    hurried: bool = False
    view: Name = ""
    place: Place | None = None
    draft: dict[str, Any] | None = None
    changed: dict[str, Any] = Field(default_factory=dict)
    memo: Any = None
    files: Annotated[dict[str, Upload], Field(max_length=3, default_factory=dict)]


def lane(name: str) -> html.Div:
    columns = [
        html.Div(
            [html.Div(id=f"{name}-{column}-{slot}", className="slot") for slot in range(count)],
            className="column",
        )
        for column, count in enumerate(SLOTS[name])
    ]
    return html.Div([*columns, dcc.Store(f"{name}-request"), dcc.Store(f"{name}-answer")], id=f"{name}-body")


def answer(data: dict[str, Any], render: Callable[[LaneRequest, Context], Iterator[Block]]) -> dict[str, Any]:
    """The blocks as far as the view got, then the reason why it got no further."""
    columns: list[list[Block]] = [[]]
    reply: dict[str, Any] = {"serial": data.get("serial"), "columns": columns}
    context = None
    try:
        asked: LaneRequest = validated(LaneRequest, data)
        STYLE.set(asked.style)
        context = Context(
            asked.scene,
            asked.client,
            asked.hurried,
            None,
            asked.draft,
            asked.changed,
            asked.memo,
            asked.files,
        )
        for block in render(asked, context):
            if block is NEXT_COLUMN:
                columns.append([])
            else:
                columns[-1].append(block)
    except Forgotten:
        return reply | {"forgotten": True}
    except Exception as error:
        columns[-1].append(note(report(error), "problem"))
    return reply | ({"edit": context.edit, "again": context.again, "memo": context.memo} if context else {})


def add_callbacks(app: Dash, lessons: dict[str, Lesson]) -> None:
    @app.callback(Output("pane-answer", "data"), Input("pane-request", "data"), prevent_initial_call=True)
    def show_view(data: dict[str, Any]) -> dict[str, Any]:
        return answer(data, lambda asked, context: VIEWS[asked.view].render(context))

    @app.callback(Output("lesson-answer", "data"), Input("lesson-request", "data"), prevent_initial_call=True)
    def show_step(data: dict[str, Any]) -> dict[str, Any]:
        return answer(data, lambda asked, context: card(lessons, asked.place, context))

    for name in SLOTS:
        app.clientside_callback(
            f"answer => {{ window.svmExplorer.answered('{name}', answer) }}",
            Input(f"{name}-answer", "data"),
            prevent_initial_call=True,
        )
    app.clientside_callback(
        "() => { window.svmExplorer.controlsChanged(dash_clientside.callback_context.inputs_list[0]) }",
        Input({"control": ALL, "kept": ALL}, "value"),
        prevent_initial_call=True,
    )
