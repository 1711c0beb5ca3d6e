"""Lets a view that needs a certain kind of table offer one of the bundled data sets."""

from collections.abc import Callable
from functools import partial

from explorer.data.table_selection import Selection
from explorer.scene.protocol.blocks import Button
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene
from explorer.scene.sources import Split, TableSource
from explorer.ui.controls import action_button, button
from explorer.views.dialogs.change_data import load_table
from explorer.views.view import Requirement

_COMPARED_FIELDS = {"points", "test", "classes", "axes", "table"}


def table_requirement(
    is_met: Callable[[Scene], bool], reason: str, button_label: str, example: Callable[[Scene], TableSource]
) -> Requirement:
    """Return a requirement whose remedies are the bundled table that `example` names, and the user's file.

    If the view is opened on the app's own example points, it loads that table without asking. Closing the
    view brings those points back, unless the user has changed the table's.
    """

    def load_example(scene: Scene) -> Reaction:
        reaction = load_table(scene, example(scene))
        # `load_table` also returns a new state for the Data dialog, which would replace the view's own state.
        return reaction.model_copy(update={"state": None})

    def shows_unchanged_example(scene: Scene) -> bool:
        source = example(scene)
        if scene.table is None or scene.table.bundled != source.bundled:
            return False
        data = Selection.from_source(source, Split()).data()
        return scene.model_dump(include=_COMPARED_FIELDS) == data.model_dump(include=_COMPARED_FIELDS)

    def buttons(scene: Scene) -> list[Button]:
        return [
            button(button_label, on_press=partial(load_example, scene), look="primary"),
            action_button("Choose a file…", "open-file", "data"),
        ]

    return Requirement(is_met, reason, buttons, load_example, shows_unchanged_example, is_about_data=True)
