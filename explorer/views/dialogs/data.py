"""The Data dialog, where the user chooses where the points come from.

It has three tabs. "Generate" draws random points (`generator_tab.py`). "Real data" offers the bundled data
sets, and "Your file" opens a file. Both of those are tables, with the same choices (`table_choices.py`).
Below the tab, the user sets points aside for testing (`split_controls.py`).

A table is "pending" if the user has chosen it, but it has given no points yet.
"""

from typing import cast

from core.datasets import BUNDLED_TITLES
from core.errors import InputError
from explorer.data.first_settings import bundled_source
from explorer.data.uploads import FileUnavailableError
from explorer.edition import IS_SITE
from explorer.scene.protocol.blocks import Row
from explorer.scene.protocol.reactions import DataDialogState, DataTab, Reaction
from explorer.scene.scene import Scene
from explorer.scene.sources import TableSource
from explorer.ui.blocks import Blocks, note, row
from explorer.ui.controls import action_button, choice
from explorer.views.context import Context
from explorer.views.dialogs.change_data import load_table
from explorer.views.dialogs.data_location import current_location, go_to_tab
from explorer.views.dialogs.generator_tab import generator_tab
from explorer.views.dialogs.split_controls import split_controls
from explorer.views.dialogs.table_choices import table_choices
from explorer.views.view import View

TAB_TITLES = {"generator": "Generate", "bundled": "Real data", "file": "Your file"}
FILE_FORMATS = "CSV, Excel, JSON, ARFF, LIBSVM" if IS_SITE else "CSV, Excel, ARFF, MATLAB, R, LIBSVM"


def render(context: Context) -> Blocks:
    """Yield the tabs, the contents of the open tab, and the controls for the test set."""
    scene = context.scene
    location = current_location(context)

    def switch_tab(tab: str) -> Reaction:
        if tab == location.tab:
            return Reaction()
        return go_to_tab(scene, cast(DataTab, tab))

    yield row(choice("source", "Source", TAB_TITLES, location.tab, switch_tab, tabs=True))
    if location.tab == "generator":
        yield from generator_tab(scene)
    else:
        yield from _table_tab(scene, location)
    if location.pending is None:
        yield from split_controls(scene)


def _table_tab(scene: Scene, location: DataDialogState) -> Blocks:
    """Yield the tab "Real data" or "Your file": a way to pick a table, and then the choices for it."""
    loaded_source = _loaded_source_for_tab(scene, location.tab)
    source = location.pending or loaded_source
    if location.tab == "bundled":
        if source is None:
            first_name = next(iter(BUNDLED_TITLES))
            source = bundled_source(first_name, scene.task)
        yield _data_set_row(scene, source, loaded_source)
    else:
        yield _open_file_row()

    if source is not None:
        try:
            yield from table_choices(scene, source, is_loaded=source is loaded_source)
        except (
            FileUnavailableError
        ) as error:  # The scene came from another browser, which is no mistake of the user's.
            yield note(str(error))
        except InputError as error:
            yield note(str(error), "problem")
    if location.pending is not None:
        yield note("The plane still shows the earlier points.", "quiet")


def _loaded_source_for_tab(scene: Scene, tab: DataTab) -> TableSource | None:
    """Return the table that the points come from, if it is of the kind that this tab offers."""
    if scene.table is None:
        return None
    table_tab = "file" if scene.table.file else "bundled"
    return scene.table if table_tab == tab else None


def _data_set_row(scene: Scene, source: TableSource, loaded_source: TableSource | None) -> Row:
    """Return the list of bundled data sets, with that of `source` marked."""

    def load_data_set(name: str) -> Reaction:
        if loaded_source is not None and loaded_source.bundled == name:
            return load_table(scene, loaded_source)  # This keeps the user's choices for it.
        return load_table(scene, bundled_source(name, scene.task))

    return row(choice("bundled", "Data set", BUNDLED_TITLES, source.bundled or "", load_data_set, tabs=True))


def _open_file_row() -> Row:
    return row(
        action_button("Choose a file…", "open-file", "data", "primary"),
        note(f"Or drop it on the page, or paste cells from a spreadsheet. {FILE_FORMATS} and more.", "quiet"),
    )


VIEW = View(title="Data", group=None, render=render, updates_during_drag=False, lead="sheet", modes=None)
