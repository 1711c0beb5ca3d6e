"""The feature map whose components are RBF similarities to landmarks, which the user can drag on the plane.

The landmarks exist only as numbers in the typed map: exp(−γ·((x₁ − a)² + (x₂ − b)²)) is the similarity to the
landmark (a, b). So a drag rewrites the kernel, and typing other numbers moves a landmark.
"""

import math
import re
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.kernels import Linear, Mapped
from core.kernels.expressions.text import to_text
from core.kernels.formatting import number_text
from explorer.plane import marks
from explorer.scene.protocol.frames import Mark
from explorer.scene.scene import Data
from explorer.scene.window import Window

_NUMBER = r"\(?(-?[0-9.]+(?:e[-+][0-9]+)?)\)?"
_SIMILARITY = re.compile(rf"exp\(-{_NUMBER}\*\(\(x1 - {_NUMBER}\)\^2 \+ \(x2 - {_NUMBER}\)\^2\)\)")
_STEPS_ACROSS_WINDOW = 300  # A dragged landmark gets enough decimals to tell this many places apart.
_GAP = "\0"  # marks the place of a coordinate in a kernel's text


class Landmark(NamedTuple):
    gamma: float
    x1: float
    x2: float


def _similarity_text(gamma: float, x1: str, x2: str) -> str:
    return f"exp(-{number_text(gamma)}*((x1 - ({x1}))^2 + (x2 - ({x2}))^2))"


def _landmark_text(landmark: Landmark) -> str:
    return _similarity_text(landmark.gamma, number_text(landmark.x1), number_text(landmark.x2))


def landmark_kernel(landmarks: list[Landmark]) -> Mapped:
    return Mapped(Linear(), f"[{', '.join(map(_landmark_text, landmarks))}]")


def read_landmarks(kernel: Mapped) -> list[Landmark]:
    """Return the landmark of each component, or none at all if some component is of another form."""
    landmarks = []
    for component in kernel.feature_map.components:
        match = _SIMILARITY.fullmatch(to_text(component))
        if match is None:
            return []
        landmarks.append(Landmark(*map(float, match.groups())))
    return landmarks


def _decimals(window: Window) -> int:
    shorter_side = float(np.ptp([window.x, window.y], axis=1).min())
    return min(max(math.ceil(math.log10(_STEPS_ACROSS_WINDOW / shorter_side)), 0), 100)


def suitable_landmarks(data: Data) -> list[Landmark]:
    """Return two landmarks, one in each half of the class +1, with a γ that suits the points' spread."""
    X = data.points.X
    window = Window.around(X)
    positives = X[data.points.targets > 0]
    if len(positives) < 2:
        positives = np.array([window.x, window.y]).T
    centred = positives - positives.mean(axis=0)
    along_widest_direction = centred @ np.linalg.svd(centred, full_matrices=False).Vh[0]
    halves: list[Floats] = np.array_split(positives[along_widest_direction.argsort()], 2)
    longer_side = float(np.ptp([window.x, window.y], axis=1).max())
    gamma = float(f"{(3 / longer_side) ** 2:.1g}")
    decimals = max(_decimals(window) - 1, 0)
    return [Landmark(gamma, *half.mean(axis=0).round(decimals).tolist()) for half in halves]


def landmark_marks(landmarks: list[Landmark], window: Window) -> list[Mark]:
    """Return a labelled handle for each landmark."""
    plane_marks: list[Mark] = []
    for index, landmark in enumerate(landmarks):
        texts = list(map(_landmark_text, landmarks))
        texts[index] = _similarity_text(landmark.gamma, _GAP, _GAP)
        before, between, after = f"mapped(linear, [{', '.join(texts)}])".split(_GAP)
        position = landmark.x1, landmark.x2
        name = f"landmark {index + 1}"
        plane_marks.append(marks.kernel_handle(name, position, (before, between, after), _decimals(window)))
        plane_marks.append(marks.label(position, name))
    return plane_marks
