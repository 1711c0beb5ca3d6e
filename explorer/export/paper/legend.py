"""Adds the legend to a figure for print. It lists the classes, and the lines and marks that the figure has.

An entry's symbol is made by drawing that kind of line or marker at no position. So it looks exactly as it
does in the plot.
"""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.legend import Legend
from matplotlib.patches import Patch

from core.errors import InputError
from core.models.fit import AlphaState, Status
from core.models.model import Model
from explorer.data.reading.wording import printable
from explorer.export.paper.pen import MARKER_RADIUS, Pen, Stroke, shorten_text
from explorer.export.paper.plane import BOUNDARY_STROKE, MARGIN_STROKE, PINNED_BOUNDARY_STROKE
from explorer.export.view_notices import panel_overlay
from explorer.plane.models import panel_model
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.panel import Panel
from explorer.scene.scene import Mode, Scene

Entries = dict[str, Artist]
"""Symbols for the legend, by the names that stand beside them."""

# These tables are keyed by the mode: two classes, many classes, regression or novelty detection.
_BOUNDARY_NAMES: dict[Mode, str] = {"two": "f = 0", "many": "border", "regress": "f(x)", "novelty": "f = 0"}
_MARGIN_NAMES: dict[Mode, str] = {"two": "f = ±1", "regress": "f(x) ± ε"}
_LAYERS_THAT_DRAW_SLACK: dict[Mode, str] = {"two": "slack", "regress": "errors"}

_NO_POSITIONS = np.empty((0, 2))
_SLACK_STROKE = Stroke("slack", width=1.6)
_MIN_VISIBLE_SLACK = 1e-6
_MAX_NAME_LENGTH = 40  # characters
_MAX_LEGEND_WIDTH = 0.98  # as a share of the figure's width


def add_legend(
    pen: Pen, scene: Scene, panel_indices: list[int], single_column: bool = False
) -> Legend | None:
    """Add one legend for these panels to the pen's figure, and return it. Return None if it would be empty.

    It goes below the plots, in as few rows as the figure's width allows. A legend with `single_column` is
    for the caller to place, by its upper left corner.
    """
    entries = _all_entries(pen, scene, panel_indices)
    if not entries:
        return None
    if single_column:
        return _create_legend(pen, entries, columns=1, location="upper left")

    max_width = _MAX_LEGEND_WIDTH * pen.axes.figure.bbox.width
    column_counts = {math.ceil(len(entries) / rows) for rows in range(1, len(entries) + 1)}
    legend = None
    for columns in sorted(column_counts, reverse=True):
        if legend is not None:
            legend.remove()  # The previous try was too wide.
        legend = _create_legend(pen, entries, columns, location="outside lower center")
        if legend.get_window_extent().width < max_width:
            break
    return legend


def _create_legend(pen: Pen, entries: list[tuple[str, Artist]], columns: int, location: Any) -> Legend:
    names, symbols = zip(*entries, strict=True)
    # Matplotlib would drop an entry whose name starts with an underscore, so the names are set afterwards.
    placeholders = [" "] * len(names)
    legend = pen.axes.figure.legend(symbols, placeholders, loc=location, ncols=columns)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(shorten_text(name, _MAX_NAME_LENGTH))
    return legend


def _all_entries(pen: Pen, scene: Scene, panel_indices: list[int]) -> list[tuple[str, Artist]]:
    """Return the names and symbols of the classes, and then once each those that any of the panels needs."""
    class_entries: list[tuple[str, Artist]] = []  # This is a list, since a class may have any name.
    if scene.task == "classify":
        for class_index, name in enumerate(scene.classes):
            class_entries.append((printable(name), pen.draw_markers(_NO_POSITIONS, class_index)))
    panel_entries: Entries = {}
    for panel_index in panel_indices:
        panel_entries |= _panel_entries(pen, scene, panel_index)
    return [*class_entries, *panel_entries.items()]


def _panel_entries(pen: Pen, scene: Scene, panel_index: int) -> Entries:
    """Return the entries that one panel needs besides the classes."""
    panel = scene.panels[panel_index]
    entries: Entries = {}
    if pen.settings.kind != "lift":
        if len(scene.test) > 0 and "test" in panel.layers:
            entries["test point"] = pen.draw_test_markers(_NO_POSITIONS, class_index=0)
        if panel.ghost and "ghost" in panel.layers:
            entries["pinned"] = pen.draw_line(_NO_POSITIONS, PINNED_BOUNDARY_STROKE)

    model = _visible_model(pen, scene, panel_index)
    if model is not None:
        mode = scene_for_panel(scene, panel_index).mode
        entries |= _line_entries(pen, panel, mode)
        entries |= _support_vector_entries(pen, panel, model)
        entries |= _tie_and_error_entries(pen, panel, mode, model)
    return entries


def _visible_model(pen: Pen, scene: Scene, panel_index: int) -> Model | None:
    """Return the panel's model, or None if it has no solution or the open view hides the solution."""
    try:
        model = panel_model(scene, panel_index)
        if model.status == Status.NOT_SEPARABLE:
            return None
        is_hidden = pen.settings.kind != "lift" and panel_overlay(scene, panel_index).hides_solution
    except InputError:
        return None
    return None if is_hidden else model


def _line_entries(pen: Pen, panel: Panel, mode: Mode) -> Entries:
    entries: Entries = {}
    if "boundary" in panel.layers:
        entries[_BOUNDARY_NAMES[mode]] = pen.draw_line(_NO_POSITIONS, BOUNDARY_STROKE)
    if "margins" in panel.layers and mode in _MARGIN_NAMES:
        entries[_MARGIN_NAMES[mode]] = pen.draw_line(_NO_POSITIONS, MARGIN_STROKE)
    return entries


def _support_vector_entries(pen: Pen, panel: Panel, model: Model) -> Entries:
    """Return an entry for each kind of ring that the panel draws: around free and bounded support vectors."""
    if "support" not in panel.layers or "points" not in panel.layers:
        return {}
    has_hard_margin = panel.C == "inf"
    names = {
        AlphaState.FREE: "support vector" if has_hard_margin else "free support vector",
        AlphaState.AT_C: "bounded support vector",
    }
    entries: Entries = {}
    for state, name in names.items():
        if (model.alpha_states == state).any():
            entries[name] = pen.draw_rings(_NO_POSITIONS, state, 1.5 * MARKER_RADIUS)
    return entries


def _tie_and_error_entries(pen: Pen, panel: Panel, mode: Mode, model: Model) -> Entries:
    """Return the entries for the hatching of tied votes, the lines of slack, and the crosses on errors."""
    entries: Entries = {}
    if mode == "many" and "ties" in panel.layers and panel.multiclass == "ovo":
        entries["tied votes"] = Patch(facecolor="none", edgecolor=pen.rgb("muted"), hatch="////", linewidth=0)

    draws_slack = _LAYERS_THAT_DRAW_SLACK.get(mode) in panel.layers and pen.settings.kind != "lift"
    if draws_slack and (model.slack > _MIN_VISIBLE_SLACK).any():
        entries["slack"] = pen.draw_line(_NO_POSITIONS, _SLACK_STROKE)

    if "errors" in panel.layers and mode != "regress" and model.mistakes.any():
        name = "outlier" if mode == "novelty" else "misclassified"
        entries[name] = pen.draw_crosses(_NO_POSITIONS, 0.8 * MARKER_RADIUS)
    return entries
