"""The blocks from which Python builds the content of the side pane, of a dialog and of a lesson's card.

A block is plain data that describes one element, such as a paragraph, a slider or a table. The page tells
blocks apart by their `kind`, and assets/js/pane/blocks.js shows each. Views make them with the helpers in
explorer/ui/. A field named `look` holds CSS classes.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

from pydantic import Field, SkipValidation
from pydantic.json_schema import SkipJsonSchema

from explorer.scene.base_types import ValueObject
from explorer.scene.protocol.figures_3d import Chart3D, LiftFigure
from explorer.scene.protocol.reactions import Reaction

Action = Literal[
    "task", "setup", "class", "add-class", "tool", "clear", "undo", "redo", "zoom", "fit-view", "select",
    "compare", "add-panel", "remove-panel", "ghost", "go-on", "show-3d", "layer", "labels", "layer-set",
    "view", "sheet", "close-pane", "swap", "alone", "play", "animate",
    "open-file", "link", "room", "save-scene", "save-csv", "save-script", "save-view", "save-plane",
    "save-figure", "save-handout", "save-table", "picture", "copy", "embed", "start-class",
    "lesson", "step", "own-data", "leave-lesson", "go-to", "outline", "print-notes", "save-answers",
    "forget-answers", "add-step", "try-draft", "save-draft", "edit-copy", "edit-draft", "close-editor",
    "save-homework", "save-marks", "theme", "notation", "present", "publish",
]  # fmt: skip
"""What a button can do in the browser, without a handler. assets/js/input/ has a function for each."""

FigureHeight = Literal["tall", "medium", "low", "strip"]

PlotlyFigure = dict[str, Any]
"""A Plotly figure, with the keys "data" and "layout"."""

ControlInput = str | float | tuple[int, ...] | None
"""What the page reports when a control is used.

That is a field's text, a choice's key, a slider's number, the indices of what was clicked in a chart, or None
for a button or a switch.
"""


class Prose(ValueObject):
    """Markdown with $formulas$, and the HTML that `explorer.ui.blocks.typeset_prose` has made of it."""

    kind: Literal["prose"] = "prose"
    markdown: str
    html: str = ""  # The page shows it. The server never uses one that a client has sent.


# Controls.


class Control(ValueObject):
    """The base class of the blocks that the user can operate.

    The handler is never sent. The page reports a use by the control's name. Python then builds the view again
    on the present scene, finds the control, and calls its handler.
    """

    name: str  # unique within its view
    handler: SkipJsonSchema[Callable[[ControlInput], Reaction] | None] = Field(default=None, exclude=True)


class Button(Control):
    """A button, which runs either its handler in Python or an action in the browser."""

    kind: Literal["button"] = "button"
    label: str
    look: str = ""
    disabled: bool = False
    action: Action | None = None  # is run in place of a handler
    argument: str = ""  # for the action
    point: int | None = None  # the ID of a point that is highlighted while the pointer is on the button
    target: int | None = None  # the index of a class whose marker the button shows
    image: str | None = None  # a thumbnail, as a data: URL
    detail: str = ""  # a second line of text, for a button with a thumbnail
    typeset: Prose | None = None  # is shown in place of a label that has formulas


class Switch(Control):
    """A button that switches something on and off."""

    kind: Literal["switch"] = "switch"
    label: str
    on: bool


class Choice(Control):
    """A control for choosing one of several things."""

    kind: Literal["choice"] = "choice"
    label: str
    value: str  # the key of the present choice
    choices: list[tuple[str, str]]  # each one's key and title
    tabs: bool  # whether it is a row of tabs, and not a drop-down list
    inserts: bool = False  # whether the page types the chosen key into the text field that was last used


class Slider(Control):
    """A slider for a number."""

    kind: Literal["slider"] = "slider"
    label: str
    value: float  # the position of the thumb
    shown: str  # the number written beside it. It differs from `value` on a logarithmic slider, for example.
    low: float
    high: float
    step: float
    option: bool  # whether the page itself sets the scene's option of this name, so no handler is needed


class TextField(Control):
    """A field for typing. By default, its text is sent on Enter or when the user leaves the field."""

    kind: Literal["field"] = "field"
    label: str
    value: str
    look: str = ""
    most: int  # the most characters that it takes
    lines: int = 1  # With more than one, it is a text area.
    live: bool = False  # whether the text is sent after each key
    keeps_refused: bool = False  # whether a text that Python refuses stays in the field, to be corrected
    submits: str | None = None  # the name of a button that Enter presses
    button: str = ""  # the label of a button beside the field, which sends its text


class DrawingPad(Control):
    """A square grid of cells on which the user draws. After each stroke, the page sends all the cells."""

    kind: Literal["drawing-pad"] = "drawing-pad"
    side: int  # the number of cells in a row
    cells: str  # a "1" for each cell with ink and a "0" for each other, from the top left along the rows


class Chart(Control):
    """A Plotly chart, whose marks can be linked to the scene's points or to the handler.

    A trace's `meta` says how:
    - "points": `customdata` holds points' IDs. Hovering highlights the point, and a click selects it.
    - "choices": a click sends the indices of the mark to the handler.
    - an object with `pairs`: the trace is a matrix, and `pairs` holds the point's ID for each of its rows.
    - "selected" or "mark": the trace draws rings around the selected points, or around the highlighted ones.
    """

    kind: Literal["chart"] = "chart"
    figure: SkipValidation[PlotlyFigure]
    description: str  # for a screen reader


# Text and pictures.


class Heading(ValueObject):
    """The heading of a section within a view."""

    kind: Literal["heading"] = "heading"
    text: str


class StepTitle(ValueObject):
    """The title of a lesson's step. A step is revealed in stages, called builds, and each gets a dot."""

    kind: Literal["step-title"] = "step-title"
    text: str
    whereabouts: str  # the lesson's title and the step's number, such as "Margins · 2 of 7"
    build: int = 0  # the present one, counted from 0
    builds: int = 1  # how many the step has
    typeset: Prose | None = None  # is shown in place of a text that has formulas


