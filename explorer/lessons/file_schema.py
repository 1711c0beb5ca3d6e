"""The schema of a lesson file: pydantic models whose fields are the TOML keys that an author writes.

A lesson is a list of steps, and a step is a list of builds. A build is what one press of Next adds. These
models hold only what was written. A key that is left out is usually None, and its value is then inherited
from the build or the step before. docs/lessons.md describes each key, so the fields' names must not change.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from explorer.scene.base_types import MAX_BUILDS, MAX_PANELS, MAX_STEPS, Coordinate, Name, Seed, ValueObject
from explorer.scene.options import Options
from explorer.scene.panel import Cost, KernelText, Layers, Panel, PointLabelKind, Setup
from explorer.scene.points import Weight
from explorer.scene.protocol.lessons import LessonControl, Symbols
from explorer.scene.window import Window

MAX_CHOICES = 6

TomlTable = dict[str, object]
"""A table of a TOML file, whose keys and values have not been checked."""
LessonQuestionKind = Literal["trend", "number", "choice", "support", "removable", "line"]
PointMoves = tuple[tuple[int, Coordinate, Coordinate], ...]
"""Rows of a point's number, counted from 1, and its new x and y."""
PointWeights = tuple[tuple[int, Weight], ...]
"""Rows of a point's number, counted from 1, and its new weight."""


class Change(ValueObject):
    """What a question changes in the scene when its answer is shown, such as a larger C."""

    kernel: KernelText | None = None
    C: Cost | None = None
    setup: Setup | None = None  # Only the keys that are written in it are changed.
    move: PointMoves = ()
    weigh: PointWeights = ()
    options: Options | None = None


class Question(ValueObject):
    """A question to the student. The keys that it has decide its `kind`."""

    text: str
    because: str = ""  # the explanation that appears with the answer
    hint: str = ""  # which a student can open before answering
    pick: Literal["removable", "support", "line"] | None = None  # what the student marks on the plane
    quantity: str | None = None  # the live number that is asked about, such as "margin" or "2.margin"
    change: Change | None = None
    tolerance: Annotated[float, Field(ge=0, le=1)] | None = None  # a share of the right value
    choices: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MAX_CHOICES)] | None = None
    # The number of the right choice, counted from 1. A published homework has none.
    answer: int | None = None
    any_data: bool = False  # whether that choice is right on the user's data too

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        """Refuse a question whose keys fit no kind or several, or whose answer is none of its choices."""
        has_change = self.change not in (None, Change())
        asks_about_quantity = bool(self.quantity) and (has_change or self.tolerance is not None)
        if [bool(self.pick), asks_about_quantity, bool(self.choices)].count(True) != 1:
            raise ValueError(
                "a question needs either pick, or choices, or a quantity with a change or a tolerance"
            )
        if self.choices and self.answer is not None and not 1 <= self.answer <= len(self.choices):
            raise ValueError(f"answer must be the number of the right choice, from 1 to {len(self.choices)}")
        return self

    @property
    def kind(self) -> LessonQuestionKind:
        """What the student has to do.

        - "choice": choose one of the written choices.
        - "trend": say whether the change makes the quantity rise, stay or fall.
        - "number": type the quantity's value.
        - "support": pick the support vectors.
        - "removable": pick points whose removal leaves the fit as it is.
        - "line": place a line that separates the classes.
        """
        if self.pick:
            return self.pick
        if self.choices:
            return "choice"
        if self.tolerance is None:
            return "trend"
        return "number"


class WrittenExercise(ValueObject):
    """A table `data` that names an exercise to solve by hand."""

    exercise: Literal["hard", "soft", "quadratic"]
    seed: Seed = 0


class WrittenBuild(ValueObject):
    """The keys of one [[step.build]] table."""

    # The words.
    text: str = ""  # for someone who reads alone
    say: str | None = None  # for the slide
    line: str = ""  # a line of a derivation, in TeX
    why: str = ""  # that line's reason
    value: str = ""  # plain text with live numbers, which stands beside that line
    board: Annotated[int, Field(ge=0)] | None = None  # how many earlier lines stay on the slide
    question: Question | None = None

    # The data.
    scene: str | None = None  # the path of a scene file, relative to the lesson
    link: str | None = None  # a link that holds a scene
    data: TomlTable | None = None  # the settings of a generator, or of a bundled data set
    points: list[tuple[float, float, Literal[-1, 1]]] | None = None  # rows of x, y and label
    move: PointMoves = ()
    weigh: PointWeights = ()
    window: Window | None = None
    strings: str | None = None  # the name of a preset of strings, for the string kernels

    # The panels. `kernel`, `C` and `setup` change the selected panel; the layers' keys change all of them.
    panels: list[Panel] | None = None
    panel: Annotated[int, Field(ge=1, le=MAX_PANELS)] | None = None  # the number of the panel to select
    kernel: KernelText | None = None
    C: Cost | None = None
    setup: Setup | None = None  # Only the keys that are written in it are changed.
    layers: Layers | None = None
    show: Layers = ()  # layers to add
    hide: Layers = ()  # layers to take away
    labels: PointLabelKind | None = None

    # The view in the side pane, and the selection.
    view: str | None = None  # "" closes the view.
    options: Options | None = None
    selected: list[int] | None = None  # the numbers of points, counted from 1

    # What stays on the screen in presenter mode.
    controls: tuple[LessonControl, ...] | None = None  # the page's controls
    keep: tuple[Name, ...] | None = None  # the view's controls
    readout: bool | None = None  # whether the panels show their numbers and the legend
    plane: bool | None = None  # whether there are any panels, and not only words and pictures


class WrittenStep(WrittenBuild):
    """The keys of one [[step]] table. Those that it shares with a build describe the step's first build."""

    title: str
    text: str
    task: Annotated[str, Field(alias="try")] = ""  # something to try, which closes the step
    # The later builds. They are checked one by one, so that a mistake in one hides none in another.
    build: Annotated[tuple[TomlTable, ...], Field(max_length=MAX_BUILDS)] = ()


class WrittenLesson(ValueObject):
    """The top-level keys of a lesson file. Its steps are checked later, one by one."""

    title: str
    homework: bool = False
    symbols: Symbols | None = None
    pictures: dict[str, str] = Field(default_factory=dict)  # in Base64, by the names that the texts use
    step: Annotated[list[TomlTable], Field(min_length=1, max_length=MAX_STEPS)]
