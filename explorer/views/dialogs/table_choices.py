"""The part of the Data dialog in which the user turns a table into points.

The table is a file or a bundled data set. The user sees its first rows, and chooses how it is read, the task,
the label, the classes, the columns on the axes and the scaling. Every change is applied at once.

This module puts those controls in order, adds the notes between them, and applies a change. The menus are
built in `table_menus.py`. A `TableSource` records the choices, and a `Selection` carries them out.
"All columns" is the page's name for all the table's features, of which the plane shows only two.
"""

from functools import partial

from core.datasets import BUNDLED_TITLES, MESSAGES_NOTICE
from core.errors import InputError
from explorer.data import table_points
from explorer.data.extra_columns import find_extra_columns
from explorer.data.feature_rows import find_feature_rows
from explorer.data.first_settings import explain_first_settings
from explorer.data.scale_advice import scale_advice
from explorer.data.table_selection import Selection, load_source_table
from explorer.plane.all_columns import error_comparison_rows
from explorer.scene.base_types import MAX_POINTS
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.edits import ShowView
from explorer.scene.protocol.blocks import Row
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene
from explorer.scene.sources import Split, TableSource
from explorer.scene.validation import validated
from explorer.ui.blocks import Blocks, Verbatim, facts, note, row, table
from explorer.ui.controls import button, switch
from explorer.views.dialogs.change_data import READING_FIELDS, choose_from_table, open_table
from explorer.views.dialogs.scatter_matrix import scatter_matrix
from explorer.views.dialogs.table_menus import (
    ChangeSource,
    added_categories_row,
    axes_row,
    label_row,
    left_out_columns_row,
    reading_row,
    task_menu,
    two_classes_row,
)

PREVIEW_ROWS = 3
PREVIEW_COLUMNS = 12
PREVIEW_CELL_LENGTH = 40

FIELDS_THAT_KEEP_THE_SHIFT = {"without", "categories", "classes", "sample"}
"""If the user has centred the points, they stay centred after a change to one of these fields."""


def table_choices(scene: Scene, source: TableSource, is_loaded: bool) -> Blocks:
    """Yield the controls and notes for a table. `is_loaded` says whether the scene's points come from it.

    If the choices give no points, this raises an InputError, but first yields the controls that can mend it.
    """
    change = partial(_change_source, scene, source)
    if source.file:
        yield reading_row(source, change)
    load_source_table(
        source
    )  # This raises if the file cannot be read. Then only the controls above can help.
    try:
        selection = Selection.from_source(source, scene.split if is_loaded else Split())
    except InputError:
        yield row(task_menu(source.task, change))  # The table may allow another task.
        raise
    yield from _selection_blocks(scene, selection, is_loaded)


def _selection_blocks(scene: Scene, selection: Selection, is_loaded: bool) -> Blocks:
    """Yield all that follows the controls for reading, for a table that has been read."""
    source = selection.source  # Here every choice that was left open has been guessed.
    change = partial(_change_source, scene, source)

    yield from _preview(selection, is_loaded, change)
    yield label_row(selection, scene.task if is_loaded else source.task, change)
    if len(selection.choice.classes) == 2:
        yield two_classes_row(selection, change)
    if not selection.choice.pca:
        yield axes_row(selection, change)
    yield _scaling_row(selection, change)
    yield note(explain_first_settings(selection), "quiet")
    if source.test_file and not is_loaded:
        yield row(
            note(f"Test set: {source.test_file.name}", "quiet"),
            button("Do without it", on_press=partial(change, test_file=None)),
        )

    extra_columns = find_extra_columns(scene) if is_loaded else None
    advice = scale_advice(selection.datasets.training, source.task, extra_columns)
    own_view = _view_for_features(selection)
    if advice and own_view is None:  # Pixels and counts of words share one scale.
        yield row(note(advice), button("Standardise them", on_press=partial(change, standardise=True)))
    if extra_columns is not None:
        yield from _all_columns_comparison(scene, selection, extra_columns.total_feature_count)
    yield note(" ".join(selection.notices))

    if own_view is None:
        yield scatter_matrix(selection, lambda pair: change(columns=pair, pca=False))
    elif is_loaded and scene.task == "classify":
        yield row(button(f"Show the {own_view}", ShowView(view=own_view), look="primary"))
    yield left_out_columns_row(selection, change)
    yield added_categories_row(selection, change)
    if not is_loaded and not _has_too_many_rows(selection):
        selection.data()  # If the table gives no points, this raises the reason for the dialog to show.


