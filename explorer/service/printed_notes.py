"""Answers the request for a lesson's printed notes, in which each step has one or more sections.

A section holds some text, its panels (the plots of its SVMs), and if wanted the main figure of the view
that it opens. The browser paints and prints them. For each panel it gets a canvas, which is a size and
a window of the plane, and a frame, which is what to paint there.
"""

from explorer.lessons import printed_notes
from explorer.lessons.course import Course
from explorer.lessons.question_keys import all_revealed_keys
from explorer.scene.protocol.blocks import MainFigure
from explorer.scene.protocol.frames import Canvas, Frame
from explorer.scene.protocol.messages import FrameRequest, NotePage, NotesReply, NotesRequest, ViewRequest
from explorer.scene.protocol.reactions import ViewState
from explorer.scene.scene import Scene
from explorer.service import frames, panes
from explorer.ui.current_client import CLIENT
from explorer.views import VIEWS
from explorer.views.stage import is_pane_closed

# The room for a page's pictures, in pixels. It suits both A4 and letter paper.
_PICTURES_WIDTH, _PICTURES_HEIGHT = 660, 240
_AXIS_WIDTH = 36  # pixels beside each panel
_PANEL_SHARE_BESIDE_FIGURE = 0.38  # of the width, where one panel stands beside a view's figure
_MAX_WIDTH_PER_HEIGHT = 1.4  # of a panel
_MAX_HEIGHT_PER_WIDTH = 1.2


def lesson_notes(course: Course, request: NotesRequest) -> NotesReply:
    """Return the printed notes of the lesson that the request names."""
    lesson = course.lesson_at(request.place)
    note_pages = []
    for scene, blocks, shows_plane in printed_notes.sections(lesson, request.place, request.own_data):
        figure = _view_figure(course, scene) if request.figures and shows_plane else None
        canvases = _panel_canvases(scene, has_view_figure=figure is not None) if shows_plane else []
        panel_frames = _panel_frames(scene, canvases)
        note_pages.append(
            NotePage(scene=scene, blocks=blocks, canvases=canvases, frames=panel_frames, figure=figure)
        )
    # The notes give the answers away, so the browser records these questions as seen.
    questions = all_revealed_keys(lesson, on_user_data=request.place.own)
    return NotesReply(pages=note_pages, questions=questions, width=_PICTURES_WIDTH, height=_PICTURES_HEIGHT)


def _view_figure(course: Course, scene: Scene) -> MainFigure | None:
    """Return the finished main figure of the scene's open view, or None if the scene shows none."""
    if not scene.view or scene.view not in VIEWS or is_pane_closed(scene, scene.view):
        return None
    reply = panes.render_pane(course, ViewRequest(scene=scene, subject=scene.view, state=ViewState()))
    while reply.again:  # A slow view does its work over several requests.
        reply = panes.render_pane(course, ViewRequest(scene=scene, subject=scene.view, state=reply.state))
    for column in reply.columns:
        for block in column:
            if isinstance(block, MainFigure):
                return block
    return None


def _panel_canvases(scene: Scene, has_view_figure: bool) -> list[Canvas]:
    """Return a canvas for each panel, sized so that the panels fit side by side."""
    view = VIEWS.get(scene.view or "")
    if view is not None and view.lead == "only":  # This view takes the place of the panels.
        return []

    panel_count = len(scene.panels)
    total_width: float = _PICTURES_WIDTH
    if has_view_figure and panel_count == 1:
        total_width *= _PANEL_SHARE_BESIDE_FIGURE
    width = min(total_width / panel_count - _AXIS_WIDTH, _MAX_WIDTH_PER_HEIGHT * _PICTURES_HEIGHT)
    height = min(_PICTURES_HEIGHT, _MAX_HEIGHT_PER_WIDTH * width)
    window = scene.window.with_aspect(width / height) if scene.equal_axes else scene.window
    # The browser paints the panels enlarged and prints them at the size above, which makes them sharp.
    magnification = CLIENT.get().style.magnification
    return [
        Canvas(panel=index, window=window, width=magnification * width, height=magnification * height)
        for index in range(panel_count)
    ]


def _panel_frames(scene: Scene, canvases: list[Canvas]) -> list[Frame]:
    """Return what to paint on each canvas, at full quality."""
    if not canvases:
        return []
    return frames.build_frames(FrameRequest(scene=scene, canvases=tuple(canvases), interactive=False)).frames
