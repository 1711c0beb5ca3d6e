"""The messages of a live class, in which students take part from their phones.

The teacher's page holds the state of the class. The server only passes messages on, within a "room" that
students join by its code. Both sides poll it:

    a phone sends its student's changes  →  the room's log  →  the teacher's page collects them
    the teacher's page publishes what it shows  →  the room  →  each phone fetches what it lacks

Any message may be lost or arrive twice. So a phone gives each of its student's actions a rising `serial`
number, and sends the action again until the teacher's page publishes that number in the student's "seat".
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from explorer.scene.base_types import MAX_PANELS, MAX_POINTS, Coordinate, Id, Name, ValueObject
from explorer.scene.panel import Layers
from explorer.scene.protocol.blocks import DerivationLine, MainFigure, Note, Prose, Row, StepTitle
from explorer.scene.protocol.frames import Canvas, PictureLayer
from explorer.scene.protocol.lessons import LessonPosition, QuestionKind
from explorer.scene.protocol.messages import Request, SceneRequest
from explorer.scene.scene import Scene

MAX_STUDENTS = 500  # in one room
MAX_ROOMS = 20  # on one server
ROOM_TTL_HOURS = 12  # for which a room lasts after its last use

# The limits for each phone.
MAX_MESSAGE_BYTES = 2048  # bytes in a request
MAX_MESSAGES_PER_SECOND = 10
MAX_NICKNAME_LENGTH = 30  # characters
POINTS_PER_STUDENT = 3  # that a student may place
MAX_PICKS = 100  # points that are picked as one answer

Activity = Literal["follow", "place", "ask", "beat"]
"""What the students do: follow the teacher's screen, place points, answer a question, or "beat the machine".

To beat the machine, each student places a separating line, which is scored against the SVM's.
"""

PollStage = Literal["open", "tally", "answer"]
"""How far a question has got: it takes answers, their count is shown, or the solution is revealed."""

PartName = Literal["task", "plane", "words", "pictures", "figure"]
"""The fields of `PublishedParts`. Each is sent separately, so a phone fetches only those that changed."""

Secret = Annotated[str, Field(min_length=20, max_length=64)]
"""A random text that a browser has made up, and by which it proves who it is."""

ShortText = Annotated[str, Field(max_length=40)]

_ZERO_WIDTH_JOINER = "\u200d"


def _clean_nickname(text: str) -> str:
    """Remove the characters that would break a line, or reverse the direction of the text around the name."""
    # Some emoji need the joiner. Tabs and line breaks are kept so that they become spaces below.
    allowed_unprintable = (_ZERO_WIDTH_JOINER, "\t", "\n")
    characters = [char for char in text if char.isprintable() or char in allowed_unprintable]
    words = "".join(characters).split()
    return " ".join(words)


# What a phone sends.


class StudentPoint(ValueObject):
    """The position at which a student has placed one of their points."""

    serial: Id  # of the action that placed it there
    slot: Annotated[int, Field(ge=0, lt=POINTS_PER_STUDENT)]  # which of the student's points it is
    x: Coordinate
    y: Coordinate


class StudentAnswer(ValueObject):
    """A student's answer. The question's kind decides which one of the last four fields is read."""

    serial: Id  # of the action that gave it
    round: ShortText  # identifies the question that it answers
    choice: Id | None = None  # the index of a choice
    number: ShortText = ""  # as it was typed
    points: Annotated[tuple[Id, ...], Field(max_length=MAX_PICKS)] = ()  # the IDs of picked points
    line: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None  # x and y of two points on it


class StudentChanges(ValueObject):
    """What a student has done, as far as the teacher's page has not confirmed it yet."""

    serial: Id  # of the student's latest action
    nickname: Annotated[str, Field(max_length=MAX_NICKNAME_LENGTH), AfterValidator(_clean_nickname)] = ""
    spots: Annotated[tuple[StudentPoint, ...], Field(max_length=POINTS_PER_STUDENT)] = ()
    answer: StudentAnswer | None = None


class PhoneRequest(ValueObject):
    """The one request that a phone makes, again and again. It sends any changes, and asks what to show."""

    code: ShortText  # of the room
    key: ShortText = ""  # from the QR code. It proves that the room's code was not guessed.
    token: Secret  # identifies the phone. The teacher's page gets only a hash of it, as the student's ID.
    changes: StudentChanges | None = None
    # The edition, which is a hash of the content, of each part that the phone already has.
    seen: dict[PartName, ShortText] = Field(default_factory=dict)
    glances: bool = False  # whether the student is exploring alone, so that only the part "task" is wanted


class StudentMessage(ValueObject):
    """One student's changes, as they wait in the room's log for the teacher's page."""

    student: str  # the student's ID
    changes: StudentChanges


# What the teacher's page publishes.


class MarkedAnswer(ValueObject):
    """Python's verdict on one student's answer."""

    given: str  # the answer, in words
    right: bool | None  # None if the question has no right answer
    reason: str  # explains the verdict
    standing: str = ""  # for a line, its objective and its rank, which give nothing of the optimum away


class Seat(ValueObject):
    """What the teacher's page has recorded of one student. Only that student's phone is sent it."""

    serial: Id  # of the student's latest action that has arrived
    number: int  # Students are numbered from 1, in the order in which they joined.
    first_id: Id  # Each of the student's points has this ID plus its slot.
    target: int  # the index of the class that their points belong to
    removed: bool  # whether the teacher has removed the student
    answer: StudentAnswer | None  # to the present question
    marked: MarkedAnswer | None  # The server holds it back until the solution is revealed.
    standing: str = ""  # as in `marked`, but not held back
    notice: str = ""  # why the student's last point or answer did not count


