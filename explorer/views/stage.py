"""The options that every view has: its stage, its camera, and whether it is bare.

The stage is the part of the browser's window that the plane (the plot of the points) and the open view's
figure share. Its option says how they share it. The camera's option says from where a 3D figure is seen.
The page itself sets both, and the scene keeps them separately for each view. Only a lesson makes a view bare.
"""

from dataclasses import dataclass

import numpy as np

from explorer.scene.scene import Scene
from explorer.ui.options import ChoiceOption, SwitchOption, is_list_of_numbers

STAGES = {
    "figure": "The figure takes the room",
    "plane": "The plane takes the room",
    "alone": "The figure is shown alone",
    "closed": "The view only draws on the plane",
}
CAMERA_PRESETS = {"oblique": "Oblique", "above": "From above", "edge": "Edge-on"}


def stage_option(view_name: str) -> ChoiceOption:
    """Return the option that says how the plane and the figure share the screen while this view is open."""
    return ChoiceOption(f"stage-{view_name}", choices=STAGES)


def is_pane_closed(scene: Scene, view_name: str) -> bool:
    """Tell whether the scene hides this view's pane, so that the view only draws on the plane."""
    return stage_option(view_name).read_if_chosen(scene) == "closed"


def bare_option(view_name: str) -> SwitchOption:
    """Return the option that leaves only this view's figure, without its controls, numbers and formulas."""
    return SwitchOption(f"bare-{view_name}")


@dataclass(frozen=True)
class CameraOption(ChoiceOption):
    """The camera of a 3D figure: a preset's key, or a list once the user has turned the figure by hand.

    The list begins with the azimuth and the elevation, in radians.
    """

    def is_turned_by_hand(self, scene: Scene) -> bool:
        return isinstance(self.stored_value(scene), list)

    def read_angles(self, scene: Scene) -> tuple[float, float] | None:
        """Return the azimuth and the elevation, or None if the scene holds no valid list."""
        stored = self.stored_value(scene)
        if not (isinstance(stored, list) and len(stored) >= 2 and is_list_of_numbers(stored)):
            return None
        azimuth, elevation = np.array(stored[:2], float)
        return azimuth, elevation.clip(-np.pi / 2, np.pi / 2)


def camera_option(view_name: str) -> CameraOption:
    """Return the option for the camera of this view's 3D figure. Only the view "lift" offers the presets."""
    return CameraOption(f"camera-{view_name}", choices=CAMERA_PRESETS)
