"""Defines the fixes, which are the buttons beside a remark about a panel's fit, and what each one does.

For example, the remark that no hard margin exists comes with the fix "Set C = 100".

Nothing here changes the scene. A fix gives a `Reaction`, which holds the edits that the page then applies,
and perhaps a message for the user. `index` is the panel's place in `scene.panels`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.analysis.working_settings import find_nearest_working_setting
from explorer.data.reselection import standardise_table
from explorer.plane import panel_setup
from explorer.plane.models import panel_svm, solve_cached
from explorer.plane.panel_controls import set_kernel, set_parameter
from explorer.scene.base_types import MAX_NAME_LENGTH
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.edits import (
    Edit,
    Rename,
    SetCost,
    SetWindow,
    ShiftPoints,
    reset_plane_options,
)
from explorer.scene.panel import PANEL_PARAMETERS
from explorer.scene.protocol.frames import Fix, FixName
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui.number_format import format_number

FULL_QUADRATIC = "poly(degree=2, gamma=1, coef0=1)"
"""The kernel (1 + ⟨x, z⟩)². Unlike ⟨x, z⟩², it can draw any conic, and not only those around the origin."""

_CENTRED_SUFFIX = ", centred"
_NU_STEP = 0.1
_BASE_TRIAL_SECONDS = 0.3
_POINTS_PER_TRIAL_SECOND = 6000


def _use_finite_C(scene: Scene, index: int) -> tuple[Edit, ...]:
    return (SetCost(panel=index, C=100),)


def _use_linear_kernel(scene: Scene, index: int) -> tuple[Edit, ...]:
    return (set_kernel(index, "linear"),)


def _use_rbf_kernel(scene: Scene, index: int) -> tuple[Edit, ...]:
    return (set_kernel(index, "rbf(gamma=1)"),)


def _use_full_quadratic_kernel(scene: Scene, index: int) -> tuple[Edit, ...]:
    return (set_kernel(index, FULL_QUADRATIC),)


def _use_largest_nu(scene: Scene, index: int) -> tuple[Edit, ...]:
    return (panel_setup.set_nu(scene, index, panel_setup.largest_nu(scene, index)),)


def _raise_nu(scene: Scene, index: int) -> tuple[Edit, ...]:
    """Raise ν in steps of a tenth, until w is no longer 0 or ν is as large as the classes allow."""
    panel_scene = scene_for_panel(scene, index)
    nu = scene.panels[index].nu
    limit = panel_setup.largest_nu(scene, index)
    while True:
        nu = round(nu + _NU_STEP, 9)  # Rounding keeps 0.2 + 0.1 from showing as 0.30000000000000004.
        if nu >= limit:
            return (panel_setup.set_nu(scene, index, limit),)
        model = solve_cached(panel_svm(panel_scene, index, nu=nu))
        if not any(fit.w_is_zero for fit in model.machines):
            return (panel_setup.set_nu(scene, index, nu),)


def _show_all_classes(scene: Scene, index: int) -> tuple[Edit, ...]:
    return (panel_setup.set_setup(scene, index, pair=None),)


def _standardise_columns(scene: Scene, index: int) -> tuple[Edit, ...]:
    return standardise_table(scene.whole).edits


def _centre_points(scene: Scene, index: int) -> tuple[Edit, ...]:
    """Shift all points, so that the mean of those which the panel fits is at the origin."""
    panel_points = scene_for_panel(scene, index).points
    mean = panel_points.X.mean(axis=0) if len(panel_points) > 0 else np.zeros(2)
    window = Window.around(scene.points.X - mean, scene.test.X - mean)
    edits: list[Edit] = [
        ShiftPoints(dx=-mean[0], dy=-mean[1]),
        SetWindow(window=window),
        reset_plane_options(),
    ]
    if scene.table is not None:  # The axes are named after the table's columns, whose values they now lose.
        x_name, y_name = scene.axes
        edits.append(Rename(of="axes", index=0, name=_centred_name(x_name)))
        edits.append(Rename(of="axes", index=1, name=_centred_name(y_name)))
    return tuple(edits)


def _centred_name(axis_name: str) -> str:
    """Return the axis's name with one ", centred" at its end, shortened to fit the limit on names."""
    max_length = MAX_NAME_LENGTH - len(_CENTRED_SUFFIX)
    return axis_name.removesuffix(_CENTRED_SUFFIX)[:max_length] + _CENTRED_SUFFIX


