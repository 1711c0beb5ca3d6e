"""Connects each route of the protocol to the function that answers it.

A route is one kind of request that the page can make, with typed request and reply (see
`explorer/scene/protocol/routes.py`). This module knows nothing of how requests arrive, so it serves HTTP, a
notebook's widget and the static site. Many replies are a `Reaction`: edits for the page to apply to its
scene, and perhaps a message for the user.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.errors import InputError
from explorer.classroom.answers_csv import answers_csv
from explorer.data import uploads
from explorer.data.class_changes import with_another_class
from explorer.data.tasks import switch_mode
from explorer.lessons.course import Course
from explorer.plane.fixes import apply_fix
from explorer.plane.panel_controls import compare_kernels, edit_for_control_text
from explorer.scene.base_types import ValueObject
from explorer.scene.edits import SetData, SetWindow
from explorer.scene.files_and_links import link_code
from explorer.scene.protocol import routes
from explorer.scene.protocol.messages import (
    ErrorReply,
    FixRequest,
    LinkRequest,
    OpenReply,
    ParameterRequest,
    Request,
    SceneRequest,
    TextReply,
)
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.protocol.routes import ROUTES, ReplyT, RequestT, Route
from explorer.scene.validation import parse_request
from explorer.service import exports, frames, lesson_files, panes, printed_notes
from explorer.service.errors import user_message_for
from explorer.service.explanations import explain
from explorer.service.links import open_link
from explorer.service.open_files import open_files
from explorer.service.page_load import start_page
from explorer.service.point_images import point_image
from explorer.service.saved_tab import read_saved_scene
from explorer.service.startup_settings import StartupSettings
from explorer.ui.current_client import CLIENT


class Service:
    """Answers the page's requests, for a server with the given start-up settings."""

    def __init__(self, start: StartupSettings) -> None:
        self.start = start
        self._handlers: dict[str, Callable[[Any], ValueObject]] = {}
        course = start.course
        self._add_opening_routes(course)
        self._add_plane_routes()
        self._add_view_and_lesson_routes(course)
        self._add_export_routes()

    def answer(self, route: str, request: Request, is_owner: bool = False) -> ValueObject:
        """Return the reply to a request on the route of this name, or a `ErrorReply` if it cannot be met.

        `is_owner` says that the request comes from the user who started the app. Only that user may read
        the whole of the file that it was started on.
        """
        if is_owner:
            self._share_startup_file(request.client.id)

        # Any code that the handler calls can now look up this page's theme, notation and uploads.
        context_token = CLIENT.set(request.client)
        try:
            return self._handlers[route](request)
        except uploads.FileNotOnServerError as error:
            # The page responds by uploading the file with this digest.
            return ErrorReply(error="The server did not keep the file. Open it again.", upload=error.digest)
        except InputError as error:
            return ErrorReply(error=str(error))
        finally:
            CLIENT.reset(context_token)

    def answer_json(self, route: str, request_json: str) -> str:
        """Return the JSON of the reply to a request in JSON. Any error becomes an `ErrorReply`."""
        reply: ValueObject
        try:
            request = parse_request(ROUTES[route].request, request_json.encode())
            reply = self.answer(route, request)
        except Exception as error:
            reply = ErrorReply(error=user_message_for(error))
        return reply.model_dump_json()

    def _share_startup_file(self, client_id: str) -> None:
        """Store the table that the app was started on, if any, as though this page had uploaded it."""
        table = self.start.scene.table
        if self.start.file and table and table.file:
            uploads.store_file(client_id, table.file.digest, self.start.file)

    def add_route(self, route: Route[RequestT, ReplyT], handler: Callable[[RequestT], ReplyT]) -> None:
        """Register a handler. The signature lets mypy check it against the route's request and reply."""
        self._handlers[route.name] = handler

    def _add_opening_routes(self, course: Course) -> None:
        self.add_route(routes.START, partial(start_page, self.start))
        self.add_route(routes.READ_SCENE, read_saved_scene)
        self.add_route(routes.OPEN, partial(open_files, course))
        self.add_route(routes.FOLLOW, partial(_follow_link, course))

    def _add_plane_routes(self) -> None:
        """Add the routes that compute the panels' pictures, and those that change their settings or data."""
        self.add_route(routes.FRAMES, frames.build_frames)
        self.add_route(routes.PARAMETER, _set_parameter)
        self.add_route(routes.FIX, _apply_fix)
        self.add_route(routes.FIT_WINDOW, _fit_window_to_points)
        self.add_route(routes.COMPARE, lambda request: compare_kernels(request.scene))
        self.add_route(routes.TASK, lambda request: switch_mode(request.scene, request.mode))
        self.add_route(routes.POINT_IMAGE, point_image)
        self.add_route(routes.ADD_CLASS, _add_class)

    def _add_view_and_lesson_routes(self, course: Course) -> None:
        """Add the routes of the side pane's views and of lessons, which are both displayed as blocks."""
        self.add_route(routes.SHOW, panes.open_view)
        self.add_route(routes.VIEW, partial(panes.render_pane, course))
        self.add_route(routes.USE, partial(panes.use_control, course))
        self.add_route(routes.TURN, course.turn)
        self.add_route(routes.NOTES, partial(printed_notes.lesson_notes, course))
        self.add_route(routes.EXPLAIN, explain)
        self.add_route(routes.PICTURE, partial(lesson_files.picture, course))
        self.add_route(routes.HAND_IN, partial(lesson_files.hand_in_file, course))
        self.add_route(routes.EDIT_LESSON, partial(lesson_files.edit_lesson, course))
        self.add_route(routes.TOML, lesson_files.draft_file)

    def _add_export_routes(self) -> None:
        self.add_route(routes.LINK, lambda request: TextReply(text=link_code(request.scene)))
        self.add_route(routes.CSV, exports.spreadsheet_file)
        self.add_route(routes.TABLE, lambda request: TextReply(text=answers_csv(request.rows)))
        self.add_route(routes.SCRIPT, exports.script_file)
        self.add_route(routes.FIGURE, exports.figure_file)
        self.add_route(routes.HANDOUT, lambda request: exports.handout_file(self.start.config, request))


def _follow_link(course: Course, request: LinkRequest) -> OpenReply:
    """Open the scene or lesson of a link. For a link that names neither, the reply is empty."""
    opened = open_link(course, request.link)
    return OpenReply() if opened is None else opened


def _set_parameter(request: ParameterRequest) -> Reaction:
    """Return the edit for a value typed in a panel. There is none if the panel or parameter is gone."""
    if request.panel >= len(request.scene.panels):
        return Reaction()
    edit = edit_for_control_text(request.scene, request.panel, request.path, request.text)
    return react_with_edits(edit) if edit else Reaction()


def _apply_fix(request: FixRequest) -> Reaction:
    """Return the edits of a remedy that a panel has offered for a problem with its fit."""
    return apply_fix(request.scene, request.panel, request.fix)


def _fit_window_to_points(request: SceneRequest) -> Reaction:
    return react_with_edits(SetWindow(window=request.scene.fitted_window()))


def _add_class(request: SceneRequest) -> Reaction:
    return react_with_edits(SetData(data=with_another_class(request.scene.data)))
