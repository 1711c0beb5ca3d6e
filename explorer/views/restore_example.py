"""Remembers the app's example data while a view shows other points, and restores it afterwards.

Some views need special points. For example, "The dual by hand" needs at most eight. If such a view is opened
while the scene still shows one of the app's examples, it loads its own points without asking. The example is
recorded in an option of the scene, and comes back when the side pane is closed.
"""

from explorer.data import generated_points
from explorer.data.replacing import edits_to_show
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import Edit, SetCost
from explorer.scene.scene import Scene
from explorer.scene.validation import validated
from explorer.ui.options import ListOption
from explorer.views import VIEWS

SET_ASIDE = ListOption("example-set-aside", length=3)
"""This option holds the name of the example's generator, and the kernel and the C that it was shown with."""


def set_example_aside(scene: Scene) -> Edit:
    """Return the edit that records which example the scene shows. The scene must show one."""
    assert scene.source
    return SET_ASIDE.edit([scene.source.generator, scene.panel.kernel, scene.panel.C])


def _shows_example_of_a_view(scene: Scene) -> bool:
    """Tell whether the scene's points are exactly those that one of the views loads."""
    for view in VIEWS.values():
        if (
            view.requirement
            and view.requirement.shows_view_example
            and view.requirement.shows_view_example(scene)
        ):
            return True
    return False


def bring_example_back(scene: Scene) -> list[Edit]:
    """Return the edits that restore the example, if one was recorded, and that clear the record.

    If the user has changed the view's points, those are the user's work. They stay, and only the record goes.
    """
    clear_record = SET_ASIDE.reset()
    record = SET_ASIDE.read(scene)
    if record is None or not _shows_example_of_a_view(scene):
        return [clear_record]

    generator, kernel, C = record
    if generator not in generated_points.EXAMPLES:  # An option can come from a link, so it may hold anything.
        return [clear_record]
    return [
        *edits_to_show(scene, generated_points.example_data(str(generator))),
        set_kernel(scene.active, str(kernel)),
        validated(SetCost, {"panel": scene.active, "C": C}),
        clear_record,
    ]
