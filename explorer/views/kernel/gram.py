"""The view "Gram matrix and spectrum", which teaches that a valid kernel has no negative eigenvalues.

The student sees the Gram matrix Kᵢⱼ = k(xᵢ, xⱼ) as a heat map that is ordered by class, and its eigenvalues
beside it. If K is not positive semi-definite, the view also proves that, by a vector a with aᵀKa < 0.
When a point xᵢ is selected, the plane is shaded by k(xᵢ, ·).

In the texts, "@k" is the kernel's symbol in the notation that the user has chosen.
"""

from typing import NamedTuple

import numpy as np

from core.analysis.decision_grid import grid_points
from core.analysis.spectrum import Spectrum
from core.arrays import Floats, Ints
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.scene.protocol.blocks import Cell, Chart, Table, TableRow
from explorer.scene.protocol.frames import Mark
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, heading, main_figure, note
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number, format_vector
from explorer.ui.style import colour
from explorer.views.context import Context
from explorer.views.kernel.indefinite_proof import proof_blocks
from explorer.views.kernel_charts import CELL_DIGITS, CELL_VALUE_TEMPLATE, gram_heat_map, heat_map_trace
from explorer.views.view import View

MAX_POINTS = 250  # Of more points than this, a sample is used.
MAX_POINTS_WITH_NUMBERS = 12  # Up to this many, the matrix shows its values and the points' numbers.
_DISC_RADIUS = 17  # in pixels
_MAX_CLASS_NAME_LENGTH = 20
_SHADE_COLUMNS, _SHADE_ROWS = 180, 130  # the size of the grid on which the plane is shaded


class SampleSpectrum(NamedTuple):
    rows: Ints  # the row in the scene of each point of the Gram matrix, ordered by class
    spectrum: Spectrum


def compute_spectrum(context: Context) -> SampleSpectrum:
    """Return the Gram matrix and its eigenvalues for the selected panel's kernel, on a sample of points."""
    scene = context.scene
    rows = context.sample_rows(MAX_POINTS)
    with np.errstate(all="ignore"):  # `Spectrum` reports an overflow.
        kernel = scene.resolve_kernel(scene.panel.parsed_kernel)
        kernel.check_inputs(scene.inputs(scene.whole.points))
        K = kernel(scene.inputs(scene.points)[rows])
        return SampleSpectrum(rows, Spectrum.from_gram_matrix(K))


def _row_outline(index: int, size: int) -> charts.Settings:
    """Return a rectangle around one row of a heat map that has `size` columns."""
    return {
        "type": "rect",
        "x0": -0.5,
        "x1": size - 0.5,
        "y0": index - 0.5,
        "y1": index + 0.5,
        "line": {"color": colour("ink"), "width": 1.5},
    }


def _numbers_in_cells(K: Floats) -> charts.Trace:
    """Return what turns a heat map into a pale one with its values written in the cells."""
    texts = [[format_number(value, 3) for value in K_row] for K_row in K.tolist()]
    writing = {"text": texts, "texttemplate": "%{text}", "textfont": {"color": colour("ink")}}
    return heat_map_trace(K, strength=0.45) | writing | {"showscale": False, "xgap": 1, "ygap": 1}


def _point_names(scene: Scene, rows: Ints) -> list[str]:
    """Return the points' numbers, each in the colour of its class."""
    tints = {sign: tint for sign, tint, _ in charts.sign_styles(scene)}
    names = []
    for row in rows:
        class_colour = colour(tints[int(scene.points.signs[row])])
        names.append(f'<span style="color:{class_colour}"><b>{scene.point_number(row)}</b></span>')
    return names


def _matrix_table(scene: Scene, rows: Ints, K: Floats) -> Table:
    """Return K with more digits, in the order of the points' numbers, and with each point's position."""
    order = rows.argsort()
    table_rows = []
    for row, K_row in zip(rows[order], K[np.ix_(order, order)], strict=True):
        name = f"{scene.point_number(row)}: {format_vector(scene.points.X[row], 4)}"
        cells: list[Cell] = [name, *(format_number(value, CELL_DIGITS) for value in K_row)]
        table_rows.append(TableRow(cells=cells, point=scene.points.id[row]))
    numbers = [str(scene.point_number(row)) for row in rows[order]]
    return Table(label="The entries of the Gram matrix", headers=["point", *numbers], rows=table_rows)


def _matrix_chart(scene: Scene, rows: Ints, K: Floats) -> Chart:
    """Return the heat map of K, with the classes' names on its axes and the selected point's row outlined."""
    negative_count = int((scene.points.signs[rows] < 0).sum())
    trace, shapes = gram_heat_map(K, negative_count)
    # With the points' IDs, the page can mark the two points of the cell under the pointer.
    trace["meta"] = {"pairs": scene.points.ids[rows].tolist()}
    trace["hovertemplate"] = f"{in_notation('@k')} = {CELL_VALUE_TEMPLATE}<extra></extra>"

    is_selected = np.isin(rows, scene.selected_rows[-1:])
    for index in np.flatnonzero(is_selected).tolist():
        shapes.append(_row_outline(index, len(K)))

    middle_of_negatives = negative_count / 2 - 0.5
    middle_of_positives = (negative_count + len(K)) / 2 - 0.5
    x_axis = charts.axis(
        tickvals=[middle_of_negatives, middle_of_positives],
        ticktext=[charts.escape_for_plotly(name[:_MAX_CLASS_NAME_LENGTH]) for name in scene.classes],
        showgrid=False,
        zeroline=False,
        constrain="domain",
    )
    y_axis = x_axis | {"autorange": "reversed", "scaleanchor": "x", "tickangle": -90}
    if len(K) <= MAX_POINTS_WITH_NUMBERS:
        trace |= _numbers_in_cells(K)
        names = {"tickvals": list(range(len(K))), "ticktext": _point_names(scene, rows), "tickangle": 0}
        x_axis |= names | {"side": "top"}
        y_axis |= names
    figure = charts.figure([trace], x_axis, y_axis, shapes=shapes)
    return chart("gram", figure, "The Gram matrix, ordered by class")


