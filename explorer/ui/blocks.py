"""Makes blocks: the typed pieces of content, such as a paragraph, a table or a chart, that the page displays.

A view of the side pane is a generator that yields blocks. They are sent to the browser as JSON.

Labels, headers and `text` are the app's own words. In them, placeholders such as @w are replaced by the
symbol of the user's notation, which is w or β. Values, cells and notes may hold users' text, and are left as
they are. A block's `look` names a variant of its style in the page's CSS.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from explorer.scene.protocol.blocks import (
    Block,
    Cell,
    Chart,
    FactList,
    FigureHeight,
    FoldedSection,
    Heading,
    MainFigure,
    Note,
    PlotlyFigure,
    Prose,
    Row,
    RowItem,
    Table,
    TableRow,
)
from explorer.scene.protocol.figures_3d import Chart3D, LiftFigure
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.controls import type_checked_handler
from explorer.ui.notation import in_notation
from explorer.ui.typesetting.markdown import render_markdown


class NextColumn:
    """A marker that a view yields so that the blocks after it go into another column."""


@dataclass(frozen=True)
class Verbatim:
    """A table header that is the user's text, and in which no placeholder may be replaced."""

    text: str


Blocks = Iterator[Block | NextColumn | None]
"""What a view yields. None is skipped, so a view can yield a block that may be absent, such as a `note`."""


def typeset_prose(markdown: str) -> Prose:
    """Return a block of Markdown with $formulas$, exactly as it is written."""
    return Prose(markdown=markdown, html=render_markdown(markdown).html)


def text(markdown: str) -> Prose:
    """Return a block of Markdown with $formulas$, in which symbols such as @w follow the notation."""
    return typeset_prose(in_notation(markdown))


def heading(title: str) -> Heading:
    """Return a heading within a view, in the user's notation."""
    return Heading(text=in_notation(title))


def note(message: str, look: str = "") -> Note | None:
    """Return a short remark in plain text, or None if the message is empty."""
    return Note(text=message, look=look) if message else None


def row(*items: RowItem | None, look: str = "", is_figure: bool = False) -> Row:
    """Return a block in which controls stand side by side. Items that are None are left out."""
    return Row(items=[item for item in items if item is not None], look=look, is_figure=is_figure)


def facts(*pairs: tuple[str, Cell]) -> FactList:
    """Return a list of named values, such as ("Margin", "0.42")."""
    return FactList(pairs=[(in_notation(name), value) for name, value in pairs])


def fold(title: str, *items: FactList | Prose) -> FoldedSection:
    """Return a collapsed section for details, which the user opens by clicking its title."""
    return FoldedSection(title=title, items=list(items))


def main_figure(*parts: Chart | Chart3D | LiftFigure | None, look: FigureHeight = "medium") -> MainFigure:
    """Return a view's main figure, which the page shows first, wherever the view yields it.

    Several parts stand side by side, and those that are None are left out. `look` is the figure's height.
    """
    return MainFigure(items=[part for part in parts if part is not None], look=look)


def table(headers: Sequence[str | Verbatim], rows: Iterable[Sequence[Cell]], label: str) -> Table:
    """Return a table with one header for each column. `label` names it for screen readers."""
    return Table(
        label=label,
        headers=[_header_text(header) for header in headers],
        rows=[TableRow(cells=list(cells)) for cells in rows],
    )


def _header_text(header: str | Verbatim) -> str:
    if isinstance(header, Verbatim):
        return header.text
    return in_notation(header)


def chart(
    name: str,
    figure: PlotlyFigure,
    description: str,
    on_click: Callable[[tuple[int, ...]], Reaction] | None = None,
) -> Chart:
    """Return a block that displays a Plotly figure.

    `name` identifies the chart within its view, and `description` says what it shows, for screen readers.
    If the user clicks a trace whose `meta` is "choices", `on_click` gets the indices of the clicked item, and
    returns the edits to make.
    """
    return Chart(
        name=name,
        figure=figure,
        description=in_notation(description),
        handler=type_checked_handler(on_click, tuple) if on_click else None,
    )
