"""The requests that the page makes about panels, views, lessons and files, and Python's replies.

The scene is the whole state of the user's work. It lives in the browser, so most requests carry it. A panel
is one plot of the scene's points with an SVM of its own. A view is an explanation in the side pane, or a
dialog. A lesson has steps, and each step is revealed in stages that are called builds.

routes.py says which reply belongs to which request.
"""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from explorer.scene.base_types import MAX_PANELS, Id, Name, PanelIndex, Text, ValueObject
from explorer.scene.edits import Edit
from explorer.scene.protocol.blocks import Block, ControlInput, MainFigure
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.frames import Canvas, FixName, Frame
from explorer.scene.protocol.homework import MAX_MARKED_FILES
from explorer.scene.protocol.lessons import (
    MAX_FILES,
    AnswerRecord,
    AnswerRow,
    BuildWithScene,
    Files,
    LessonPosition,
    Marking,
    Symbols,
)
from explorer.scene.protocol.reactions import Reaction, ViewState
from explorer.scene.read_tracking import Path
from explorer.scene.scene import Mode, Scene
from explorer.scene.sources import FileReference, Split, TableSource

MAX_OPENED_FILES = MAX_MARKED_FILES + MAX_FILES  # at once

ViewLayout = Literal["figure", "plane", "only", "sheet"]
"""What takes most of the screen when a view opens.

    "figure"  the view's main figure, with the panels beside it
    "plane"   the selected panel, which the view draws on
    "only"    the view alone, since it has no use for the panels
    "sheet"   the view is a dialog, and has no figure
"""


# What all requests and replies share.


class DisplaySettings(ValueObject):
    """How the browser displays the app. These settings are not part of the scene."""

    theme: Literal["light", "dark"] = "light"
    notation: Literal["w", "beta"] = "w"  # which textbooks' symbols to use, named by the weight vector
    symbols: Symbols | None = None  # those of the open lesson, which override the notation's
    presenting: bool = False  # whether presenter mode is on, which shows a lesson as slides
    magnification: Annotated[float, Field(ge=1, le=4)] = 1  # of the text and the lines in the panels


class Client(ValueObject):
    """The page that makes a request."""

    id: Name = ""  # The server finds the page's uploads by it, and its last fits to start new ones from.
    style: DisplaySettings = DisplaySettings()
    # The digests of the files that the page holds, and can upload if the server asks for one.
    files: Annotated[tuple[Name, ...], Field(max_length=2 * MAX_FILES)] = ()


class Request(ValueObject):
    """The base class of the page's requests."""

    # The page may leave out a field that has a default, so the generated types make those optional.
    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    client: Client = Client()


class SceneRequest(Request):
    """A request about the present scene."""

    scene: Scene


class ErrorReply(ValueObject):
    """The reply to any request that cannot be met."""

    error: str  # a sentence for the user
    upload: str | None = None  # the digest of a file that the page should upload, and then ask again


class TextReply(ValueObject):
    """A text that the user has asked for, such as a link's code, a CSV file or a script."""

    text: str
    warning: str = ""  # for the user, for example about what an export leaves out


# The panels.


class PointImageRequest(Request):
    """Asks for the picture of a point, in case the rows of the scene's table are images."""

    table: TableSource
    split: Split
    point: Id
    is_wanted: bool  # whether any square number of columns counts as an image


class PointImageReply(ValueObject):
    """A point's picture."""

    has_images: bool  # whether the table's rows are images at all
    image: str | None = None  # a data: URL. A point that was placed by hand has none.


class FrameRequest(SceneRequest):
    """Asks for a frame for some of the panels. A frame is all that a panel shows of its fitted SVM."""

    canvases: Annotated[tuple[Canvas, ...], Field(max_length=MAX_PANELS)]  # each panel, with its size
    interactive: bool = (
        True  # whether the reply must keep up with a drag, even if that leaves a frame unfinished
    )
    go_on: bool = False  # whether to give more time to a fit that was stopped early
    alpha: bool = False  # whether each point's α is wanted too


class FramesReply(ValueObject):
    """The frames that were asked for, in the order of the request's canvases."""

    frames: list[Frame]


class ParameterRequest(SceneRequest):
    """Asks for the edit that changes one setting of a panel or of its kernel."""

    panel: PanelIndex
    path: Name  # names the setting, such as "C"
    text: Text  # what the user has typed, or the key of what they have chosen from a list


class TaskRequest(SceneRequest):
    """Asks for the edits that switch the scene to another task, such as regression."""

    mode: Mode


class FixRequest(SceneRequest):
    """Asks for the edits of a remedy that a panel has offered, such as a finite C for overlapping classes."""

    panel: PanelIndex
    fix: FixName


# The views, and a lesson's card, which shows a step's text.


class ShowViewRequest(SceneRequest):
    """Asks for the edits that open a view. They may also select or set up a panel that suits it."""

    view: Name | None  # None closes the side pane.


class SlideSettings(ValueObject):
    """Says that a view is part of a slide, where it shows only its figure and a few of its controls."""

    keep: tuple[Name, ...] | None  # the names of those controls. None means their first row.


