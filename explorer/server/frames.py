"""Answers the plane's requests: for each panel asked for, all that the canvas paints."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from core.errors import InputError
from core.models.fit import Fit, Status
from explorer.export.figures import Plane, caption, planes_figure
from explorer.plane import layers, readout, settings
from explorer.plane.layers.labels import are_cut_short, with_room
from explorer.plane.layers.subject import Subject
from explorer.plane.marks import Overlay
from explorer.plane.models import panel_model
from explorer.plane.picture import packed, picture, roles_of, shading
from explorer.scene.protocol.frames import Canvas, Drawing, Frame
from explorer.scene.protocol.messages import FigureReply, FrameRequest, Frames
from explorer.scene.value import Scene
from explorer.scene.watching import watched
from explorer.scene.window import Window
from explorer.ui.style import in_notation
from explorer.views import VIEWS
from explorer.views.context import Context
from explorer.views.feature_space.lifted import SHAPES

LEFT_OUT = 3
NARROW = "At this γ, f is just @b between the points. Solid outlines are islands of the other class; zoom in."


def frames(request: FrameRequest) -> Frames:
    return Frames(frames=[_frame(request, canvas) for canvas in _canvases(request)])


def figure(request: FrameRequest) -> FigureReply:
    """The same panels as a Plotly figure, to be saved."""
    scene, planes = request.scene, []
    for canvas in _canvases(request):
        panel = scene.panels[canvas.panel]
        try:
            fit, overlay = _shown(scene, request, canvas)
            title, drawn = caption(scene, overlay.fit or fit), _drawn(fit, overlay)
        except InputError:
            title, drawn, overlay = readout.formula(panel.k), None, Overlay()
        by_layer = layers.marks_of(_subject(scene, canvas, drawn, overlay), overlay.layers)
        marks = [mark for layer in by_layer.values() for mark in layer]
        overlay = replace(overlay, marks=marks + overlay.marks)
        planes.append(Plane(title, drawn, canvas.window, overlay, panel.ghost, panel.layers))
    return FigureReply(figure=planes_figure(scene, planes))


def _canvases(request: FrameRequest) -> tuple[Canvas, ...]:
    if not request.canvases or any(canvas.panel >= len(request.scene.panels) for canvas in request.canvases):
        raise InputError("The scene has no such panel.")
    return request.canvases


def _shown(scene: Scene, request: FrameRequest, canvas: Canvas) -> tuple[Fit, Overlay]:
    """The panel's own fit, and what the open view adds to it."""
    fit = panel_model(scene, canvas.panel, request.quick, request.go_on).machine
    view = VIEWS.get(scene.view or "")
    if view and view.overlay and canvas.panel == scene.active:
        pixels = (canvas.width, canvas.height)
        return fit, view.drawn(Context(scene, hurried=request.quick, window=canvas.window, pixels=pixels))
    return fit, Overlay()


def _drawn(fit: Fit, overlay: Overlay) -> Fit | None:
    return overlay.fit or (None if fit.status == Status.NOT_SEPARABLE else fit)


def _subject(
    scene: Scene, canvas: Canvas, drawn: Fit | None, overlay: Overlay, quick: bool = False
) -> Subject:
    return Subject(scene, canvas, None if overlay.conceal else drawn, overlay.only, quick)


def _frame(request: FrameRequest, canvas: Canvas) -> Frame:
    scene, reads = watched(request.scene)
    kernel = scene.panels[canvas.panel].k
    resolved = kernel.resolved(scene.points.X)
    fit, drawn, drawing, overlay, remark, rough = None, None, None, Overlay(), readout.Remark(), False
    try:
        fit, overlay = _shown(scene, request, canvas)
        if not (request.quick and fit.out_of_time) and not overlay.fit:
            remark = readout.remark(scene.points, fit)
        chosen = _drawn(fit, overlay)
        if chosen and not overlay.conceal:
            drawing, rough = _drawing(chosen, overlay, canvas, len(scene.points), request.quick)
            if drawing.narrow and not remark.text:
                remark = readout.Remark(in_notation(NARROW))
        drawn = chosen
    except InputError as refusal:
        remark = readout.Remark(str(refusal))
    # The layers of the bare points are drawn without a fit too. None of them refuses anything.
    subject = _subject(scene, canvas, drawn, overlay, request.quick)
    remark = remark if remark.text else layers.lacking(subject)
    out_of_time = fit is not None and fit.out_of_time
    provisional = request.quick and out_of_time
    untested = request.quick and drawn is not None and readout.is_slow_to_test(scene, drawn)
    rows = readout.statistics(scene, None if overlay.conceal else drawn, with_test=not untested)
    return Frame(
        status="no fit" if fit is None else "provisional" if provisional else fit.status.value,
        unfinished=provisional or untested or rough or overlay.unfinished or are_cut_short(subject),
        can_go_on=out_of_time and not provisional and not overlay.fit,
        drawing=drawing,
        layers=list(layers.marks_of(subject, overlay.layers).items()),
        marks=with_room(subject, overlay.marks),
        lifted=overlay.lifted,
        click=overlay.click,
        kind=kernel.name if kernel.title else "",
        liftable=kernel in SHAPES,
        formula=readout.formula(resolved),
        sliders=settings.sliders(kernel, resolved),
        statistics=rows,
        summary=readout.summary(scene, canvas.panel, rows),
        remark=remark.text,
        fixes=settings.fixes(*remark.fixes),
        reads=list(reads),
    )


def _drawing(fit: Fit, overlay: Overlay, canvas: Canvas, points: int, quick: bool) -> tuple[Drawing, bool]:
    """With it comes whether more time would give a finer one."""
    view = picture(fit, canvas.window, canvas.width, canvas.height, quick)
    shade = shading(view.f) if overlay.shade is None else overlay.shade
    roles = np.full(points, LEFT_OUT, np.uint8)
    roles[slice(None) if overlay.only is None else overlay.only] = roles_of(fit)
    drawing = Drawing(
        shade=packed((shade[::-1] * 127 + 128.5).astype(np.uint8)),
        columns=shade.shape[1],
        similarity=overlay.shade is not None,
        lines=[packed(line) for line in _in_window(view.lines, canvas.window)],
        roles=packed(roles),
        bump=view.bump if math.isfinite(view.bump) else None,
        narrow=view.narrow,
    )
    return drawing, view.rough


def _in_window(lines: tuple[Floats, ...], window: Window) -> list[NDArray[np.float32]]:
    """As shares of the window, which single precision can hold however far it is from the origin."""
    low, high = np.array([window.x, window.y]).T
    size = high - low
    return [((line - low) / size).astype("<f4") for line in lines]
