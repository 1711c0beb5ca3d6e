"""The ready-made feature maps that the view "Your own feature map" offers, each with points that suit it."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from core.kernels import Linear, Mapped
from explorer.data import generated_points
from explorer.data.replacing import replace_with_notice
from explorer.plane.panel_controls import set_kernel
from explorer.scene.points import Points
from explorer.scene.protocol.blocks import Button
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Data, Scene
from explorer.scene.window import Window
from explorer.ui.controls import button
from explorer.views.feature_space.landmarks import landmark_kernel, read_landmarks, suitable_landmarks


class Preset(NamedTuple):
    title: str
    kernel_for: Callable[[Data], Mapped]
    data: Callable[[], Data]


@cache
def _points_on_a_line() -> Data:
    """Return points on the horizontal axis, with one class between the two halves of the other."""
    x = np.arange(-4.0, 5.0)
    points = Points.from_arrays(np.column_stack([x, np.zeros(len(x))]), np.where(np.abs(x) <= 2, 1.0, -1.0))
    return Data(points=points, window=Window(x=(-5, 5), y=(-2, 2)))


@cache
def _xor_points() -> Data:
    return generated_points.generate_scene("xor", size=60, seed=0).data


def _fixed_map(components: str) -> Callable[[Data], Mapped]:
    return lambda data: Mapped(Linear(), components)


LINE = Preset("x → (x, x²)", _fixed_map("[x1, x1^2]"), _points_on_a_line)
LANDMARKS = Preset("Two landmarks", lambda data: landmark_kernel(suitable_landmarks(data)), _xor_points)
SADDLE = Preset("A saddle in 3D", _fixed_map("[x1, x2, x1*x2]"), _xor_points)
PRESETS = (LINE, LANDMARKS, SADDLE)


def shows_preset_points(scene: Scene) -> bool:
    """Tell whether the scene holds a preset's points, and the user has left them as they were."""
    is_unchanged = len(scene.test) == 0 and generated_points.has_default_names(scene)
    return is_unchanged and any(scene.points == preset.data().points for preset in PRESETS)


def use_preset(scene: Scene, preset: Preset) -> Reaction:
    """Give the panel the preset's map. If the points are only an example, load those that suit the map."""
    if generated_points.is_example(scene.whole) or shows_preset_points(scene.whole):
        return react_with_edits(*_load_with_points(scene, preset).edits)  # No work is lost, so no message.
    return react_with_edits(set_kernel(scene.active, preset.kernel_for(scene)))


def _load_with_points(scene: Scene, preset: Preset) -> Reaction:
    data = preset.data()
    return replace_with_notice(scene, data, set_kernel(scene.active, preset.kernel_for(data)))


def preset_buttons(scene: Scene) -> list[Button]:
    return [button(preset.title, on_press=partial(use_preset, scene, preset)) for preset in PRESETS]


def suitable_points_button(scene: Scene, kernel: Mapped) -> Button | None:
    """Return a button that loads the points of the preset that is in use, unless the scene has them."""
    for preset in PRESETS:
        is_in_use = (
            bool(read_landmarks(kernel)) if preset is LANDMARKS else preset.kernel_for(scene) == kernel
        )
        if is_in_use and scene.points != preset.data().points:
            return button(
                "Load points that suit this map", on_press=partial(_load_with_points, scene, preset)
            )
    return None
