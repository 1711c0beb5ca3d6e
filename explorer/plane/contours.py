"""Level lines on a grid."""

import contourpy
import numpy as np

from core.arrays import Floats

NO_LINE = np.empty((0, 2))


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