def eigenvalue_chart(spectrum: Spectrum) -> Chart:
    """Return the eigenvalues' sizes on a logarithmic axis. Those that count as 0 are left out."""
    count = len(spectrum.values)
    positions = np.column_stack([np.arange(1, count + 1), np.abs(spectrum.values)])
    zero_level = spectrum.tolerance or 1e-300  # A logarithmic axis cannot show a tolerance of 0.
    is_positive = spectrum.values > zero_level
    is_negative = spectrum.values < -zero_level

    dot = {"size": 8, "color": colour("accent")}
    cross = {"size": 9, "symbol": "x", "color": colour("ink")}
    traces = [
        charts.dots(positions[is_positive], dot, "positive", hoverinfo="y"),
        charts.dots(positions[is_negative], cross, "negative", hoverinfo="y"),
        charts.line([1, count], [zero_level, zero_level], "zero below", "muted", width=1, dash="dot"),
    ]
    figure = charts.figure(traces, charts.axis("eigenvalues"), charts.axis(type="log", nticks=5))
    return chart("eigenvalues", figure, "The eigenvalues")


def _counterexample_blocks(scene: Scene, rows: Ints, spectrum: Spectrum) -> Blocks:
    """Yield a vector a with aᵀKa < 0, which proves that K is not positive semi-definite."""
    a = spectrum.lowest_eigenvector
    yield heading("A vector a with aᵀKa < 0, on all points")
    yield facts(
        ("aᵀKa", format_number(float(a @ spectrum.K @ a))),
        ("‖a‖", format_number(float(np.linalg.norm(a)))),
    )
    point_numbers = scene.rows_in_whole[rows] + 1
    traces = charts.linked_points(scene, rows, np.column_stack([point_numbers, a]))
    figure = charts.figure(traces, charts.axis("point i"), charts.axis("aᵢ"))
    yield chart("witness", figure, "The entries of a")


def render(context: Context) -> Blocks:
    """Yield the key numbers of the spectrum, the two charts and, for an invalid kernel, the proof."""
    rows, spectrum = compute_spectrum(context)
    yield facts(
        ("rank", f"{spectrum.rank} of {len(rows)}"),
        ("largest eigenvalue", format_number(spectrum.values[0], 3)),
        ("smallest", format_number(spectrum.smallest_eigenvalue, 3)),
        ("positive semi-definite", "yes" if spectrum.semidefinite else "no"),
    )
    yield main_figure(_matrix_chart(context.scene, rows, spectrum.K), eigenvalue_chart(spectrum))
    hint = "Point at a cell to mark its two points. Click a point to shade the plane by @k(xᵢ, ·)."
    yield note(in_notation(hint), "quiet")
    yield context.sampling_note(rows)
    if not spectrum.semidefinite:
        yield from proof_blocks(context.scene, rows, spectrum)
    if len(rows) <= MAX_POINTS_WITH_NUMBERS:
        yield _matrix_table(context.scene, rows, spectrum.K)
    if not spectrum.semidefinite:
        yield from _counterexample_blocks(context.scene, rows, spectrum)


def _point_marks(context: Context) -> list[Mark]:
    """Return the numbers of the points if they are few, and discs on those that prove the kernel invalid."""
    scene = context.scene
    X = scene.points.X
    named_rows = np.arange(len(X) if len(X) <= MAX_POINTS_WITH_NUMBERS else 0)
    plane_marks: list[Mark] = []
    if not scene.panel.parsed_kernel.definite and not context.interactive:
        rows, spectrum = compute_spectrum(context)
        if not spectrum.semidefinite:
            proof_rows = rows[spectrum.small_indefinite_subset()]
            plane_marks.append(marks.discs(X[proof_rows], np.full(len(proof_rows), _DISC_RADIUS), "accent"))
            named_rows = np.union1d(named_rows, proof_rows[:MAX_POINTS_WITH_NUMBERS])
    labels = [marks.label(X[row], str(scene.point_number(row)), "ink") for row in named_rows.tolist()]
    return [*plane_marks, *labels]


def overlay(context: Context) -> Overlay:
    """Mark the points that the pane names. Shade the plane by k(xᵢ, ·), where xᵢ is the selected point."""
    scene = context.scene
    lacks_proof = context.interactive and not scene.panel.parsed_kernel.definite
    if not scene.selected or context.window is None:
        return Overlay(_point_marks(context), unfinished=lacks_proof)

    x_i = scene.points.X[scene.selected_rows[-1]]
    xs, ys = context.window.grid(_SHADE_COLUMNS, _SHADE_ROWS)
    with np.errstate(all="ignore"):
        kernel = scene.resolve_kernel(scene.panel.parsed_kernel)
        kernel_values = np.nan_to_num(kernel(x_i[None], grid_points(xs, ys)))
    largest_size = np.abs(kernel_values).max() or 1.0  # If all values are 0, they stay so.
    shade = kernel_values.reshape(len(ys), len(xs)) / largest_size  # in [−1, 1]
    label = marks.label(x_i, in_notation("@k(xᵢ, ·)")).model_copy(update={"offset": (0, -24)})
    return Overlay([*_point_marks(context), label], shade=shade, unfinished=lacks_proof)


VIEW = View(
    title="Gram matrix and spectrum",
    summary="Is it a valid kernel?",
    group="Advanced",
    render=render,
    overlay=overlay,
)
