"""Where the user is in the Data sheet, and what a choice there does to the scene.

The sheet describes the source of the points that are shown. It departs from that only to show another tab,
or a table that has given no points yet, and only until the points get another source, as by an undo.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from core.errors import InputError
from explorer.data.reading.roles import looks_continuous
from explorer.data.splitting import has_edits, with_test_file
from explorer.data.tables import Selection, TooManyRows
from explorer.data.uploads import table_in
from explorer.scene.edits import SetData, new_data
from explorer.scene.protocol.reactions import Browsing, DataTab, Reaction, ViewState, edited
from explorer.scene.sources import File, Split, TableSource
from explorer.scene.value import Data, Scene
from explorer.views.context import Context


def _fingerprint(scene: Scene) -> str:
    return hashlib.sha256(repr((scene.source, scene.table)).encode()).hexdigest()


def _tab_of(source: TableSource | None) -> DataTab:
    return "generator" if source is None else "file" if source.file else "bundled"


def browsing(context: Context) -> Browsing:
    here, beside = context.state.browsing, _fingerprint(context.scene)
    return (
        here if here and here.beside == beside else Browsing(beside=beside, tab=_tab_of(context.scene.table))
    )


def browse(scene: Scene, tab: DataTab, pending: TableSource | None = None) -> Reaction:
    return Reaction(state=ViewState(browsing=Browsing(beside=_fingerprint(scene), tab=tab, pending=pending)))


def replace_data(scene: Scene, make: Callable[[Split], Data], split: Split) -> Reaction:
    """New data is split as the old was, unless it is too small for that."""
    remarks = []
    try:
        data = make(split)
    except InputError:
        data = make(Split(seed=split.seed))
        remarks.append("There are too few points for the split, so none is set aside.")
    if has_edits(scene):
        remarks.append("The new data also replaces your edits to the points. Undo goes back.")
    old, new = (
        (own.bundled, own.file, own.task, own.label, own.classes) if own else None
        for own in (scene.table, data.table)
    )
    if (
        old and old == new and len(data.classes) == len(scene.classes)
    ):  # the same classes keep the names that the user gave them
        data = data.changed(classes=scene.classes)
    return Reaction(edits=new_data(data), state=ViewState(), message=" ".join(remarks))


def load_table(scene: Scene, source: TableSource, split: Split | None = None) -> Reaction:
    """A table that gives no points stays in the sheet, which says why, until other choices mend it."""
    try:
        return replace_data(scene, lambda split: Selection.of(source, split).data(), split or scene.split)
    except InputError:
        return browse(scene, _tab_of(source), source)


def open_table(scene: Scene, file: File) -> Reaction:
    task = scene.task
    with suppress(InputError):  # the sheet will say why
        table = table_in(file)
        is_measured = table.given_label in table.numeric and looks_continuous(
            table.columns[table.given_label]
        )
        task = table.task or ("regress" if is_measured and task == "classify" else task)
    return load_table(scene, TableSource(file=file, task=task), Split(seed=scene.split.seed))


def open_test_file(scene: Scene, file: File) -> Reaction:
    if scene.table is None:
        raise InputError("A test file goes with a table of training rows. Open that first.")
    try:
        return edited(SetData(data=with_test_file(scene.data, file)))
    except TooManyRows:
        return browse(scene, _tab_of(scene.table), scene.table.model_copy(update={"test_file": file}))
