"""The first request of a page that has just loaded, and Python's reply.

The page sends what the browser has stored from before. Python checks it, converts it to the present format,
and replies with the scene to begin with and the app's configuration. A scene is the whole state of the user's
work. A lesson has scenes of its own, so the user's scene is "parked" while one is open.
"""

from explorer.scene.base_types import Text, ValueObject
from explorer.scene.panel import Layer
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.frames import OwnSlider, SliderRange
from explorer.scene.protocol.lessons import AnswerRecord, CurrentBuild, LessonPosition
from explorer.scene.protocol.messages import OpenReply, Request, ViewLayout
from explorer.scene.scene import Scene


class KernelEntry(ValueObject):
    """One kernel in a panel's menu of kernels."""

    name: str  # such as "rbf"
    title: str  # what the menu shows
    text: str  # the kernel's text form, with its default parameters


class ViewEntry(ValueObject):
    """What the page needs to know about one view, which is an explanation in the side pane or a dialog."""

    title: str
    lead: ViewLayout  # what takes most of the screen when it opens
    live: bool  # whether it is updated during a drag, and not only after it
    selects: int  # how many points may be selected at a time while it is open


class Limits(ValueObject):
    """The server's limits, so that the page can keep within them without asking."""

    points: int
    panels: int
    classes: int
    bytes: int  # in a file
    lesson_bytes: int  # in a lesson's file
    ghost: int  # vertices of a pinned decision boundary
    files: int  # that are opened together


class Config(ValueObject):
    """The facts about the app that Python defines and the page needs. They are sent once."""

    kernels: list[KernelEntry]
    layer_sets: dict[str, tuple[Layer, ...]]  # named sets of a picture's parts, which one button switches to
    cost: OwnSlider  # the slider for C
    class_weight: SliderRange  # the slider for a class's weight
    tints: tuple[str, ...]  # the name of each class's colour
    shapes: list[list[tuple[float, float]]]  # the corners of each class's marker; a disc has none
    views: dict[str, ViewEntry]  # by name
    limits: Limits
    room: str | None  # the app's address on the local network, if it is shared there
    # Identifies the data or the lesson that the server was started on. It is None for the app's example.
    identity: str | None
    is_site: bool  # whether this is the static site, and not the installed app


class StoredTab(ValueObject):
    """What a browser tab stores so that it survives a reload. The page writes it, and Python checks it."""

    scene: Scene  # the one on the screen
    lesson: LessonPosition | None  # where the user is, if a lesson is open
    parked: Scene | None  # the user's own scene, which returns when they leave the lesson
    own_data: Scene | None  # data that the user has loaded during the lesson, to run the lesson on
    start: str | None  # the server's `identity` at the time. If that has changed, the new data is opened.
    edition: str | None  # of the lesson's scene at the time. If that has changed, the new scene is opened.
    presenting: bool  # whether presenter mode is on


class StartRequest(Request):
    """The page's first request. Stored records are sent as JSON text, since they may be old or damaged."""

    kept: Text | None = None  # a `StoredTab`
    link: Text = ""  # the page's address from "#" on, which may name a scene or a lesson
    answers: Text | None = None  # the student's `AnswerRecord`
    draft: Text | None = None  # the `LessonDraft` of a lesson that the user is writing


class ReadSceneRequest(Request):
    """Asks Python to check one more scene that the browser has stored, such as a step to undo."""

    text: Text  # its JSON, which may be from an earlier release


class SceneReply(ValueObject):
    """A stored scene that has been checked, and converted to the present format."""

    scene: Scene


class StartReply(ValueObject):
    """Python's reply to the first request: all that the page begins with."""

    config: Config

    # The stored work, checked and in the present format, or else the defaults.
    scene: Scene
    lesson: CurrentBuild | None = None
    parked: Scene | None = None
    own_data: Scene | None = None
    presenting: bool = False
    answers: AnswerRecord = AnswerRecord()
    draft: LessonDraft = LessonDraft()

    # What to open on top of that work: the link, or a file of the server's that this tab has not seen.
    opened: OpenReply | None = None

    # Messages for the user. Each is empty if there is nothing to say.
    notice: str = ""  # about the file that the server was started on
    problem: str = ""  # what is wrong with the link, the lesson's file, the answers or the draft
    unreadable: str = ""  # why the stored scene could not be restored