class DerivationLine(ValueObject):
    """One line of a derivation in a lesson."""

    kind: Literal["derived"] = "derived"
    formula: Prose
    value: str  # what the formula comes to for the present points. It may be empty.
    letters: int  # how many characters the value has room for, so that nothing moves as its digits change
    reason: Prose | None  # why the line holds. It is given only while the line is being explained.


class Note(ValueObject):
    """A short remark in plain text, such as a hint, a warning or a verdict."""

    kind: Literal["note"] = "note"
    text: str
    look: str = ""


class Preview(ValueObject):
    """A picture of a figure as it will be exported."""

    kind: Literal["preview"] = "preview"
    image: str  # a data: URL
    description: str  # for a screen reader


class Picture(ValueObject):
    """A small square picture with a caption, such as a handwritten digit."""

    kind: Literal["picture"] = "picture"
    image: str  # a data: URL
    caption: str
    point: int | None = None  # the ID of a point that is highlighted while the pointer is on the picture


class Progress(ValueObject):
    """A progress bar for a long computation."""

    kind: Literal["progress"] = "progress"
    text: str
    done: int
    total: int


class HighlightedStrings(ValueObject):
    """Strings in which some letters are highlighted, such as a subsequence that they share."""

    kind: Literal["letters"] = "letters"
    strings: list[tuple[str, list[int]]]  # each string, with the indices of its highlighted letters
    stacked: bool  # whether each string has a line of its own


# Blocks that hold other blocks.

Cell = str | Button | HighlightedStrings
"""The content of a table's cell, or the value of a fact."""


class FactList(ValueObject):
    """A list of named values, such as the margin's width and the number of support vectors."""

    kind: Literal["facts"] = "facts"
    pairs: list[tuple[str, Cell]]  # each one's name and value


class TableRow(ValueObject):
    """One row of a table."""

    cells: list[Cell]
    point: int | None = None  # the ID of the point that the row is about. A click on the row selects it.
    selected: bool = False


class Table(ValueObject):
    """A table with a row of headers."""

    kind: Literal["table"] = "table"
    label: str  # for a screen reader
    headers: list[Cell]
    rows: list[TableRow]
    sorted_by: tuple[int, Literal["ascending", "descending"]] | None = None  # a column's index, and the order
    is_figure: bool = False  # whether it takes the place of the view's main figure


RowItem = Button | Switch | Choice | Slider | TextField | DrawingPad | Chart | Picture | Prose | Note
"""A block that can stand in a row."""


class Row(ValueObject):
    """Several blocks side by side."""

    kind: Literal["row"] = "row"
    items: list[RowItem]
    look: str = ""
    is_figure: bool = False  # whether it takes the place of the view's main figure


class MainFigure(ValueObject):
    """A view's main figure, which the page shows first and large. Several charts stand side by side."""

    kind: Literal["main-figure"] = "main-figure"
    items: list[Chart | Chart3D | LiftFigure]
    look: FigureHeight  # its height, and so how much room is left for what follows


class FoldedSection(ValueObject):
    """A section of details that stays folded until the user clicks its title."""

    kind: Literal["fold"] = "fold"
    title: str
    items: list[FactList | Prose]


class OutlinedStep(ValueObject):
    """One step of a lesson, as the outline lists it."""

    title: str
    marks: str  # a character for each of its questions: ✓ if right, ✗ if wrong, and ? if not answered


class OutlinedLesson(ValueObject):
    """One lesson, as the outline lists it."""

    name: str  # as a link names the lesson
    title: str
    steps: list[OutlinedStep]


class Outline(ValueObject):
    """A menu of every step of every lesson, from which the user can go to any."""

    kind: Literal["outline"] = "outline"
    chapters: list[OutlinedLesson]
    name: str  # of the open lesson
    step: int  # the open step, counted from 1
    items: list[Row]  # controls under the menu, such as the button that prints the lesson


Block = (
    RowItem
    | Heading
    | StepTitle
    | DerivationLine
    | Outline
    | Preview
    | Progress
    | FactList
    | Table
    | Row
    | MainFigure
    | FoldedSection
)
"""Any block that a view can yield."""


def find_controls(blocks: Iterable[object]) -> Iterator[Control]:
    """Yield the controls among these blocks, and those nested within them, in order.

    The blocks are read lazily, so a caller that stops at one control does not compute the rest of the view.
    """
    for block in blocks:
        match block:
            case Control():
                yield block
            case Row() | MainFigure() | FoldedSection() | Outline():
                yield from find_controls(block.items)
            case FactList():
                yield from find_controls(cell for _, cell in block.pairs)
            case Table():
                yield from find_controls(block.headers)
                for row in block.rows:
                    yield from find_controls(row.cells)
