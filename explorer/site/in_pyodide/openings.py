"""Computes, while a site is built, what its page shows before Python has loaded in the browser."""

from typing import Literal

from core.errors import InputError
from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import Block
from explorer.scene.protocol.frames import Canvas, Frame
from explorer.scene.protocol.lessons import CurrentBuild
from explorer.scene.protocol.messages import (
    Client,
    DisplaySettings,
    ErrorReply,
    FrameRequest,
    SlideSettings,
    ViewRequest,
)
from explorer.scene.protocol.routes import ReplyT, RequestT, Route
from explorer.scene.protocol.site import PreparedBlocks, PreparedOpening
from explorer.scene.protocol.startup import StartRequest
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.service.dispatch import Service
from explorer.service.startup_settings import StartupSettings
from explorer.views import VIEWS
from explorer.views.stage import is_pane_closed

_THEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")

# A panel's width divided by its height, from a phone that is held upright to a wide screen.
_NARROWEST_ASPECT = 0.5
_WIDEST_ASPECT = 3.0
_WINDOW_PIXELS = 600  # across the longer side of the scene's own window


def links_to_prepare(settings: StartupSettings) -> list[str]:
    """Return the empty link, and the links to each lesson's first slide as people and the page write them."""
    links = [""]
    for name in settings.lessons:
        for ending in ("", "&present", "&step=1", "&step=1&present"):
            links.append(f"#lesson={name}{ending}")
    return links


def prepare_opening(service: Service, link: str) -> PreparedOpening:
    """Return the replies that a page gets when it is opened with this link for the first time."""
    start = _ask(service, routes.START, StartRequest(link=link))
    step = start.opened.step if start.opened else None
    scene = step.scene if step else start.scene
    lesson = step.lesson if step else None
    presenting = start.opened is not None and start.opened.presenting

    canvases, frames = prepare_frames(service, scene)
    blocks = []
    for theme in _THEMES:
        client = Client(
            style=DisplaySettings(
                theme=theme, presenting=presenting, symbols=lesson.symbols if lesson else None
            )
        )
        card = _card_columns(service, client, scene, lesson)
        view = _view_columns(service, client, scene, lesson)
        blocks.append(PreparedBlocks(theme=theme, card=card, view=view))
    return PreparedOpening(start=start, canvases=canvases, frames=frames, blocks=blocks)


def prepare_frames(service: Service, scene: Scene) -> tuple[list[Canvas], list[Frame]]:
    """Return a canvas for each of the scene's panels, and what to paint on each."""
    canvases = [_covering_canvas(scene, index) for index in range(len(scene.panels))]
    request = FrameRequest(scene=scene, canvases=tuple(canvases), interactive=False)
    return canvases, _ask(service, routes.FRAMES, request).frames


def _ask(service: Service, route: Route[RequestT, ReplyT], request: RequestT) -> ReplyT:
    """Return the reply to a request, or raise an InputError with the reason for a refusal."""
    reply = service.answer(route.name, request)
    if isinstance(reply, ErrorReply):
        raise InputError(reply.error)
    assert isinstance(reply, route.reply)
    return reply


def _covering_canvas(scene: Scene, panel: int) -> Canvas:
    """Return a canvas that covers the panel on any screen. With equal axes, a panel shows more than asked."""
    if not scene.equal_axes:
        return Canvas(panel=panel, window=scene.window, width=_WINDOW_PIXELS, height=_WINDOW_PIXELS)
    widest = scene.window.with_aspect(_WIDEST_ASPECT)
    tallest = scene.window.with_aspect(_NARROWEST_ASPECT)
    window = Window(x=widest.x, y=tallest.y)
    pixels_per_unit = _WINDOW_PIXELS / max(_length(scene.window.x), _length(scene.window.y))
    width = pixels_per_unit * _length(window.x)
    height = pixels_per_unit * _length(window.y)
    return Canvas(panel=panel, window=window, width=width, height=height)


def _length(interval: tuple[float, float]) -> float:
    low, high = interval
    return high - low


def _card_columns(
    service: Service, client: Client, scene: Scene, lesson: CurrentBuild | None
) -> list[list[Block]]:
    if lesson is None:
        return []
    return _ask(service, routes.VIEW, ViewRequest(client=client, scene=scene, subject=lesson.place)).columns


def _view_columns(
    service: Service, client: Client, scene: Scene, lesson: CurrentBuild | None
) -> list[list[Block]]:
    if scene.view is None or scene.view not in VIEWS or is_pane_closed(scene, scene.view):
        return []
    slide = SlideSettings(keep=lesson.keep) if lesson and client.style.presenting else None
    request = ViewRequest(client=client, scene=scene, subject=scene.view, slide=slide)
    return _ask(service, routes.VIEW, request).columns
