"""Computes how the lift looks from the camera, for a figure for print.

The lift is the 3D picture of a feature space. It maps the plane of the points onto a shape, which is a cone
or a bowl with its lowest point at the origin and its rim at the height 1. The SVM's boundary f = 0 is a flat
plane there, the cut. The projection is parallel. The camera's azimuth turns it about the vertical axis, and
its elevation raises it above the horizontal.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Mask
from explorer.scene.protocol.figures_3d import CuttingPlane
from explorer.scene.scene import Scene
from explorer.views.feature_space.lift_geometry import Shape, oblique_camera
from explorer.views.feature_space.lift_steps import CAMERA

# Each half of the shape is a grid. Its rows are arcs at rising heights, and its columns run along the arcs.
ARC_POSITIONS = np.linspace(-1, 1, 161)  # from one end of an arc to the other
_RELATIVE_RADII = np.linspace(0.004, 1, 120)[:, None]  # ρ for each row: the rim has 1, and the height is ρ²

_EDGE_ON_COSINE = 0.02  # between the cut's normal and the direction to the viewer


class Camera(NamedTuple):
    """The direction from which the lift is seen, in radians."""

    azimuth: float
    elevation: float


class Halves(NamedTuple):
    """The shape, split along its silhouette. Each half is a grid of 3D positions."""

    far: Floats  # The viewer sees its inside.
    near: Floats  # The viewer sees its outside.


def read_camera(scene: Scene, cut: CuttingPlane | None) -> Camera:
    """Return the page's camera, which the scene stores either as two angles or as the name of a preset."""
    angles = CAMERA.read_angles(scene)
    if angles is not None:
        return Camera(*angles)
    preset = CAMERA.read(scene)
    if preset == "edge":
        return Camera(azimuth=_edge_on_azimuth(cut), elevation=0)
    if preset == "above":
        return Camera(azimuth=0, elevation=np.pi / 2)
    return Camera(*oblique_camera(cut))


def _edge_on_azimuth(cut: CuttingPlane | None) -> float:
    """Return the azimuth between −π/2 and π/2 from which a level camera sees the cut as a line."""
    if cut is None:
        return 0
    normal_azimuth = math.atan2(cut.normal[1], cut.normal[0])
    return (normal_azimuth + np.pi / 2) % np.pi - np.pi / 2


def view_matrix(camera: Camera) -> Floats:
    """Return the rotation for which `position @ matrix` is (right, up, towards the viewer)."""
    cos_azimuth, sin_azimuth = math.cos(camera.azimuth), math.sin(camera.azimuth)
    cos_elevation, sin_elevation = math.cos(camera.elevation), math.sin(camera.elevation)
    right = [cos_azimuth, sin_azimuth, 0]
    up = [-sin_azimuth * sin_elevation, cos_azimuth * sin_elevation, cos_elevation]
    towards_viewer = [sin_azimuth * cos_elevation, -cos_azimuth * cos_elevation, sin_elevation]
    return np.array([right, up, towards_viewer]).T


def split_at_silhouette(shape: Shape, camera: Camera) -> Halves:
    """Split the shape into the half that faces away from the viewer and the half that faces the viewer."""
    heights = _RELATIVE_RADII**2
    if shape.name == "cone":  # height = radius
        radii = heights
        slopes = np.ones_like(radii)
    else:  # height = radius²
        radii = _RELATIVE_RADII
        slopes = 2 * radii

    # The line of sight touches the surface at the angle t from the viewer's side where
    # slope · cos t = tan(elevation). At a height without such an angle, one half has the whole circle.
    silhouette_angles = np.arccos((math.tan(camera.elevation) / slopes).clip(-1, 1))
    far_angles = camera.azimuth + np.pi / 2 + ARC_POSITIONS * (np.pi - silhouette_angles)
    near_angles = camera.azimuth - np.pi / 2 + ARC_POSITIONS * silhouette_angles
    return Halves(
        far=_from_cylindrical(radii, far_angles, heights),
        near=_from_cylindrical(radii, near_angles, heights),
    )


def _from_cylindrical(radii: Floats, angles: Floats, heights: Floats) -> Floats:
    """Return a grid of positions, with x, y and z along the last axis."""
    x = radii * np.cos(angles)
    y = radii * np.sin(angles)
    z = np.broadcast_to(heights, angles.shape)
    return np.stack([x, y, z], axis=-1)


def are_on_near_half(shape: Shape, positions: Floats, rotation: Floats) -> Mask:
    """Tell for each position on the shape whether the outside of the surface faces the viewer there."""
    x, y, z = positions.T
    if shape.name == "cone":
        outward_normals = np.column_stack([x, y, -z])
    else:
        outward_normals = np.column_stack([2 * x, 2 * y, np.full_like(z, -1)])
    towards_viewer = rotation[:, 2]
    return outward_normals @ towards_viewer > 0


def is_edge_on(cut: CuttingPlane, rotation: Floats) -> bool:
    """Tell whether the viewer looks along the cut, so that it appears as a line."""
    towards_viewer = rotation[:, 2]
    return bool(abs(towards_viewer @ cut.normal) < _EDGE_ON_COSINE * np.linalg.norm(cut.normal))
