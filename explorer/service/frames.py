"""Answers the page's requests for frames. A frame is all that one panel shows: picture, controls and numbers.

A request is "interactive" while the user may be dragging. Its frame may then be rough or lack some numbers,
and says so, and the page asks for the rest afterwards. A "remark" is a sentence under the panel's statistics.

A frame lists the parts of the scene that were read to compute it, and the page asks again when one of those
changes. So the steps here read a part of the scene only once they know that they need it.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.engines.dual_solver import OVERFLOW_MESSAGE
from core.errors import InputError
from core.kernels import Kernel
from core.models.model import Model
from explorer.plane import fixes, layers, panel_controls, panel_setup, readout
from explorer.plane.all_columns import error_comparison_rows
from explorer.plane.kernel_names import menu_entry_name
from explorer.plane.layers.context import LayerContext
from explorer.plane.layers.labels import are_labels_incomplete
from explorer.plane.marks import Overlay
from explorer.plane.models import panel_model
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.protocol.frames import Canvas, Frame, FrameStatus
from explorer.scene.protocol.messages import FrameRequest, FramesReply
from explorer.scene.read_tracking import track_reads
from explorer.scene.scene import Scene
from explorer.service.picture_layers import build_picture_layers
from explorer.ui.notation import in_notation
from explorer.views.feature_space.typed_lift import can_lift
from explorer.views.layer_contexts import build_layer_context, open_view_overlay

SMALL_ISLANDS_REMARK = (
    "At this γ, f is just @b between the points. Solid outlines are islands of the other class; zoom in."
)
ALL_COLUMNS_POSITION = 2  # where that model's statistics go: there they share a line of a narrow panel

Statistics = list[tuple[str, str]]  # each one's name, and its value as text


@dataclass(frozen=True)
class _PanelFit:
    """The result of fitting a panel's model and preparing to draw it."""

    model: Model | None  # the panel's own model, or None if it could not be fitted
    overlay: Overlay  # what the open view adds to the panel
    layer_context: (
        LayerContext  # what is drawn. The open view may have hidden the model there, or replaced it
    )
    remark: readout.Remark  # about the fit, or about why there is none. Its text may be empty


@dataclass(frozen=True)
class _Progress:
    """How far the solver has got with a panel's model."""

    status: FrameStatus
    can_go_on: bool  # whether to offer the user more time for it


def build_frames(request: FrameRequest) -> FramesReply:
    """Return a frame for each of the request's canvases."""
    panel_count = len(request.scene.panels)
    if not request.canvases or any(canvas.panel >= panel_count for canvas in request.canvases):
        raise InputError("The scene has no such panel.")
    return FramesReply(frames=[_build_frame(request, canvas) for canvas in request.canvases])


def _build_frame(request: FrameRequest, canvas: Canvas) -> Frame:
    index = canvas.panel
    whole_scene, reads = track_reads(request.scene)
    scene = scene_for_panel(whole_scene, index)  # It has two classes if the panel shows one pair of many.
    kernel = whole_scene.panels[index].parsed_kernel
    resolved_kernel = _kernel_for_controls(whole_scene, kernel)

    fit = _fit_panel(scene, canvas, request)
    remark = _choose_remark(fit)
    statistics = _collect_statistics(fit.layer_context, request.interactive)
    progress = _solver_progress(fit, request.interactive)
    shows_boundary = (
        "boundary" in whole_scene.panels[index].layers
    )  # If not, the equation would give it away.
    return Frame(
        status=progress.status,
        unfinished=progress.status == "provisional" or _lacks_detail(fit, statistics, request.interactive),
        can_go_on=progress.can_go_on,
        layers=build_picture_layers(fit.layer_context, fit.overlay, request.alpha),
        island_size=_island_size(fit.layer_context),
        lifted=fit.overlay.lifted,
        click=fit.overlay.click_option,
        kind=menu_entry_name(whole_scene.panels[index].kernel, kernel),
        liftable=can_lift(kernel) and scene.mode == "two",
        formula=readout.kernel_formula(resolved_kernel),
        equation=readout.model_equation(fit.layer_context.model) if shows_boundary else "",
        caption=readout.describe_model_kind(scene, index),
        sides=whole_scene.panel_pair(index),
        numbers=panel_setup.parameter_sliders(scene, index),
        sliders=panel_controls.kernel_sliders(kernel, resolved_kernel),
        choices=panel_setup.panel_menus(scene, index),
        statistics=statistics,
        summary=readout.screen_reader_summary(scene, index, statistics),
        remark=remark.text,
        fixes=fixes.fix_buttons(*remark.fixes),
        reads=list(reads),  # This must come last, after everything that reads the scene.
    )


