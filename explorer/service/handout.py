"""Saves a scene as a handout: one HTML file that needs no server, and whose sliders still work.

The file holds a fit for each setting of each panel's sliders (see fit_table.py). The sliders gain one stop at
a time, for as long as the file has room and the time lasts.
"""

import time

import numpy as np

from core.errors import InputError
from explorer.export.slider_stops import handout_sliders
from explorer.plane.layers import LAYER_MODES, LAYER_TITLES, LINEAR_ONLY_LAYERS
from explorer.plane.models import require_points
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.panel import DEFAULT_LAYERS, Layer
from explorer.scene.points import Points
from explorer.scene.protocol.frames import Canvas
from explorer.scene.protocol.handout import Handout
from explorer.scene.protocol.messages import Client, DisplaySettings
from explorer.scene.protocol.startup import Config
from explorer.scene.scene import Scene
from explorer.scene.strings_page import StringsPage
from explorer.scene.window import Window
from explorer.service.bundle import bundled_page
from explorer.service.fit_table import FitTable, compress
from explorer.service.stored_fits import CONTOUR_RESOLUTION, decimals_for_window
from explorer.ui.current_client import CLIENT

MAX_FILE_SIZE = 1_000_000  # bytes
TARGET_FILE_SIZE = 0.99 * MAX_FILE_SIZE  # a little less, since the size of the fits is an estimate
SECONDS = 20  # for computing the fits
SINGLE_PLOT_SIZE = (760, 440)  # width and height in pixels, if the scene has one panel
SHARED_PLOT_SIZE = (520, 380)  # if it has several
BODY = """<div id="app"><header id="bar"></header>
<main><p id="about">Try the sliders. The points cannot be moved: each fit was computed beforehand.</p>
<div id="panels"></div><div id="legend"></div></main>
<p id="hint" hidden></p></div><script type="text/plain" id="stored">{}</script>"""


def build_handout(config: Config, scene: Scene) -> str:
    """Return the HTML text of a handout that shows this scene."""
    require_points(scene)
    deadline = time.monotonic() + SECONDS
    tables = _empty_tables(scene)

    token = CLIENT.set(_handout_client(CLIENT.get()))
    try:
        for table in tables:
            table.add_missing_fits()  # The scene's own setting is stored, whatever it costs.
        size_without_fits = len(_render_page(config, scene, tables).encode()) - _total_size(tables)
        _grow_tables(tables, TARGET_FILE_SIZE - size_without_fits, deadline)
    finally:
        CLIENT.reset(token)

    page = _render_page(config, scene, tables)
    if len(page.encode()) >= MAX_FILE_SIZE:
        raise InputError(
            "This scene does not fit into a handout of 1 MB. Use fewer points, panels or layers."
        )
    return page


def _handout_client(client: Client) -> Client:
    """Return the client in whose name the handout's fits are made.

    Its own ID keeps them from replacing the warm starts of the user's panels. Of the user's style, it has
    only the notation.
    """
    return Client(
        id=f"{client.id[:100]} handout",
        style=DisplaySettings(notation=client.style.notation, symbols=client.style.symbols),
    )


def _empty_tables(scene: Scene) -> list[FitTable]:
    """Return a table with no fits for each panel."""
    width, height = SHARED_PLOT_SIZE if len(scene.panels) > 1 else SINGLE_PLOT_SIZE
    window = scene.window.with_aspect(width / height) if scene.equal_axes else scene.window

    # The reader may switch any offered layer on, so the frames are computed with all of them on.
    switchable = _switchable_layers(scene)
    panels = []
    for panel in scene.panels:
        layers = tuple({*panel.layers, *switchable})
        panels.append(panel.model_copy(update={"layers": layers}))
    fitted_scene = scene.model_copy(update={"panels": tuple(panels), "view": None, "table": None})

    tables = []
    for index in range(len(panels)):
        canvas = Canvas(panel=index, window=window, width=width, height=height)
        tables.append(FitTable(fitted_scene, canvas, handout_sliders(scene, index)))
    return tables


def _grow_tables(tables: list[FitTable], max_total_size: float, deadline: float) -> None:
    """Add stops until no slider can have another. The panel with the fewest fits goes next."""
    while any(table.can_grow for table in tables) and time.monotonic() < deadline:
        growing_tables = [table for table in tables if table.can_grow]
        smallest = min(growing_tables, key=lambda table: len(table.fits))
        smallest.try_next_stop(max_total_size - _total_size(tables), deadline)


def _total_size(tables: list[FitTable]) -> int:
    return sum(table.size for table in tables)


def _switchable_layers(scene: Scene) -> list[Layer]:
    """Return the layers that get a switch: the usual ones, the grid, and those that a panel has on.

    A layer that could show nothing in this scene gets none.
    """
    offered: set[Layer] = {*DEFAULT_LAYERS, "grid"}
    for panel in scene.panels:
        offered.update(panel.layers)
    offered.discard("probability")  # It changes the shading, and a fit stores only one shading.
    if len(scene.test) == 0:
        offered.discard("test")
    if not any(panel.ghost for panel in scene.panels):
        offered.discard("ghost")
    if not any(panel.parsed_kernel.name == "linear" for panel in scene.panels):
        offered.difference_update(LINEAR_ONLY_LAYERS)

    panel_modes = {scene_for_panel(scene, index).mode for index in range(len(scene.panels))}
    for name, layer_modes in LAYER_MODES.items():
        if panel_modes.isdisjoint(layer_modes):
            offered.discard(name)
    return [name for name in LAYER_TITLES if name in offered]


def _render_page(config: Config, scene: Scene, tables: list[FitTable]) -> str:
    content = Handout.model_construct(
        config=config.model_copy(update={"room": None, "identity": None, "views": {}}),
        scene=_public_scene(scene),
        switches=[(name, LAYER_TITLES[name]) for name in _switchable_layers(scene)],
        resolution=CONTOUR_RESOLUTION,
        panels=[table.to_stored_panel() for table in tables],
    )
    return bundled_page("entries/handout/main.js", BODY.format(compress(content)))


def _public_scene(scene: Scene) -> Scene:
    """Return the scene with rounded points, and with nothing of the user's that a handout does not show."""
    changes: dict[str, object] = {
        "points": _round_points(scene.points, scene.window),
        "test": _round_points(scene.test, scene.window),
        "table": None,
        "options": {},
        "strings": StringsPage(),
        "selected": (),
        "view": None,
    }
    return scene.model_copy(update=changes)


def _round_points(points: Points, window: Window) -> Points:
    """Return the points with new IDs, and with no more digits than a picture of the window can show."""
    x_decimals, y_decimals = decimals_for_window(window)
    X = np.column_stack([points.X[:, 0].round(x_decimals), points.X[:, 1].round(y_decimals)])
    return Points.from_arrays(X, points.targets, None, points.weights)
