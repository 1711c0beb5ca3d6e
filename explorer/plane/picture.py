"""The geometry of a model in a window of the plane, the same for the canvas, for print and for Plotly."""

import base64
import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.analysis.field import bump_width, field, rows_per_node, sliced_field
from core.arrays import Floats, Ints
from core.errors import InputError
from core.kernels import RBF
from core.models.fit import ZERO
from core.models.model import Model
from core.models.novelty import Novelty
from core.models.regression import Regression
from core.models.vote import Vote
from explorer.plane import regions
from explorer.plane.contours import NO_LINE, contours
from explorer.scene.window import Window

LEVELS = (-1.0, ZERO, 1.0)  # f counts as 0 below ZERO, where its sign is only underflow
CELL, FINEST_CELL = 9.0, 1.5  # in pixels
VOTE_CELLS = 12.0, 4.0  # during a drag and at rest: borders have corners, which a coarse grid cuts
QUICK_WORK, FULL_WORK = 4e6, 2e8  # in kernel evaluations
NODE_WORK = 25  # what contours and shading cost per node, in the same unit
MAX_ISLANDS = 600
LEFT_OUT, WRONG = 3, 4  # in a point's role
NOTHING = np.empty(0)


@dataclass(frozen=True, eq=False)
class Picture:
    xs: Floats
    ys: Floats
    f: Floats  # on the grid; with many classes, a last axis has each machine's. Regression has it along xs
    shade: Floats | None  # in (−1, 1)
    lines: tuple[Floats, ...]  # margin, boundary, margin: points in rows, with a row of NaN between pieces
    bump: float  # the size of the smallest islands, in pixels
    narrow: bool  # whether they are no larger than a marker, along either axis
    rough: bool  # whether more time would give a finer picture
    regions: Ints | None = None  # with many classes, the one that each node has the colour of


def picture(
    model: Model, window: Window, width: float, height: float, quick: bool = False, held: Floats = NOTHING
) -> Picture:
    """The grid is as fine as the kernel's narrowest feature needs, and as the time allows.

    Of a model in more dimensions it is the slice where the further coordinates are `held`.
    """
    if isinstance(model, Regression):
        return _curve(model, window, width, held)
    field_of = partial(sliced_field, held=held) if len(held) else field
    scales = width / (window.x[1] - window.x[0]), height / (window.y[1] - window.y[0])
    bump, longest = (bump_width(model.machines[0].kernel) * scale for scale in sorted(scales))
    usual, wanted = VOTE_CELLS if isinstance(model, Vote) else (CELL, CELL), max(bump / 4, FINEST_CELL)
    per_node = sum(rows_per_node(fit) + NODE_WORK for fit in model.machines)
    per_node *= 1 if isinstance(model.machines[0].kernel, RBF) else 1 + len(held) / 4
    quick_cell, full_cell = (
        max(min(own, wanted), math.sqrt(width * height * per_node / work))
        for own, work in zip(usual, (QUICK_WORK, FULL_WORK), strict=True)
    )
    cell = quick_cell if quick else full_cell
    xs, ys = window.grid(max(round(width / cell), 8) + 1, max(round(height / cell), 8) + 1)
    rough = quick and quick_cell > 1.2 * full_cell
    if isinstance(model, Vote):
        f = _finite(np.stack([field_of(fit, xs, ys) for fit in model.machines], axis=-1))
        winners, depth = regions.painted(model, f)
        lines = NO_LINE, regions.borders(xs, ys, f, winners, partial(regions.winners, model)), NO_LINE
        return Picture(xs, ys, f, depth, lines, bump, longest < CELL, rough, winners)

    fit, encloses = model.machine, isinstance(model, Novelty)
    f, levels = _finite(field_of(fit, xs, ys)), (0.0,) if encloses else LEVELS
    slips_through = cell > bump and len(fit.support) <= MAX_ISLANDS and per_node < 100
    if fit.flat and np.ptp(f) < 1e-6:
        found: tuple[Floats, ...] = (NO_LINE,) * len(levels)
    elif slips_through and not quick:  # a grid line through each support vector catches its island
        fine_xs, fine_ys = (
            np.union1d(axis, centres[(centres > axis[0]) & (centres < axis[-1])])
            for axis, centres in zip((xs, ys), fit.X[fit.support, :2].T, strict=True)
        )
        found = contours(fine_xs, fine_ys, field_of(fit, fine_xs, fine_ys), levels)
    else:
        found = contours(xs, ys, f, levels)
    shade = shading(f)
    if encloses:  # inside, f is small beside ρ
        found = NO_LINE, *found, NO_LINE
        shade = np.where(
            f > 0, shading(3 * f / max(f.max(), fit.f.max(), ZERO)), 0.35 * shading(2 * f / fit.unit)
        )
    return Picture(xs, ys, f, shade, found, bump, longest < CELL, rough or (quick and slips_through))


def _finite(f: Floats) -> Floats:
    if not np.isfinite(f).all():
        raise InputError(
            "The kernel's values overflow this far from the points. Zoom in, or fit the view to the data."
        )
    return f


def _curve(model: Regression, window: Window, width: float, held: Floats) -> Picture:
    """A node at each support vector keeps the narrowest bump from slipping through."""
    xs, ys = window.grid(round(width / FINEST_CELL) + 2, 2)
    if bump_width(model.machine.kernel) < 4 * (xs[1] - xs[0]):
        centres = model.machine.X[model.support[:MAX_ISLANDS], 0]
        xs = np.union1d(xs, centres[(centres > xs[0]) & (centres < xs[-1])])
    inputs = np.column_stack([xs, np.tile(held, (len(xs), 1))])
    f, reach = _finite(model.decision(inputs)), 100 * (ys[1] - ys[0])
    lines = (
        np.column_stack([xs, (f + side * model.epsilon).clip(ys[0] - reach, ys[1] + reach)])
        for side in (-1, 0, 1)
    )
    return Picture(xs, ys, f, None, tuple(lines), math.inf, False, False)


def shading(f: Floats) -> Floats:
    """f squeezed into (−1, 1): the depth of colour. It is ±½ on the margins."""
    return f / (1 + np.abs(f))


def roles_of(model: Model) -> NDArray[np.uint8]:
    """How each point is marked, as `Drawing.roles` has it."""
    roles, support = WRONG * model.mistakes.astype(np.uint8), model.support
    alpha = model.alpha[support]
    size = np.rint(7 * np.sqrt(alpha / alpha.max(initial=0.0)))
    roles[support] += (model.alpha_states[support] + 8 * size).astype(np.uint8)
    return roles


def packed(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()
