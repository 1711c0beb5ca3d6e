"""The "All columns" view, which fits the SVM on every column of a table and shows a slice through it.

The plane shows only two columns, or two principal components. The others are called the extra columns. Here
the student sees the full model's boundary over the plane's axes, while each extra column is held at a value
that a slider moves (`slice_controls.py`). Below stand the errors with and without the extra columns. This
teaches that a picture in two dimensions shows only a part of a real model, and what the other columns add.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.formulations.formulation import Formulation
from core.models.fit import Status
from core.models.model import Model
from explorer.data.extra_columns import ExtraColumns, find_extra_columns
from explorer.data.reading.wording import join_quoted
from explorer.plane import readout
from explorer.plane.all_columns import error_comparison_rows, held_out_set_on_all_columns, svm_on_all_columns
from explorer.plane.models import solve_cached
from explorer.plane.picture import compute_picture
from explorer.plane.plotly_traces import picture_traces
from explorer.scene.protocol.blocks import Chart, FactList, Note
from explorer.scene.scene import MODES, Scene
from explorer.scene.sources import TableSource
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note
from explorer.ui.notation import remark_in_notation
from explorer.ui.number_format import format_number
from explorer.views.bundled_example import table_requirement
from explorer.views.context import Context
from explorer.views.tuning.slice_controls import (
    SLIDER_PAGE,
    START_POINT_ID,
    paged_sliders,
    read_slice_position,
    restart_buttons,
)
from explorer.views.view import View

_MAX_PLOTTED_POINTS = 1000
_PICTURE_WIDTH, _PICTURE_HEIGHT = 480, 400  # in pixels. They decide how finely the boundary is traced.
_FADE_RATE = 1.2  # A point at the median distance from the slice has the opacity exp(−1.2) = 0.3.
_MIN_OPACITY = 0.22


class AllColumnsFit(NamedTuple):
    """The selected panel's SVM, fitted on all columns."""

    extra: ExtraColumns  # the extra columns
    svm: Formulation  # Its inputs have the axes first, and then the extra columns.
    model: Model
    rows: Ints  # the indices of the points that it was fitted on: those that have no missing value


def fit_on_all_columns(context: Context) -> AllColumnsFit:
    """Fit the selected panel's SVM on all columns. Raise an InputError if it has no boundary."""
    extra = find_extra_columns(context.scene)
    if extra is None:
        raise InputError(NEED.reason)
    svm, rows = svm_on_all_columns(context.scene, context.scene.active, extra)
    model = solve_cached(svm, context.interactive)
    if model.status == Status.NOT_SEPARABLE or any(fit.w_is_zero for fit in model.machines):
        raise InputError(remark_in_notation(model.remark))
    return AllColumnsFit(extra, svm, model, rows)


def error_on_test_points(scene: Scene, extra: ExtraColumns, model: Model) -> float:
    """Return the test error of a model on all columns, or NaN if no test point has a value in all of them."""
    test = held_out_set_on_all_columns(scene, extra)
    return np.nan if test is None else model.error(test.targets, model.decision(test.X))


def render(context: Context) -> Blocks:
    scene = context.scene
    full_fit = fit_on_all_columns(context)
    extra = full_fit.extra
    position = read_slice_position(scene, extra, full_fit.rows)
    (held_inputs,) = extra.to_kernel_inputs(position.held_values[None])  # scaled as the kernel gets them
    yield main_figure(_slice_chart(context, full_fit, held_inputs))
    yield _error_facts(context, full_fit)
    if len(scene.test) > 0 and held_out_set_on_all_columns(scene, extra) is None:
        yield note("The test points lack values in the other columns, so there is no test error.", "quiet")

    yield from paged_sliders(scene, position.sliders)
    yield restart_buttons(scene, extra, position.start_row)

    held_columns = "other columns" if extra.components is None else "later components"
    yield note(
        f"This SVM sees all {extra.total_feature_count:,} columns. "
        f"The figure is one slice of it: the {held_columns} are held at the values above. "
        "Paler points lie farther from the slice, so they may seem to be on the wrong side."
    )
    if not context.interactive:
        yield note(remark_in_notation(full_fit.model.remark))
    yield _details_note(scene, full_fit)


