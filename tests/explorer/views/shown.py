"""What a view answers, and what its controls do."""

from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import (
    Chart,
    FactList,
    FoldedSection,
    HighlightedStrings,
    MainFigure,
    Note,
    Row,
    Table,
    find_controls,
)
from explorer.scene.protocol.figures_3d import Chart3D, LiftFigure
from explorer.scene.protocol.reactions import ViewState
from tests.explorer.page import Page, applied


def parts(block):
    match block:
        case Row() | MainFigure() | FoldedSection():
            return block.items
        case FactList():
            return [cell for pair in block.pairs for cell in pair]
        case Table():
            return [*block.headers, *(cell for row in block.rows for cell in row.cells)]
    return []


def words(node):
    if isinstance(node, str):
        return node
    if isinstance(node, HighlightedStrings):
        return " · ".join(string for string, _ in node.strings)
    own = [getattr(node, name, None) for name in ("text", "markdown", "label", "shown", "detail", "value")]
    return " ".join([*(text for text in own if text and isinstance(text, str)), *map(words, parts(node))])


class Shown:
    """`view` is a view's name, or a lesson's `Place`."""

    def __init__(self, scene, view, page=None, state=None, **request):
        self.scene, self.view, self.page, self.state = scene, view, page or Page(), state or ViewState()
        self.request = request
        again = True
        while again:
            self.reply = self.page.ask(routes.VIEW, scene=scene, subject=view, state=self.state, **request)
            self.state, again = self.reply.state, self.reply.again
        self.blocks = [block for column in self.reply.columns for block in column]
        self.controls = list(find_controls(self.blocks))
        self.text = " ".join(map(words, self.blocks))

    def every(self, kind):
        return [node for block in self.blocks for node in (block, *parts(block)) if isinstance(node, kind)]

    @property
    def main_figures(self):
        """The main figure, or the table or row of pictures that takes its place."""
        return [
            block
            for block in self.blocks
            if isinstance(block, MainFigure) or getattr(block, "is_figure", False)
        ]

    @property
    def problems(self):
        return [note.text for note in self.every(Note) if note.look == "problem"]

    @property
    def facts(self):
        return {name: words(cell) for facts in self.every(FactList) for name, cell in facts.pairs}

    def table(self, index=0):
        table = self.every(Table)[index]
        return [list(map(words, cells)) for cells in (table.headers, *(row.cells for row in table.rows))]

    def traces(self, chart):
        (found,) = (block for block in self.every(Chart) if block.name == chart)
        return found.figure["data"]

    def figure(self, name):
        """A figure in 3D."""
        (found,) = (block for block in self.every(Chart3D | LiftFigure) if block.name == name)
        return found

    def trace(self, chart, name):
        return next(trace for trace in self.traces(chart) if name in trace.get("name", ""))

    def control(self, label):
        """The one control with this label; where labels repeat or are lacking, with this name."""
        (found,) = [c for c in self.controls if getattr(c, "label", None) == label] or [
            c for c in self.controls if c.name == label
        ]
        return found

    def use(self, label, input=None):
        """The `Reaction`. A refusal is raised."""
        name = self.control(label).name
        records = {
            key: value for key, value in self.request.items() if key in routes.USE.request.model_fields
        }
        return self.page.ask(
            routes.USE,
            scene=self.scene,
            subject=self.view,
            state=self.state,
            control=name,
            input=input,
            **records,
        )

    def following(self, reaction):
        return Shown(applied(self.scene, reaction), self.view, self.page, reaction.state or self.state)

    def after(self, label, input=None):
        return self.following(self.use(label, input))
