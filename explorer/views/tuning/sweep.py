"""The tab "Validation curves" of the Tuning view, which refits the SVM along one parameter, such as C.

The student sees the training, cross-validated and test errors as curves, a strip of small pictures of the
models, and small charts of further measures, such as the number of support vectors. This teaches underfitting
and overfitting: the training error keeps falling as the model gets more flexible, but the other two rise
again.

Such a series of fits is called a sweep. `sweep_results.py` computes it, and `sweep_charts.py` draws it.
A parameter is identified by its path, which is its name, such as "C" or "gamma". In a kernel that is built
from others, the path begins with the part's name and "__", as in scikit-learn.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.analysis.model_selection import folds_for
from core.analysis.parameter_grid import SVM_PARAMETERS
from core.arrays import Mask
from core.errors import InputError
from core.formulations.formulation import Formulation
from explorer.plane import readout
from explorer.scene.protocol.blocks import Chart, Note, RowItem
from explorer.scene.protocol.reactions import react_with_edits
from explorer.scene.scene import MODES
from explorer.ui.blocks import Blocks, heading, main_figure, note, row
from explorer.ui.notation import in_notation
from explorer.ui.options import ChoiceOption, SwitchOption
from explorer.views.context import Context
from explorer.views.tuning import tabs
from explorer.views.tuning.column_choice import ALL_COLUMNS, ChosenColumns, all_columns_row
from explorer.views.tuning.incremental_jobs import gap_notice
from explorer.views.tuning.sweep_charts import (
    Sweep,
    alpha_paths_chart,
    errors_chart,
    measure_chart,
    nu_bounds_chart,
    thumbnail_strip,
)
from explorer.views.tuning.sweep_results import kept_alphas, run_sweep, sweep_values
from explorer.views.view import View

MAX_POINTS = 2000  # Of more points, a sample is used.
SWEPT_PARAMETER = ChoiceOption("sweep")  # The choices are the paths of the panel's parameters.
# Puts the measures where the errors usually are, for a lesson that has not come to cross-validation yet.
MEASURES_FIRST = SwitchOption("sweep-measures")


class _Folds(NamedTuple):
    """The folds for cross-validation. If the points allow none, a message says why."""

    masks: list[Mask]
    error_message: str | None = None


class _Arrangement(NamedTuple):
    """Which charts form the main figure, and which stand in a row below it."""

    main: Sequence[Chart]
    below: Sequence[RowItem | None]


def render(context: Context) -> Blocks:
    scene = context.scene
    columns = ChosenColumns.from_scene(scene)
    rows = columns.sample_rows(MAX_POINTS)
    kernel = columns.resolve(columns.kernel)  # with a number in place of γ = "scale"
    parameters = tabs.tunable_parameters(scene, kernel)
    titles = {path: f"Along {label}" for path, label in tabs.labels_by_path(parameters, kernel).items()}
    swept_parameter = SWEPT_PARAMETER.with_choices(titles)
    path = swept_parameter.read(scene)
    yield row(swept_parameter.control(scene, "Sweep", tabs=True))
    yield all_columns_row(scene)

    parameter = parameters[path][0]
    current_value = float(parameters[path][1])
    values = sweep_values(parameter)

    def svm_at(value: float) -> Formulation:
        if path in SVM_PARAMETERS:
            return columns.svm(rows, kernel, **{path: value})
        return columns.svm(rows, kernel.with_value(path, value))

    # If the panel's other settings allow no SVM, this raises an InputError, and the view shows its message.
    reference_svm = svm_at(values[-1] if path in SVM_PARAMETERS else current_value)
    fold_count = int(tabs.FOLD_COUNT.read(scene))
    folds = _make_folds(reference_svm, fold_count)
    sweep = Sweep(
        scene=scene,
        parameter=parameter,
        current_value=current_value,
        values=values,
        results=run_sweep(context, columns, values, svm_at, rows, folds.masks),
        fold_count=fold_count,
        set_value=lambda value: react_with_edits(*columns.edits_to_use({path: value})),
    )

    measure_charts = _measure_charts(sweep, epsilon_is_a_setting="epsilon" in parameters)
    arrangement = _arrange_charts(sweep, path, measure_charts)
    yield main_figure(*arrangement.main, look="low")
    if columns.extra is None:  # A model on all columns has no picture in the plane.
        yield thumbnail_strip(sweep)
        yield _thumbnails_caption(context, sweep)
    yield columns.explanation()
    yield from _notes(context, sweep, folds)
    yield row(*arrangement.below, look="multiples")
    if path == "C" and scene.mode == "two":
        yield heading("Each αᵢ/C along C")
        yield alpha_paths_chart(sweep, rows[kept_alphas(len(rows))])
    yield columns.sampling_note(rows)


def _make_folds(svm: Formulation, count: int) -> _Folds:
    try:
        return _Folds(folds_for(svm, count))
    except InputError as error:
        # The number of folds cannot be changed in this tab, so that advice is dropped.
        return _Folds([], str(error).replace(" or use fewer folds", ""))


def _measure_charts(sweep: Sweep, epsilon_is_a_setting: bool) -> list[RowItem | None]:
    """Return a chart for each measure. The first is that of the number of support vectors."""
    titles = dict.fromkeys(title for result in sweep.results for title in result.measures)
    measure_charts = []
    for index, title in enumerate(titles):
        if title == "ε" and epsilon_is_a_setting:  # Only ν-regression finds ε by itself.
            continue
        measure_charts.append(measure_chart(sweep, index, title))
    return measure_charts


def _arrange_charts(sweep: Sweep, path: str, measure_charts: list[RowItem | None]) -> _Arrangement:
    errors = errors_chart(sweep)
    support_vectors = measure_charts[:1]
    other_measures = [item for item in measure_charts[1:] if isinstance(item, Chart)]
    measures_come_first = bool(other_measures) and MEASURES_FIRST.read(sweep.scene)

    if path == "nu":  # The main chart shows the support vectors already.
        return _Arrangement(main=[nu_bounds_chart(sweep)], below=[errors, *measure_charts[1:3]])
    if measures_come_first:
        return _Arrangement(main=other_measures, below=[errors, *support_vectors])
    return _Arrangement(main=[errors], below=measure_charts)


def _thumbnails_caption(context: Context, sweep: Sweep) -> Note | None:
    symbol = sweep.parameter.symbol
    caption = (
        f"Under each picture: {symbol} and the {readout.error_name(sweep.scene)}. A click sets the panel."
    )
    return note("Computing…" if context.has_more_to_compute else caption, "quiet")


def _notes(context: Context, sweep: Sweep, folds: _Folds) -> Blocks:
    """Yield the reasons for anything that is missing from the curves."""
    if any(result.w_is_zero for result in sweep.results):
        yield note(in_notation("Where a curve is missing, @w = 0: there is no boundary."))
    if folds.error_message:
        yield note(folds.error_message)
    else:
        yield gap_notice(context, has_gaps=not all(result.is_complete for result in sweep.results))


VIEW = View(
    title=tabs.TITLE,
    summary="Choose C and γ by their errors",
    group="Main views",
    render=render,
    updates_during_drag=False,
    options=(SWEPT_PARAMETER, MEASURES_FIRST, tabs.FOLD_COUNT, ALL_COLUMNS),
    modes=MODES,
    tabs=tabs.TABS,
)
