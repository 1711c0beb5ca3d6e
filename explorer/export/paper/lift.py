"""Draws the lift in a figure for print, as lines and fills.

The lift is the 3D picture of a feature space. The points lie on a shape, which is a cone or a bowl, and the
SVM's boundary f = 0 is a flat plane there, the cut.

There is no depth buffer, so things are drawn from back to front. The shape is split along its silhouette into
a far and a near half, neither of which hides any of itself. The far half and its points come first, then the
cut, and last the translucent near half with its points.
"""

from dataclasses import dataclass

import contourpy
import numpy as np
from matplotlib.path import Path

from core.arrays import Floats, Ints, Mask
from core.errors import InputError
from core.models.model import Model
from explorer.export.paper.lift_projection import (
    ARC_POSITIONS,
    Halves,
    are_on_near_half,
    is_edge_on,
    read_camera,
    split_at_silhouette,
    view_matrix,
)
from explorer.export.paper.pen import FONT_PIXELS, Pen, Stroke, marker_radius
from explorer.export.roles import Roles, visible_roles
from explorer.plane.picture import encode_point_roles, shade_from_decision
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.protocol.figures_3d import CuttingPlane
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui.charts import decision_tints
from explorer.views.context import Context
from explorer.views.feature_space.lift_geometry import SHAPES, Shape, compute_lift
from explorer.views.feature_space.lift_steps import read_animation_position

_BOUNDARY_STROKE = Stroke("ink", width=2.6)
_MARGIN_STROKE = Stroke("ink", width=1.2, dashes=(6, 5))
_OUTLINE_STROKE = Stroke("muted", width=1)
_AXIS_STROKE = Stroke("muted", width=0.9)
_CUT_EDGE_STROKE = Stroke("accent", width=1.2)

_FIRST_PHASE_WITH_CUT = 2  # The page shows the lift in steps: the flat plane, the shape, and then the cut.
_SHADE_LEVELS = np.arange(8) / 8  # of |f| squeezed into [0, 1), at which another coat of colour is added
_DARKENING_LEVELS = (-1, 0.35, 0.6, 0.8, 0.92)  # of the distance from an arc's middle; −1 covers everything
_MIN_AXIS_FORESHORTENING = 0.25  # An axis that appears shorter than this share of its length is left out.
_NEGLIGIBLE_LENGTH = 1e-9


@dataclass(frozen=True)
class _LiftedPoints:
    """The panel's training points on the shape, with all that is needed to draw them."""

    positions: Floats  # on the paper
    is_near: Mask  # whether each lies on the near half
    class_indices: Ints
    roles: Roles
    weights: Floats


def draw_lift(pen: Pen, whole_scene: Scene) -> None:
    """Draw the lift of the selected panel, as the page's camera sees it."""
    scene = scene_for_panel(whole_scene, whole_scene.active)  # It has only the panel's two classes.
    shape = SHAPES[whole_scene.panel.parsed_kernel]
    model = _model_if_solved(whole_scene)
    geometry = compute_lift(shape, scene.points.X, None if model is None else model.machine)
    camera = read_camera(scene, geometry.cut)
    rotation = view_matrix(camera)
    halves = split_at_silhouette(shape, camera)
    _fit_axes_around(pen, shape, halves, geometry.cut, rotation)

    _, phase = read_animation_position(scene)
    cut = geometry.cut if phase >= _FIRST_PHASE_WITH_CUT else None
    if model is not None and cut is not None:
        roles = visible_roles(encode_point_roles(model), scene.panel.layers)
    else:
        roles = np.zeros(len(scene.points), np.uint8)  # Without the cut, no point has a ring or a cross.

    X = scene.points.X
    positions = shape.lifted_position(np.arctan2(X[:, 1], X[:, 0]), np.hypot(*X.T) / geometry.radius)
    points = _LiftedPoints(
        positions=(positions @ rotation)[:, :2],
        is_near=are_on_near_half(shape, positions, rotation),
        class_indices=whole_scene.points.targets[scene.rows_in_whole].astype(int),
        roles=roles,
        weights=scene.points.weights,
    )

    painter = _LiftPainter(pen, scene, rotation, cut)
    painter.draw_half(halves.far, is_near=False)
    painter.draw_feature_axes(shape)
    painter.draw_points(points, is_near=False)
    painter.draw_cut()
    painter.draw_half(halves.near, is_near=True)
    painter.draw_points(points, is_near=True)