def _slice_chart(context: Context, full_fit: AllColumnsFit, held_inputs: Floats) -> Chart:
    """Return the chart of the model and the points over the plane's axes, at the held inputs."""
    scene = context.scene
    window = Window.around(scene.points.X)
    slice_picture = compute_picture(
        full_fit.model, window, _PICTURE_WIDTH, _PICTURE_HEIGHT, context.interactive, held_inputs
    )
    point_traces = _faded_point_traces(scene, full_fit, held_inputs)
    model_traces = [trace | {"showlegend": False} for trace in picture_traces(slice_picture, scene, window)]

    x_name, y_name = scene.axes
    x_axis = charts.axis(
        charts.escape_for_plotly(x_name), range=list(window.x), showgrid=False, zeroline=False
    )
    y_axis = charts.axis(
        charts.escape_for_plotly(y_name), range=list(window.y), showgrid=False, zeroline=False
    )
    figure = charts.figure([*model_traces, *point_traces], x_axis, y_axis, showlegend=False)
    title = f"A slice through {full_fit.svm.X.shape[1]:,} dimensions"
    return chart("slice", charts.with_title(figure, title), f"{title} of the SVM on all columns")


def _faded_point_traces(scene: Scene, full_fit: AllColumnsFit, held_inputs: Floats) -> list[charts.Trace]:
    """Return the points' traces, in which a point is paler the farther it lies from the slice."""
    stride = len(full_fit.rows) // _MAX_PLOTTED_POINTS + 1
    rows = full_fit.rows[::stride]
    extra_inputs = full_fit.svm.X[::stride, -len(held_inputs) :]
    opacities = _opacities(squared_distances=((extra_inputs - held_inputs) ** 2).sum(axis=1))

    traces = charts.linked_points(scene, rows, scene.points.X[rows])
    # The first traces are those of the classes. The later ones are the rings around the selected points and
    # the point under the pointer, which do not fade.
    for trace, (is_member, *_) in zip(traces, charts.group_by_class(scene, scene.points), strict=False):
        trace["marker"] |= {"opacity": opacities[is_member[rows]].tolist(), "size": 9}
    return traces


def _opacities(squared_distances: Floats) -> Floats:
    """Return an opacity for each point. The nearest has 1, and the median distance sets how fast it falls."""
    nearest = squared_distances.min()
    scale = np.median(squared_distances) - nearest
    if scale == 0:
        scale = 1.0
    return np.exp(-_FADE_RATE * (squared_distances - nearest) / scale).clip(min=_MIN_OPACITY).round(2)


def _error_facts(context: Context, full_fit: AllColumnsFit) -> FactList:
    """Return the errors on the axes and on all columns, and the number of support vectors."""
    scene = context.scene
    test_error = error_on_test_points(scene, full_fit.extra, full_fit.model)
    pairs = list(error_comparison_rows(scene, scene.active, context.interactive))
    if not math.isnan(test_error):
        pairs.append((f"{readout.error_name(scene, 'test')}, all", readout.format_error(scene, test_error)))
    pairs.append(("support vectors", f"{len(full_fit.model.support):,} of {len(full_fit.rows):,}"))
    return facts(*pairs)


def _details_note(scene: Scene, full_fit: AllColumnsFit) -> Note | None:
    """Return the small print: the γ that is used here, what "CV" means, and what was left out."""
    gammas = []
    for path, (_, value) in full_fit.svm.kernel.parameters_by_path().items():
        if path.endswith("gamma"):
            gammas.append(format_number(value, 3))
    incomplete_point_count = len(scene.points) - len(full_fit.rows)

    details = ""
    if gammas:
        details += f"Distances grow with the columns, so γ is {', '.join(gammas)} here. "
    if scene.task != "novelty":
        details += "CV is the error in 5-fold cross-validation. "
    if incomplete_point_count > 0:
        details += f"Points left out for a missing value: {incomplete_point_count:,}. "
    if full_fit.extra.left_out_for_gaps:
        details += f"Columns left out for their gaps: {join_quoted(full_fit.extra.left_out_for_gaps, 4)}."
    return note(details, "quiet")


def _example_source(scene: Scene) -> TableSource:
    """Return the bundled table that the view offers to a scene that has no extra columns."""
    name = "breast_cancer" if scene.mode == "two" else "wine"
    return TableSource(bundled=name, task=scene.task, standardise=True)


NEED = table_requirement(
    is_met=lambda scene: find_extra_columns(scene) is not None,
    reason="This view needs a table with more columns than the axes show, opened in this browser.",
    button_label="Use real data",
    example=_example_source,
)
VIEW = View(
    title="All columns",
    summary="A slice through the full model",
    group="Advanced",
    render=render,
    requirement=NEED,
    options=(START_POINT_ID, SLIDER_PAGE),
    modes=MODES,
)
