"""Changes the scene's points when the user opens a file, or makes a choice in the Data dialog.

Each public function returns a `Reaction`, which holds the edits to the scene and perhaps a message.

A `TableSource` names a table (a file or a bundled data set) and what was chosen from it, such as the label
and the columns. If those choices give no points, the scene stays as it is and the table becomes "pending":
the dialog shows it with the reason, until other choices mend it.
"""

from collections.abc import Callable
from contextlib import suppress

from core.datasets import Task
from core.errors import InputError
from explorer.data.first_settings import (
    guess_scaling,
    guess_task,
    has_words,
    with_linear_kernel,
    with_messages_as_words,
    with_suitable_gamma,
)
from explorer.data.reading.choosing.choice import Request
from explorer.data.reading.limits import FormatNeedsAppError
from explorer.data.replacing import adapt_panels, replace_with_notice, with_class_names
from explorer.data.reselection import reselect
from explorer.data.table_selection import Selection, TooManyRowsError, load_source_table
from explorer.data.train_test_split import with_test_file
from explorer.scene.edits import SetData, SetKernel
from explorer.scene.protocol.reactions import Reaction, ViewState, react_with_edits
from explorer.scene.scene import Data, Scene
from explorer.scene.sources import FileReference, Split, TableSource
from explorer.views.dialogs.data_location import show_as_pending

READING_FIELDS = {"decimal", "header", "sheet"}
"""The fields of a `TableSource` that say how its file is read. "sheet" names a worksheet."""


def replace_data(scene: Scene, make_data: Callable[[Split], Data], split: Split) -> Reaction:
    """Replace the scene's data with what `make_data` gives for the split, or for none if that fails."""
    return _load_with_split_if_possible(
        lambda tried_split: replace_with_notice(scene, make_data(tried_split)), split
    )


def load_table(scene: Scene, source: TableSource, split: Split | None = None) -> Reaction:
    """Replace the scene's data with a table's, and adapt each panel's kernel to the new points' spread.

    The split is the scene's by default. A table that gives no points becomes pending.
    """

    def load(tried_split: Split) -> Reaction:
        selection = Selection.from_source(source, tried_split)
        data = with_class_names(scene, selection.data())
        adapted_panels = with_suitable_gamma(scene.whole, scene.panels, data)
        if has_words(selection):
            adapted_panels = with_linear_kernel(adapted_panels, scene.active)
        kernel_edits = [
            SetKernel(panel=index, kernel=panel.kernel)
            for index, panel in enumerate(adapted_panels)
            if panel.kernel != scene.panels[index].kernel
        ]
        return replace_with_notice(scene, data, *kernel_edits)

    try:
        return _load_with_split_if_possible(load, split or scene.split)
    except InputError:
        return show_as_pending(scene, source)


def choose_from_table(scene: Scene, source: TableSource, changes_task: bool) -> Reaction:
    """Apply new choices from a table. If the points already come from that table, the user's edits stay."""
    old_source = scene.table
    if old_source is None or not _has_same_rows(old_source, source):
        return load_table(scene, source)

    if not source.pca and not changes_task and _differs_only_in_extra_columns(old_source, source):
        # Without PCA, the columns that are left out or added have no effect on the plane.
        return Reaction(edits=(SetData(data=scene.data.with_changes(table=source)),), state=ViewState())

    has_same_classes = set(source.classes or ()) == set(old_source.classes or ())

    def load(tried_split: Split) -> Reaction:
        result = reselect(
            scene.data, source, tried_split, keeps_added_classes=has_same_classes, keeps_task=not changes_task
        )
        return result.to_reaction(scene)

    try:
        return _load_with_split_if_possible(load, scene.split)
    except InputError:
        return show_as_pending(scene, source)


def open_table(scene: Scene, source: TableSource) -> Reaction:
    """Load a file that is read for the first time, with the task and the scaling that suit it."""
    no_split = Split(seed=scene.split.seed)
    source = _with_first_settings(scene, source, no_split)
    return load_table(scene, source, no_split)


def open_test_file(scene: Scene, file: FileReference) -> Reaction:
    """Make a file's rows the scene's test set. For a file that is too large, the dialog offers a sample."""
    if scene.table is None:
        raise InputError("A test file goes with a table of training rows. Open that first.")
    try:
        data = with_test_file(scene.data, file)
        return react_with_edits(SetData(data=data), *adapt_panels(scene, data))
    except TooManyRowsError:
        return show_as_pending(scene, scene.table.model_copy(update={"test_file": file}))


def _load_with_split_if_possible(load: Callable[[Split], Reaction], split: Split) -> Reaction:
    """Call `load` with the split, and again without a test set if the data is too small to be split."""
    try:
        reaction = load(split)
    except InputError:
        reaction = load(Split(seed=split.seed))
        message = f"There are too few points for the split, so none is set aside. {reaction.message}"
        reaction = reaction.model_copy(update={"message": message.strip()})
    # An empty state makes the dialog forget any pending table, and describe the new points.
    return reaction.model_copy(update={"state": ViewState()})


def _has_same_rows(old: TableSource, new: TableSource) -> bool:
    """Tell whether both read the same table in the same way, so that a point's ID names the same row."""
    fields = {"bundled", "file", *READING_FIELDS}
    return old.model_dump(include=fields) == new.model_dump(include=fields)


def _differs_only_in_extra_columns(old: TableSource, new: TableSource) -> bool:
    """Tell whether the sources agree in all but the columns that a fit on all columns leaves out or adds."""
    return new == old.model_copy(update={"without": new.without, "categories": new.categories})


def _with_first_settings(scene: Scene, source: TableSource, split: Split) -> TableSource:
    """Return the source with the first task that its table allows, and the scaling that suits that task.

    If the table cannot be used, the dialog will say why when it is loaded. Only a file that needs the
    installed app is refused here, since none of the dialog's controls could help.
    """
    try:
        table = load_source_table(source)
        tasks_by_preference = [
            table.task,  # A CSV file that this app saved names its task.
            _task_chosen_by_the_user(scene),
            guess_task(table, Request()),
        ]
    except FormatNeedsAppError:
        raise
    except InputError:
        return source

    for task in tasks_by_preference:
        if not task:
            continue
        source = source.model_copy(update={"task": task})
        try:
            source = with_messages_as_words(
                source, table, Selection.from_source(source, split).all_columns_choice
            )
            settings = guess_scaling(table, Selection.from_source(source, split).all_columns_choice)
        except InputError:
            continue
        return source.model_copy(update={"standardise": settings.standardise, "pca": settings.pca})
    return source


def _task_chosen_by_the_user(scene: Scene) -> Task | None:
    """Return the scene's task, unless it is the usual one or the one that the scene's file opened with."""
    if scene.task == "classify":
        return None
    if scene.table and scene.table.file:
        with suppress(InputError):
            if guess_task(load_source_table(scene.table), Request()) == scene.task:
                return None
    return scene.task