def _view_for_features(selection: Selection) -> str | None:
    """Return the name of the view for a table of words or of images. Pairs of such features show nothing."""
    features = find_feature_rows(selection.source, selection.split)
    if features is None:
        return None
    if features.words:
        return "words"
    return "images" if features.image_shape and features.image_shape.is_evident else None


def _change_source(scene: Scene, source: TableSource, /, **changes: object) -> Reaction:
    """Change these fields of the source, and load the result. With no changes, load the source as it is."""
    if changes.keys() - FIELDS_THAT_KEEP_THE_SHIFT:
        changes["shift"] = (0, 0)
    new_source = validated(TableSource, dict(source) | changes)

    # Another worksheet is a new table, and so is a file that has given no points until it is read this way.
    is_file_loaded = scene.table is not None and scene.table.file == source.file
    changes_reading = not READING_FIELDS.isdisjoint(changes)
    if "sheet" in changes or (changes_reading and not is_file_loaded):
        reading_options = new_source.model_dump(include=READING_FIELDS)
        return open_table(scene, TableSource(file=source.file, **reading_options))

    old_task = scene.table.task if scene.table else source.task
    changes_task = "task" in changes or new_source.task != old_task
    return choose_from_table(scene, new_source, changes_task=changes_task)


def _preview(selection: Selection, is_loaded: bool, change: ChangeSource) -> Blocks:
    """Yield the table's name and size, a button to load it if it is not loaded, and its first rows."""
    source = selection.source
    title = source.file.name if source.file else BUNDLED_TITLES[source.bundled or ""]
    column_names = selection.table.names
    is_too_long = _has_too_many_rows(selection)
    can_load = not is_loaded and (source.sample or not is_too_long)
    yield row(
        note(f"{title}: {selection.table.rows:,} rows, {len(column_names):,} columns.", "quiet"),
        button("Use this data", on_press=change, look="primary") if can_load else None,
    )
    if source.bundled == "messages":
        yield note(MESSAGES_NOTICE, "quiet")
    if is_too_long:
        yield from _sampling_offer(selection, change)

    headers = [Verbatim(name) for name in column_names[:PREVIEW_COLUMNS]]
    first_rows = []
    for cells in selection.table.head(PREVIEW_ROWS):
        first_rows.append([cell[:PREVIEW_CELL_LENGTH] for cell in cells[:PREVIEW_COLUMNS]])
    yield table(headers, first_rows, "The first rows")


def _has_too_many_rows(selection: Selection) -> bool:
    """Tell whether the chosen rows are more than the page can show."""
    try:
        return selection.largest_set_size > MAX_POINTS
    except InputError:
        return False  # The dialog gives the reason further down, after the controls that can mend it.


def _scaling_row(selection: Selection, change: ChangeSource) -> Row:
    """Return the switch for standardising, and that for PCA where the table and the task allow it."""
    source = selection.source
    switches = [switch("standardise", "Standardise", source.standardise, lambda on: change(standardise=on))]
    if (source.pca or len(selection.features) > 1) and source.task != "regress":
        label = "First two principal components of all columns"
        switches.append(switch("pca", label, source.pca, lambda on: change(pca=on)))
    return row(*switches)


def _all_columns_comparison(scene: Scene, selection: Selection, column_count: int) -> Blocks:
    """Yield the cross-validation errors on the axes and on all columns, and a button to fit on all."""
    errors = error_comparison_rows(scene_for_panel(scene, scene.active), scene.active)
    fit_button = button(f"Fit on all {column_count:,} columns", ShowView(view="slice"), name="all-columns")
    yield facts(*errors, ("The plane shows only two", fit_button))
    if errors and not selection.choice.pca and scene.task == "classify":
        yield note(
            "If you chose this pair by looking at these same rows, its error is too optimistic.", "quiet"
        )


def _sampling_offer(selection: Selection, change: ChangeSource) -> Blocks:
    """Say that the table has too many rows for the page, and offer to use a sample of them."""
    is_sampled = selection.source.sample
    yield note(
        table_points.too_many_rows_message(selection.largest_set_size), "" if is_sampled else "problem"
    )
    label = f"Use a stratified sample of {MAX_POINTS:,}"
    yield row(switch("sample", label, is_sampled, lambda on: change(sample=on)))
