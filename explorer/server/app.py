"""Puts the Dash application together."""

from pathlib import Path

from dash import Dash

from explorer.server import layout
from explorer.server.http import add_routes
from explorer.server.start import Start

_PACKAGE = Path(__file__).parents[1]
ASSETS = (
    _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
)  # wheel, checkout


def create_app(start: Start | None = None) -> Dash:
    start = start or Start()
    app = Dash(
        __name__,
        title="SVM Explorer",
        update_title=None,
        assets_folder=str(ASSETS),
        assets_ignore=r".*\.js",  # they are modules, which main.js imports
        index_string=layout.INDEX,
    )
    app.layout = layout.page(start)
    add_routes(app.server, start)
    return app
