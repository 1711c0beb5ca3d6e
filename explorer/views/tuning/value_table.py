"""The tab "Your own values" of the Tuning view: a table of errors at the values that the user has typed.

Each combination of values has a row, with its training, cross-validated and test errors and its number of
support vectors. That is the table which a textbook's exercise on model selection asks for.
"""

import math
from dataclasses import dataclass
from functools import partial

from core.analysis.parameter_grid import (
    Combination,
    Error,
    Experiment,
    Scores,
    Value,
    all_combinations,
    best_index,
)
from core.digest import digest
from explorer.cache import Cache, ResultCache
from explorer.data.csv_text import format_csv
from explorer.data.typed_numbers import parse_typed_integer
from explorer.plane import readout
from explorer.plane.models import CROSS_VALIDATION_SECONDS, require_points
from explorer.scene.protocol.blocks import Cell, Progress, Table, TableRow, TextField
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import MODES, Scene
from explorer.ui.blocks import Blocks, note, row
from explorer.ui.controls import action_button, button, text_field
from explorer.ui.notation import remark_in_notation
from explorer.ui.number_format import format_number, format_percent
from explorer.views.context import Context
from explorer.views.tuning import tabs
from explorer.views.tuning.column_choice import ALL_COLUMNS, ChosenColumns, all_columns_row
from explorer.views.tuning.incremental_jobs import Job, gap_notice, run_jobs
from explorer.views.tuning.value_lists import TYPED_LISTS, ValueLists, without_empty
from explorer.views.view import View

_scores_cache: Cache[Scores] = ResultCache(5000)


@dataclass(frozen=True)
class _Results:
    """The combinations, and the scores of each. Those that are still to be computed are None."""

    lists: ValueLists
    experiment: Experiment
    combinations: list[Combination]
    scores: list[Scores | None]

    @property
    def scene(self) -> Scene:
        return self.lists.columns.scene

    @property
    def error_names(self) -> list[str]:
        """The names of the errors that have a column, in the order of `errors_of`."""
        measured_on = ["training", "CV"] + ([] if self.experiment.test is None else ["test"])
        prefix = "training " if self.scene.task == "novelty" else ""  # Alone, it is called just "outliers".
        names = [readout.error_name(self.scene, name) for name in measured_on]
        return [prefix + names[0], *names[1:]]

    def errors_of(self, scores: Scores) -> list[Error | None]:
        return [scores.training, scores.cross_validated, scores.test][: len(self.error_names)]


def render(context: Context) -> Blocks:
    scene = context.scene
    columns = ChosenColumns.from_scene(scene)
    lists = ValueLists(columns)
    yield all_columns_row(scene)
    require_points(scene.whole)
    yield row(*lists.fields(), _fold_count_field(scene))

    combinations = all_combinations(without_empty(lists.by_path))
    # Where C is listed, the panel's own must not matter. With some kernels, C = ∞ would be refused.
    changes = {"C": 1.0} if "C" in combinations[0] else {}
    experiment = columns.experiment(int(tabs.FOLD_COUNT.read(scene)), **changes)
    results = _Results(lists, experiment, combinations, _compute_scores(context, experiment, combinations))

    yield _results_table(results)
    if context.has_more_to_compute:
        done = sum(scores is not None for scores in results.scores)
        yield Progress(text=f"{done} of {len(combinations)} rows", done=done, total=len(combinations))
    else:
        yield row(action_button("Save as CSV", "save-table", _results_csv(results)))
    for remark in dict.fromkeys(scores.remark for scores in results.scores if scores):
        yield note(remark_in_notation(remark))
    yield gap_notice(context, has_gaps=any(scores.ran_out_of_time for scores in results.scores if scores))
    yield note(_caption(results), "quiet")
    yield columns.explanation()


def _fold_count_field(scene: Scene) -> TextField:
    def store(typed: str) -> Reaction:
        count = parse_typed_integer(typed, "The number of folds", 2, tabs.MAX_FOLDS)
        return react_with_edits(tabs.FOLD_COUNT.edit(count))

    return text_field("folds", "Folds", str(int(tabs.FOLD_COUNT.read(scene))), store, "short")


