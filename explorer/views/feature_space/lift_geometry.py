"""Computes the geometry for the view "The kernel trick in 3D". The page's JavaScript paints it.

A lift is a feature map φ from the plane into three dimensions. It bends a disc around the origin, which holds
all the points, into a cone or a bowl. There the SVM's f = 0 is a flat plane, and the cut is the curve in
which that plane meets the shape. Taken back to the disc, the cut is the SVM's boundary.

A point of the disc is given by its angle θ and its relative radius ρ, which runs from 0 at the origin to 1 at
the rim. In the figure's coordinates, both shapes stand upright and lift the point to the height ρ²:

    cone   ρ²·(−cos 2θ, −sin 2θ, 1), which is φ(x) turned upright and scaled
    bowl   (ρ cos θ, ρ sin θ, ρ²)
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from core.analysis.feature_maps import conic_kind
from core.arrays import Floats
from core.errors import InputError
from core.kernels import Kernel, Linear, Mapped, Quadratic
from core.models.fit import Fit
from core.models.model import Model
from explorer.plane.contours import contour_lines
from explorer.plane.picture import array_to_base64, encode_point_roles
from explorer.scene.protocol.figures_3d import CuttingPlane, LiftGeometry, Vector3D
from explorer.ui.notation import in_notation

# The grid of θ and ρ on which the cut is traced. It covers half of the disc, and is used once for each half.
_HALF_TURN_ANGLES = np.linspace(0, np.pi, 121)
_RELATIVE_RADII = np.linspace(0, 1, 41)
_LEVELS = (-1.0, 0.0, 1.0)  # f on one margin, on the boundary, and on the other margin

_RADIUS_STEP = 1.06  # The disc's radius is a power of this, so the figure stands still during most drags.
_RADIUS_PADDING = 1.02  # The rim lies at least this many times as far out as the farthest point.
_MIN_RADIUS, _MAX_RADIUS = 1e-50, 1e50
_PLANE_OVERHANG = 0.12  # how far the cutting plane is drawn beyond the margins
INPUT_AXES = (("x₁", (1.08, 0, 0)), ("x₂", (0, 1.08, 0)))  # each with the position of its end

_CAMERA_ELEVATION = 0.27  # in radians
# The camera's azimuths in the order of preference: the usual one, and then ever farther to each side of it.
_CAMERA_AZIMUTHS = -0.3 + np.pi / 8 * np.array([0, 1, -1, 2, -2, 3, -3, 4, -4])
# The cosine between the line of sight and the plane's normal is 0 if it is seen edge-on, and 1 if head-on.
_MIN_FACING_COSINE, _MAX_FACING_COSINE = 0.16, 0.42


@dataclass(frozen=True)
class Shape:
    """The surface onto which a kernel with three features lifts the disc."""

    name: Literal["cone", "bowl"]
    kernel: Kernel
    latex: str  # φ(x)
    axes: tuple[tuple[str, Vector3D], ...]  # each feature's name, and where its axis ends in the figure
    winding_number: int  # how often a lifted point goes round the shape while x goes once round the origin
    lift_caption: str  # shown while the disc is lifted

    def lifted_position(self, angle: Floats, relative_radius: Floats) -> Floats:
        """Return the lifted positions in the figure for these θ and ρ, with x, y and z on a new last axis."""
        height = relative_radius**2
        signed_distance_from_axis = -height if self.name == "cone" else relative_radius
        x = signed_distance_from_axis * np.cos(self.winding_number * angle)
        y = signed_distance_from_axis * np.sin(self.winding_number * angle)
        return np.stack(np.broadcast_arrays(x, y, height), axis=-1)

    def basis(self, radius: float) -> Floats:
        """Return the matrix that takes a position in the figure to φ(x), for a disc of this radius."""
        if self.name == "bowl":
            return np.diag([radius, radius, radius**2])
        return radius**2 / 2 * np.array([[-1, 0, 1], [0, -math.sqrt(2), 0], [1, 0, 1]])


CONE = Shape(
    name="cone",
    kernel=Quadratic(),
    latex=r"(x_1^2,\ \sqrt{2}\,x_1x_2,\ x_2^2)",
    axes=(("x₁²", (-1.08, 0, 1.08)), ("√2·x₁x₂", (0, -0.55, 0)), ("x₂²", (1.08, 0, 1.08))),
    winding_number=2,
    lift_caption="The points rise, and x and −x land in the same place",
)
BOWL = Shape(
    name="bowl",
    kernel=Mapped(Linear(), "bowl"),
    latex=r"(x_1,\ x_2,\ x_1^2 + x_2^2)",
    axes=(("x₁", (1, 0, 0)), ("x₂", (0, 1, 0)), ("x₁² + x₂²", (0, 0, 1.12))),
    winding_number=1,
    lift_caption="Each point rises by its squared distance from the origin",
)
SHAPES = {shape.kernel: shape for shape in (CONE, BOWL)}


class CurveNames(NamedTuple):
    """What kind of curve f = 0 is, in words such as "an ellipse"."""

    cut: str  # on the shape
    boundary: str  # back in the plane of the points


def compute_lift(shape: Shape, X: Floats, fit: Fit | None) -> LiftGeometry:
    """Return what the page needs to lift the points X onto the shape, and to cut it by the fit's plane."""
    radius = disc_radius(X)
    cut = None
    if fit is not None and not fit.is_constant:  # A constant f has no plane.
        cut = compute_cut(shape.lifted_position, fit.w @ shape.basis(radius), fit.b, fit)

    # The third entry says whether the axis is a feature's.
    input_axes = [(name, end, False) for name, end in INPUT_AXES]
    feature_axes = [(name, end, True) for name, end in shape.axes]
    return LiftGeometry(
        shape=shape.name,
        radius=radius,
        axes=[*input_axes, *feature_axes],
        captions=["The plane of the points", shape.lift_caption, *_cut_captions(shape, radius, fit, cut)],
        meeting=in_notation("@phi(x) = @phi(−x)"),
        cut=cut,
    )


