"""Describes and changes a panel's settings other than its kernel. Which ones it has depends on the task.

There are two kinds. The parameters C, ν and ε have sliders. The choices are menus: how many classes are
combined, which pair of them is shown, the formulation, a soft or hard margin, and the class weights. Except
for C and the margin, all of them are stored in the panel's `Setup`.

A `path` is the name of the panel's field that holds a setting. `index` is the panel's place in
`scene.panels`. Nothing here changes the scene itself: a function such as `set_nu` returns an edit that does.
"""

import math
from typing import Literal

import numpy as np

from core.formulations.formulation import NU
from core.formulations.many_classes import nu_limit
from core.formulations.nu_svm import check_nu
from core.kernels.base import Parameter
from core.models.vote import Pair, machine_pairs
from explorer.plane.models import panel_weights, uses_nu
from explorer.scene.class_pair import pair_title
from explorer.scene.edits import SetCost, SetSetup
from explorer.scene.panel import PANEL_PARAMETERS, Panel, ParameterPath, Setup
from explorer.scene.protocol.frames import OwnSlider, PanelChoice
from explorer.scene.scene import Scene
from explorer.scene.validation import validated

CLASS_WEIGHT_PARAMETER = Parameter("weight", 0.01, 100)
SCHEME_TITLES = {"ovo": "One-vs-one", "ovr": "One-vs-rest"}
CLASS_WEIGHT_TITLES = {"equal": "Equal", "balanced": "Balanced", "own": "By hand"}
ALL_CLASSES_KEY = "all"
"""The key of the menu entry that shows all classes, and not just one pair of them."""

_EPSILON_RANGE_RATIO = 1e4  # between the two ends of the slider for ε
_MIN_TARGET_SPREAD = 1e-90  # Targets that are closer together are too alike to set that slider's range.


# The parameters C, ν and ε


def panel_parameter_paths(scene: Scene, panel: Panel) -> tuple[ParameterPath, ...]:
    """Return which of C, ν and ε the panel's SVM has."""
    has_nu = uses_nu(scene, panel)
    if scene.task == "regress":
        return ("C", "nu") if has_nu else ("C", "epsilon")
    return ("nu",) if has_nu else ("C",)


def largest_nu(scene: Scene, index: int) -> float:
    """Return the largest ν for which the panel's SVM has a solution. Unequal classes bring it below 1."""
    scene = scene.whole
    if scene.task != "classify" or len(set(scene.points.target)) < 2:
        return 1.0
    weights = panel_weights(scene, index)
    if weights is None:
        weights = scene.points.weights
    scheme = scene.panels[index].multiclass if scene.mode == "many" else "ovo"
    return nu_limit(scene.points.targets, weights, scheme)


def panel_parameter(scene: Scene, index: int, path: ParameterPath) -> Parameter:
    """Return the description of C, ν or ε, with a slider range that suits the scene's points."""
    if path == "nu":
        high = largest_nu(scene, index)
        low = min(NU.low, high / 2)
        return Parameter(NU.symbol, low, high, NU.scale)
    if path == "epsilon" and len(scene.points) > 0:
        target_spread = float(np.ptp(scene.points.X[:, 1]))  # Regression predicts the second coordinate.
        if target_spread > _MIN_TARGET_SPREAD:
            high = 10.0 ** math.ceil(math.log10(target_spread))  # the next power of ten
            return Parameter("ε", high / _EPSILON_RANGE_RATIO, high, "weight")
    return PANEL_PARAMETERS[path]


def parameter_slider(path: ParameterPath, parameter: Parameter) -> OwnSlider:
    """Return the slider for C, ν or ε, in the form that is sent to the page."""
    scale: Literal["share", "log"] = "share" if path == "nu" else "log"
    return OwnSlider(path=path, symbol=parameter.symbol, scale=scale, low=parameter.low, high=parameter.high)


def parameter_sliders(scene: Scene, index: int) -> list[OwnSlider]:
    """Return a slider for each of C, ν and ε that the panel's SVM has."""
    paths = panel_parameter_paths(scene, scene.panels[index])
    return [parameter_slider(path, panel_parameter(scene, index, path)) for path in paths]


def set_setup(scene: Scene, index: int, **changes: object) -> SetSetup:
    """Return the edit that changes these fields of the panel's setup. A bad value raises an InputError."""
    setup = dict(scene.panels[index].setup) | changes
    return validated(SetSetup, {"panel": index, "setup": setup})


def set_nu(scene: Scene, index: int, nu: object) -> SetSetup:
    """Return the edit that sets ν. A ν that is too large for the classes raises an InputError."""
    edit = set_setup(scene, index, nu=nu)
    limiting_classes = "the two most unequal sides" if scene.whole.mode == "many" else "these classes"
    check_nu(edit.setup.nu, largest_nu(scene, index), limiting_classes)
    return edit


# The menus. Each entry has a key, which the page sends back, and a title, which the user sees.


