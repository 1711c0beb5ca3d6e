"""Adds the app's HTTP routes to its Flask server.

The page posts each request of the protocol (explorer/scene/protocol/) as JSON to /api/<name>, and a `Service`
answers it. The other routes serve files that the page fetches when it needs them, and the students' phones in
a live class. The routes are no public interface, and change with the page.
"""

from functools import cache, partial

import segno
from flask import Flask, Response, abort, request, send_from_directory
from werkzeug.wsgi import get_input_stream

from core.errors import InputError
from explorer.classroom.rooms import Rooms
from explorer.classroom.storage import Storage
from explorer.classroom.student_endpoint import StudentEndpoint
from explorer.data import uploads
from explorer.scene.base_types import MAX_BYTES, MAX_LESSON_BYTES, MAX_NAME_LENGTH, ValueObject
from explorer.scene.protocol.messages import TextReply
from explorer.scene.protocol.routes import ROUTES
from explorer.scene.validation import parse_request
from explorer.server import access
from explorer.server.compression import compressed_response
from explorer.server.http_errors import error_response
from explorer.server.live_class import add_live_class_routes
from explorer.server.phone import add_phone_middleware, phone_page
from explorer.server.publishing.builder import SiteBuilder
from explorer.server.publishing.handlers import add_publishing_routes
from explorer.service.bundle import ASSETS, CONTENT_SECURITY_POLICY, import_map, plotly_source
from explorer.service.dispatch import Service
from explorer.service.startup_settings import StartupSettings

FILE_WITHHELD_NOTICE = (
    "The app was started on a file, which it shows only at 127.0.0.1, or by a name given to --allow-host."
)

# For how many seconds a browser may use its copy of a file without asking whether it has changed.
ONE_HOUR = 3600
ALWAYS_REVALIDATE = 0


class _Services:
    """Holds one service for requests under a trusted host name, and one for all others.

    The app may have been started on a file of the user's. Under an untrusted name it shows the built-in
    example in place of that file.
    """

    def __init__(self, start: StartupSettings, rooms: Rooms) -> None:
        self._start = start
        was_started_on_file = start.identity is not None
        notices = [FILE_WITHHELD_NOTICE] if was_started_on_file else []
        self.trusted = Service(start)
        self.untrusted = Service(StartupSettings(notices=notices))
        for service in (self.trusted, self.untrusted):
            add_live_class_routes(service, rooms)

    def for_current_request(self) -> Service:
        return self.trusted if access.has_trusted_host(self._start) else self.untrusted


def add_routes(
    server: Flask, start: StartupSettings, storage: Storage, site_builder: SiteBuilder | None
) -> None:
    """Add all of the app's own routes and request hooks to the server.

    `start` says what the app was started on, and `storage` keeps the rooms of live classes. Without a
    `site_builder`, the page cannot build a static site.
    """
    server.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    server.register_error_handler(Exception, error_response)
    server.before_request(partial(access.exchange_token, start))
    server.before_request(_refuse_dash_callbacks)
    server.after_request(_add_content_security_policy)

    rooms = Rooms(storage)
    services = _Services(start, rooms)
    add_publishing_routes(services.trusted, site_builder)
    add_publishing_routes(services.untrusted, builder=None)
    _add_protocol_routes(server, start, services)
    _add_file_routes(server, start)
    _add_phone_routes(server, services, rooms)


def _refuse_dash_callbacks() -> None:
    """Answer 400 on Dash's route for callbacks, since the app defines none."""
    if request.path.endswith("/_dash-update-component"):
        abort(400, "This app has no such callback.")


def _add_content_security_policy(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response


def _json_response(value: ValueObject) -> Response:
    return Response(value.__pydantic_serializer__.to_json(value), mimetype="application/json")


def _uploaded_content() -> bytes:
    """Return the request's file. Only a lesson with pictures may be larger than any other request."""
    content = get_input_stream(request.environ, max_content_length=MAX_LESSON_BYTES).read()
    carries_pictures = b"[pictures]" in content  # the header of that table. An upload has no file name.
    if len(content) > MAX_BYTES and not carries_pictures:
        abort(413)
    return content


def _add_protocol_routes(server: Flask, start: StartupSettings, services: _Services) -> None:
    """Add the routes that the page's HTTP transport calls (assets/js/transport/http.js)."""

    @server.post("/api/<name>")
    def answer(name: str) -> Response:
        """Answer one request of the protocol.

        A malformed request gets status 400. A valid one that cannot be met gets 200, with the reason.
        """
        if name not in ROUTES:
            abort(404, "There is no such route.")
        try:
            parsed_request = parse_request(ROUTES[name].request, request.get_data())
        except InputError as error:
            abort(400, str(error))
        service = services.for_current_request()
        return _json_response(service.answer(name, parsed_request, access.is_owner(start)))

    @server.post("/api/upload")
    def upload() -> Response:
        """Keep a file for the page that sent it, and reply with the digest by which requests name it."""
        client_id = request.args.get("client", "")[:MAX_NAME_LENGTH]
        digest = uploads.store_upload(client_id, _uploaded_content())
        return _json_response(TextReply(text=digest))

    @server.get("/api/alive")
    def alive() -> Response:
        """Tell a page that has lost its connection that the server is back."""
        return _json_response(TextReply(text="yes"))


def _saved_view_import_map() -> bytes:
    return import_map("entries/saved-view.js").encode()


def _add_file_routes(server: Flask, start: StartupSettings) -> None:
    """Add the routes of the images and scripts that Dash does not serve."""

    @server.get("/favicon.ico")
    def icon() -> Response:
        """Serve the icon, which a browser asks for here when it shows any file that is not a page."""
        return send_from_directory(ASSETS, "icon.svg")

    @server.get("/api/room.svg")
    def shared_address_qr_code() -> Response:
        """Serve a QR code of the address at which others on the network can open the app."""
        if start.network_url is None:
            abort(404, "The app is not shared. Start it with --share.")
        inline_svg = segno.make(start.network_url).svg_inline(scale=10, light="white")
        svg_file = inline_svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ')
        return Response(svg_file, mimetype="image/svg+xml")

    @server.get("/api/plotly.js")
    def plotly_script() -> Response:
        return compressed_response(plotly_source, "text/javascript", ONE_HOUR)

    @server.get("/api/saved-view-import-map.json")
    def saved_view_import_map() -> Response:
        """Serve the 3D viewer's modules, which the page copies into a view that it saves as HTML."""
        return compressed_response(_saved_view_import_map, "application/json", ALWAYS_REVALIDATE)


def _add_phone_routes(server: Flask, services: _Services, rooms: Rooms) -> None:
    """Add the page on which a student joins a live class, and the one route that this page calls."""
    # Each page is built once, on its first request.
    page_builders = {
        service: cache(partial(phone_page, service.start))
        for service in (services.trusted, services.untrusted)
    }

    @server.get("/join")
    def join() -> Response:
        build_page = page_builders[services.for_current_request()]
        return compressed_response(build_page, "text/html", ALWAYS_REVALIDATE)

    server.wsgi_app = add_phone_middleware(server.wsgi_app, StudentEndpoint(rooms))  # type: ignore[assignment]
