"""The geometry of a fit in a window of the plane, computed once for the canvas and for Plotly."""

import base64
import math
from dataclasses import dataclass
from typing import Any

import contourpy
import numpy as np
from numpy.typing import NDArray

from core.analysis.field import bump_width, field, rows_per_node
from core.arrays import Floats
from core.errors import InputError
from core.models.fit import ZERO, Fit
from explorer.scene.window import Window

LEVELS = (-1.0, ZERO, 1.0)  # f counts as 0 below ZERO, where its sign is only underflow
CELL, FINEST_CELL = 9.0, 1.5  # in pixels
QUICK_WORK, FULL_WORK = 4e6, 2e8  # in kernel evaluations
NODE_WORK = 25  # what contours and shading cost per node, in the same unit
MAX_ISLANDS = 600
NO_LINE = np.empty((0, 2))


@dataclass(frozen=True, eq=False)
class Picture:
    xs: Floats
    ys: Floats
    f: Floats
    lines: tuple[Floats, ...]  # one per level: points in rows, with a row of NaN between pieces
    bump: float  # the size of the smallest islands, in pixels
    narrow: bool  # whether they are no larger than a marker, along either axis
    rough: bool  # whether more time would give a finer picture


def contours(xs: Floats, ys: Floats, values: Floats, levels: tuple[float, ...]) -> tuple[Floats, ...]:
    # contourpy.contour_generator spends longer on masked arrays than the generator does on the lines.
    finite = np.isfinite(values)
    generator = contourpy.SerialContourGenerator(
        xs[None].repeat(len(ys), axis=0),
        ys[:, None].repeat(len(xs), axis=1),
        values,
        None if finite.all() else ~finite,  # type: ignore[arg-type]
        corner_mask=True,
        line_type=contourpy.LineType.ChunkCombinedNan,
        fill_type=contourpy.FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )
    found = [generator.lines(level)[0][0] for level in levels]
    return tuple(NO_LINE if line is None else np.asarray(line, float) for line in found)


def picture(fit: Fit, window: Window, width: float, height: float, quick: bool = False) -> Picture:
    """The grid is as fine as the kernel's narrowest feature needs, and as the time allows."""
    scales = width / (window.x[1] - window.x[0]), height / (window.y[1] - window.y[0])
    bump, longest = (bump_width(fit.kernel) * scale for scale in sorted(scales))
    wanted = min(CELL, max(bump / 4, FINEST_CELL))
    per_node = rows_per_node(fit) + NODE_WORK
    quick_cell, full_cell = (
        max(wanted, math.sqrt(width * height * per_node / work)) for work in (QUICK_WORK, FULL_WORK)
    )
    cell = quick_cell if quick else full_cell
    xs, ys = window.grid(max(round(width / cell), 8) + 1, max(round(height / cell), 8) + 1)
    f = field(fit, xs, ys)
    if not np.isfinite(f).all():
        raise InputError(
            "The kernel's values overflow this far from the points. Zoom in, or fit the view to the data."
        )

    slips_through = cell > bump and len(fit.support) <= MAX_ISLANDS and per_node < 100
    if fit.flat and np.ptp(f) < 1e-6:
        lines: tuple[Floats, ...] = (NO_LINE,) * len(LEVELS)
    elif slips_through and not quick:  # a grid line through each support vector catches its island
        fine_xs, fine_ys = (
            np.union1d(axis, centres[(centres > axis[0]) & (centres < axis[-1])])
            for axis, centres in zip((xs, ys), fit.X[fit.support].T, strict=True)
        )
        lines = contours(fine_xs, fine_ys, field(fit, fine_xs, fine_ys), LEVELS)
    else:
        lines = contours(xs, ys, f, LEVELS)
    return Picture(
        xs,
        ys,
        f,
        lines,
        bump,
        longest < CELL,
        rough=quick and (quick_cell > 1.2 * full_cell or slips_through),
    )


def shading(f: Floats) -> Floats:
    """f squeezed into (−1, 1): the depth of colour. It is ±½ on the margins."""
    return f / (1 + np.abs(f))


def alpha_shares(fit: Fit) -> Floats:
    return fit.alpha / (fit.alpha.max() or 1.0)


def roles_of(fit: Fit) -> NDArray[np.uint8]:
    """How each point is marked, as `Drawing.roles` has it."""
    roles = 4 * fit.misclassified.astype(np.uint8)
    alpha, bounds = fit.alpha[fit.support], fit.bounds[fit.support]
    size = np.rint(7 * np.sqrt(alpha / alpha.max(initial=0.0)))
    roles[fit.support] += (1 + (alpha >= bounds) + 8 * size).astype(np.uint8)
    return roles


def packed(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()
