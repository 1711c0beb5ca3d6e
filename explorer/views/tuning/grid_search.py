"""The tab "C–γ map" of the Tuning view, which shows the cross-validated error as a heat map.

The student sees the map fill in a column at a time, with a star on the best cell and a ring at the selected
panel's settings. A click on a cell gives the panel that cell's C and γ. This teaches how the two are chosen
in practice, and that they must be chosen together.

The grid has a row for each C and a column for each γ. If the panel's kernel has no γ, the map is for the RBF
kernel. If the panel is a ν-SVM, which has no C, the map is for the C-SVM.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.analysis.model_selection import cross_validate, folds_for
from core.arrays import Floats, Ints, Mask
from core.digest import digest
from core.errors import InputError
from core.formulations.formulation import Formulation
from core.kernels import RBF, Kernel
from explorer.cache import Cache, ResultCache
from explorer.plane import panel_setup, readout
from explorer.plane.models import CROSS_VALIDATION_SECONDS
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import ShowView
from explorer.scene.protocol.blocks import Button, Chart, Choice, FactList, Progress
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row
from explorer.ui.controls import button, choice
from explorer.ui.number_format import format_number, superscript
from explorer.ui.options import ChoiceOption
from explorer.ui.style import colour
from explorer.views.context import Context
from explorer.views.tuning import tabs
from explorer.views.tuning.column_choice import ALL_COLUMNS, ChosenColumns, all_columns_row
from explorer.views.tuning.incremental_jobs import Job, gap_notice, run_jobs
from explorer.views.view import Requirement, View

MAX_POINTS = 1000  # Of more points, a sample is used.
# The grid's values of C and of γ: two for each power of ten, rounded to three digits.
C_VALUES = [float(f"{C:.3g}") for C in np.logspace(-2, 5, 15)]
GAMMA_VALUES = [float(f"{gamma:.3g}") for gamma in np.logspace(-3, 4, 15)]

_USUAL_FOLD_COUNTS = (2, 3, 5, 10)
# A kernel that is built from others can have several γ. The choices are their paths, and the map varies one.
VARIED_GAMMA = ChoiceOption("map-gamma")

_AS_C_SVM = {"nu": None}  # the change that turns a ν-SVM into a C-SVM
_HALF_CELL = 0.25  # in powers of ten
_NEIGHBOUR_RADIUS = 2  # in cells
_columns_cache: Cache[Floats] = ResultCache(3000)


class _Cell(NamedTuple):
    row: int  # an index into C_VALUES
    column: int  # an index into GAMMA_VALUES


@dataclass(frozen=True)
class _Grid:
    """The SVMs that the cells stand for. Each is the selected panel's, with another C and another γ."""

    columns: ChosenColumns
    rows: Ints  # the indices of the points that are used
    gamma_path: str  # which of the kernel's parameters is varied
    kernels: list[Kernel]  # one for each column
    panel_has_gamma: bool
    panel_has_C: bool

    @property
    def scene(self) -> Scene:
        return self.columns.scene

    def svm(self, kernel: Kernel, C: float) -> Formulation:
        return self.columns.svm(self.rows, kernel, C=C, **({} if self.panel_has_C else _AS_C_SVM))

    def use_cell(self, cell: tuple[int, ...]) -> Reaction:
        """Give the selected panel the settings of the cell with this row and column."""
        scene = self.scene
        values = {"C": C_VALUES[cell[0]], self.gamma_path: GAMMA_VALUES[cell[1]]}
        edits = self.columns.edits_to_use(values, self.kernels[cell[1]])
        if not self.panel_has_C:
            edits.append(panel_setup.set_setup(scene, scene.active, formulation="c-svm"))
        return react_with_edits(*edits)


def render(context: Context) -> Blocks:
    scene = context.scene
    fold_count = int(tabs.FOLD_COUNT.read(scene))
    yield row(_fold_count_tabs(fold_count))
    yield all_columns_row(scene)
    chosen_columns = ChosenColumns.from_scene(scene)

    gamma_paths = _gamma_paths(scene.panel.parsed_kernel)
    varied_gamma = _varied_gamma_option(gamma_paths)
    gamma_path = varied_gamma.read(scene)
    if len(gamma_paths) > 1:
        yield row(varied_gamma.control(scene, "Which γ", tabs=True))

    base_kernel = chosen_columns.kernel if gamma_paths else RBF()
    grid = _Grid(
        columns=chosen_columns,
        rows=chosen_columns.sample_rows(MAX_POINTS),
        gamma_path=gamma_path,
        kernels=[base_kernel.with_value(gamma_path, gamma) for gamma in GAMMA_VALUES],
        panel_has_gamma=bool(gamma_paths),
        panel_has_C="C" in panel_setup.panel_parameter_paths(scene, scene.panel),
    )
    columns = _compute_columns(context, grid, fold_count)
    errors = np.column_stack([_unknown_column() if column is None else column for column in columns])
    best_cell = _find_best_cell(errors)

    yield main_figure(_grid_chart(grid, errors, best_cell))
    if context.has_more_to_compute:
        done = sum(column is not None for column in columns)
        yield Progress(text=f"{done} of {len(GAMMA_VALUES)} columns", done=done, total=len(GAMMA_VALUES))
    if best_cell is not None:
        yield _best_cell_facts(grid, errors, best_cell)
    if not grid.panel_has_gamma:
        yield note(
            "This panel's kernel has no γ, so the map is for the RBF kernel, and a click chooses that."
        )
    if not grid.panel_has_C:
        yield note("A ν-SVM has no C, so the map is for the C-SVM, and a click chooses that.")
    yield gap_notice(context, has_gaps=bool(np.isnan(errors).any()))
    yield chosen_columns.explanation()
    yield chosen_columns.sampling_note(grid.rows)