def _compute_scores(
    context: Context, experiment: Experiment, combinations: list[Combination]
) -> list[Scores | None]:
    scene = context.scene
    arrays = [*(experiment.test or ()), scene.whole.points.X, scene.whole.points.weights]
    # How each fold scales the inputs follows from the points, the table and the split.
    shared_key = (digest(*arrays), len(experiment.folds), scene.table, scene.split)

    jobs = []
    for combination in combinations:
        # The key must not depend on the panel's own value of a listed parameter, which "Use" changes.
        key = (shared_key, experiment.key_at(combination))
        jobs.append(Job(key, partial(experiment.score, combination, CROSS_VALIDATION_SECONDS)))
    return run_jobs(context, _scores_cache, jobs, is_complete=lambda scores: not scores.ran_out_of_time)


def _results_table(results: _Results) -> Table:
    lists = results.lists
    best = best_index(results.scores)

    def use_values(combination: Combination) -> Reaction:
        return react_with_edits(*lists.columns.edits_to_use(combination))

    table_rows = []
    for index, (combination, scores) in enumerate(zip(results.combinations, results.scores, strict=True)):
        use_button = button(
            "Use ★" if index == best else "Use",
            on_press=partial(use_values, combination),
            name=f"use {index + 1}",
            look="link",
        )
        cells: list[Cell] = [*map(_value_text, combination.values()), *_score_texts(results, scores)]
        table_rows.append(TableRow(cells=[*cells, use_button], selected=index == best))

    labels = [lists.labels[path] for path in results.combinations[0]]
    headers: list[Cell] = [*labels, *results.error_names, "support vectors", "panel"]
    return Table(label="The errors at your values", headers=headers, rows=table_rows, is_figure=True)


def _value_text(value: Value) -> str:
    return value if isinstance(value, str) else format_number(value, 6)


def _score_texts(results: _Results, scores: Scores | None) -> list[str]:
    """Return a row's cells for the errors and the support vectors."""
    if scores is None:
        return [readout.PENDING] * (len(results.error_names) + 1)
    if scores.support_count is None:
        return [scores.status] + ["–"] * len(results.error_names)
    share = scores.support_count / len(results.experiment.svm.y)
    texts = [_error_text(results.scene, error) for error in results.errors_of(scores)]
    return [*texts, f"{scores.support_count:,} ({format_percent(share)})"]


def _error_text(scene: Scene, error: Error | None) -> str:
    if error is None or error.mistakes is None:
        return "–"
    if scene.task == "regress":
        return format_number(error.value)
    return f"{error.mistakes:,} ({format_percent(error.value)})"


def _caption(results: _Results) -> str:
    experiment = results.experiment
    test_points = "" if experiment.test is None else f", and {len(experiment.test.targets):,} test points"
    return (
        f"There are {len(experiment.svm.y):,} training points{test_points}. CV is the mean over "
        f"{len(experiment.folds)} folds of cross-validation, and ★ marks the first row where it is lowest. "
        "Where a list is empty, the panel's value is used."
    )


def _results_csv(results: _Results) -> str:
    """Return the table with a column for each number, and with all digits."""
    has_counts = results.scene.task != "regress"
    header = [*results.combinations[0], "status"]
    for name in results.error_names:
        header += [f"{name} (count)", f"{name} (%)"] if has_counts else [name]
    header += ["support vectors (count)", "support vectors (%)"]

    csv_rows: list[list[Value]] = [list(header)]
    for combination, scores in zip(results.combinations, results.scores, strict=True):
        assert scores is not None
        cells: list[Value] = ["inf" if value == math.inf else value for value in combination.values()]
        cells.append(scores.status)
        for error in results.errors_of(scores):
            cells += _error_numbers(error, has_counts)
        count = scores.support_count
        cells += ["", ""] if count is None else [count, _percentage(count / len(results.experiment.svm.y))]
        csv_rows.append(cells)
    return format_csv(csv_rows)


def _error_numbers(error: Error | None, has_counts: bool) -> list[Value]:
    if error is None or error.mistakes is None:
        return ["", ""] if has_counts else [""]
    return [error.mistakes, _percentage(error.value)] if has_counts else [error.value]


def _percentage(share: float) -> float:
    return round(100 * share, 10)  # so that 0.07 gives 7, and not 7.000000000000001


VIEW = View(
    title=tabs.TITLE,
    group="Main views",
    render=render,
    updates_during_drag=False,
    options=(TYPED_LISTS, tabs.FOLD_COUNT, ALL_COLUMNS),
    modes=MODES,
    tabs=tabs.TABS,
)
