"""The classes that hold a lesson after its file has been read.

A lesson is a list of steps, and a step is a list of builds. A build is what one press of Next shows. Here
everything that a build inherits has been filled in, so each build has a whole scene (the state of the page).

A build has words for two audiences: `text` for someone who reads alone, and `say` for a slide in presenter
mode. The *board* is the part of a slide that shows the latest lines of a derivation.
"""

import contextvars
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Literal

from core.digest import digest
from explorer.lessons.file_schema import Question
from explorer.lessons.pictures import LessonPicture
from explorer.scene.options import PLANE_OPTION_NAMES
from explorer.scene.protocol.lessons import LessonControl, Symbols
from explorer.scene.scene import Data, Scene
from explorer.views.stage import is_pane_closed, stage_option

MAX_SHORT_SLIDE_WORDS = 32  # A slide with more words needs as much room as one with a question.


@dataclass(frozen=True)
class Line:
    """One line of a derivation."""

    formula: str  # in TeX, without dollar signs
    why: str  # the reason why it holds
    value: str  # plain text that stands beside it, such as "= {{margin}}"


@dataclass(frozen=True)
class Build:
    """What the page shows after one press of Next.

    A question takes two builds, which both hold it: one asks it, and the next shows its answer.
    """

    scene: Scene
    controls: tuple[LessonControl, ...] = ("points",)  # the page's controls that stay on a slide
    keep: tuple[str, ...] | None = None  # the view's controls that stay on a slide; None keeps its first row
    readout: bool = True  # whether the panels show their numbers
    text: str = ""  # the words for a reader
    say: str | None = None  # the words for the slide; None leaves those of an earlier build there
    line: Line | None = None  # the line that this build adds to a derivation
    board: tuple[Line, ...] = ()  # the lines on the slide, this build's line included
    question: Question | None = None
    shows_answer: bool = False  # whether this build shows the question's answer
    # Next and Back pass over a build that held the answer to a question which has been left out.
    is_skipped: bool = False
    shows_plane: bool = True  # If not, the slide has only words and pictures.
    written_index: int = 0  # which table it comes from: 0 is the step's own, and its builds count from 1
    scene_after: Scene | None = None  # what the next written build inherits, if that is not `scene`

    @property
    def scene_for_next(self) -> Scene:
        return self.scene_after or self.scene

    @property
    def asks(self) -> bool:
        """Whether this build asks a question, whose answer the next build shows."""
        return self.question is not None and not self.shows_answer

    @property
    def layout_key(self) -> tuple[object, ...]:
        """A key that is equal for builds whose panels and view are laid out alike."""
        panel_count = len(self.scene.panels)
        view = self.scene.view
        if not view or is_pane_closed(self.scene, view):
            return (panel_count,)
        return (panel_count, view, stage_option(view).stored_value(self.scene))

    def scene_with_data(self, user_data: Data | None) -> Scene:
        """Return this build's scene with the user's data in place of the lesson's, or as written for None.

        Options that are positions on the plane suit only the lesson's data, and are dropped with it.
        """
        if user_data is None:
            return self.scene
        options = {
            name: value for name, value in self.scene.options.items() if name not in PLANE_OPTION_NAMES
        }
        return self.scene.with_data(user_data).with_changes(options=options)


@dataclass(frozen=True)
class Step:
    """One idea of a lesson, with the builds that present it."""

    title: str
    task: str  # something to try, which is shown after the last build; it may be empty
    builds: tuple[Build, ...]

    def room_needed(self, build: Build) -> Literal["words", "question", "board"]:
        """Return the largest thing that this build's slide must have room for, beside the figures.

        All builds that have the same layout get the same room, so that the figures do not jump between them.
        """
        same_layout = [other for other in self.builds if other.layout_key == build.layout_key]
        if any(other.board for other in same_layout):
            return "board"
        if any(_has_long_slide(other) for other in same_layout) or self.shows_task_on_slide:
            return "question"
        return "words"

    @property
    def shows_task_on_slide(self) -> bool:
        """Whether the last slide shows the task, as it does if no build has separate words for its slide."""
        return bool(self.task) and all(build.say in (build.text, None) for build in self.builds)


def _has_long_slide(build: Build) -> bool:
    """Tell whether the build's slide has a question or many words."""
    word_count = len((build.say or "").split())
    return build.question is not None or word_count > MAX_SHORT_SLIDE_WORDS


@dataclass(frozen=True, eq=False)
class LessonExtras:
    """All that a lesson's file gives besides its title and its steps."""

    text: str = ""  # of the file
    scene_files: dict[str, bytes] = field(default_factory=dict)  # by their paths, as the lesson writes them
    pictures: dict[str, LessonPicture] = field(default_factory=dict)  # likewise
    symbols: Symbols | None = None
    # Only a homework has this. It returns the steps for the student with a given ID.
    read_variant: Callable[[str], tuple[Step, ...]] | None = None

    @cached_property
    def digest(self) -> bytes:
        """A hash of the lesson's text and scenes, for caches."""
        return digest(self.text, *(content.hex() for content in self.scene_files.values()))


@dataclass(frozen=True)
class Lesson:
    """A title and a list of steps. The steps are read when they are first used."""

    title: str
    read_steps: Callable[[], tuple[Step, ...]]
    warnings: tuple[str, ...] = ()  # mistakes in its file that do not keep it from opening
    read_extras: Callable[[], LessonExtras] = LessonExtras

    @classmethod
    def lazy(cls, title: str, read: Callable[[], "Lesson"]) -> "Lesson":
        """Return a lesson that calls `read` once, when more than its title is first needed."""
        read_once = cache(read)
        return cls(title, read_steps=lambda: read_once().steps, read_extras=lambda: read_once().extras)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The steps, which are read once and then shared by all users."""
        # In an empty context, the settings of the user who happens to ask first cannot affect them.
        return contextvars.Context().run(self.read_steps)

    @cached_property
    def extras(self) -> LessonExtras:
        return contextvars.Context().run(self.read_extras)

    @property
    def is_homework(self) -> bool:
        return self.extras.read_variant is not None

    def for_student(self, student: str) -> "Lesson":
        """Return a homework with the points of the student with this ID. Any other lesson stays as it is."""
        read_variant = self.extras.read_variant
        return self if read_variant is None else replace(self, read_steps=partial(read_variant, student))