class ViewRequest(SceneRequest):
    """Asks for the content of a view, or of a lesson's card."""

    subject: Name | LessonPosition  # a view's name, or the position in a lesson whose card is wanted
    state: ViewState = ViewState()  # as the last reply had it
    interactive: bool = False  # whether a drag is going on, so that the reply must be fast
    slide: SlideSettings | None = None
    answers: AnswerRecord = AnswerRecord()  # Only a lesson's card needs them.
    draft: LessonDraft = LessonDraft()  # Only the lesson editor needs it, and the next field.
    open_place: LessonPosition | None = None  # the slide that is on the screen
    marking: Marking | None = None  # Only the dialog with a homework's marks needs it.


class ViewReply(ValueObject):
    """The content of a view, or of a lesson's card."""

    columns: list[list[Block]]
    state: ViewState  # for the page to send back with its next request
    again: bool  # whether there is more to compute, so that the page should ask again
    answers: AnswerRecord | None = None  # the new record, if the card has changed it by revealing a solution
    reads: list[Path]  # The page asks again when one of these parts of the scene changes.


class UseControlRequest(ViewRequest):
    """Reports that the user has used a control. Python builds the view again, and runs its handler."""

    control: Text  # its name
    input: ControlInput = None


# Lessons.


class TurnRequest(SceneRequest):
    """Asks to move through a lesson by one build."""

    place: LessonPosition  # from where
    by: Literal[-1, 0, 1]  # 1 goes forward and −1 back, and 0 opens `place` afresh.
    own_data: Scene | None  # the user's data, if the lesson runs on that


class TurnReply(ValueObject):
    """The build that a move has reached, and how the page gets to its scene."""

    step: BuildWithScene | None  # None if there is no build in that direction
    # Within one step, these edits lead to the build, so that the user's own changes to the scene stay.
    # With None, the page replaces its scene by the build's.
    edits: list[Edit] | None = None
    glide: list[list[Edit]] = Field(default_factory=list)  # the frames of an animation before those edits


class NotesRequest(Request):
    """Asks for a whole lesson as pages to print."""

    place: LessonPosition  # any position in that lesson
    own_data: Scene | None  # the user's data, if the lesson runs on that
    figures: bool  # whether the views' figures are wanted too, which can take seconds


class NotePage(ValueObject):
    """One section of a printed lesson: a text, and the pictures that go with it."""

    scene: Scene
    blocks: list[Block]  # the text
    canvases: list[Canvas]  # the size of each panel
    frames: list[Frame]  # and what it shows
    figure: MainFigure | None  # of the view that the scene has open


class NotesReply(ValueObject):
    """A whole lesson as pages to print."""

    pages: list[NotePage]
    questions: list[str]  # the keys of the questions whose solutions these pages give away
    width: int  # of a page's row of pictures, in pixels
    height: int


class DraftRequest(Request):
    """Asks for the lesson that the user is writing, as the text of a TOML file."""

    draft: LessonDraft = LessonDraft()


class EditLessonRequest(SceneRequest):
    """Asks to copy the open lesson into the editor, to add a step, or to open or try what is there."""

    what: Literal["copy", "step", "open", "try"]
    place: LessonPosition | None  # the slide that is on the screen
    draft: LessonDraft = LessonDraft()
    pictures: Files = ()  # those of the open lesson, which the page now holds as files of its own


class ExplainRequest(Request):
    """Asks for the glossary's entry for a label on the page."""

    label: Name
    view: Name = ""  # the view that shows the label, if one does


class PictureRequest(Request):
    """Asks for one of a lesson's pictures."""

    place: LessonPosition
    name: Text


class HandInRequest(Request):
    """Asks for the file that a student hands in for a homework."""

    place: LessonPosition
    answers: AnswerRecord = AnswerRecord()


# Files and links.


class FigureRequest(SceneRequest):
    """Asks for a picture to download."""

    # The scene's figure, the pair of a question and its solution for an exam, or an exercise to do by hand.
    what: Literal["figure", "pair", "exercise"]


class FileReply(ValueObject):
    """A file for the browser to save."""

    name: str
    content: str  # in Base64


class OpenRequest(SceneRequest):
    """Asks to open files that the user has chosen, dropped or pasted. Python finds out what they hold."""

    files: Annotated[tuple[FileReference, ...], Field(min_length=1, max_length=MAX_OPENED_FILES)]
    use: Literal["data", "test", "strings"]  # what a table is for: the points, a test set, or string kernels
    place: LessonPosition | None = None  # the open lesson, which may be the homework to mark
    draft: LessonDraft | None = None  # given while the lesson editor is open, which then takes pictures
    student_id: Name = ""  # under which this browser's user has done homework


class LinkRequest(Request):
    """Asks to open a link to a scene or to a lesson."""

    link: Text  # the address from "#" on


class OpenReply(ValueObject):
    """What a file or a link held: a scene, a lesson, a table or students' answers. The rest is empty."""

    scene: Scene | None = None
    step: BuildWithScene | None = None  # where a lesson opens
    sheet: Literal["data", "marks"] | None = None  # the dialog to open, for a table's columns or for marks
    marking: Marking | None = None  # the files of a homework
    reaction: Reaction = Reaction()  # the edits that load a table, and any message
    presenting: bool = False  # whether the link asks for presenter mode
    problem: str = ""  # what is wrong with a lesson that opens all the same, or with files that are left out
    # The rows of each file of answers. The key is the file's digest, a space and the student's name.
    handed_in: dict[str, list[AnswerRow]] = Field(default_factory=dict)
