"""Prepares what the teacher's page publishes in a live class, so that the students' phones can fetch it.

That is called the "show". It has five parts, which all phones get alike: the task, the plane, the slide's
words, its pictures and a figure. It also has a "seat" for each student: what only that student is told.
Each part is compressed once here, however many phones ask. Whatever the students may not see yet is removed
first.
"""

import base64
import gzip
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import TypedDict

from core.digest import digest
from core.errors import InputError
from explorer.classroom.slide_html import slide_html, slide_picture_names
from explorer.lessons.pictures import LessonPicture
from explorer.scene.base_types import ValueObject
from explorer.scene.panel import Panel
from explorer.scene.protocol.classroom import (
    PartName,
    PublishedPanel,
    PublishedPlane,
    PublishRequest,
    Seat,
    StudentTask,
)
from explorer.scene.protocol.frames import Roles
from explorer.scene.protocol.lessons import QuestionKind
from explorer.scene.strings_page import StringsPage

# What a whole room may ask of a laptop and its Wi-Fi.
MAX_REQUESTS_PER_SECOND = 300
MAX_BYTES_PER_SECOND = 5e6
# The limits on the time between two requests of one phone, in seconds.
MIN_REQUEST_INTERVAL = 0.25
MAX_REQUEST_INTERVAL = 10.0
EDITION_LENGTH = 16  # hexadecimal digits


class OpenPoll(TypedDict):
    """What the server needs of the open question to check a phone's answer."""

    round: str  # the name of this asking of the question
    kind: QuestionKind
    choices: int  # how many there are


class StoredShow(TypedDict):
    """A show as the room's storage keeps it. That takes only what JSON can hold."""

    parts: dict[PartName, tuple[str, str]]  # each one's edition and content; see `_pack_part`
    seats: dict[str, object]  # each student's `Seat`
    students: int  # how many there are, without those who were removed
    locked: bool  # whether the room refuses new students
    poll: OpenPoll | None
    window: tuple[tuple[float, float], tuple[float, float]]  # the scene's range of x and range of y
    pace: float  # the seconds that a phone should wait between its requests


def prepare_show(request: PublishRequest, pictures: Mapping[str, LessonPicture]) -> StoredShow:
    """Return the show that the teacher's page has sent, in the form that phones are served from.

    `pictures` are all those of the open lesson.
    """
    names = sorted(slide_picture_names(request.words) & pictures.keys()) if pictures else []
    poll = request.task.poll
    window = request.plane.scene.window
    parts: dict[PartName, tuple[str, str]] = {
        "task": _pack_part(_task_for_phones(request.task)),
        "plane": _pack_part(_plane_for_phones(request.plane)),
        "words": _pack_part(slide_html(request.words)),
        "pictures": _pack_pictures(tuple((name, pictures[name]) for name in names)),
        "figure": _pack_part(request.figure),
    }
    _, plane_content = parts["plane"]
    student_count = sum(not seat.removed for seat in request.seats.values())
    return StoredShow(
        parts=parts,
        seats={student: _seat_for_phone(seat, request.task) for student, seat in request.seats.items()},
        students=student_count,
        locked=request.locked,
        poll=OpenPoll(round=poll.round, kind=poll.kind, choices=len(poll.choices)) if poll else None,
        window=(window.x, window.y),
        pace=_request_interval(student_count, len(plane_content)),
    )


def _is_answer_secret(task: StudentTask) -> bool:
    """Return whether a question has been asked whose answer the teacher has not revealed yet."""
    return task.poll is not None and task.poll.stage != "answer"


def _task_for_phones(task: StudentTask) -> StudentTask:
    """Return the task without a secret answer, and without the lesson's place if a phone may not open it."""
    if task.poll and _is_answer_secret(task):
        unsolved_poll = task.poll.model_copy(update={"right": None, "solution": ""})
        return task.model_copy(update={"poll": unsolved_poll, "place": None})
    if task.place and task.place.is_from_page:  # A phone cannot reach the teacher's files.
        return task.model_copy(update={"place": None})
    return task


def _seat_for_phone(seat: Seat, task: StudentTask) -> dict[str, object]:
    """Return the seat as JSON data. While the answer is secret, it does not say whether theirs is right."""
    fields = seat.model_dump(mode="json")
    if _is_answer_secret(task):
        fields["marked"] = None
    return fields


def _plane_for_phones(plane: PublishedPlane) -> PublishedPlane:
    """Return the plane without the teacher's table, and without strings or layers that are not on screen."""
    removed: dict[str, object] = {"table": None}
    if plane.scene.view != "strings":
        removed["strings"] = StringsPage()
    removed["panels"] = _without_hidden_ghosts(plane)
    panels = tuple(_without_hidden_layers(panel) for panel in plane.panels)
    return PublishedPlane.model_construct(scene=plane.scene.model_copy(update=removed), panels=panels)


def _without_hidden_ghosts(plane: PublishedPlane) -> tuple[Panel, ...]:
    """Return the scene's panels without the pinned boundaries that are hidden. They may be an answer."""
    showing_ghost = {panel.canvas.panel for panel in plane.panels if "ghost" in panel.visible}
    return tuple(
        panel if index in showing_ghost else panel.model_copy(update={"ghost": None})
        for index, panel in enumerate(plane.scene.panels)
    )


def _without_hidden_layers(panel: PublishedPanel) -> PublishedPanel:
    """Return the panel with only its visible layers. The others may hold the answer to a question."""
    _check_roles(panel)
    allowed_names = {*panel.visible, "view"}
    if "support" not in panel.visible:
        # The layer "points" only fades the points that a fit left out, which can reveal the support vectors.
        allowed_names.discard("points")
    layers = [layer for layer in panel.layers if layer.name in allowed_names]
    return panel.model_copy(update={"layers": layers})


def _check_roles(panel: PublishedPanel) -> None:
    """Refuse a panel whose points' roles a phone could not decode."""
    role_marks = [mark for layer in panel.layers for mark in layer.marks if isinstance(mark, Roles)]
    try:
        for mark in role_marks:
            base64.b64decode(mark.codes)
    except ValueError:
        raise InputError("The picture for the phones is damaged. Reload this page.") from None


@lru_cache(maxsize=4)
def _pack_pictures(pictures: tuple[tuple[str, LessonPicture], ...]) -> tuple[str, str]:
    """Pack a slide's pictures. They may be large, and stay the same while the rest of the show changes."""
    return _pack_part({name: picture.data_url for name, picture in pictures})


def _pack_part(value: ValueObject | str | dict[str, str]) -> tuple[str, str]:
    """Return a part's edition, which is a hash of its content, and the content as gzipped JSON in Base64."""
    # A Value builds its serialiser on first use. Before pydantic 2.14, `to_json` does not make it do so.
    text = value.model_dump_json() if isinstance(value, ValueObject) else json.dumps(value)
    edition = digest(text).hex()[:EDITION_LENGTH]
    content = base64.b64encode(gzip.compress(text.encode(), compresslevel=3)).decode()
    return edition, content


def _request_interval(student_count: int, plane_size: int) -> float:
    """Return the seconds between a phone's requests that keep the whole room within its limits."""
    interval_for_requests = student_count / MAX_REQUESTS_PER_SECOND
    interval_for_bytes = student_count * plane_size / MAX_BYTES_PER_SECOND
    return min(max(MIN_REQUEST_INTERVAL, interval_for_requests, interval_for_bytes), MAX_REQUEST_INTERVAL)