def _kernel_for_controls(scene: Scene, kernel: Kernel) -> Kernel:
    """Return the kernel with a number for every γ, which its formula and its sliders need.

    Where gamma="scale" has no value, the controls show 1, and the panel shows the fit's refusal.
    """
    try:
        return scene.resolve_kernel(kernel)
    except InputError:
        return kernel.resolved(np.empty((0, 2)))


def _fit_panel(scene: Scene, canvas: Canvas, request: FrameRequest) -> _PanelFit:
    """Fit the panel's model, and prepare to draw it.

    If a step refuses its input, the reason becomes the remark, and the results of earlier steps are kept.
    """
    model = None
    overlay = Overlay()
    remark = readout.Remark()
    try:
        model = panel_model(scene, canvas.panel, request.interactive, request.go_on)
        overlay = open_view_overlay(scene, canvas, request.interactive)
        is_provisional = request.interactive and model.out_of_time
        if not is_provisional and not overlay.fit:
            remark = readout.choose_remark(scene, canvas.panel, model)
        layer_context = build_layer_context(scene, canvas, model, overlay, request.interactive)
    except InputError as refusal:
        remark = _explain_refusal(scene, canvas.panel, refusal)
        # The layers that need only the points are drawn without a model too. None of them refuses anything.
        layer_context = LayerContext(scene, canvas, None, interactive=request.interactive)
    return _PanelFit(model, overlay, layer_context, remark)


def _explain_refusal(scene: Scene, index: int, refusal: InputError) -> readout.Remark:
    """Return the refusal as a remark, with a button that fixes it if the panel's settings are the cause."""
    panel = scene.panels[index]
    reason = str(refusal)
    if reason == OVERFLOW_MESSAGE:
        return readout.Remark(reason, ("nearest",))
    if scene.task == "regress" and panel.C == "inf":
        return readout.Remark(reason, ("finite-C",))
    if "nu" in panel_setup.panel_parameter_paths(scene, panel) and panel.nu > panel_setup.largest_nu(
        scene, index
    ):
        return readout.Remark(reason, ("largest-nu",))
    shows_one_pair = scene is not scene.whole
    if shows_one_pair:
        return readout.Remark(reason, ("all-classes",))
    return readout.Remark(reason)


def _choose_remark(fit: _PanelFit) -> readout.Remark:
    """Return the most important remark, since a panel has room for only one."""
    picture = fit.layer_context.picture
    has_small_islands = (
        picture is not None and picture.has_tiny_islands and fit.layer_context.scene.mode == "two"
    )
    if fit.remark.text:
        return fit.remark
    if has_small_islands:
        return readout.Remark(in_notation(SMALL_ISLANDS_REMARK))
    return layers.linear_kernel_remark(fit.layer_context)


def _collect_statistics(layer_context: LayerContext, interactive: bool) -> Statistics:
    """Return the statistics of the model that is drawn. A slow test error waits for the end of a drag."""
    scene = layer_context.scene
    postpones_test = (
        interactive
        and layer_context.model is not None
        and readout.is_slow_to_test(scene, layer_context.model)
    )
    statistics = readout.statistics_table(
        scene, layer_context.panel, layer_context.model, with_test=not postpones_test
    )
    # If the data has more columns than the two axes, a model on all of them is shown for comparison.
    all_columns = error_comparison_rows(scene, layer_context.canvas.panel, interactive)
    return [*statistics[:ALL_COLUMNS_POSITION], *all_columns, *statistics[ALL_COLUMNS_POSITION:]]


def _solver_progress(fit: _PanelFit, interactive: bool) -> _Progress:
    if fit.model is None:
        return _Progress("no fit", can_go_on=False)
    if fit.model.out_of_time and interactive:  # The page will ask for more time by itself.
        return _Progress("provisional", can_go_on=False)
    return _Progress(fit.model.status.value, can_go_on=fit.model.out_of_time and not fit.overlay.fit)


def _lacks_detail(fit: _PanelFit, statistics: Statistics, interactive: bool) -> bool:
    """Return whether a part of the picture or of the statistics was left out to save time."""
    picture = fit.layer_context.picture
    calibration = fit.layer_context.calibration
    has_pending_statistic = any(value == readout.PENDING for _, value in statistics)
    has_rough_picture = picture is not None and picture.is_coarse
    has_rough_probabilities = interactive and calibration is not None and calibration.out_of_time
    return (
        has_pending_statistic
        or has_rough_picture
        or has_rough_probabilities
        or fit.overlay.unfinished
        or are_labels_incomplete(fit.layer_context)
    )


def _island_size(layer_context: LayerContext) -> float | None:
    """Return the size in pixels of the smallest islands that the kernel can make, if it has such a limit."""
    if layer_context.picture is None or not math.isfinite(layer_context.picture.island_size):
        return None
    return layer_context.picture.island_size
