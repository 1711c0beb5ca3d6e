"""Lists the constraints yᵢf(xᵢ) ≥ 1 that a student's own line breaks."""

import math

import numpy as np

from core.arrays import Floats
from explorer.data.reading.wording import count_phrase
from explorer.scene.protocol.blocks import Cell, Table, TableRow
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, note
from explorer.ui.number_format import format_number, format_vector

MAX_LISTED_POINTS = 20
_DECIMALS = 9  # A rounding error must not count as slack.


def broken_constraint_blocks(scene: Scene, f: Floats, C: float) -> Blocks:
    """Yield a sentence, and a table of the points with slack, the worst first. `f` is at each point."""
    y_times_f = (scene.points.signs * f).round(_DECIMALS)
    broken = np.flatnonzero(y_times_f < 1)
    if len(broken) == 0:
        yield note("Your line meets y·f(x) ≥ 1 at every point.", "quiet")
        return

    count = count_phrase(len(broken), "point")
    consequence = (
        "Each has a slack ξ, which adds to the objective."
        if math.isfinite(C)
        else "A hard margin allows none."
    )
    listed = "" if len(broken) <= MAX_LISTED_POINTS else f" These are the worst {MAX_LISTED_POINTS}."
    yield note(f"Your line breaks y·f(x) ≥ 1 at {count}. {consequence}{listed}", "quiet")
    table_rows = []
    for row in broken[np.argsort(y_times_f[broken], kind="stable")][:MAX_LISTED_POINTS]:
        cells: list[Cell] = [
            str(scene.point_number(row)),
            format_vector(scene.points.X[row], 4),
            format_number(y_times_f[row]),
            format_number(1 - y_times_f[row]),
        ]
        table_rows.append(TableRow(cells=cells, point=scene.points.id[row]))
    yield Table(label="The broken constraints", headers=["point", "x", "y·f(x)", "ξ"], rows=table_rows)
