"""Puts the Dash application together."""

from pathlib import Path

from dash import Dash

from explorer.data.loading import example
from explorer.lessons import built_in
from explorer.server import layout
from explorer.server.lanes import add_callbacks
from explorer.server.routes import Start, add_routes

_PACKAGE = Path(__file__).parents[1]
ASSETS = (
    _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
)  # wheel, checkout


def create_app(start: Start | None = None) -> Dash:
    start = start or Start(example(), built_in())
    app = Dash(
        __name__,
        title="SVM Explorer",
        update_title=None,
        assets_folder=str(ASSETS),
        assets_ignore=r".*\.js",  # they are modules, which main.js imports
        index_string=layout.INDEX,
        suppress_callback_exceptions=True,
    )
    app.layout = layout.page(start)
    add_routes(app.server, start)
    add_callbacks(app, start.lessons)
    return app
