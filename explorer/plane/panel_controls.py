"""Answers the controls of a panel: its kernel's sliders, typed values, and the comparison of kernels.

Nothing here changes the scene. A function returns edits, which the page then applies, or a `Reaction`, which
holds edits and a message for the user. `index` is the panel's place in `scene.panels`.

A `path` names one of the panel's numbers: "C", "nu", "epsilon", a class's weight such as "weight-0", or one
of the keys of `Kernel.parameters_by_path()`.
"""

import math
from functools import lru_cache

from core.errors import InputError
from core.kernels import Kernel
from core.kernels.base import Parameter
from explorer.data import generated_points
from explorer.data.replacing import UNDO_HINT, edits_to_show
from explorer.data.typed_numbers import parse_typed_weight, read_number
from explorer.plane import panel_setup
from explorer.plane.kernel_names import parameter_labels
from explorer.plane.models import pad_class_weights
from explorer.scene.base_types import MAX_PANELS
from explorer.scene.edits import (
    CompareKernels,
    Edit,
    SetCost,
    SetKernel,
    SetSetup,
)
from explorer.scene.panel import PANEL_PARAMETERS
from explorer.scene.protocol.frames import KernelSlider, SliderRange
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene
from explorer.scene.validation import validated
from explorer.ui.options import ListOption

COMPARISON_KERNELS = ("linear", "quadratic", "poly(degree=4, gamma=1, coef0=1)", "rbf(gamma=1)")
"""The kernels of the four panels that are shown when the user asks to compare kernels."""
# Novelty detection compares RBF kernels instead, because the other kernels seldom enclose any points.
_NOVELTY_COMPARISON_KERNELS = ("rbf(gamma=0.1)", "rbf(gamma=0.5)", "rbf(gamma=2)", "rbf(gamma=10)")

# The kernel's sliders


def slider_range(parameter: Parameter) -> SliderRange:
    """Return a parameter's symbol, scale and range, in the form that is sent to the page."""
    fields = {name: getattr(parameter, name) for name in SliderRange.model_fields}
    return SliderRange(**fields)


@lru_cache(maxsize=256)
def kernel_sliders(kernel: Kernel, resolved_kernel: Kernel) -> list[KernelSlider]:
    """Return a slider for each of the kernel's numbers.

    `resolved_kernel` is the same kernel with a number in place of gamma="scale". The sliders show its values.
    """
    labels = parameter_labels(kernel)
    controls = []
    for path, (parameter, value) in resolved_kernel.parameters_by_path().items():
        before, after = _text_around_number(kernel, path)
        range_fields = dict(slider_range(parameter))
        range_fields["symbol"] = labels[path]
        controls.append(KernelSlider(**range_fields, path=path, value=value, before=before, after=after))
    return controls


def _text_around_number(kernel: Kernel, path: str) -> tuple[str, str]:
    """Return the kernel's text before and after one of its numbers, such as "rbf(gamma=" and ")".

    The page puts a slider's value between the two, so it can write the new kernel without asking the server.
    """
    # With the number set to 1 and to 2, the two texts differ in exactly one character.
    text_with_1 = str(kernel.with_value(path, 1))
    text_with_2 = str(kernel.with_value(path, 2))
    differs = [first != second for first, second in zip(text_with_1, text_with_2, strict=True)]
    position = differs.index(True)
    return text_with_1[:position], text_with_1[position + 1 :]


# Setting a kernel or a number. A value that is not allowed raises an InputError.


def set_kernel(index: int, kernel: Kernel | str) -> SetKernel:
    """Return the edit that gives the panel this kernel."""
    return validated(SetKernel, {"panel": index, "kernel": str(kernel)})


def set_parameter(scene: Scene, index: int, path: str, value: float | str) -> Edit:
    """Return the edit that sets one of the panel's numbers."""
    if path == "C":
        return validated(SetCost, {"panel": index, "C": value})
    if path == "nu":
        return panel_setup.set_nu(scene, index, value)
    if path == "epsilon":
        return panel_setup.set_setup(scene, index, epsilon=value)
    weight_paths = _class_weight_paths(scene)
    if path in weight_paths:
        return _set_class_weight(scene, index, weight_paths.index(path), value)
    return set_kernel(index, scene.panels[index].parsed_kernel.with_value(path, value))


def _class_weight_paths(scene: Scene) -> list[str]:
    return [f"weight-{class_index}" for class_index in range(len(scene.classes))]


