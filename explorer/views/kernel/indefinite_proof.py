"""The part of the Gram view that proves a kernel invalid, on so few points that it can be checked by hand."""

import numpy as np

from core.analysis.spectrum import Spectrum
from core.arrays import Ints
from explorer.scene.protocol.blocks import Table, TableRow
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, facts, heading, note
from explorer.ui.number_format import format_number

MAX_TABULATED_POINTS = 8
_DIGITS = 6  # The terms of aᵀKa nearly cancel, so a check needs more digits than usual.


def proof_blocks(scene: Scene, rows: Ints, spectrum: Spectrum) -> Blocks:
    """Yield a few points whose own Gram matrix has a negative eigenvalue. The spectrum is of `rows`."""
    subset = spectrum.small_indefinite_subset()
    subset = subset[rows[subset].argsort()]
    small = Spectrum.from_gram_matrix(spectrum.K[np.ix_(subset, subset)])
    a = small.lowest_eigenvector
    numbers = [scene.point_number(row) for row in rows[subset]]

    yield heading("One point proves it" if len(subset) == 1 else f"{len(subset)} points prove it")
    yield note(
        "A valid kernel has aᵀKa ≥ 0 for any points and any vector a. These points are marked on the plane.",
        "quiet",
    )
    yield facts(
        ("points", ", ".join(map(str, numbers))),
        ("aᵀKa on these points", format_number(float(a @ small.K @ a))),
    )
    if len(subset) > MAX_TABULATED_POINTS:
        return
    table_rows = []
    for row, number, kernel_values, a_i in zip(rows[subset], numbers, small.K, a, strict=True):
        position = ", ".join(format_number(value, _DIGITS) for value in scene.points.X[row])
        values = [format_number(value, _DIGITS) for value in (a_i, *kernel_values)]
        table_rows.append(TableRow(cells=[str(number), f"({position})", *values], point=scene.points.id[row]))
    headers = ["point", "x", "a", *(f"K with {number}" for number in numbers)]
    yield Table(label="The points that prove it", headers=list(headers), rows=table_rows)