def _model_if_solved(scene: Scene) -> Model | None:
    try:
        return Context(scene).solved_model
    except InputError:
        return None


def _fit_axes_around(
    pen: Pen, shape: Shape, halves: Halves, cut: CuttingPlane | None, rotation: Floats
) -> None:
    """Set the plot's ranges, at equal scales, so that they hold the shape, its axes and the cut."""
    parts = [half[::7].reshape(-1, 3) for half in halves]  # Every seventh arc suffices, and includes the rim.
    parts.append(np.array([end for _, end in shape.axes]))
    if cut is not None:
        parts.append(np.array(cut.corners))
    projected = np.concatenate(parts) @ rotation[:, :2]

    width, height = pen.plot_size
    padding_pixels = np.array([2.6 * FONT_PIXELS, 1.6 * FONT_PIXELS])  # room for the axes' names
    padding = np.ptp(projected, axis=0).max() * padding_pixels / min(width, height)
    low = projected.min(axis=0) - padding
    high = projected.max(axis=0) + padding
    x_range, y_range = np.column_stack([low, high]).tolist()
    window = Window(x=x_range, y=y_range).with_aspect(width / height)
    pen.axes.set(xlim=window.x, ylim=window.y)


@dataclass(frozen=True)
class _LiftPainter:
    """Draws the single parts of the lift. Each method leaves out what the panel's layers do not ask for."""

    pen: Pen
    scene: Scene
    rotation: Floats  # `position @ rotation` is (right, up, towards the viewer)
    cut: CuttingPlane | None  # None if there is none, or it is not to be shown yet

    def draw_half(self, positions: Floats, is_near: bool) -> None:
        """Draw one half of the shape, given as a grid of 3D positions whose last row lies on the rim."""
        rim = positions[-1]
        if np.ptp(rim, axis=0).max() < _NEGLIGIBLE_LENGTH:
            return  # This half is empty, as the near one is from straight above.
        xs, ys, _ = np.moveaxis(positions @ self.rotation, -1, 0)
        f = None if self.cut is None else positions @ self.cut.normal + self.cut.offset

        self._darken_towards_silhouette(xs, ys)
        if f is not None and "field" in self.scene.panel.layers:
            self._shade_by_decision_value(xs, ys, f, is_near)
        self.pen.draw_line(np.column_stack([xs[-1], ys[-1]]), _OUTLINE_STROKE)  # the rim
        if is_near:
            self._draw_silhouette(positions, xs, ys)
        if f is not None:
            self._draw_level_curves(xs, ys, f, is_near)

    def _darken_towards_silhouette(self, xs: Floats, ys: Floats) -> None:
        """Stack faint grey fills towards both ends of the arcs, which makes the shape look round."""
        distance_from_middle = np.tile(np.abs(ARC_POSITIONS), (len(xs), 1))
        for level in _DARKENING_LEVELS:
            self.pen.fill_above(xs, ys, distance_from_middle, level, self.pen.rgb("ink"), alpha=0.022)

    def _shade_by_decision_value(self, xs: Floats, ys: Floats, f: Floats, is_near: bool) -> None:
        """Colour each side of the cut, more strongly as |f| grows. In grey, only f > 0 is shaded."""
        is_grey = self.pen.settings.grey
        fading = 0.7 if is_near or is_grey else 1
        shade = shade_from_decision(f)
        for sign, colour in zip((-1, 1), decision_tints(self.scene), strict=True):
            if is_grey and sign < 0:
                continue
            for level in _SHADE_LEVELS:
                opacity = 0.09 if level == 0 else 0.04
                self.pen.fill_above(xs, ys, sign * shade, level, self.pen.rgb(colour), alpha=opacity * fading)

    def _draw_silhouette(self, positions: Floats, xs: Floats, ys: Floats) -> None:
        """Draw the two edges along which the near half meets the far half."""
        rim = positions[-1]
        if np.abs(rim[0] - rim[-1]).max() <= _NEGLIGIBLE_LENGTH:
            return  # The near half goes all the way round, as it does from below.
        has_arc = np.ptp(positions, axis=1).max(axis=1) > _NEGLIGIBLE_LENGTH
        for column in (0, -1):
            self.pen.draw_line(np.column_stack([xs[has_arc, column], ys[has_arc, column]]), _OUTLINE_STROKE)

    def _lines_to_draw(self) -> list[tuple[int, Stroke]]:
        """Return the value of f and the stroke for the boundary and each margin, if its layer is on."""
        lines = []
        if "boundary" in self.scene.panel.layers:
            lines.append((0, _BOUNDARY_STROKE))
        if "margins" in self.scene.panel.layers:
            lines += [(-1, _MARGIN_STROKE), (1, _MARGIN_STROKE)]
        return lines

    def _draw_level_curves(self, xs: Floats, ys: Floats, f: Floats, is_near: bool) -> None:
        """Draw the boundary and the margins as curves on one half of the shape."""
        if self.cut is None or is_edge_on(self.cut, self.rotation):
            return  # Seen edge on, they are straight lines, which `draw_cut` draws.
        generator = contourpy.contour_generator(xs, ys, f, line_type="ChunkCombinedNan")
        for level, stroke in self._lines_to_draw():
            curve = generator.lines(level)[0][0]  # the vertices of the grid's only chunk
            if curve is not None:
                self.pen.draw_line(np.asarray(curve), stroke, alpha=1 if is_near else 0.6)

    def draw_cut(self) -> None:
        """Draw the plane f = 0 as a translucent rectangle, or as a line if it is seen edge on."""
        if self.cut is None:
            return
        outline = np.array([*self.cut.corners, self.cut.corners[0]])
        if is_edge_on(self.cut, self.rotation):
            self._draw_planes_edge_on(outline, np.array(self.cut.normal))
        elif "boundary" in self.scene.panel.layers:
            projected = outline @ self.rotation[:, :2]
            self.pen.fill(Path(projected, closed=True), self.pen.rgb("accent"), alpha=0.12)
            self.pen.draw_line(projected, _CUT_EDGE_STROKE, gid="boundary")

    def _draw_planes_edge_on(self, outline: Floats, normal: Floats) -> None:
        """Draw the planes f = 0 and f = ±1 as lines, each as long as the cut's rectangle appears."""
        line_direction = np.cross(normal @ self.rotation, (0, 0, 1))[:2]  # on the paper
        for level, stroke in self._lines_to_draw():
            shift = level * normal / (normal @ normal)  # from the plane f = 0 to the plane f = level
            corners = (outline + shift) @ self.rotation[:, :2]
            distances_along = corners @ line_direction
            ends = corners[[distances_along.argmin(), distances_along.argmax()]]
            self.pen.draw_line(ends, stroke)

    def draw_feature_axes(self, shape: Shape) -> None:
        """Draw each feature's axis with its name, unless it points nearly along the line of sight."""
        for name, end in shape.axes:
            tip = end @ self.rotation[:, :2]
            apparent_length = np.hypot(*tip)
            if apparent_length > _MIN_AXIS_FORESHORTENING * np.linalg.norm(end):
                self.pen.draw_line(np.array([(0, 0), tip]), _AXIS_STROKE)
                clearance = (6 + 3.4 * len(name), 11)  # a little more than half the name's size, in pixels
                offset = tip / apparent_length * clearance
                self.pen.draw_text(tip, offset, name, "ink", FONT_PIXELS, zorder=3)

    def draw_points(self, points: _LiftedPoints, is_near: bool) -> None:
        """Draw the points that lie on one half of the shape."""
        rows = points.is_near == is_near
        if "points" not in self.scene.panel.layers or not rows.any():
            return
        width, height = self.pen.plot_size
        radius = marker_radius(len(points.positions), width * height / 2)  # The shape fills about half.
        self.pen.draw_points(
            points.positions[rows],
            points.class_indices[rows],
            points.roles[rows],
            radius,
            points.weights[rows],
        )
