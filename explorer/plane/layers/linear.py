"""Draws the three layers that explain a two-class SVM with the linear kernel, f(x) = ⟨w, x⟩ + b.

They show the normal w with the margin's width, the classes' convex hulls, and the multipliers α as forces.
Each function returns marks, which are the shapes and texts that the page paints over the panel's picture.
"""

import numpy as np

from core.analysis.hulls import closest_points, coefficient_caps, hull_corners
from core.arrays import Floats
from core.models.fit import AlphaState, Fit
from explorer.plane import marks
from explorer.plane.coefficients import w_for_display
from explorer.plane.layers.context import LayerContext
from explorer.plane.layers.labels import place_captions
from explorer.scene.protocol.frames import Label, Mark
from explorer.ui.charts import sign_styles
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number

# These three are shares of the canvas's shorter side.
_NORMAL_LENGTH = 0.2
_SHIFT_ALONG_BOUNDARY = 0.2  # The arrow for w stands this far to one side, and the ruler to the other.
_LONGEST_FORCE = 0.16

_SHIFT_PER_TICK = 14  # That shift is this many times as long as half a tick at the ruler's end.
_HULL_TOLERANCE = 5e-4  # as a share of the points' extent, which is under half a pixel
_CLOSEST_POINT_RADIUS = 9.0  # pixels
_MAX_FORCES = 400
_MAX_FORCES_KEPT_CLEAR = 20  # Texts keep off this many of each class's arrows, starting with the longest.
_ARROWHEAD_CLEARANCE = 11  # pixels between a margin and an arrow's head, which a point's marker would hide


def _project_onto_level(fit: Fit, X: Floats, level: Floats | float) -> Floats:
    """Return the nearest point to each x at which f has this level: x + (level − f(x))·w/‖w‖²."""
    return X + np.outer(level - fit.decision(X), fit.w / fit.norm_w_squared)


def draw_normal_and_width(context: LayerContext) -> list[Mark]:
    """Return an arrow in the direction of w, and a ruler from one margin to the other, with their captions.

    Both stand on the boundary, near the window's middle. The ruler is drawn only if the margins are.
    """
    fit = context.fit_with_boundary
    if fit is None:
        return []
    window_centre = context.window_corners.mean(axis=0)
    (boundary_centre,) = _project_onto_level(fit, window_centre[None], 0.0)
    boundary_direction = np.array([-fit.w[1], fit.w[0]])
    shift = context.vector_along(boundary_direction, _SHIFT_ALONG_BOUNDARY)

    tail = boundary_centre - shift
    head = tail + context.vector_along(fit.w, _NORMAL_LENGTH)
    ruler_centre = boundary_centre + shift
    ruler_ends = _project_onto_level(fit, np.array([ruler_centre, ruler_centre]), np.array([-1.0, 1.0]))
    _keep_texts_off(context, tail, head)
    _keep_texts_off(context, ruler_ends[0], ruler_ends[1])

    arrow = marks.arrow(tail, head)
    w_entries = ", ".join(format_number(entry, 3) for entry in w_for_display(fit))
    w_caption = marks.label(head, in_notation("@w = ") + f"({w_entries})")
    if "margins" not in context.panel.layers:
        return [arrow, *place_captions(context, w_caption)]

    half_tick = shift / _SHIFT_PER_TICK
    ticks = marks.join_segments(ruler_ends - half_tick, ruler_ends + half_tick)
    ruler = marks.polyline(np.concatenate([ticks, ruler_ends]), width=2.5)
    width = 0.0 if fit.margin is None else 2 * fit.margin
    right_end = ruler_ends[ruler_ends[:, 0].argmax()]
    width_caption = marks.label(right_end, "2 × margin = " + format_number(width, 3))
    return [arrow, ruler, *place_captions(context, w_caption, width_caption)]


def _keep_texts_off(context: LayerContext, start: Floats, end: Floats) -> None:
    """Mark a segment as occupied. Its two ends stay free, since captions belong there."""
    inner_points = np.linspace(start, end, 9)[1:-1]
    context.occupied_pixels.append(context.to_pixels(inner_points))


