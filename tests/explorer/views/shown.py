"""What a view answers, as plain data."""

from dash import dcc, html
from explorer.server.lanes import answer

from explorer.views import VIEWS


def words(node):
    if isinstance(node, list | tuple):
        return "".join(map(words, node))
    return node if isinstance(node, str) else words(getattr(node, "children", None) or "")


class Shown:
    def __init__(self, scene, view, **request):
        data = {"serial": 1, "scene": scene.as_json(), "view": view} | request
        self.reply = {"again": True}
        while self.reply.get("again"):
            self.reply = answer(data, lambda asked, context: VIEWS[view].render(context))
        self.blocks = [block for column in self.reply["columns"] for block in column if block is not None]
        self.text = " ".join(map(words, self.blocks))

    def every(self, kind):
        return [node for node in html.Div(self.blocks)._traverse() if isinstance(node, kind)]

    @property
    def facts(self):
        return dict(zip(map(words, self.every(html.Dt)), map(words, self.every(html.Dd)), strict=True))

    def table(self, index=0):
        rows = [node for node in self.every(html.Table)[index]._traverse() if isinstance(node, html.Tr)]
        return [list(map(words, row.children)) for row in rows]

    def traces(self, chart):
        (graph,) = (graph for graph in self.every(dcc.Graph) if graph.id == f"chart-{chart}")
        return graph.figure["data"]

    def trace(self, chart, name):
        return next(trace for trace in self.traces(chart) if name in trace.get("name", ""))