def _pair_key(pair: Pair) -> str:
    """Return a pair's key in the menu: the indices of its two classes, such as "0 2"."""
    return f"{pair.negative} {pair.positive}"


def pair_titles(scene: Scene, index: int) -> dict[str, str]:
    """Return the title of each pair of classes that the panel can show alone, by the pair's key."""
    scene = scene.whole
    classes = list(range(len(scene.classes)))
    pairs = machine_pairs(classes, scene.panels[index].multiclass)
    return {_pair_key(pair): pair_title(scene, pair) for pair in pairs}


def panel_menus(scene: Scene, index: int) -> list[PanelChoice]:
    """Return the menus that apply to the scene's task, each with the panel's present choice."""
    scene = scene.whole
    panel = scene.panels[index]
    menus = []
    if scene.mode == "many":
        menus.append(_scheme_menu(panel))
        menus.append(_pair_menu(scene, index))
    if scene.task != "novelty":
        menus.append(_formulation_menu(scene, panel))
    if scene.task == "classify" and not uses_nu(scene, panel):
        menus.append(_margin_menu(panel))
    if scene.task == "classify":
        menus.append(_class_weight_menu(panel))
    return menus


def _scheme_menu(panel: Panel) -> PanelChoice:
    entries = list(SCHEME_TITLES.items())
    return PanelChoice(path="multiclass", label="Machines", value=panel.multiclass, choices=entries)


def _pair_menu(scene: Scene, index: int) -> PanelChoice:
    pair = scene.panel_pair(index)
    selected_key = ALL_CLASSES_KEY if pair is None else _pair_key(pair)
    entries = [(ALL_CLASSES_KEY, "All classes"), *pair_titles(scene, index).items()]
    return PanelChoice(path="pair", label="Show", value=selected_key, choices=entries)


def _formulation_menu(scene: Scene, panel: Panel) -> PanelChoice:
    if scene.task == "regress":
        entries = [("c-svm", "ε-regression"), ("nu-svm", "ν-regression")]
    else:
        entries = [("c-svm", "C-SVM"), ("nu-svm", "ν-SVM")]
    return PanelChoice(path="formulation", label="Formulation", value=panel.formulation, choices=entries)


def _margin_menu(panel: Panel) -> PanelChoice:
    entries = [("soft", "Soft margin"), ("hard", "Hard margin (C = ∞)")]
    return PanelChoice(
        path="margin", label="Margin", value="hard" if panel.C == "inf" else "soft", choices=entries
    )


def set_hard_margin(scene: Scene, index: int, is_hard: bool) -> SetCost:
    """Return the edit that makes C infinite, or that gives an infinite C its default value again."""
    if is_hard:
        return SetCost(panel=index, C="inf")
    C = scene.panels[index].C
    return SetCost(panel=index, C=Panel().C if C == "inf" else C)


def _class_weight_menu(panel: Panel) -> PanelChoice:
    if panel.class_weight == "balanced":
        selected_key = "balanced"
    elif panel.class_weight:
        selected_key = "own"
    else:
        selected_key = "equal"
    entries = list(CLASS_WEIGHT_TITLES.items())
    return PanelChoice(path="class_weight", label="Class weights", value=selected_key, choices=entries)


def edit_for_menu_choice(scene: Scene, index: int, path: str, key: str) -> SetSetup | None:
    """Return the edit for picking an entry from a menu, or None if the panel no longer offers that entry.

    If ν is larger than the new choice allows, the edit lowers ν too.
    """
    is_offered = any(menu.path == path and key in dict(menu.choices) for menu in panel_menus(scene, index))
    if not is_offered:
        return None

    changes = {path: _setup_value(scene, scene.panels[index], path, key)}
    edit = set_setup(scene, index, **changes)
    if edit.setup.formulation == "c-svm":
        return edit
    changes["nu"] = min(edit.setup.nu, _largest_nu_with_setup(scene, index, edit.setup))
    return set_setup(scene, index, **changes)


def _setup_value(scene: Scene, panel: Panel, path: str, key: str) -> object:
    """Return the value that the panel stores for this entry of a menu."""
    if path == "pair":
        if key == ALL_CLASSES_KEY:
            return None
        negative, positive = key.split()
        return int(negative), int(positive)
    if path == "class_weight" and key == "equal":
        return ()
    if path == "class_weight" and key == "own":
        weights_so_far = () if panel.class_weight == "balanced" else panel.class_weight
        return weights_so_far or (1.0,) * len(scene.classes)
    return key


def _largest_nu_with_setup(scene: Scene, index: int, setup: Setup) -> float:
    """Return the largest ν that the panel would allow if it had this setup."""
    plain_scene = scene.whole.model_copy()  # `scene` may be a derived one, whose panels only record reads.
    panels = [panel.model_copy(update=dict(setup)) for panel in plain_scene.panels]
    return largest_nu(plain_scene.model_copy(update={"panels": panels}), index)