def _set_class_weight(scene: Scene, index: int, class_index: int, weight: float | str) -> SetSetup:
    """Return the edit that sets one class's weight. Other weights that were not set by hand become 1."""
    class_weight = scene.panels[index].class_weight
    set_by_hand = () if class_weight == "balanced" else class_weight
    weights: list[float | str] = list(pad_class_weights(set_by_hand, len(scene.classes)))
    weights[class_index] = weight
    return panel_setup.set_setup(scene, index, class_weight=weights)


def edit_for_control_text(scene: Scene, index: int, path: str, text: str) -> Edit | None:
    """Return the edit for the text that one of the panel's controls sent, or None if that control is gone.

    The text is a number that the user typed, or the key of an entry that the user picked from a menu.
    """
    if path in _class_weight_paths(scene):
        return set_parameter(scene, index, path, parse_typed_weight(text, "A class's weight"))

    parameter = _parameters_by_path(scene, index).get(path)
    if path == "margin":
        return panel_setup.set_hard_margin(scene, index, is_hard=text == "hard")
    if parameter is None:
        return panel_setup.edit_for_menu_choice(scene, index, path, text)
    if not text.strip():
        raise InputError(f"{parameter.symbol} must be a number; it is empty.")
    value = _read_number_or_word(text)
    if path != "epsilon":  # The edit itself checks ε.
        value = parameter.checked(parameter.symbol, value)
    return set_parameter(scene, index, path, value)


def _parameters_by_path(scene: Scene, index: int) -> dict[str, Parameter]:
    """Return the descriptions of the kernel's numbers, and of C, ν and ε."""
    kernel_numbers = scene.panels[index].parsed_kernel.parameters_by_path()
    parameters = {path: parameter for path, (parameter, _) in kernel_numbers.items()}
    parameters.update(PANEL_PARAMETERS.items())
    return parameters


def _read_number_or_word(text: str) -> float | str:
    """Return the number in a typed text, or else its word, such as "scale". Infinity is the word "inf"."""
    number = read_number(text)
    if number is None:
        return text.strip().strip('"').lower()
    if number == math.inf:
        return "inf"
    return number


# Comparing kernels


_BEFORE_COMPARING = ListOption("before-comparing", length=2)
"""This option holds the name of the example that the comparison replaced, or "" if none, and the kernel."""
_COMPARISON_EXAMPLE = "bullseye"


def _shown_example(scene: Scene) -> str:
    """Return the name of the two-class example that the scene shows, or "" if it shows other points."""
    if scene.source and scene.mode == "two" and generated_points.is_example(scene):
        return scene.source.generator
    return ""


def _stop_comparing(scene: Scene) -> Reaction:
    """Keep one panel. It gets the kernel and the example from before the comparison, if those are known."""
    example, kernel = _BEFORE_COMPARING.read(scene) or ("", scene.panel.kernel)
    edits: list[Edit] = [_BEFORE_COMPARING.reset()]
    if example in generated_points.EXAMPLES and _shown_example(scene) == _COMPARISON_EXAMPLE:
        edits += edits_to_show(scene, generated_points.example_data(str(example)))
    edits.append(validated(CompareKernels, {"kernels": [kernel]}))
    return Reaction(edits=tuple(edits), message=f"One panel stays. {UNDO_HINT}")


def compare_kernels(scene: Scene) -> Reaction:
    """Replace the panels by four that have different kernels.

    The user's own points stay. The app's example points give way to points that tell the kernels apart.
    If there are four panels already, this goes back to one.
    """
    if len(scene.panels) == MAX_PANELS:
        return _stop_comparing(scene)
    kernels = _NOVELTY_COMPARISON_KERNELS if scene.task == "novelty" else COMPARISON_KERNELS
    example = _shown_example(scene)
    edits: list[Edit] = [_BEFORE_COMPARING.edit([example, scene.panel.kernel])]
    if example:
        edits += edits_to_show(scene, generated_points.example_data(_COMPARISON_EXAMPLE))
    edits.append(CompareKernels(kernels=kernels))

    # Work is lost if there are several panels, or a custom kernel, which has no title.
    old_kernels = tuple(panel.kernel for panel in scene.panels)
    loses_work = old_kernels != kernels and (len(old_kernels) > 1 or not scene.panel.parsed_kernel.title)
    if loses_work:
        message = f"These four kernels replace yours. {UNDO_HINT}"
    elif example:
        message = "On these new points the kernels differ clearly. Press Compare again to go back."
    else:
        message = ""
    return Reaction(edits=tuple(edits), message=message)