def disc_radius(X: Floats) -> float:
    """Return the radius of the disc that is lifted, which is a little more than the farthest point's."""
    farthest = float(np.hypot(*X.T).max(initial=0.0))
    if farthest == 0:
        farthest = 1.0
    if not _MIN_RADIUS < farthest < _MAX_RADIUS:
        raise InputError("The features overflow on these points. Standardise the data.")
    exponent = math.ceil(math.log(_RADIUS_PADDING * farthest, _RADIUS_STEP))
    return float(_RADIUS_STEP**exponent)


def compute_cut(
    lifted_position: Callable[[Floats, Floats], Floats], normal: Floats, offset: float, fit: Fit
) -> CuttingPlane | None:
    """Return the plane f = 0 with the curves f = −1, 0 and 1 on the shape, or None if the plane misses it.

    `lifted_position` takes θ and ρ into the figure, where f = ⟨normal, position⟩ + offset.
    """

    def trace_levels(angles: Floats) -> list[Floats]:
        """Return a curve for each level, as rows of θ and ρ. A row of NaN is a break in the curve."""
        f = lifted_position(angles[None], _RELATIVE_RADII[:, None]) @ normal + offset
        return list(contour_lines(angles, _RELATIVE_RADII, f, _LEVELS))

    first_half = trace_levels(_HALF_TURN_ANGLES)
    second_half = trace_levels(_HALF_TURN_ANGLES + np.pi)
    boundary = _LEVELS.index(0.0)
    if len(first_half[boundary]) == 0 and len(second_half[boundary]) == 0:
        return None

    vertices = np.concatenate([*first_half, *second_half])
    angles, relative_radii = vertices[~np.isnan(vertices).any(axis=1)].T
    positions = lifted_position(angles, relative_radii)
    positions = positions[np.isfinite(positions).all(axis=1)]  # A typed surface may have holes.
    if len(positions) == 0:
        return None
    return CuttingPlane(
        normal=normal.tolist(),
        offset=offset,
        corners=_plane_corners(normal, offset, positions).tolist(),
        lines=[
            (pack_as_float32(first), pack_as_float32(second))
            for first, second in zip(first_half, second_half, strict=True)
        ],
        roles=array_to_base64(
            encode_point_roles(Model((fit,)))
        ),  # which points are support vectors, and which are wrong
    )


def pack_as_float32(curve: Floats) -> str:
    return array_to_base64(curve.astype("<f4"))


