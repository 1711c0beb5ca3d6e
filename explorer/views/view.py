"""Defines what a view consists of, and what it may require of the selected panel.

Some terms:

- The scene is all that the page shows: the points, the panels and the views' options.
- A panel is one plot of the points, with an SVM of its own. A view is about the selected panel.
- A view fills the side pane with blocks: figures, text, tables and controls.
- An overlay is what a view draws on top of the selected panel.
- A sheet is a view that has no figure and opens from the top bar, such as the dialog for choosing data.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from core.errors import InputError
from explorer.plane.marks import Overlay
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.protocol.blocks import Button, Choice
from explorer.scene.protocol.messages import ViewLayout
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Mode, Scene
from explorer.ui.blocks import Blocks, note, row
from explorer.ui.controls import choice
from explorer.ui.options import Option
from explorer.views.context import Context
from explorer.views.unsuitable_task import explain_unsuitable_task


@dataclass(frozen=True)
class Requirement:
    """A view's requirement on the selected panel, such as a linear kernel, and the ways to meet it."""

    # Tells whether the scene meets the requirement.
    is_met: Callable[[Scene], bool]
    # The sentence that the pane shows in place of the view if it does not.
    reason: str
    # Returns the buttons under that sentence. They change the scene so that it meets the requirement.
    remedy_buttons: Callable[[Scene], Sequence[Button]]
    # Returns such a change, which is made without asking if the view is opened on the app's own example data.
    remedy_for_example: Callable[[Scene], Reaction] | None = None
    # Tells whether the scene holds the example points that this view loads. If so, closing the pane brings
    # the app's example back.
    shows_view_example: Callable[[Scene], bool] | None = None
    # Whether it asks for other data. That brings its own task, so the user need not choose one first.
    is_about_data: bool = False


@dataclass(frozen=True)
class View:
    """One view: its entry in the menu, the functions that build its content, and the scenes that it suits."""

    # The topic's name, as a textbook would have it.
    title: str
    # The heading under which the Explore menu lists it. A sheet has none.
    group: str | None
    # Yields the blocks of the side pane.
    render: Callable[[Context], Blocks]
    # One short line, which the menu shows under the view's thumbnail. A view that is only a tab needs none.
    summary: str = ""
    # Returns what it draws on the selected panel.
    overlay: Callable[[Context], Overlay] | None = None
    # What it requires of the selected panel, besides the task.
    requirement: Requirement | None = None
    # Whether it is updated during a drag. Otherwise it waits for the release.
    updates_during_drag: bool = True
    # What gets most of the screen when it opens, such as its figure or the plane.
    lead: ViewLayout = "figure"
    # How many points may be selected at a time.
    max_selected_points: int = 1
    # The options that it reads. A lesson's options are checked against their names.
    options: tuple[Option, ...] = ()
    # The tasks that it suits, where "two" is classification with two classes. None if the task is irrelevant.
    modes: tuple[Mode, ...] | None = ("two",)
    # If it is one of several tabs: each tab's title, by the name of its view. The menu lists only the first.
    tabs: Mapping[str, str] = field(default_factory=dict)

    def is_in_menu(self, name: str) -> bool:
        """Tell whether the Explore menu has a card for this view, which has this name."""
        return self.group is not None and name == next(iter(self.tabs), name)

    def tab_control(self, name: str, open_view: Callable[[str], Reaction]) -> Choice | None:
        """Return the tabs that stand above this view, which has this name, or None if it has none."""
        return choice("tab", self.title, self.tabs, name, open_view, True) if self.tabs else None

    def _suits_task(self, scene: Scene) -> bool:
        if self.modes is None:
            return True
        return scene_for_panel(scene, scene.active).mode in self.modes

    def suits(self, scene: Scene) -> bool:
        """Tell whether the selected panel has a task that this view can show, and meets its requirement."""
        if not self._suits_task(scene):
            return False
        if self.requirement is None:
            return True
        return self.requirement.is_met(scene_for_panel(scene, scene.active))

    def blocks(self, context: Context) -> Blocks:
        """Yield the pane's content. If the view does not suit the scene, say why, and offer a remedy."""
        scene = context.scene
        requirement = self.requirement
        suits_task = self._suits_task(scene)
        if requirement and (suits_task or requirement.is_about_data) and not requirement.is_met(scene):
            yield note(requirement.reason)
            yield row(*requirement.remedy_buttons(scene))
        elif not suits_task:
            yield from explain_unsuitable_task(scene, self.modes or ())
        else:
            yield from self.render(context)

    def build_overlay(self, context: Context) -> Overlay:
        """Return the view's overlay, or an empty one if it has none or cannot draw it for this scene."""
        try:
            if self.overlay and self.suits(context.scene):
                return self.overlay(context)
        except InputError:
            pass  # The pane shows the reason, and the panel is still drawn.
        return Overlay()
