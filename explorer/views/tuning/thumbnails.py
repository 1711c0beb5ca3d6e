"""Small pictures of a model."""

import contourpy
import numpy as np

from core.analysis.field import field
from core.arrays import Floats
from core.models.model import Model
from core.models.regression import Regression
from core.models.vote import Vote
from explorer.scene.value import Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.style import TINTS, colour

THUMBNAIL = 96  # nodes a side
Outlines = tuple[str, ...]
"""SVG paths around the region f > 0, around the tube, or around each class's region but the first's."""


def _path(*rings: Floats) -> str:
    return "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in ring.tolist()) + "Z" for ring in rings)


def _around(f: Floats) -> str:
    padded = np.pad(np.nan_to_num(f)[::-1], 1, constant_values=-1e300).clip(-1e6, 1e6)
    return _path(*map(np.asarray, contourpy.contour_generator(z=padded).lines(1e-9)))


def outlines_of(scene: Scene, model: Model) -> Outlines:
    xs, ys = Window.around(scene.points.X).grid(THUMBNAIL, THUMBNAIL)
    if isinstance(model, Regression):
        f, nodes = np.nan_to_num(model.decision(xs[:, None])), np.arange(1.0, THUMBNAIL + 1)
        below, curve, above = (
            np.column_stack([nodes, np.interp(f + side * model.epsilon, ys, nodes[::-1])])
            for side in (-1, 0, 1)
        )
        return (_path(np.concatenate([below, above[::-1]]), np.concatenate([curve, curve[::-1]])),)
    f = np.stack([field(fit, xs, ys) for fit in model.machines], axis=-1)
    if not isinstance(model, Vote):
        return (_around(f[..., 0]),)
    winners = model.outcome(model.combine(f.reshape(THUMBNAIL**2, -1))).reshape(THUMBNAIL, THUMBNAIL)
    return tuple(_around((winners == own) - 0.5) for own in range(1, model.classes.max() + 1))


def outlined(scene: Scene, outlines: Outlines) -> str:
    """As SVG."""
    ground, *tints = {"many": TINTS, "regress": ("paper", TINTS[0])}.get(scene.mode) or charts.tints_of(scene)
    fills = [f'<rect width="100%" height="100%" x="1" y="1" fill="{charts.faded(ground, 0.25)}"/>'] * bool(
        outlines
    )
    fills += [
        f'<path d="{path}" fill-rule="evenodd" fill="{charts.tinted(tint, 0.35)}" stroke="{colour("ink")}"/>'
        for path, tint in zip(outlines, tints, strict=False)
    ]
    inside = f"1.6 1.6 {THUMBNAIL - 2.2} {THUMBNAIL - 2.2}"  # an outline also runs along the edge
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{inside}">{"".join(fills)}</svg>'
