"""Tells the user where an export differs from the screen because a view is open.

Exports hold the panels, which are the plots of the SVMs on the plane. A view, such as the Gram matrix, opens
beside the panels or in their place, and may draw on the selected panel; what it draws there is its overlay.
A view's `lead` says what takes most of the screen while it is open, such as the plane or only the view.

An export that would hold nothing of the screen is refused. One that holds only a part comes with a notice.
"""

from core.errors import InputError
from explorer.export.paper.settings import FigureSettings
from explorer.plane.marks import Overlay
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.protocol.frames import Canvas
from explorer.scene.scene import Scene
from explorer.views import VIEWS
from explorer.views.layer_contexts import open_view_overlay
from explorer.views.stage import is_pane_closed
from explorer.views.tuning.column_choice import ALL_COLUMNS, ChosenColumns

_HOW_TO_SAVE_A_VIEW = "For a picture of it, choose Share › Save a picture…."


def shows_strings(scene: Scene) -> bool:
    """Tell whether the view of string kernels is open. It has data and an SVM that are not the panels'."""
    return scene.view == "strings"


def require_panels(scene: Scene, export_name: str) -> None:
    """Refuse an export of the panels while a view has taken their place.

    `export_name` starts the message, as "The script" does.
    """
    view = VIEWS.get(scene.view or "")
    if view is not None and view.lead == "only":  # Only the view is on the screen.
        raise InputError(
            f"{export_name} holds the plane, and “{view.title}” does not use the plane. "
            f"{_HOW_TO_SAVE_A_VIEW} For the plane, close the view first."
        )


def panel_overlay(scene: Scene, panel_index: int) -> Overlay:
    """Return the open view's overlay on a panel, for a caller that asks whether it hides or replaces the fit.

    That does not depend on the size of the canvas, so the size here is arbitrary.
    """
    canvas = Canvas(panel=panel_index, window=scene.window, width=400, height=300)
    return open_view_overlay(scene_for_panel(scene, panel_index), canvas)


def shows_another_model(scene: Scene) -> bool:
    """Tell whether the open view hides the selected panel's model, or draws another in its place."""
    overlay = panel_overlay(scene, scene.active)
    return overlay.hides_solution or overlay.fit is not None


def uses_all_columns(scene: Scene) -> bool:
    """Tell whether the open view shows an SVM of its own, which is fitted on all columns of a table."""
    if scene.view in ("slice", "images", "words"):
        return True
    view = VIEWS.get(scene.view or "")
    return (
        view is not None and ALL_COLUMNS in view.options and ChosenColumns.from_scene(scene).extra is not None
    )


def other_model_notice(scene: Scene) -> str:
    """Return a notice for an export of the panel's model if the view shows another model, or else ""."""
    if uses_all_columns(scene) or shows_another_model(scene):
        title = VIEWS[scene.view or ""].title
        return f"The file holds the panel's finished SVM on the two axes, not the model in “{title}”."
    return ""


def left_out_view_notice(scene: Scene, export_name: str) -> str:
    """Return a notice that an export of the panels lacks the open view, or "" if no view's pane is open."""
    view_name = scene.view or ""
    view = VIEWS.get(view_name)
    if view is None or is_pane_closed(scene, view_name):
        return ""
    return f"{export_name} holds the plane, but not “{view.title}”. {_HOW_TO_SAVE_A_VIEW}"


def figure_left_out_view_notice(scene: Scene, settings: FigureSettings) -> str:
    """Return a notice that a figure for print lacks the open view, or "" if it lacks nothing.

    Unlike other exports, a figure can show the 3D lift, and it includes what a view draws on the plane.
    """
    if settings.kind == "lift" and scene.view == "lift":
        return ""
    view = VIEWS.get(scene.view or "")
    if view is not None and view.lead == "plane":  # The view's main picture is what it draws on the plane.
        return ""
    return left_out_view_notice(scene, "This figure")
