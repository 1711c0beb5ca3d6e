"""The page's internal routes. They are no public interface, and change with the page."""

import hashlib
import json
import logging
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import segno
from flask import Flask, Response, request, send_file
from pydantic_core import from_json
from werkzeug.exceptions import HTTPException

from core.errors import InputError
from core.kernels.base import NAMED
from core.models.fit import Status
from explorer.data import uploads
from explorer.data.loading import example
from explorer.data.reading.limits import MAX_BYTES
from explorer.export import script as export
from explorer.export.figures import Plane, caption, planes_figure
from explorer.lessons import Lesson
from explorer.plane import readout
from explorer.plane.fits import panel_fit
from explorer.scene import formats as saving
from explorer.scene.value import COST, MAX_GHOST, MAX_PANELS, MAX_POINTS, Scene, read_scene, validated
from explorer.server.frames import FrameRequest, frames, shown
from explorer.ui.style import STYLE
from explorer.views import VIEWS

UNEXPECTED = "Something went wrong inside the app. Your points are kept; undo the last change, or go on."
# The browser itself then refuses any request to another host. Dash and Plotly need inline code.
POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors *"
log = logging.getLogger("svm-explorer")


@dataclass
class Start:
    """What a fresh page begins with."""

    scene: Scene
    lessons: dict[str, Lesson]
    notices: list[str] = field(default_factory=list)
    lesson: str | None = None  # to open at once
    room: str | None = None  # the address for the room's network, if the app is shared

    @property
    def identity(self) -> str | None:
        """Tells an open tab that the server has been started on another file. None for the example."""
        if self.lesson or self.scene == example():
            return self.lesson
        return hashlib.sha256(self.scene.model_dump_json().encode()).hexdigest()


def report(error: Exception) -> str:
    """The sentence that a user sees for any exception."""
    if isinstance(error, InputError):
        return str(error)
    log.error("Unexpected %s: %s", type(error).__name__, str(error)[:200])
    log.debug("Where it happened:", exc_info=error)
    return UNEXPECTED


def _answer(data: Any, status: int = 200) -> Response:
    return Response(json.dumps(data, allow_nan=False), status, mimetype="application/json")


def _body() -> Any:
    try:
        return from_json(request.get_data())
    except ValueError:
        raise InputError("The request is not JSON.") from None


def add_routes(server: Flask, start: Start) -> None:
    server.config["MAX_CONTENT_LENGTH"] = MAX_BYTES

    @server.errorhandler(Exception)
    def refuse(error: Exception) -> Response:
        if isinstance(error, HTTPException):
            too_large = "The file or request is larger than the limit of 20 MB."
            return _answer(
                {"error": too_large if error.code == 413 else error.description}, error.code or 500
            )
        # A refusal is an answer like any other: an error status would put it in the browser's console.
        return _answer({"error": report(error)}, 200 if isinstance(error, InputError) else 500)

    @server.after_request
    def stay_on_this_host(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY
        return response

    @server.get("/api/start")
    def first_state() -> Response:
        kernels = {
            name: {"title": kind.title, "text": str(kind())} for name, kind in NAMED.items() if kind.title
        }
        views = {
            name: {"title": v.title, "wide": v.wide, "live": v.live, "draws": bool(v.overlay)}
            for name, v in VIEWS.items()
        }
        return _answer({
            "scene": start.scene.as_json(), "notices": start.notices,
            "lesson": start.lesson, "room": start.room, "identity": start.identity,
            "kernels": kernels, "cost": vars(COST), "views": views,
            "lessons": {name: len(lesson.steps) for name, lesson in start.lessons.items()},
            "limits": {"points": MAX_POINTS, "panels": MAX_PANELS, "bytes": MAX_BYTES, "ghost": MAX_GHOST},
        })  # fmt: skip

    @server.get("/api/alive")
    def alive() -> Response:
        return _answer(True)

    @server.post("/api/frames")
    def paint() -> Response:
        return _answer(frames(validated(FrameRequest, _body())))

    @server.post("/api/figure")
    def figure() -> Response:
        asked: FrameRequest = validated(FrameRequest, _body())
        STYLE.set(asked.style)
        planes = []
        for canvas, panel in zip(asked.canvases, asked.scene.panels, strict=False):
            try:
                fit, overlay = shown(asked, canvas)
                planes.append(
                    Plane(caption(asked.scene, overlay.fit or fit), fit, canvas.window, overlay, panel.ghost)
                )
            except InputError:
                planes.append(Plane(readout.formula(panel.k), None, canvas.window, ghost=panel.ghost))
        if not planes:
            raise InputError("There is no panel to export.")
        return _answer(planes_figure(asked.scene, planes))

    @server.post("/api/file")
    def open_file() -> Response:
        data = request.get_data()
        if saving.looks_like_scene(data):
            return _answer({"scene": saving.scene_from_file(data).as_json()})
        return _answer({"digest": uploads.keep(data)})

    @server.post("/api/link")
    def make_link() -> Response:
        return _answer(saving.link_code(read_scene(_body())))

    @server.post("/api/open-link")
    def open_link() -> Response:
        return _answer(saving.scene_from_link(str(_body())).as_json())

    @server.post("/api/csv")
    def spreadsheet() -> Response:
        scene = read_scene(_body())
        try:
            fit = panel_fit(scene, scene.active)
        except InputError:
            fit = None
        return _answer(export.points_csv(scene, fit if fit and fit.status != Status.NOT_SEPARABLE else None))

    @server.post("/api/script")
    def script() -> Response:
        scene = read_scene(_body())
        return _answer(export.script(scene, panel_fit(scene, scene.active)))

    @server.post("/api/lesson/<name>/<int:number>")
    def lesson_step(name: str, number: int) -> Response:
        if name not in start.lessons or not 1 <= number <= len(start.lessons[name].steps):
            raise InputError(f"There is no step {number} in a lesson named “{name[:60]}”.")
        step, own = start.lessons[name].steps[number - 1], _body()
        scene = step.scene_on(read_scene(own)) if own else step.scene
        return _answer(
            {
                "scene": scene.as_json(),
                "controls": step.controls,
                "picking": step.picking,
                "asks": bool(step.question),
            }
        )

    @server.get("/api/room.svg")
    def room_code() -> Response:
        if start.room is None:
            raise InputError("The app is not shared. Start it with --share.")
        drawing = segno.make(start.room).svg_inline(scale=10, light="white")
        return Response(
            drawing.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" '), mimetype="image/svg+xml"
        )

    @server.get("/api/plotly.js")
    def plotly_source() -> Response:
        return send_file(str(files("plotly") / "package_data" / "plotly.min.js"), max_age=3600)
