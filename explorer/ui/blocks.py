"""What views are made of. Each block has a slot of its own, so keep their order from answer to answer.

Labels, headers and `text` are the app's own words, and follow the notation. Values, cells and notes may
hold users' text, and are shown as they are.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from dash import dcc, html

from explorer.ui.charts import Figure
from explorer.ui.style import in_notation

Block = Any
NEXT_COLUMN: Block = object()


def _words(label: Any) -> Any:
    return in_notation(label) if isinstance(label, str) else label


def text(markdown: str) -> Block:
    """Markdown with $formulas$. Typesetting is slow, so live numbers belong in `facts`."""
    # A Markdown that is given new text keeps its old formulas, so each text gets a component of its own.
    words = in_notation(markdown)
    name = f"prose-{zlib.crc32(words.encode())}"
    return dcc.Markdown(words, id=name, mathjax="$" in words, className="prose", link_target="_blank")


def heading(title: str) -> Block:
    return html.H3(in_notation(title))


def note(message: str, kind: str = "") -> Block:
    return html.P(message, className=f"note {kind}") if message else None


def row(*items: Block, kind: str = "") -> Block:
    return html.Div([item for item in items if item is not None], className=f"row {kind}")


def facts(*pairs: tuple[Any, Any]) -> Block:
    return html.Dl(
        [html.Div([html.Dt(_words(name)), html.Dd(value)]) for name, value in pairs], className="facts"
    )


def table(headers: Sequence[Any], rows: Iterable[Sequence[Any] | html.Tr], label: str) -> Block:
    head = html.Thead(
        html.Tr([h if isinstance(h, html.Th) else html.Th(_words(h), scope="col") for h in headers])
    )
    body = html.Tbody(
        [
            cells if isinstance(cells, html.Tr) else html.Tr([html.Td(cell) for cell in cells])
            for cells in rows
        ]
    )
    named: dict[str, Any] = {"aria-label": label}
    return html.Div(html.Table([head, body]), className="table", tabIndex="0", role="region", **named)


def button(
    label: Any, edit: dict[str, Any] | None = None, kind: str = "", disabled: bool = False, **data: Any
) -> Block:
    """A button that edits the scene, or has an `action` and a `value` (see assets/js/actions.js)."""
    attributes: dict[str, Any] = {f"data-{key}": str(value) for key, value in data.items()}
    if edit is not None:
        attributes |= {"data-action": "edit", "data-value": json.dumps(edit)}
    return html.Button(_words(label), className=kind, disabled=disabled, **attributes)


def chart(name: str, figure: Figure, description: str, height: str = "medium") -> Block:
    graph = dcc.Graph(
        id=f"chart-{name}",
        figure=figure,
        responsive=True,
        config={"displayModeBar": False, "showTips": False},
    )
    named: dict[str, Any] = {"aria-label": in_notation(description)}
    return html.Div(graph, className=f"chart {height}", role="img", **named)
