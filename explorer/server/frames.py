"""Answers the plane's requests: for each panel asked for, all that the canvas paints."""

import base64
import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from core.arrays import Floats
from core.errors import InputError
from core.kernels import Quadratic
from core.models.fit import Fit, Position, Status
from explorer.plane import readout
from explorer.plane.fits import FULL_SECONDS, QUICK_SECONDS, panel_fit
from explorer.plane.marks import Overlay
from explorer.plane.picture import alpha_shares, picture, shading
from explorer.scene.value import MAX_PANELS, Name, Scene, Value, Window
from explorer.ui.style import STYLE, Style, in_notation
from explorer.views import overlay_of
from explorer.views.context import Context

LEFT_OUT = 3
NARROW = "At this γ, f is just @b between the points. Solid outlines are islands of the other class; zoom in."
Pixels = Annotated[float, Field(ge=1, le=8000)]


class Canvas(Value):
    panel: Annotated[int, Field(ge=0, lt=MAX_PANELS)]
    window: Window
    width: Pixels
    height: Pixels


class FrameRequest(Value):
    scene: Scene
    canvases: Annotated[tuple[Canvas, ...], Field(max_length=MAX_PANELS)]
    client: Name = ""
    style: Style = Style()
    quick: bool = True
    go_on: bool = False


def frames(request: FrameRequest) -> list[dict[str, Any]]:
    STYLE.set(request.style)
    if any(canvas.panel >= len(request.scene.panels) for canvas in request.canvases):
        raise InputError("The scene has no such panel.")
    return [_frame(request, canvas) for canvas in request.canvases]


def shown(request: FrameRequest, canvas: Canvas) -> tuple[Fit, Overlay]:
    """The fit to draw in a panel, and what the open view adds to it."""
    scene, seconds = request.scene, QUICK_SECONDS if request.quick else FULL_SECONDS
    fit = panel_fit(scene, canvas.panel, request.client, seconds, request.go_on)
    context = Context(scene, request.client, hurried=request.quick, window=canvas.window)
    overlay = overlay_of(context) if canvas.panel == scene.active else Overlay()
    return fit, overlay


def _frame(request: FrameRequest, canvas: Canvas) -> dict[str, Any]:
    scene = request.scene
    kernel = scene.panels[canvas.panel].k
    frame: dict[str, Any] = {"panel": canvas.panel, "status": "no fit", "unfinished": False}
    drawn, remark = None, ""
    fixes: list[dict[str, Any]] = []
    resolved = kernel
    try:
        resolved = kernel.resolved(scene.points.X)
        fit, overlay = shown(request, canvas)
        frame["status"] = "provisional" if request.quick and fit.out_of_time else fit.status.value
        if frame["status"] != "provisional" and not overlay.fit:
            remark, fixes = readout.remark(fit)
        if fit.status != Status.NOT_SEPARABLE or overlay.fit:
            frame |= _drawing(overlay.fit or fit, overlay, canvas, len(scene.points), request.quick)
            drawn = overlay.fit or fit
            if frame.get("narrow") and not remark:
                remark = in_notation(NARROW)
        else:
            frame |= {"marks": overlay.marks, "click": overlay.click}
    except InputError as refusal:
        remark = str(refusal)
    rows = readout.statistics(scene, drawn, request.quick)
    frame["unfinished"] |= frame["status"] == "provisional" or any(value == "…" for _, value in rows)
    return frame | {
        "kind": kernel.name if kernel.title else "",
        "origin": isinstance(kernel, Quadratic),
        "formula": readout.formula(resolved),
        "sliders": readout.sliders(kernel, resolved),
        "statistics": rows,
        "summary": readout.summary(scene, canvas.panel, rows),
        "remark": remark,
        "fixes": fixes,
    }


def _drawing(fit: Fit, overlay: Overlay, canvas: Canvas, points: int, quick: bool) -> dict[str, Any]:
    drawing: dict[str, Any] = {"marks": overlay.marks, "click": overlay.click}
    if overlay.conceal:
        return drawing
    view = picture(fit, canvas.window, canvas.width, canvas.height, quick)
    shade = shading(view.f) if overlay.shade is None else overlay.shade
    return drawing | {
        "shade": _packed((shade[::-1] * 127 + 128.5).astype(np.uint8)),
        "columns": shade.shape[1],
        "similarity": overlay.shade is not None,
        "lines": [_packed(_in_window(line, canvas.window).astype("<f4")) for line in view.lines],
        "roles": _packed(_roles(fit, overlay, points)),
        "bump": view.bump if math.isfinite(view.bump) else None,
        "narrow": view.narrow,
        "unfinished": view.rough or overlay.unfinished,
    }


def _roles(fit: Fit, overlay: Overlay, points: int) -> NDArray[np.uint8]:
    """A byte per point: its α-state or LEFT_OUT, + 4 if misclassified, + 8·(its α in eight steps)."""
    roles = np.full(points, LEFT_OUT, np.uint8)
    wrong, weight = fit.positions == Position.MISCLASSIFIED, np.rint(7 * np.sqrt(alpha_shares(fit)))
    roles[slice(None) if overlay.only is None else overlay.only] = fit.alpha_states + 4 * wrong + 8 * weight
    return roles


def _in_window(line: Floats, window: Window) -> Floats:
    """As shares of the window, which single precision can hold however far it is from the origin."""
    low, high = np.array([window.x, window.y]).T
    return np.asarray((line - low) / (high - low))


def _packed(array: NDArray[Any]) -> str:
    return base64.b64encode(array.tobytes()).decode()
