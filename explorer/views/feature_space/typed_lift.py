"""Computes the lift for a typed feature map φ with three components. `lift_geometry.py` explains the terms.

The disc is centred on the points, and the page is sent its image under φ as a grid of positions. Each feature
has a scale of its own, so that the surface fills the figure. That keeps the plane f = 0 flat.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.kernels import Kernel, Linear, Mapped
from core.kernels.expressions.latex import to_latex
from core.models.fit import Fit
from explorer.scene.protocol.figures_3d import LiftGeometry, TypedSurface
from explorer.ui.notation import in_notation, plain_formula
from explorer.views.feature_space.lift_geometry import (
    INPUT_AXES,
    SHAPES,
    compute_cut,
    disc_radius,
    pack_as_float32,
)

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_RELATIVE_RADII = np.linspace(0, 1, 33)

# The box in the figure that the features' ranges are scaled to, and where its three axes end.
_LOW_CORNER = np.array([-0.7, -0.7, 0.0])
_BOX_SIZE = np.array([1.4, 1.4, 1.0])
_AXIS_ENDS = _LOW_CORNER + 1.06 * np.diag(_BOX_SIZE)

# Where a feature grows without bound, the surface is cut off this many times the points' range beyond them.
_MAX_OVERHANG = 1.0
_MAX_AXIS_NAME_LENGTH = 18


def has_typed_lift(kernel: Kernel) -> bool:
    """Tell whether the kernel is the inner product of three typed features."""
    if not (isinstance(kernel, Mapped) and isinstance(kernel.kernel, Linear)):
        return False
    return len(kernel.feature_map.components) == 3


def can_lift(kernel: Kernel) -> bool:
    """Tell whether the kernel's feature space can be shown as a lift of any shape."""
    return kernel in SHAPES or has_typed_lift(kernel)


def feature_names(kernel: Mapped, count: int) -> list[str]:
    """Return each component's formula as plain text, or a name such as φ₁ if that is long or unknown."""
    formulas = [plain_formula(to_latex(component)) for component in kernel.feature_map.components]
    if formulas and max(map(len, formulas)) <= _MAX_AXIS_NAME_LENGTH:
        return formulas
    return [in_notation("@phi") + plain_formula(f"_{{{number}}}") for number in range(1, count + 1)]


class _Scaling(NamedTuple):
    """Relates the features to the figure: φ = offset + unit·position, for each of the three coordinates."""

    offset: Floats
    unit: Floats

    def to_figure(self, phi: Floats) -> Floats:
        """Return the positions in the figure. One that lies outside the box is NaN, which is not drawn."""
        positions = (phi - self.offset) / self.unit
        shares_of_box = (positions - _LOW_CORNER) / _BOX_SIZE
        is_inside = (np.abs(shares_of_box - 0.5) <= 0.501).all(axis=-1, keepdims=True)
        return np.where(is_inside, positions, np.nan)


@np.errstate(all="ignore")  # φ may be undefined on a part of the disc.
def compute_typed_lift(kernel: Mapped, X: Floats, fit: Fit | None) -> LiftGeometry:
    """Return what the page needs to lift the points X by the kernel's map, and to cut by the fit's plane."""
    centre = _disc_centre(X)
    radius = disc_radius(X - centre)

    def features_at(angles: Floats, relative_radii: Floats) -> Floats:
        angles, relative_radii = np.broadcast_arrays(angles, relative_radii)
        directions = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        points = centre + radius * relative_radii[..., None] * directions
        return kernel.feature_map.apply(points.reshape(-1, 2)).reshape(*angles.shape, 3)

    phi_on_grid = features_at(_ANGLES[None], _RELATIVE_RADII[:, None])
    phi = kernel.feature_map.apply(X)
    scaling = _fit_to_box(phi_on_grid.reshape(-1, 3), phi)

    cut = None
    if fit is not None and not fit.is_constant:
        cut = compute_cut(
            lambda angles, relative_radii: scaling.to_figure(features_at(angles, relative_radii)),
            normal=fit.w * scaling.unit,
            offset=float(fit.w @ scaling.offset + fit.b),
            fit=fit,
        )
    feature_axes = [
        (name, end, True) for name, end in zip(feature_names(kernel, 3), _AXIS_ENDS.tolist(), strict=True)
    ]
    cut_captions = ["A flat plane cuts the surface", "Back in the plane, the cut is the boundary"]
    if cut is None:
        cut_captions = ["No plane cuts the surface"] * 2
    return LiftGeometry(
        shape="typed",
        radius=radius,
        axes=[*((name, end, False) for name, end in INPUT_AXES), *feature_axes],
        captions=["The plane of the points", in_notation("Each point x moves to @phi(x)"), *cut_captions],
        meeting="",
        cut=cut,
        surface=TypedSurface(
            centre=centre.tolist(),
            rows=len(_RELATIVE_RADII),
            grid=pack_as_float32(scaling.to_figure(phi_on_grid)),
            points=pack_as_float32(scaling.to_figure(phi)),
            axes_origin=_LOW_CORNER.tolist(),
        ),
    )


def _disc_centre(X: Floats) -> Floats:
    """Return a position near the middle of the points. It is rounded, so that most drags do not move it."""
    if len(X) == 0:
        return np.zeros(2)
    low, high = X.min(axis=0), X.max(axis=0)
    size = float((high - low).max())
    if size == 0:
        return np.asarray(low)
    step = 2.0 ** math.floor(math.log2(size)) / 4
    return np.asarray(np.round((low + high) / 2 / step) * step)


def _finite_range(values: Floats) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    return (float(finite.min()), float(finite.max())) if len(finite) > 0 else (0.0, 0.0)


def _fit_to_box(phi_on_grid: Floats, phi: Floats) -> _Scaling:
    """Return the scaling that puts the points, and most of the surface, into the figure's box."""
    lows, sizes = [], []
    for on_grid, at_points in zip(phi_on_grid.T, phi.T, strict=True):
        low, high = _finite_range(np.concatenate([on_grid, at_points]))
        lowest_point, highest_point = _finite_range(at_points)
        overhang = _MAX_OVERHANG * (highest_point - lowest_point)
        if overhang > 0:
            low, high = max(low, lowest_point - overhang), min(high, highest_point + overhang)
        if high == low:  # A constant feature lies in the middle of its axis.
            low, high = low - max(abs(low), 1), high + max(abs(high), 1)
        lows.append(low)
        sizes.append(high - low)
    unit = np.array(sizes) / _BOX_SIZE
    return _Scaling(offset=np.array(lows) - unit * _LOW_CORNER, unit=unit)
