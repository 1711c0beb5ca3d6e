"""The view "Gradient descent", which minimises the primal objective directly, and compares that with SMO."""

import math

import numpy as np

from core.analysis.gradient_descent import Descent, gradient_descent
from core.kernels import Linear
from explorer.cache import Cache, ResultCache
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.plane.models import uses_nu
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import Edit, SetCost
from explorer.scene.protocol.blocks import Chart
from explorer.scene.protocol.reactions import react_with_edits
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row
from explorer.ui.controls import action_button, button
from explorer.ui.number_format import format_number, format_vector
from explorer.ui.options import SliderOption
from explorer.ui.style import colour
from explorer.views import tabs
from explorer.views.chords import clip_line_to_window
from explorer.views.context import Context
from explorer.views.optimisation.replay import record_replay
from explorer.views.view import Requirement, View

STEP_COUNT = 100
STEP = SliderOption("descent-step", default=10, low=0, high=STEP_COUNT)
_FAR_FROM_OPTIMUM = 1.1  # times its objective

_descents: Cache[Descent] = ResultCache(32)


def _descent(context: Context) -> Descent:
    svm = context.svm
    return _descents.get_or_compute(
        svm.key, lambda: gradient_descent(svm.X, svm.y, context.fit.bounds, STEP_COUNT)
    )


def current_objective(context: Context) -> float | None:
    """Return the objective at the step that the slider is at, or None if the panel does not suit the view."""
    if not _is_linear_and_soft(context.scene):
        return None
    return float(_descent(context).objective[int(STEP.read(context.scene))])


def _objectives_chart(context: Context, descent: Descent, step: int) -> Chart:
    frames = [frame for frame in record_replay(context).frames if frame.steps <= STEP_COUNT]
    smo_steps = [frame.steps for frame in frames]
    optimum = context.fit.primal
    traces = [
        charts.line(np.arange(STEP_COUNT + 1), descent.objective, "gradient descent: primal", "accent"),
        charts.line(smo_steps, [frame.dual for frame in frames], "SMO: dual", "alpha", dash="dash"),
        charts.line([0, STEP_COUNT], [optimum, optimum], "optimum", "muted", width=1, dash="dot"),
        charts.dots(np.array([[step, descent.objective[step]]]), {"size": 10, "color": colour("accent")}),
    ]
    figure = charts.figure(traces, charts.axis("steps"), charts.axis("objective", rangemode="tozero"))
    return chart("descent", figure, "Gradient descent and SMO approach the optimum from opposite sides")


def render(context: Context) -> Blocks:
    scene = context.scene
    descent = _descent(context)
    step = int(STEP.read(scene))
    yield row(action_button("Play", "play", STEP.name, "primary play"), STEP.control(scene, "Steps"))
    yield main_figure(_objectives_chart(context, descent, step))
    yield facts(
        ("objective", format_number(descent.objective[step])),
        ("the optimum", format_number(context.fit.primal)),
        ("@w", format_vector(descent.w[step])),
        ("@b", format_number(descent.b[step], 3)),
    )
    yield note(
        "The purple line is where gradient descent has got to, and the other solid line is the optimum. "
        "Gradient descent lowers the primal objective from above, and SMO raises the dual from below.",
        "quiet",
    )
    if descent.objective[-1] > _FAR_FROM_OPTIMUM * context.fit.primal:
        yield note(
            f"Here {STEP_COUNT} steps are not enough. Gradient descent is slow if C is large, "
            "or if the points are far from the origin."
        )


def overlay(context: Context) -> Overlay:
    if context.window is None:
        return Overlay()
    descent = _descent(context)
    step = int(STEP.read(context.scene))
    ends = clip_line_to_window(descent.w[step], descent.b[step], context.window)
    return Overlay([marks.polyline(ends, width=3)] if len(ends) > 0 else [])


def _is_linear_and_soft(scene: Scene) -> bool:
    is_soft = uses_nu(scene, scene.panel) or math.isfinite(scene.panel.cost)
    return isinstance(scene.panel.parsed_kernel, Linear) and is_soft


def _edits_to_suit(scene: Scene) -> tuple[Edit, ...]:
    C = scene.panel.cost if math.isfinite(scene.panel.cost) else 1
    return set_kernel(scene.active, "linear"), SetCost(panel=scene.active, C=C)


VIEW = View(
    title="Gradient descent",
    group="Advanced",
    render=render,
    overlay=overlay,
    requirement=Requirement(
        is_met=_is_linear_and_soft,
        reason="Gradient descent moves a line, so it needs the linear kernel and a finite C.",
        remedy_buttons=lambda scene: [button("Use those", *_edits_to_suit(scene), look="primary")],
        remedy_for_example=lambda scene: react_with_edits(*_edits_to_suit(scene)),
    ),
    updates_during_drag=False,
    options=(STEP,),
    tabs=tabs.SOLVERS,
)
