"""The geometry of a lift into three dimensions, in the coordinates of its figure.

There a point at the angle θ and the share ρ of the radius has the height ρ². On the cone it is at
ρ²·(−cos 2θ, −sin 2θ, 1), which is φ(x) turned upright and scaled; on the bowl, at (ρ cos θ, ρ sin θ, ρ²).
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.analysis.features import conic_kind
from core.arrays import Floats
from core.errors import InputError
from core.kernels import Kernel, Linear, Mapped, Quadratic
from core.models.fit import Fit
from core.models.model import Model
from explorer.plane.contours import contours
from explorer.plane.picture import packed, roles_of
from explorer.scene.protocol.space import Cut, Lifted, Place
from explorer.ui.style import in_notation

ANGLES, SHARES = np.linspace(0, np.pi, 121), np.linspace(0, 1, 41)
RADIUS_STEP = 1.06  # the radius moves in steps, so that the figure stands still during most drags
ELEVATION = 0.27
OVERHANG = 0.12  # of the cutting plane, beyond the margins


@dataclass(frozen=True)
class Shape:
    name: Literal["cone", "bowl"]
    kernel: Kernel
    latex: str
    axes: tuple[tuple[str, Place], ...]  # each feature's name, and where its axis ends
    turns: int  # round the shape, for one round the origin
    wrapping: str

    def place(self, angle: Floats, share: Floats) -> Floats:
        reach = -(share**2) if self.name == "cone" else share
        x, y = reach * np.cos(self.turns * angle), reach * np.sin(self.turns * angle)
        return np.stack(np.broadcast_arrays(x, y, share**2), axis=-1)

    def basis(self, radius: float) -> Floats:
        """The matrix that takes a place in the figure to φ(x)."""
        if self.name == "bowl":
            return np.diag([radius, radius, radius**2])
        return radius**2 / 2 * np.array([[-1, 0, 1], [0, -math.sqrt(2), 0], [1, 0, 1]])


CONE = Shape(
    "cone",
    Quadratic(),
    r"(x_1^2,\ \sqrt{2}\,x_1x_2,\ x_2^2)",
    (("x₁²", (-1.08, 0, 1.08)), ("√2·x₁x₂", (0, -0.55, 0)), ("x₂²", (1.08, 0, 1.08))),
    2,
    "The plane wraps round twice, and x meets −x",
)
BOWL = Shape(
    "bowl",
    Mapped(Linear(), "bowl"),
    r"(x_1,\ x_2,\ x_1^2 + x_2^2)",
    (("x₁", (1, 0, 0)), ("x₂", (0, 1, 0)), ("x₁² + x₂²", (0, 0, 1.12))),
    1,
    "Each point rises by its squared distance from the origin",
)
SHAPES = {shape.kernel: shape for shape in (CONE, BOWL)}


def _corners(normal: Floats, offset: float, around: Floats) -> Floats:
    """A rectangle in the plane f = 0 that holds the shadows of these places."""
    unit = normal / np.linalg.norm(normal)
    # A nearly level plane would spin as it tilts, if its edges followed the slope.
    first = np.eye(3)[0] - unit[0] * unit if unit[2] ** 2 > 0.5 else np.cross(unit, np.eye(3)[2])
    first /= np.linalg.norm(first)
    edges = np.array([first, np.cross(unit, first)])
    shadows = around @ edges.T
    (a, b), (c, d) = shadows.min(axis=0) - OVERHANG, shadows.max(axis=0) + OVERHANG
    return np.asarray(
        np.array([[a, b], [c, b], [c, d], [a, d]]) @ edges - offset * normal / (normal @ normal)
    )


def _cut(shape: Shape, radius: float, fit: Fit) -> Cut | None:
    normal, halves = fit.w @ shape.basis(radius), []
    for angles in (ANGLES, ANGLES + np.pi):
        f = shape.place(angles[None], SHARES[:, None]) @ normal + fit.b
        halves.append(contours(angles, SHARES, f, (-1.0, 0.0, 1.0)))
    if not any(len(boundary) for _, boundary, _ in halves):
        return None
    on_lines = np.concatenate([line for half in halves for line in half])
    on_lines = on_lines[~np.isnan(on_lines).any(axis=1)]
    return Cut(
        normal=normal.tolist(),
        offset=fit.b,
        corners=_corners(normal, fit.b, shape.place(*on_lines.T)).tolist(),
        lines=[(packed(a.astype("<f4")), packed(b.astype("<f4"))) for a, b in zip(*halves, strict=True)],
        roles=packed(roles_of(Model((fit,)))),
    )


def names_of(shape: Shape, radius: float, fit: Fit) -> tuple[str, str]:
    """The kind of curve that the plane cuts from the shape, and the kind that this is in the plane."""
    w = fit.w * (radius**2 if shape is CONE else np.array([radius, radius, radius**2]))
    if shape is BOWL:
        boundary = conic_kind(w[2], 0, w[2], w[0], w[1], fit.b)
        return {"a circle": "an ellipse", "a line": "a parabola"}.get(boundary, boundary), boundary
    boundary = conic_kind(w[0], math.sqrt(2) * w[1], w[2], 0, 0, fit.b)
    cuts = {"two parallel lines": "a parabola", "two crossing lines": "two lines"}
    return cuts.get(boundary, boundary), boundary


def oblique_camera(cut: Cut | None) -> tuple[float, float]:
    """Azimuth and elevation. From the usual side, unless the plane would face the viewer or be a line."""
    azimuths = -0.3 + np.pi / 8 * np.array([0, 1, -1, 2, -2, 3, -3, 4, -4])
    towards = np.cos(ELEVATION) * np.column_stack(
        [np.sin(azimuths), -np.cos(azimuths), np.full(9, np.tan(ELEVATION))]
    )
    facing = np.abs(towards @ cut.normal) / np.linalg.norm(cut.normal) if cut else np.zeros(1)
    return float(azimuths[((facing > 0.16) & (facing < 0.42)).argmax()]), ELEVATION


def radius_of(X: Floats) -> float:
    farthest = float(np.hypot(*X.T).max(initial=0.0)) or 1.0
    if not 1e-50 < farthest < 1e50:
        raise InputError("The features overflow on these points. Standardise the data.")
    return float(RADIUS_STEP ** math.ceil(math.log(1.02 * farthest, RADIUS_STEP)))


def lifted(shape: Shape, X: Floats, fit: Fit | None) -> Lifted:
    radius = radius_of(X)
    cut = _cut(shape, radius, fit) if fit and not fit.flat else None
    endings = [f"The plane f = 0 misses the {shape.name}" if fit else "There is no separating plane"] * 2
    if fit and cut:
        above, below = names_of(shape, radius, fit)
        rim = shape.place(2 * ANGLES, np.ones(1)) @ cut.normal + cut.offset
        part = "part of " * (above == "an ellipse" and bool(rim.min() < 0 < rim.max()))
        endings = [f"The cut is {part}{above}", f"Back in the plane, the cut is the boundary: {part}{below}"]
    flat_axes = [("x₁", (1.08, 0, 0), False), ("x₂", (0, 1.08, 0), False)]
    return Lifted(
        shape=shape.name,
        radius=radius,
        axes=[*flat_axes, *((name, end, True) for name, end in shape.axes)],
        captions=["The plane of the points", shape.wrapping, *endings],
        meeting=in_notation("@phi(x) = @phi(−x)"),
        cut=cut,
    )
