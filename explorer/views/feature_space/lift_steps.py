"""The options and the controls of the lift's animation, which all shapes share.

The phase says how far the animation has come. It is 0, 1, 2 and 3 at the four steps, and a fraction between
them. The page's JavaScript paints and animates the figure.
"""

from functools import partial
from typing import NamedTuple

from core.errors import InputError
from core.models.fit import Fit
from explorer.scene.protocol.blocks import Button, Choice, RowItem
from explorer.scene.protocol.figures_3d import LiftFigure, LiftGeometry
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui.controls import action_button, button, choice
from explorer.ui.notation import remark_in_notation
from explorer.ui.options import ChoiceOption, NumberOption, combine_edits
from explorer.views.context import Context
from explorer.views.feature_space.lift_geometry import oblique_camera
from explorer.views.stage import camera_option

# A step's index here is its phase.
STEP_TITLES = {"plane": "Plane", "lift": "Lift", "cut": "Cut", "boundary": "Boundary"}
STEP = ChoiceOption("lift-step", choices=STEP_TITLES)
HEIGHT = NumberOption("lift", default=1, low=0, high=1)  # how far the plane is lifted, if no step is chosen
CAMERA = camera_option("lift")

_NO_TAB = ""  # A row of tabs with this value has none selected.


class AnimationPosition(NamedTuple):
    """How far the animation has come."""

    step: str | None  # a key of STEP_TITLES, or None between two steps
    phase: float


class FitAttempt(NamedTuple):
    """The selected panel's fit, if it has one. The points are lifted without a fit too."""

    fit: Fit | None
    message: str  # the fit's remark, which may be empty, or the reason why there is no fit


def read_animation_position(scene: Scene) -> AnimationPosition:
    """Return the position at which the scene's options put the animation.

    A chosen step decides it. Otherwise the height does, and the full height shows the cut as well.
    """
    step = STEP.read_if_chosen(scene)
    height = HEIGHT.read(scene)
    if step is not None:
        return _position_at(step)
    if height == 1:
        return _position_at("cut")
    if height == 0:
        return _position_at("plane")
    return AnimationPosition(step=None, phase=height)


def _position_at(step: str) -> AnimationPosition:
    return AnimationPosition(step, phase=list(STEP_TITLES).index(step))


def try_to_fit(context: Context) -> FitAttempt:
    try:
        return FitAttempt(context.fit, remark_in_notation(context.fit.remark))
    except InputError as error:
        return FitAttempt(None, str(error))


def lift_figure(scene: Scene, geometry: LiftGeometry, surface_name: str) -> LiftFigure:
    """Return the animated figure. `surface_name` is for a screen reader, such as "the cone"."""
    return LiftFigure(
        name="lift",
        pair=scene.class_pair,
        description=f"The points on {surface_name}, and the separating plane",
        lifted=geometry,
        phase=read_animation_position(scene).phase,
        camera=oblique_camera(geometry.cut),
    )


def animation_controls(scene: Scene) -> list[RowItem]:
    """Return the button that plays the animation, the tabs for its steps, and those for the camera."""
    position = read_animation_position(scene)
    selected_step = _NO_TAB if position.step is None else position.step
    return [
        _play_button(position.phase),
        choice(STEP.name, "Step", STEP_TITLES, selected_step, _go_to_step, tabs=True),
        _camera_tabs(scene),
    ]


def _go_to_step(step: str) -> Reaction:
    return react_with_edits(combine_edits(STEP.edit(step), HEIGHT.reset()))


def _play_button(phase: float) -> Button:
    """Return a button that replays the animation, or that goes on to the cut if nothing is lifted yet."""
    is_lifted = phase >= 1
    if is_lifted:
        return action_button("Play", "animate", look="primary")
    return button("Play", on_press=partial(_go_to_step, "cut"), look="primary")


def _camera_tabs(scene: Scene) -> Choice:
    preset = _NO_TAB if CAMERA.is_turned_by_hand(scene) else CAMERA.read(scene)
    return choice(
        CAMERA.name,
        "Camera",
        CAMERA.choices,
        preset,
        lambda key: react_with_edits(CAMERA.edit(key)),
        tabs=True,
    )