def trial_seconds(point_count: int) -> float:
    """Return the time limit for each trial fit in the search for a setting that works."""
    return _BASE_TRIAL_SECONDS + point_count / _POINTS_PER_TRIAL_SECOND


def _use_nearest_working_setting(scene: Scene, index: int) -> Reaction:
    """Change C or the kernel's numbers as little as possible, so that the SVM can be solved.

    This helps where rounding errors stop the solver, and also where the kernel's values overflow.
    """
    panel_scene = scene_for_panel(scene, index)
    panel = scene.panels[index]
    kernel = panel.parsed_kernel
    has_C = "C" in panel_setup.panel_parameter_paths(panel_scene, panel)
    C_parameter = PANEL_PARAMETERS["C"] if has_C else None
    svm = panel_svm(panel_scene, index)
    changes = find_nearest_working_setting(svm, C_parameter, trial_seconds(len(panel_scene.points)))
    message = _describe_changes(scene, index, changes)

    edits: list[Edit] = []
    if "C" in changes:
        edits.append(set_parameter(scene, index, "C", changes["C"]))
    kernel_changes = {path: value for path, value in changes.items() if path != "C"}
    if kernel_changes:
        for path, value in kernel_changes.items():
            kernel = kernel.with_value(path, value)
        edits.append(set_kernel(index, kernel))
    return Reaction(edits=tuple(edits), message=message)


def _describe_changes(scene: Scene, index: int, changes: dict[str, float]) -> str:
    """Return a message that gives the old and the new value of each number that the search changed."""
    panel = scene.panels[index]
    old_numbers = scene.resolve_kernel(panel.parsed_kernel).parameters_by_path() | {
        "C": (PANEL_PARAMETERS["C"], panel.cost)
    }
    phrases = []
    for path, new_value in changes.items():
        parameter, old_value = old_numbers[path]
        phrases.append(f"{parameter.symbol} from {format_number(old_value)} to {format_number(new_value)}")
    return f"Changed {' and '.join(phrases)}, the nearest setting that works."


class _FixAction(NamedTuple):
    label: str  # the text on the button
    edits: Callable[[Scene, int], tuple[Edit, ...]]  # gives the edits for a scene and a panel's index


FIX_ACTIONS: dict[FixName, _FixAction] = {
    "finite-C": _FixAction("Set C = 100", _use_finite_C),
    "linear": _FixAction("Use the linear kernel", _use_linear_kernel),
    "rbf": _FixAction("Use the RBF kernel", _use_rbf_kernel),
    "largest-nu": _FixAction("Use the largest ν", _use_largest_nu),
    "larger-nu": _FixAction("Raise ν", _raise_nu),
    "all-classes": _FixAction("Show all classes", _show_all_classes),
    "centre": _FixAction("Centre the data", _centre_points),
    "standardise": _FixAction("Standardise", _standardise_columns),
    "full-quadratic": _FixAction("Use (1 + ⟨x, z⟩)²", _use_full_quadratic_kernel),
}
"""Every fix except "nearest". That one is handled by itself, because it has a message as well as edits."""
_NEAREST_LABEL = "Find a setting that works"


def fix_buttons(*names: FixName) -> list[Fix]:
    """Return the buttons for these fixes, in the form that is sent to the page."""
    buttons = []
    for name in names:
        label = _NEAREST_LABEL if name == "nearest" else FIX_ACTIONS[name].label
        buttons.append(Fix(name=name, label=label))
    return buttons


def apply_fix(scene: Scene, index: int, name: FixName) -> Reaction:
    """Return the reaction to a press of this fix's button."""
    if index >= len(scene.panels):  # The panel was removed while the request waited for its turn.
        return Reaction()
    if name == "nearest":
        return _use_nearest_working_setting(scene, index)
    return react_with_edits(*FIX_ACTIONS[name].edits(scene, index))