def _fold_count_tabs(fold_count: int) -> Choice:
    """Return tabs for the usual numbers of folds, and for any other that the user has typed."""
    titles = {str(count): f"{count} folds" for count in sorted({*_USUAL_FOLD_COUNTS, fold_count})}

    def store(key: str) -> Reaction:
        return react_with_edits(tabs.FOLD_COUNT.edit(int(key)))

    return choice("folds", "Folds", titles, str(fold_count), store, tabs=True)


def _gamma_paths(kernel: Kernel) -> list[str]:
    """Return the path of each γ in the kernel: "gamma", or a longer name for one in a part of the kernel."""
    return [path for path in kernel.parameters_by_path() if path.endswith("gamma")]


def _varied_gamma_option(gamma_paths: list[str]) -> ChoiceOption:
    if not gamma_paths:
        return VARIED_GAMMA.with_choices({"gamma": "γ"})  # that of the RBF kernel
    titles = {path: f"γ {number} of {len(gamma_paths)}" for number, path in enumerate(gamma_paths, start=1)}
    return VARIED_GAMMA.with_choices(titles)


def _compute_columns(context: Context, grid: _Grid, fold_count: int) -> list[Floats | None]:
    """Return each column's errors, or None for a column that has to wait for a later request."""
    # This SVM stands for all that the cells have in common, such as the points and their weights.
    reference_svm = grid.svm(grid.kernels[0], C=1.0)
    folds = folds_for(reference_svm, fold_count)
    inputs_per_fold = grid.columns.fold_inputs(grid.rows, folds)
    grid_key = (reference_svm.key, fold_count, digest(*(inputs_per_fold or ())))

    jobs = []
    for kernel in grid.kernels:
        svm_for_C = partial(grid.svm, kernel)
        compute = partial(_cross_validate_column, svm_for_C, folds, inputs_per_fold)
        jobs.append(Job((grid_key, kernel), compute))
    return run_jobs(context, _columns_cache, jobs, is_complete=lambda column: not np.isnan(column).any())


def _cross_validate_column(
    svm_for_C: Callable[[float], Formulation], folds: list[Mask], inputs_per_fold: list[Floats] | None
) -> Floats:
    """Return the cross-validated error for each C, at one γ. It is NaN where no optimum was found."""
    try:
        return cross_validate(
            [svm_for_C(C) for C in C_VALUES], folds, CROSS_VALIDATION_SECONDS, inputs_per_fold
        )
    except InputError:  # The kernel overflows at this γ.
        return _unknown_column()


def _unknown_column() -> Floats:
    return np.full(len(C_VALUES), np.nan)


def _find_best_cell(errors: Floats) -> _Cell | None:
    """Return the cell with the lowest error, or None if no error is known yet.

    Of equally good cells, the one with the best neighbours wins, since a plateau's edge may be luck.
    """
    if np.isnan(errors).all():
        return None
    # Scale the errors to at most 1, which a regression's need not be. An unknown error counts as the worst.
    scaled = errors / max(np.nanmax(errors), 1.0)
    scaled = np.nan_to_num(scaled, nan=1.0).round(12)  # Rounding errors must not break a tie.

    padded = np.pad(scaled, _NEIGHBOUR_RADIUS, constant_values=0.5)  # Beyond the grid, assume a poor error.
    side = 2 * _NEIGHBOUR_RADIUS + 1
    neighbourhood_sums = sliding_window_view(padded, (side, side)).sum(axis=(2, 3))
    ranking = np.lexsort([neighbourhood_sums.ravel(), scaled.ravel()])  # The last key is the primary one.
    return _Cell(*divmod(int(ranking[0]), errors.shape[1]))


