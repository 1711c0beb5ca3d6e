"""Opens the FILE of `svm-explorer FILE`, which is a lesson, a saved scene or a table of data.

The result is a `StartupSettings`, which holds what a newly opened page begins with. Its main part is the
scene: the points and the SVM's settings. The page has only two axes, so a table needs a `Choice` of what to
show. Whatever the flags leave open is chosen as it would be for a file that is dropped on the page.
"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from core.datasets import Task
from core.errors import InputError
from explorer import lessons
from explorer.cli.flags import classes_from_flags, columns_from_flags
from explorer.data import table_points
from explorer.data.first_settings import guess_scaling, guess_task, with_linear_kernel, with_suitable_gamma
from explorer.data.reading.choosing.axes import classification_axes, novelty_axes, regression_axes
from explorer.data.reading.choosing.choice import Choice, Request
from explorer.data.reading.choosing.choose import choose
from explorer.data.reading.choosing.dataset import Dataset, select
from explorer.data.reading.choosing.features import one_hot_coded
from explorer.data.reading.columns.table import Table
from explorer.data.reading.files import read_bytes, read_table
from explorer.data.scale_advice import scale_advice
from explorer.data.uploads import file_digest
from explorer.scene.base_types import MAX_NAME_LENGTH, MAX_POINTS
from explorer.scene.files_and_links import looks_like_scene, scene_from_file
from explorer.scene.scene import Data, Scene
from explorer.scene.sources import TableSource
from explorer.scene.validation import validated
from explorer.service.startup_settings import StartupSettings


def open_startup_file(path: Path, flags: Namespace) -> StartupSettings:
    """Read the file, and return what the page begins with. The flags matter only for a table."""
    if path.suffix.lower() == ".toml":
        return _start_with_lesson(path)
    content = read_bytes(path)
    if looks_like_scene(content):
        return StartupSettings(scene_from_file(content))
    return _start_with_table(path.name, content, flags)


def _start_with_lesson(path: Path) -> StartupSettings:
    """Add the user's lesson to the built-in ones, and have the page open it."""
    name = lessons.own_lesson_name(path)
    all_lessons = {name: lessons.read_lesson(path)} | lessons.built_in()
    return StartupSettings(lessons=all_lessons, lesson=name, lesson_file=path)


def _start_with_table(file_name: str, content: bytes, flags: Namespace) -> StartupSettings:
    """Have the page show the table's rows as points, with notices about the choices that were made."""
    table = read_table(content, file_name, decimal=flags.decimal, header=flags.header, sheet=flags.sheet)
    classes = classes_from_flags(flags)
    task = flags.task or guess_task(table, Request(label=flags.label, classes=classes))
    requested_columns = one_hot_coded(table, columns_from_flags(table, flags))
    choice, choice_notices = _choose_what_to_show(table, task, flags, requested_columns)

    dataset = select(table, choice)
    if len(dataset.X) > MAX_POINTS and not flags.sample:
        raise InputError(
            f"{table_points.too_many_rows_message(len(dataset.X))} Add --sample to show a stratified sample."
        )
    notices = [
        *table.notices,
        *choice_notices,
        *dataset.notices,
        *table_points.sampling_notice(len(dataset.X)),
    ]
    advice = scale_advice(dataset, task)
    if advice:
        notices.append(f"{advice} Consider --standardise.")

    data = table_points.data_from_datasets(dataset, dataset.declared_test_set(), task)
    panels = with_suitable_gamma(Data(), Scene().panels, data)
    if any(map(table.is_word, choice.columns)):
        panels = with_linear_kernel(panels, 0)
    scene = Scene().with_data(data).with_changes(panels=panels)
    if choice.pca and requested_columns:
        # The page's Data dialog has no control for a PCA of only some columns, so it gets just the points.
        return StartupSettings(scene, notices=notices)
    source = _table_source(file_name, content, flags, task, dataset)
    return StartupSettings(scene.with_changes(table=source), notices=notices, file=content)


def _choose_what_to_show(
    table: Table, task: Task, flags: Namespace, requested_columns: tuple[str, ...]
) -> tuple[Choice, list[str]]:
    """Return the choice of axes, PCA and standardising, and the notices that explain it."""
    axes = _choose_axes(table, task, flags, requested_columns)
    # For a regression, the value to predict is the last axis.
    label = axes.columns[-1] if task == "regress" else (axes.label or flags.label)

    # Whether PCA or standardising is advisable depends on all usable features, and not only on the axes.
    all_features = choose(table, Request(task, label, classes_from_flags(flags), requested_columns))
    recommended = guess_scaling(table, all_features)
    notices = [left_out.sentence for left_out in all_features.left_out]

    standardise = flags.standardise
    if standardise is None:
        standardise = recommended.standardise
        if standardise:
            notices.append(f"{recommended.reason} --no-standardise keeps the file's units.")
    pca = flags.pca or recommended.pca
    columns = all_features.columns if pca else axes.columns
    return replace(axes, columns=columns, pca=pca, standardise=standardise), notices


def _choose_axes(table: Table, task: Task, flags: Namespace, requested_columns: tuple[str, ...]) -> Choice:
    """Return the requested columns as the axes. Without any, return those that make the best picture."""
    if task == "classify":
        best_axes = classification_axes(table, flags.label, classes_from_flags(flags))
        return replace(best_axes, columns=requested_columns or best_axes.columns)
    if task == "novelty":
        return Choice.without_label(requested_columns or novelty_axes(table, flags.label))

    if flags.pca:
        raise InputError("The page regresses on one column, so it takes no --pca.")
    second_column = requested_columns[1] if len(requested_columns) > 1 else None
    best_input, label = regression_axes(table, flags.label or second_column)
    inputs = [name for name in requested_columns if name != label]
    if not inputs:
        inputs = [best_input]
    return Choice.without_label((*inputs, label))


def _table_source(
    file_name: str, content: bytes, flags: Namespace, task: Task, dataset: Dataset
) -> TableSource:
    """Record how the points were taken from the file, so that the user can change that on the page."""
    choice = dataset.choice
    # A file's name may hold bytes that are not valid text, which JSON could not carry.
    valid_name = file_name.encode(errors="replace").decode()
    fields = {
        "file": {"name": valid_name[-MAX_NAME_LENGTH:], "digest": file_digest(content)},
        "decimal": flags.decimal,
        "header": flags.header,
        "sheet": flags.sheet or "",
        "task": task,
        "label": choice.label or None,
        "classes": choice.classes or None,
        "columns": None if choice.pca else choice.columns,
        "pca": choice.pca,
        "standardise": choice.standardise,
        "sample": flags.sample,
        "rows": dataset.table.rows,
    }
    return validated(TableSource, fields)