class Poll(ValueObject):
    """The question that the class is being asked."""

    round: ShortText  # identifies this asking of the question. An answer must name it.
    kind: QuestionKind
    stage: PollStage
    text: str  # It is empty for a lesson's question, which is part of the slide's text.
    goal: str = ""  # what a line has to achieve, if the answer is a line
    choices: list[str]
    # The server holds these two back until the solution is revealed.
    right: int | None  # the index of the right choice
    solution: str  # in words


class StudentTask(ValueObject):
    """What the students are to do at present."""

    activity: Activity
    frozen: bool  # whether the teacher has stopped the placing of points
    poll: Poll | None
    place: LessonPosition | None  # the teacher's position in a lesson, from which a student can go on alone
    theme: Literal["light", "dark"]  # of the teacher's page


class PublishedPanel(ValueObject):
    """A panel as the teacher's page has painted it. Fields that a `Frame` has too mean the same here."""

    canvas: Canvas
    visible: Layers  # those that are switched on, and that no open question hides
    layers: list[PictureLayer]
    island_size: float | None
    # The IDs of the points that the layers were computed for, or None if those are the scene's points.
    ids: Annotated[list[Id], Field(max_length=MAX_POINTS)] | None
    liftable: bool
    formula: str
    statistics: list[tuple[str, str]]


class PublishedPlane(ValueObject):
    """The teacher's scene, with those of its plots that the phones show. The phones fit nothing."""

    scene: Scene
    panels: Annotated[tuple[PublishedPanel, ...], Field(max_length=MAX_PANELS)]


class PublishedFigure(ValueObject):
    """The main figure of the view that the teacher has open in the side pane, if there is one."""

    title: str
    figure: MainFigure | None
    leads: bool = False  # whether a phone shows it before the plots of the points


# What a phone is sent.


class PublishedParts(ValueObject):
    """What all phones in a room show, in five parts. Each part travels as gzipped JSON in Base64."""

    task: StudentTask
    plane: PublishedPlane
    words: str  # the text of the lesson's slide, as HTML that the server has made
    pictures: dict[str, str]  # those that the slide shows, as data: URLs by their names
    figure: PublishedFigure


class PhoneReply(ValueObject):
    """The server's reply to a phone.

    Its status is one of these:
    - "seated": the student is in the class.
    - "arriving": the teacher's page has not given the student a seat yet.
    - "waiting": the phone should try again, for example because the teacher's page is away.
    - "unknown": there is no room with that code.
    - "refused": the room is locked or full, or the student was removed.
    - "ended": the class is over.
    """

    status: Literal["seated", "arriving", "waiting", "unknown", "refused", "ended"]
    message: str = ""  # explains the status to the student
    rejected: str = ""  # why the answer that was just sent cannot count
    seat: Seat | None = None
    # The edition and the content of each part that the phone lacks.
    parts: dict[PartName, tuple[str, str]] = Field(default_factory=dict)
    pace: float = 1.0  # seconds until the phone should ask again


class PhoneConfig(ValueObject):
    """The facts about the app that a phone's page needs. The server writes them into that page."""

    tints: tuple[str, ...]  # the name of each class's colour
    shapes: list[list[tuple[float, float]]]  # the corners of each class's marker; a disc has none
    identity: str | None  # of what the server was started on, for a student who goes on in the whole app
    points_each: int = POINTS_PER_STUDENT
    most_picks: int = MAX_PICKS


# The requests of the teacher's page, and their replies.


class InviteRequest(Request):
    """Asks the server to open a room."""

    secret: Secret  # The room's code is a hash of it, so only this secret can lead the room.
    address: Name  # of the teacher's page


class Invitation(ValueObject):
    """How students can join a room that has been opened."""

    code: str
    address: str  # of the page on which they type the code
    link: str  # joins the room without any typing
    picture: str  # the link's QR code, as a data: URL
    is_reachable: bool  # False if the address works only on the teacher's computer
    points_each: int = POINTS_PER_STUDENT
    most_students: int = MAX_STUDENTS


class TeacherRequest(Request):
    """A request from the page that leads a class, with the proof that it may."""

    secret: Secret
    code: ShortText  # of the room
    # When this page began to lead, in milliseconds. Of two tabs with the same secret, the later one leads.
    since: float


class CollectRequest(TeacherRequest):
    """Asks for the students' messages that have come since the last request."""

    cursor: Id | None  # as the last reply had it, or None at first


class CollectReply(ValueObject):
    """The students' new messages, and whether the page that asked still leads the class.

    Its status is one of these:
    - "leading": it does.
    - "opened": it does, but the room is new or has lost its state, so the page must publish again.
    - "displaced": another tab leads the class now.
    - "ended": the class is over.
    """

    status: Literal["leading", "opened", "displaced", "ended"]
    cursor: int | None = None  # how far the room's log has been read
    letters: list[StudentMessage] = Field(default_factory=list)


class PublishRequest(TeacherRequest):
    """Tells the server what the phones are to show. The server removes what students may not see yet."""

    task: StudentTask
    plane: PublishedPlane
    # The text of the lesson's slide, which the server turns into HTML.
    words: list[Annotated[StepTitle | Prose | DerivationLine | Note | Row, Field(discriminator="kind")]]
    figure: PublishedFigure
    locked: bool  # whether new students are kept out
    seats: dict[ShortText, Seat]  # by the student's ID


class PublishReply(ValueObject):
    """The server's reply when the teacher's page has published."""

    pace: float  # the seconds between two requests of a phone, which grow with the load on the server


class ActivityRequest(SceneRequest):
    """Asks for the edits that prepare the teacher's scene for placing points, or for beating the machine."""

    activity: Literal["place", "beat"]
