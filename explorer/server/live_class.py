"""Adds the routes that a teacher's page uses in a live class. The phones' one route is in `phone.py`.

Only the server has them, since a class needs a room that all its devices can reach.
"""

from contextlib import suppress
from functools import partial

from core.errors import InputError
from explorer.classroom.activities import prepare_activity
from explorer.classroom.invitation import invite
from explorer.classroom.rooms import Rooms
from explorer.classroom.slide_html import slide_picture_names
from explorer.classroom.tally import tally_answers
from explorer.classroom.typed_questions import pose_question
from explorer.lessons.pictures import LessonPicture
from explorer.scene.protocol import routes
from explorer.scene.protocol.classroom import PublishRequest
from explorer.service.dispatch import Service


def add_live_class_routes(service: Service, rooms: Rooms) -> None:
    """Let the service lead live classes, which are held in `rooms`."""
    service.add_route(routes.INVITE, partial(invite, rooms, service.start.network_url))
    service.add_route(routes.COLLECT, rooms.collect)
    service.add_route(
        routes.PUBLISH, lambda request: rooms.publish(request, _lesson_pictures(service, request))
    )
    service.add_route(routes.END, rooms.end)
    service.add_route(routes.ACTIVITY, prepare_activity)
    service.add_route(routes.POSE, pose_question)
    service.add_route(routes.TALLY, partial(tally_answers, service.start.course))


def _lesson_pictures(service: Service, request: PublishRequest) -> dict[str, LessonPicture]:
    """Return the pictures of the teacher's open lesson, if its slide shows any."""
    place = request.task.place
    if place is not None and slide_picture_names(request.words):
        with suppress(InputError):  # The class goes on without them.
            return service.start.course.written_lesson(place).extras.pictures
    return {}