def draw_hulls(context: LayerContext) -> list[Mark]:
    """Return each class's convex hull, and the shortest segment between the hulls, which is parallel to w.

    Once a multiplier is at its bound C, the SVM separates the reduced hulls instead. In those, each point's
    share of a convex combination is capped. They are then filled, and the full hulls are only outlined.
    """
    points = context.scene.points
    fit = context.fit_with_boundary
    has_reduced_hulls = fit is not None and bool((fit.alpha_states == AlphaState.AT_C).any())

    hull_marks: list[Mark] = []
    for sign, colour, _ in sign_styles(context.scene):
        class_points = points.X[points.signs == sign]
        if len(class_points) > 0:
            corners = hull_corners(class_points, None, _HULL_TOLERANCE)
            hull_marks.append(marks.polygon(corners, colour, filled=not has_reduced_hulls))
        if fit is not None and has_reduced_hulls:
            is_in_class = fit.y == sign
            corners = hull_corners(fit.X[is_in_class], coefficient_caps(fit)[is_in_class], _HULL_TOLERANCE)
            hull_marks.append(marks.polygon(corners, colour, filled=True))

    if fit is not None:
        segment_ends = closest_points(fit)
        hull_marks.append(marks.polyline(segment_ends, width=3))
        hull_marks.append(marks.discs(segment_ends, np.full(2, _CLOSEST_POINT_RADIUS), "accent"))
    return hull_marks


def draw_forces(context: LayerContext) -> list[Mark]:
    """Return an arrow for each support vector, which presses on its margin with the force αᵢ.

    The forces point towards the boundary. They cancel because Σ αᵢyᵢ = 0, and so do their torques, because
    Σ αᵢyᵢxᵢ = w is parallel to them. A caption gives each class's total force.
    """
    fit = context.fit_with_boundary
    if fit is None:
        return []
    largest_first = np.argsort(-fit.alpha[fit.support], kind="stable")
    rows = fit.support[largest_first[:_MAX_FORCES]]
    y = fit.y[rows]
    alpha = fit.alpha[rows]

    # Each arrow lies outside its margin, on the side y·w, and ends just short of it.
    heads = _project_onto_level(fit, fit.X[rows], y)
    heads += np.outer(y, _arrowhead_gap(context, fit.w))
    longest_arrow = context.vector_along(fit.w, _LONGEST_FORCE)
    tails = heads + np.outer(y * alpha / fit.alpha.max(), longest_arrow)

    arrows: list[Mark] = []
    captions: list[Label] = []
    for sign in (-1, 1):
        is_in_class = y == sign
        if not is_in_class.any():
            continue
        class_tails, class_heads = tails[is_in_class], heads[is_in_class]
        for tail, head in zip(class_tails, class_heads, strict=True):
            arrows.append(marks.arrow(tail, head, "alpha"))

        total_force = fit.alpha[fit.y == sign].sum()
        centre_of_force = np.average(class_tails, axis=0, weights=alpha[is_in_class])
        captions.append(marks.label(centre_of_force, f"Σα = {format_number(total_force, 3)}", "alpha"))

        longest = slice(_MAX_FORCES_KEPT_CLEAR)
        points_on_arrows = np.linspace(class_tails[longest], class_heads[longest], 6).reshape(-1, 2)
        context.occupied_pixels.append(context.to_pixels(points_on_arrows))
    return arrows + place_captions(context, *captions)


def _arrowhead_gap(context: LayerContext, w: Floats) -> Floats:
    """Return the vector along w that spans the clearance between a margin and an arrow's head."""
    pixels_per_unit = context.pixels_per_unit
    w_on_screen = w * pixels_per_unit
    unit_on_screen = w_on_screen / np.hypot(w_on_screen[0], w_on_screen[1])
    return _ARROWHEAD_CLEARANCE * unit_on_screen / pixels_per_unit