def _plane_corners(normal: Floats, offset: float, positions: Floats) -> Floats:
    """Return the corners of a rectangle in the plane ⟨normal, p⟩ + offset = 0.

    It is large enough to hold the projections of the `positions` onto that plane.
    """
    unit_normal = normal / np.linalg.norm(normal)
    x_axis, _, z_axis = np.eye(3)
    is_nearly_level = unit_normal[2] ** 2 > 0.5  # It slopes by less than 45°.
    edge_along_x = x_axis - unit_normal[0] * unit_normal
    horizontal_edge = np.cross(unit_normal, z_axis)
    # A nearly level rectangle would spin as it tilts, if one of its edges had to stay horizontal.
    first_edge = edge_along_x if is_nearly_level else horizontal_edge
    first_edge /= np.linalg.norm(first_edge)
    edges = np.array([first_edge, np.cross(unit_normal, first_edge)])

    projections = positions @ edges.T  # the coordinates u and v along the two edges
    low_u, low_v = projections.min(axis=0) - _PLANE_OVERHANG
    high_u, high_v = projections.max(axis=0) + _PLANE_OVERHANG
    corners = np.array([[low_u, low_v], [high_u, low_v], [high_u, high_v], [low_u, high_v]])
    nearest_to_origin = -offset * normal / (normal @ normal)
    return np.asarray(corners @ edges + nearest_to_origin)


def _cut_captions(shape: Shape, radius: float, fit: Fit | None, cut: CuttingPlane | None) -> list[str]:
    """Return the captions of the last two steps: when the shape is cut, and when the cut drops back."""
    if fit is None:
        return ["There is no separating plane"] * 2
    if cut is None:
        return [f"The plane f = 0 misses the {shape.name}"] * 2

    names = name_curves(shape, radius, fit)
    f_on_rim = shape.lifted_position(2 * _HALF_TURN_ANGLES, np.ones(1)) @ cut.normal + cut.offset
    crosses_rim = f_on_rim.min() < 0 < f_on_rim.max()
    # An ellipse that runs over the rim is not seen as a closed curve.
    part_of = "part of " if names.cut == "an ellipse" and crosses_rim else ""
    return [
        f"The cut is {part_of}{names.cut}",
        f"Back in the plane, the cut is the boundary: {part_of}{names.boundary}",
    ]


def name_curves(shape: Shape, radius: float, fit: Fit) -> CurveNames:
    """Name the curve that the fit's plane cuts from the shape, and the boundary that this is in the disc."""
    # w is rescaled to a disc of radius 1, because `conic_kind` expects coordinates of about unit size.
    if shape is BOWL:
        w = fit.w * np.array([radius, radius, radius**2])
        boundary = conic_kind(xx=w[2], xy=0, yy=w[2], x=w[0], y=w[1], constant=fit.b)
        cut_by_boundary = {"a circle": "an ellipse", "a line": "a parabola"}
    else:
        w = fit.w * radius**2
        boundary = conic_kind(xx=w[0], xy=math.sqrt(2) * w[1], yy=w[2], x=0, y=0, constant=fit.b)
        cut_by_boundary = {"two parallel lines": "a parabola", "two crossing lines": "two lines"}
    # In all other cases, the two curves are of the same kind.
    return CurveNames(cut=cut_by_boundary.get(boundary, boundary), boundary=boundary)


def oblique_camera(cut: CuttingPlane | None) -> tuple[float, float]:
    """Return the azimuth and the elevation of a camera that sees the plane neither edge-on nor head-on.

    If there is no plane, or no such camera, it looks from the usual side.
    """
    usual_camera = (float(_CAMERA_AZIMUTHS[0]), _CAMERA_ELEVATION)
    if cut is None:
        return usual_camera

    slopes = np.full(len(_CAMERA_AZIMUTHS), np.tan(_CAMERA_ELEVATION))
    directions = np.column_stack([np.sin(_CAMERA_AZIMUTHS), -np.cos(_CAMERA_AZIMUTHS), slopes])
    unit_vectors_to_camera = np.cos(_CAMERA_ELEVATION) * directions
    facing_cosines = np.abs(unit_vectors_to_camera @ cut.normal) / np.linalg.norm(cut.normal)
    for azimuth, cosine in zip(_CAMERA_AZIMUTHS, facing_cosines, strict=True):
        if _MIN_FACING_COSINE < cosine < _MAX_FACING_COSINE:
            return float(azimuth), _CAMERA_ELEVATION
    return usual_camera