def _best_cell_facts(grid: _Grid, errors: Floats, best_cell: _Cell) -> FactList:
    error_title = "lowest error" if grid.panel_has_gamma else "lowest error, with RBF"
    use_best = button("Use the best", on_press=partial(grid.use_cell, best_cell), look="link")
    return facts(
        (error_title, readout.format_error(grid.scene, errors[best_cell.row, best_cell.column])),
        ("γ", format_number(GAMMA_VALUES[best_cell.column])),
        ("C", format_number(C_VALUES[best_cell.row])),
        ("or click any cell", use_best),
    )


def _grid_chart(grid: _Grid, errors: Floats, best_cell: _Cell | None) -> Chart:
    """Return the heat map with its two markers. Its coordinates are log₁₀ γ and log₁₀ C."""
    scene = grid.scene
    panel = scene.panel
    traces = [_heat_map(scene, errors)]
    if best_cell is not None:
        position = np.log10([[GAMMA_VALUES[best_cell.column], C_VALUES[best_cell.row]]])
        star = {"symbol": "star", "size": 20, "color": colour("ink"), "line": charts.line_style("paper", 1)}
        traces.append(charts.dots(position, star, "best"))
    if grid.panel_has_gamma and grid.panel_has_C and np.isfinite(panel.cost):
        _, panel_gamma = grid.columns.resolve(grid.columns.kernel).parameters_by_path()[grid.gamma_path]
        position = np.log10([[panel_gamma, panel.cost]])
        traces.append(charts.dots(position, charts.ring(24, "ink", 3), "your values"))

    gamma_title = "γ" if grid.panel_has_gamma else "γ of the RBF kernel, not of this panel's"
    x_axis = _exponent_axis(gamma_title, GAMMA_VALUES)
    y_axis = _exponent_axis("C", C_VALUES)
    figure = charts.figure(traces, x_axis, y_axis, plot_bgcolor=colour("line"))
    return chart("grid", figure, "Cross-validated error by C and γ", on_click=grid.use_cell)


def _heat_map(scene: Scene, errors: Floats) -> charts.Trace:
    if scene.task == "regress":
        z = errors
        z_template = "%{z:.3~g}"
        z_title = "RMSE"
    else:
        z = 100 * errors
        z_template = "%{z:.1f}%"
        z_title = "error, %"

    cell_names = []
    for C in C_VALUES:
        cell_names.append([f"γ = {format_number(gamma)}, C = {format_number(C)}" for gamma in GAMMA_VALUES])
    return {
        "type": "heatmap",
        "x": np.log10(GAMMA_VALUES).tolist(),
        "y": np.log10(C_VALUES).tolist(),
        "z": [charts.to_json_numbers(z_row) for z_row in z],
        "meta": "choices",  # This makes the page report clicks on it.
        "text": cell_names,
        "hovertemplate": "%{text}: " + z_template + "<extra></extra>",
        "hoverongaps": False,
        "colorscale": [
            [0, colour("paper")],
            [0.2, charts.blend_with_background("accent", 0.4)],
            [1, colour("accent")],
        ],
        "colorbar": {"title": {"text": z_title, "side": "right"}, "thickness": 12, "outlinewidth": 0},
    }


def _exponent_axis(title: str, values: list[float]) -> charts.Settings:
    """Return an axis for the logarithms of these values, with a tick at every second power of ten."""
    exponents = np.log10(values)
    low, high = exponents[0], exponents[-1]
    ticks = [exponent for exponent in range(round(low), round(high) + 1) if exponent % 2 == 0]
    return charts.axis(
        title,
        showgrid=False,
        zeroline=False,
        showline=True,
        mirror=True,
        range=[low - _HALF_CELL, high + _HALF_CELL],
        tickvals=ticks,
        ticktext=["1" if exponent == 0 else f"10{superscript(exponent)}" for exponent in ticks],
        tickangle=0,
    )


def _has_usable_kernel(scene: Scene) -> bool:
    """Tell whether the kernel has a γ, or may be replaced by the RBF kernel.

    A kernel from the page's menu may be replaced. One that the user has built must not be lost by a click.
    """
    kernel = scene.panel.parsed_kernel
    is_in_menu = bool(kernel.title)
    return is_in_menu or bool(_gamma_paths(kernel))


def _buttons_for_kernel_without_gamma(scene: Scene) -> list[Button]:
    return [
        button("Sweep along C instead", ShowView(view="sweep"), look="primary"),
        button("Use the RBF kernel", set_kernel(scene.active, RBF())),
    ]


# What the view requires of the scene, and what it offers if that is missing.
NEED = Requirement(
    is_met=_has_usable_kernel,
    reason="This built kernel has no γ to vary.",
    remedy_buttons=_buttons_for_kernel_without_gamma,
)
VIEW = View(
    title=tabs.TITLE,
    group="Main views",
    render=render,
    requirement=NEED,
    updates_during_drag=False,
    options=(tabs.FOLD_COUNT, VARIED_GAMMA, ALL_COLUMNS),
    tabs=tabs.TABS,
    modes=("two", "many", "regress"),
)
