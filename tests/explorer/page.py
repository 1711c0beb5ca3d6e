"""Stands in for a page in a browser: it asks the service with the protocol's own types."""

import json
from itertools import count

import pytest

from core import InputError
from explorer.classroom.rooms import Rooms
from explorer.classroom.storage import Storage
from explorer.data import uploads
from explorer.scene.protocol import routes
from explorer.scene.protocol.messages import Client, ErrorReply
from explorer.scene.sources import FileReference
from explorer.server.live_class import add_live_class_routes
from explorer.service.dispatch import Service
from explorer.service.startup_settings import StartupSettings

SERVICE = Service(StartupSettings())
add_live_class_routes(SERVICE, Rooms(Storage()))
CANVAS = {"panel": 0, "window": {"x": [-3, 3], "y": [-2, 2]}, "width": 600, "height": 400}
_numbers = count()


class Page:
    def __init__(self, service=SERVICE):
        self.service, self.client = service, Client(id=f"page-{next(_numbers)}")

    def ask(self, route, **fields):
        """The reply. A refusal is raised."""
        reply = self.service.answer(route.name, route.request(client=self.client, **fields))
        if isinstance(reply, ErrorReply):
            raise InputError(reply.error)
        assert isinstance(reply, route.reply)
        return reply

    def upload(self, name, content):
        data = content.encode() if isinstance(content, str) else content
        file = FileReference(name=name, digest=uploads.file_digest(data))
        uploads.store_file(self.client.id, file.digest, data)
        return file

    def open(self, scene, files, use="data"):
        """Drops the files, given as a dictionary from name to content."""
        return self.ask(
            routes.OPEN, scene=scene, files=[self.upload(*file) for file in files.items()], use=use
        )


def frame_of(scene, panel=0, page=None):
    (frame,) = (
        (page or Page())
        .ask(routes.FRAMES, scene=scene, canvases=[CANVAS | {"panel": panel}], interactive=False)
        .frames
    )
    return frame


def strict_json(reply):
    """The reply as it is sent. The serialiser writes null for NaN, so its input is checked too."""
    json.dumps(reply.model_dump(), allow_nan=False)
    sent = reply.model_dump_json(warnings="error")
    json.loads(sent, parse_constant=pytest.fail)
    return sent


def applied(scene, reaction):
    """The scene after those kinds of edit that replace one part of it. The page applies the others."""
    for edit in reaction.edits:
        match edit.kind:
            case "set-data":
                scene = scene.with_data(edit.data)
            case "set-split-seed":
                scene = scene.with_changes(split=dict(scene.split) | {"seed": edit.seed})
            case "show-view":
                scene = scene.with_changes(view=edit.view)
            case "compare-kernels":
                scene = scene.with_changes(panels=[dict(scene.panel) | {"kernel": k} for k in edit.kernels])
            case "set-strings":
                scene = scene.with_changes(strings=edit.strings)
            case "set-options":
                options = scene.options | edit.options
                scene = scene.with_changes(options={name: v for name, v in options.items() if v is not None})
            case "move-point":
                columns, row = scene.points.model_dump(mode="json"), scene.points.id.index(edit.id)
                columns["x"][row], columns["y"][row] = edit.x, edit.y
                scene = scene.with_changes(points=columns, window=scene.window)
            case "set-window":
                scene = scene.with_changes(window=edit.window)
            case "select-panel":
                scene = scene.with_changes(active=edit.panel)
            case "select-points":
                scene = scene.with_changes(selected=edit.ids)
            case "set-weight":
                columns = scene.points.model_dump(mode="json")
                columns["weight"][scene.points.id.index(edit.id)] = edit.weight
                scene = scene.with_changes(points=columns, window=scene.window)
            case "set-kernel" | "set-cost" | "set-layers" | "set-setup" | "set-ghost":
                panels = [dict(panel) for panel in scene.panels]
                panels[edit.panel] |= dict(getattr(edit, "setup", ()))
                panels[edit.panel] |= edit.model_dump(include={"kernel", "C", "layers", "labels", "ghost"})
                scene = scene.with_changes(panels=panels)
            case _:
                raise NotImplementedError(edit.kind)
    return scene
