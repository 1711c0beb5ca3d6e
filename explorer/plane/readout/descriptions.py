"""Puts a panel's kernel and settings into words, for its heading, for saved figures and for screen readers.

`index` is the panel's place in `scene.panels`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.kernels import Kernel, Mapped
from explorer.plane.models import pad_class_weights
from explorer.plane.panel_setup import panel_parameter_paths
from explorer.plane.readout.statistic_rows import NO_VALUE
from explorer.scene.class_pair import pair_title
from explorer.scene.panel import PANEL_PARAMETERS
from explorer.scene.scene import Scene
from explorer.ui.notation import in_notation, plain_formula
from explorer.ui.number_format import format_number

_MAX_LISTED_CLASS_WEIGHTS = 4


class _KernelTexts(NamedTuple):
    expression: str  # the right side of k(x, z) = …, in plain characters
    as_typed: str  # such as "rbf(gamma=1)"


@lru_cache(maxsize=256)
def _kernel_texts(kernel: Kernel) -> _KernelTexts:
    """Return the kernel's two texts. They are cached, because each frame of a drag asks for the same ones."""
    latex = kernel.latex()
    for _, part in kernel.walk():
        if isinstance(part, Mapped) and part.is_typed:
            latex += rf", \phi(x) = {part.feature_map.latex}"
    return _KernelTexts(plain_formula(latex), str(kernel))


def kernel_formula(kernel: Kernel) -> str:
    """Return the kernel's definition as plain text, starting with "k(x, z) = " in the user's notation."""
    return in_notation(f"@k(x, z) = {_kernel_texts(kernel).expression}")


def describe_model_kind(scene: Scene, index: int) -> str:
    """Return what sets the panel's model apart from a plain C-SVM, such as "One-vs-one · ν-SVM".

    The text is empty if nothing does.
    """
    scene = scene.whole
    panel = scene.panels[index]
    parts = []

    pair = scene.panel_pair(index)
    if pair is not None:
        parts.append(pair_title(scene, pair))
    elif scene.mode == "many":
        parts.append("One-vs-one" if panel.multiclass == "ovo" else "One-vs-rest")

    if scene.task != "novelty" and panel.formulation == "nu-svm":
        parts.append("ν-regression" if scene.task == "regress" else "ν-SVM")

    if scene.task == "classify" and panel.class_weight:
        if panel.class_weight == "balanced":
            parts.append("Balanced")
        else:
            weights = pad_class_weights(panel.class_weight, len(scene.classes))
            parts.append(_describe_class_weights(weights))
    return " · ".join(parts)


def _describe_class_weights(weights: list[float]) -> str:
    """Return a text such as "Class weights 1 : 5". It has no numbers if there are too many to list."""
    if len(weights) > _MAX_LISTED_CLASS_WEIGHTS:
        return "Class weights"
    ratio = " : ".join(format_number(weight) for weight in weights)
    return f"Class weights {ratio}"


def describe_settings(scene: Scene, index: int) -> str:
    """Return all of the panel's settings except its kernel, such as "C = 10, One-vs-one"."""
    panel = scene.panels[index]
    parts = []
    for path in panel_parameter_paths(scene, panel):
        value = float(getattr(panel, path))  # C may be the text "inf".
        parts.append(f"{PANEL_PARAMETERS[path].symbol} = {format_number(value)}")
    model_kind = describe_model_kind(scene, index)
    if model_kind:
        parts.append(model_kind)
    return ", ".join(parts)


def screen_reader_summary(scene: Scene, index: int, rows: list[tuple[str, str]]) -> str:
    """Return the whole panel in words, for screen readers. `rows` is its table of numbers."""
    kernel_text = _kernel_texts(scene.panels[index].parsed_kernel).as_typed
    numbers = "; ".join(f"{name} {value}" for name, value in rows if value != NO_VALUE)
    return (
        f"Kernel {kernel_text}, {describe_settings(scene, index)}. {_describe_point_counts(scene)}. {numbers}"
    )


def _describe_point_counts(scene: Scene) -> str:
    """Return a text such as "30 points", or in classification "10 points of A, 12 of B and 8 of C"."""
    if scene.task != "classify":
        return f"{len(scene.points)} points"
    phrases = []
    for class_index, name in enumerate(scene.classes):
        count = np.count_nonzero(scene.points.targets == class_index)
        if class_index == 0:
            phrases.append(f"{count} points of {name}")
        else:
            phrases.append(f"{count} of {name}")
    return f"{', '.join(phrases[:-1])} and {phrases[-1]}"
