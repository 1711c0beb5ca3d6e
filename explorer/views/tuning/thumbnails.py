"""Small pictures of a boundary."""

import contourpy
import numpy as np

from core.analysis.field import field
from core.models.fit import Fit
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.style import colour

THUMBNAIL = 96  # nodes a side


def outline_of(result: Fit) -> str:
    """An SVG path around the region f > 0."""
    f = np.nan_to_num(field(result, *Window.around(result.X).grid(THUMBNAIL, THUMBNAIL)))[::-1]
    rings = contourpy.contour_generator(z=np.pad(f, 1, constant_values=-1e300).clip(-1e6, 1e6)).lines(1e-9)
    return "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in np.asarray(ring).tolist()) + "Z" for ring in rings
    )


def outlined(outline: str | None) -> str:
    """As SVG."""
    path = outline or ""
    fills = [f'<rect width="100%" height="100%" x="1" y="1" fill="{charts.faded("negative", 0.25)}"/>'] * (
        outline is not None
    )
    fills += [
        f'<path d="{path}" fill-rule="evenodd" fill="{fill}" stroke="{colour("ink")}"/>'
        for fill in (colour("paper"), charts.faded("positive", 0.35))
    ]
    inside = f"1.6 1.6 {THUMBNAIL - 2.2} {THUMBNAIL - 2.2}"  # the outline also runs along the edge
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{inside}">{"".join(fills)}</svg>'
