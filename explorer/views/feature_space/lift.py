"""The view "The kernel trick in 3D", for kernels whose feature space has three dimensions.

The student sees an animation in four steps. The points start in the plane. The feature map φ lifts them onto
a cone, a bowl, or the surface of a typed map. A flat plane cuts that shape between the classes. Last, the cut
drops back as the SVM's curved boundary. This teaches that a kernel SVM is a linear SVM in feature space.

`lift_geometry.py` computes the geometry, and `lift_steps.py` has the controls of the animation.
"""

from functools import partial

from core.kernels import Mapped
from core.models.fit import Fit
from explorer.data import generated_points
from explorer.data.replacing import replace_with_notice
from explorer.plane import readout
from explorer.plane.coefficients import b_for_display, w_for_display
from explorer.plane.fixes import FIX_ACTIONS
from explorer.plane.marks import Overlay
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import ShowView
from explorer.scene.protocol.blocks import Button, Choice, FactList
from explorer.scene.protocol.figures_3d import LiftGeometry
from explorer.scene.protocol.frames import FixName
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, facts, main_figure, note, row, text
from explorer.ui.controls import button, choice
from explorer.ui.number_format import format_number, format_vector
from explorer.views.context import Context
from explorer.views.feature_space.lift_geometry import (
    BOWL,
    CONE,
    SHAPES,
    Shape,
    compute_lift,
    name_curves,
)
from explorer.views.feature_space.lift_steps import HEIGHT, STEP, animation_controls, lift_figure, try_to_fit
from explorer.views.feature_space.typed_lift import can_lift, compute_typed_lift
from explorer.views.view import Requirement, View

# For each shape, a generator whose classes a flat cut through that shape separates.
_SUITABLE_GENERATORS = {CONE: "ellipse", BOWL: "disc"}


def _geometry(scene: Scene, fit: Fit | None) -> LiftGeometry:
    kernel = scene.panel.parsed_kernel
    if isinstance(kernel, Mapped) and kernel.is_typed:
        return compute_typed_lift(kernel, scene.points.X, fit)
    return compute_lift(SHAPES[kernel], scene.points.X, fit)


def render(context: Context) -> Blocks:
    scene = context.scene
    kernel = scene.panel.parsed_kernel
    fit, fit_message = try_to_fit(context)
    geometry = _geometry(scene, fit)
    if isinstance(kernel, Mapped) and kernel.is_typed:
        yield main_figure(lift_figure(scene, geometry, "their surface"), look="tall")
        yield row(*animation_controls(scene), button("Change the map", ShowView(view="map")), look="toolbar")
        yield note(fit_message)
        yield text(
            f"$@phi(x) = {kernel.feature_map.latex}$ bends the plane. Each axis has a scale of its own."
        )
        return

    shape = SHAPES[kernel]
    yield main_figure(lift_figure(scene, geometry, f"the {shape.name}"), look="tall")
    yield row(*animation_controls(scene), _shape_tabs(scene, shape), look="toolbar")
    yield from _advice_blocks(scene, shape, fit, fit_message)
    yield text(
        f"$@phi(x) = {shape.latex}$ bends the plane into a {shape.name}, where the boundary is a flat cut."
    )
    if fit is not None:
        yield _plane_facts(shape, geometry, fit)

    hint = "Drag the figure to turn it; pinch, or Ctrl and the wheel, to zoom."
    if shape is BOWL:
        hint += " The height has a scale of its own."
    yield note(hint, "quiet")


def _shape_tabs(scene: Scene, current_shape: Shape) -> Choice:
    shapes_by_name: dict[str, Shape] = {shape.name: shape for shape in SHAPES.values()}

    def on_change(name: str) -> Reaction:
        if name == current_shape.name:
            return Reaction()
        return _switch_to_shape(scene, shapes_by_name[name])

    titles = {name: name.title() for name in shapes_by_name}
    return choice("shape", "Shape", titles, current_shape.name, on_change, tabs=True)


def _switch_to_shape(scene: Scene, shape: Shape) -> Reaction:
    """Give the panel the shape's kernel. If the points are only an example, load some that suit it."""
    kernel_edit = set_kernel(scene.active, shape.kernel)
    if not generated_points.is_example(scene):
        return react_with_edits(kernel_edit)
    return replace_with_notice(scene, generated_points.example_data(_SUITABLE_GENERATORS[shape]), kernel_edit)


def _advice_blocks(scene: Scene, shape: Shape, fit: Fit | None, fit_message: str) -> Blocks:
    """Yield the reason why the fit is poor or missing, if it is, and buttons that can improve it."""
    advice = readout.Remark()
    if fit is not None and shape is CONE:
        advice = readout.quadratic_kernel_remark(fit)

    def load_suitable_points() -> Reaction:
        return replace_with_notice(scene, generated_points.example_data(_SUITABLE_GENERATORS[shape]))

    buttons = [_fix_button(scene, name) for name in advice.fixes]
    if fit is None or fit.training_error > readout.POOR_TRAINING_ERROR:
        buttons.append(button(f"Load points that suit the {shape.name}", on_press=load_suitable_points))
    yield note(advice.text or fit_message)
    if buttons:
        yield row(*buttons)


def _fix_button(scene: Scene, name: FixName) -> Button:
    """Return a button for one of the app's standard fixes for a poor fit."""
    fix = FIX_ACTIONS[name]
    return button(fix.label, on_press=lambda: react_with_edits(*fix.edits(scene, scene.active)))


def _plane_facts(shape: Shape, geometry: LiftGeometry, fit: Fit) -> FactList:
    cut_name = "none" if geometry.cut is None else name_curves(shape, geometry.radius, fit).cut
    return facts(
        ("the plane's @w", format_vector(w_for_display(fit))),
        ("@b", format_number(b_for_display(fit), 3)),
        ("the cut", cut_name),
    )


def overlay(context: Context) -> Overlay:
    """Send the geometry along with each picture of the plane, so that the 3D figure follows a drag."""
    return Overlay(lifted=_geometry(context.scene, try_to_fit(context).fit))


def _buttons_for_other_kernel(scene: Scene) -> list[Button]:
    return [
        button("Lift onto a cone: ⟨x, z⟩²", on_press=partial(_switch_to_shape, scene, CONE), look="primary"),
        button("Lift onto a bowl", on_press=partial(_switch_to_shape, scene, BOWL)),
        button("Type your own map", ShowView(view="map")),
        button("Show this kernel's f(x) in 3D", ShowView(view="surface")),
    ]


# What the view requires of the scene, and what it offers if that is missing.
NEED = Requirement(
    is_met=lambda scene: can_lift(scene.panel.parsed_kernel),
    reason="This picture needs the cone, the bowl, or your own feature map with exactly three dimensions.",
    remedy_buttons=_buttons_for_other_kernel,
    remedy_for_example=lambda scene: _switch_to_shape(scene, CONE),
)
VIEW = View(
    title="The kernel trick in 3D",
    summary="Lift the plane, and cut it flat",
    group="Main views",
    render=render,
    overlay=overlay,
    requirement=NEED,
    updates_during_drag=False,
    options=(STEP, HEIGHT),
)
