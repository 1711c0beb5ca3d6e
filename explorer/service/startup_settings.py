"""Holds the settings that a server was started with, and the configuration that it gives to every page.

The command line and the Python API fill in a `StartupSettings`. Its main content is the first scene, which is
the value that holds the points, the models and the display settings. `page_load.py` decides what a page that
has just loaded makes of it.
"""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from core.errors import InputError
from explorer.data.generated_points import example_scene
from explorer.data.uploads import file_digest
from explorer.edition import IS_SITE
from explorer.lessons import Lesson, built_in, read_lesson
from explorer.lessons.course import Course
from explorer.lessons.file_reader import summarise_mistakes
from explorer.plane.kernel_names import kernel_menu_entries
from explorer.plane.panel_controls import slider_range
from explorer.plane.panel_setup import CLASS_WEIGHT_PARAMETER, parameter_slider
from explorer.scene.base_types import (
    MAX_BYTES,
    MAX_CLASSES,
    MAX_GHOST_VERTICES,
    MAX_LESSON_BYTES,
    MAX_PANELS,
    MAX_POINTS,
)
from explorer.scene.panel import C_PARAMETER, DEFAULT_LAYERS
from explorer.scene.protocol.messages import MAX_OPENED_FILES
from explorer.scene.protocol.startup import Config, Limits, ViewEntry
from explorer.scene.scene import Scene
from explorer.service.panes import MARKS_DIALOG, PANES
from explorer.ui.style import SHAPES, TINTS


@dataclass
class StartupSettings:
    """A server's start-up settings. The defaults give the example scene and the built-in lessons.

    Attributes:
        scene: The scene that a new page shows.
        lessons: All lessons that the server offers, by name.
        notices: Sentences for the user about how the start-up file was read.
        lesson: The name of a lesson that a new page opens at once.
        lesson_file: The file of that lesson, which is read again whenever a page loads.
        room: The server's address on the local network, if it was started with --share.
        file: The content of the table from which the scene's points come.
        hosts: The only host names under which these settings are used, or None to allow any name.
        token: The secret that a browser must have to read all of `file`.
    """

    scene: Scene = field(default_factory=example_scene)
    lessons: dict[str, Lesson] = field(default_factory=built_in)
    notices: list[str] = field(default_factory=list)
    lesson: str | None = None
    lesson_file: Path | None = None
    network_url: str | None = None
    file: bytes | None = None
    trusted_hosts: tuple[str, ...] | None = None
    token: str = field(default_factory=secrets.token_hex)

    @cached_property
    def identity(self) -> str | None:
        """A text that identifies what the server was started on, or None for the app's example.

        A tab saves it, and can so tell after a reload that the server has been restarted on another file.
        """
        if self.lesson:
            return self.lesson
        if self.scene == example_scene():
            return None
        return file_digest(self.scene.model_dump_json().encode())

    @property
    def course(self) -> Course:
        """The lessons, with the methods that open their steps and move between them."""
        return Course(self.lessons)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The mistakes in the start-up lesson that do not keep it from opening."""
        return self.course.by_name[self.lesson].warnings if self.lesson else ()

    def reload_lesson(self) -> str:
        """Read the start-up lesson's file again, so that its author sees changes by reloading the page.

        Return a message about what is wrong with the lesson, which is empty if nothing is.
        """
        if self.lesson and self.lesson_file:
            try:
                self.lessons[self.lesson] = read_lesson(self.lesson_file)
            except InputError as error:
                return f"{error} The lesson stays as it was when it last opened."
        return summarise_mistakes(self.warnings)

    @cached_property
    def config(self) -> Config:
        """The constants that the page's JavaScript gets from Python, so that each is defined only once."""
        return Config(
            kernels=kernel_menu_entries(),
            layer_sets={"bare": ("points", "test"), "usual": DEFAULT_LAYERS},
            cost=parameter_slider("C", C_PARAMETER),
            class_weight=slider_range(CLASS_WEIGHT_PARAMETER),
            tints=TINTS,
            shapes=list(SHAPES.values()),
            views=_view_entries(),
            limits=Limits(
                points=MAX_POINTS,
                panels=MAX_PANELS,
                classes=MAX_CLASSES,
                bytes=MAX_BYTES,
                lesson_bytes=MAX_LESSON_BYTES,
                ghost=MAX_GHOST_VERTICES,
                files=MAX_OPENED_FILES,
            ),
            room=self.network_url,
            identity=self.identity,
            is_site=IS_SITE,
        )


def _view_entries() -> dict[str, ViewEntry]:
    """Return what the page must know about each view and dialog that the side pane can show."""
    entries = {
        name: ViewEntry(
            title=view.title, lead=view.lead, live=view.updates_during_drag, selects=view.max_selected_points
        )
        for name, view in PANES.items()
    }
    return entries | {MARKS_DIALOG: ViewEntry(title="Marks", lead="sheet", live=False, selects=1)}
