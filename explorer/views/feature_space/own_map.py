"""The view "Your own feature map", in which the student types φ, and sees the mapped points beside the plane.

The panel fits a linear SVM on φ(x). With three components, the figure is the lift in 3D. With any other
number it is a second plane, in which the boundary is straight.
"""

import math

from core.kernels import Kernel, Linear, Mapped
from core.kernels.expressions.text import list_to_text
from core.kernels.feature_maps import typed_map
from core.models.fit import Fit
from explorer.plane.coefficients import b_for_display, w_for_display
from explorer.plane.marks import Overlay
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import ShowView
from explorer.scene.protocol.blocks import Button, FactList, Slider
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, facts, fold, main_figure, note, row, text
from explorer.ui.controls import button, slider
from explorer.ui.number_format import format_number, format_vector
from explorer.ui.options import ListOption
from explorer.views.context import Context
from explorer.views.feature_space import lift_steps, map_presets
from explorer.views.feature_space.landmarks import Landmark, landmark_kernel, landmark_marks, read_landmarks
from explorer.views.feature_space.mapped_chart import MAX_POINTS, mapped_chart
from explorer.views.feature_space.typed_lift import compute_typed_lift, has_typed_lift
from explorer.views.typed_kernel import KernelField
from explorer.views.view import Requirement, View

FIRST_MAP = Mapped(Linear(), "[x1, x2, x1^2 + x2^2]")

_GAMMA_EXPONENTS = (-3, 3)  # the ends of the slider for the landmarks' γ
_SYNTAX = (
    "- List the components of $@phi(x)$, with commas between them. There may be up to 50.\n"
    "- The coordinates of the point are `x1` and `x2`.\n"
    "- The operators are `+ - * / ^`.\n"
    "- The functions are `abs`, `sqrt`, `exp`, `log`, `sin`, `cos`, `tanh`, `min` and `max`."
)


def _is_linear_on_typed_map(kernel: Kernel) -> bool:
    return isinstance(kernel, Mapped) and kernel.is_typed and isinstance(kernel.kernel, Linear)


def _mapped_kernel(scene: Scene) -> Mapped:
    kernel = scene.panel.parsed_kernel
    assert isinstance(kernel, Mapped), "The view requires it."
    return kernel


def _kernel_to_text(kernel: Kernel) -> str:
    assert isinstance(kernel, Mapped), "The view requires it."
    return list_to_text(kernel.feature_map.components)


def _text_to_kernel(typed: str) -> Kernel:
    return Mapped(Linear(), f"[{list_to_text(typed_map(typed).components)}]")


FIELD = KernelField(ListOption("typed-map", length=2), "@phi(x) =", _kernel_to_text, _text_to_kernel)


def render(context: Context) -> Blocks:
    scene = context.scene
    kernel = _mapped_kernel(scene)
    yield from FIELD.blocks(scene)
    yield text(f"$$@phi(x) = {kernel.feature_map.latex}$$")
    landmarks = read_landmarks(kernel)
    if has_typed_lift(kernel):
        yield row(*lift_steps.animation_controls(scene), look="toolbar")
    if landmarks:
        yield row(
            _gamma_slider(scene, landmarks), note("Drag the purple squares to move the landmarks.", "quiet")
        )
    yield row(*map_presets.preset_buttons(scene), map_presets.suitable_points_button(scene, kernel))

    fit, message = lift_steps.try_to_fit(context)
    yield from _figure_blocks(context, kernel, fit)
    yield note(message)
    if fit is not None:
        yield _hyperplane_facts(fit)
    yield fold("What you can type", text(_SYNTAX))


def _figure_blocks(context: Context, kernel: Mapped, fit: Fit | None) -> Blocks:
    scene = context.scene
    if has_typed_lift(kernel):
        geometry = compute_typed_lift(kernel, scene.points.X, fit)
        yield main_figure(lift_steps.lift_figure(scene, geometry, "their surface"), look="low")
        yield note("Drag the figure to turn it. Each axis has a scale of its own.", "quiet")
        return
    rows = context.sample_rows(MAX_POINTS)
    kernel.check_inputs(scene.whole.points.X)
    yield main_figure(mapped_chart(scene, kernel, rows, fit), look="low")
    yield context.sampling_note(rows)


def _gamma_slider(scene: Scene, landmarks: list[Landmark]) -> Slider:
    def set_gamma(exponent: float) -> Reaction:
        gamma = float(f"{10**exponent:.2g}")
        changed = [landmark._replace(gamma=gamma) for landmark in landmarks]
        return react_with_edits(set_kernel(scene.active, landmark_kernel(changed)))

    gamma = landmarks[0].gamma
    low, high = _GAMMA_EXPONENTS
    position = min(math.log10(max(gamma, 10**low)), high)
    return slider("landmark-gamma", "γ", position, low, high, 0.05, set_gamma, displayed_value=gamma)


def _hyperplane_facts(fit: Fit) -> FactList:
    return facts(
        ("@w", format_vector(w_for_display(fit))),
        ("@b", format_number(b_for_display(fit), 3)),
        ("margin 1/‖@w‖", format_number(fit.margin, 3)),
        ("exact values", button("Open the solution", ShowView(view="solution"), look="link")),
    )


def overlay(context: Context) -> Overlay:
    """Draw the landmarks' handles, and send the lift's geometry along, so that it follows a drag."""
    scene = context.scene
    kernel = _mapped_kernel(scene)
    plane_marks = [] if context.window is None else landmark_marks(read_landmarks(kernel), context.window)
    if not has_typed_lift(kernel):
        return Overlay(plane_marks)
    fit, _ = lift_steps.try_to_fit(context)
    return Overlay(plane_marks, lifted=compute_typed_lift(kernel, scene.points.X, fit))


def _starting_buttons(scene: Scene) -> list[Button]:
    """Return the ways to a typed map. A map that the panel has inside another kernel is kept."""
    kernel = scene.panel.parsed_kernel
    if isinstance(kernel, Mapped) and kernel.is_typed:
        first = button(
            "Use the linear kernel on this map", set_kernel(scene.active, Mapped(Linear(), kernel.map))
        )
    else:
        first = button("Type my own map", set_kernel(scene.active, FIRST_MAP))
    return [first.model_copy(update={"look": "primary"}), *map_presets.preset_buttons(scene)]


def _shows_first_example(scene: Scene) -> bool:
    """Tell whether the scene is as the view first sets it up. A map that the user has typed is their work."""
    has_first_map = scene.panel.parsed_kernel == map_presets.LINE.kernel_for(scene)
    return has_first_map and map_presets.shows_preset_points(scene)


VIEW = View(
    title="Your own feature map",
    summary="Type φ, and see the points move",
    group="Main views",
    render=render,
    overlay=overlay,
    requirement=Requirement(
        is_met=lambda scene: _is_linear_on_typed_map(scene.panel.parsed_kernel),
        reason="This view gives the panel a linear SVM on features that you type. Choose a first map.",
        remedy_buttons=_starting_buttons,
        remedy_for_example=lambda scene: map_presets.use_preset(scene, map_presets.LINE),
        shows_view_example=_shows_first_example,
    ),
    options=(FIELD.option, lift_steps.STEP, lift_steps.HEIGHT, lift_steps.CAMERA),
)
