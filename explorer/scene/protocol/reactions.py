"""What Python replies when the user uses a control, and what a view remembers outside the scene.

A view is an explanation in the side pane, or a dialog such as Data. The server remembers nothing about a
view between requests, so the page holds that state and sends it back each time.
"""

from typing import Annotated, Literal

from pydantic import Field

from explorer.scene.base_types import MAX_POINTS, Id, Name, ValueObject
from explorer.scene.edits import Edit
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import AnswerRecord, LessonPosition
from explorer.scene.sources import TableSource

DataTab = Literal["generator", "bundled", "file"]
"""The tabs of the Data dialog: random points, the data sets that come with the app, and the user's file."""


class DataDialogState(ValueObject):
    """Where the user is in the Data dialog. It is dropped once the scene's points have another source."""

    beside: Name  # a hash of the source that the points had when this state was made
    tab: DataTab
    pending: TableSource | None = None  # a table that the user has chosen, but that has given no points yet


class ViewState(ValueObject):
    """What a view remembers that does not belong in the scene. Each view uses only its own fields.

    It goes back and forth with the view's requests, and is forgotten when the view is closed.
    """

    page: int = 0  # of a long table, counted from 0
    paged_to: Id | None = None  # the selected point to whose page the table has already turned
    attempt: int = 0  # how often the user has asked for more time to compute
    new_point: tuple[Name, Name] = ("0", "0")  # the x and y that are typed for a point to add
    # Each point's ID and last 3D coordinates in the spectral embedding, so that the next one does not flip.
    embedding: Annotated[tuple[tuple[Id, float, float, float], ...], Field(max_length=MAX_POINTS)] = ()
    browsing: DataDialogState | None = None
    guess: Name = ""  # an answer that is typed for a lesson's question, and is not checked yet
    retried: Name = ""  # the key of the question whose wrong answer has just earned another try
    inspected: tuple[Name, int] | None = None  # the student and the question whose answer the marks show


class Reaction(ValueObject):
    """Python's reply to an action of the user: the changes for the page to make. None means no change."""

    edits: tuple[Edit, ...] = ()  # to the scene. Together they are one step to undo.
    state: ViewState | None = None  # the view's new state
    message: str = ""  # to show to the user
    answers: AnswerRecord | None = None  # the new record of the student's answers
    answered: bool = False  # whether the lesson's question was just answered, so that the page reveals it
    draft: LessonDraft | None = None  # the new state of the lesson that the user is writing
    place: LessonPosition | None = None  # a lesson's build for the page to open


def react_with_edits(*edits: Edit) -> Reaction:
    """Return a reaction that makes these edits and does nothing else."""
    return Reaction(edits=edits)
