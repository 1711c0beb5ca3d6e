"""Scenes that several tests share."""

import numpy as np

from core.datasets import GENERATORS
from explorer.data.generated_points import generate_scene
from explorer.plane.models import panel_model
from explorer.scene.points import Points
from explorer.scene.scene import Scene

TWO_CLASSES = {name: own for name, own in GENERATORS.items() if (own.task, own.classes) == ("classify", 2)}

MARKUP = "<img src=x onerror=alert(1)>"
LINEAR_VIEWS = ("challenge", "baselines", "descent", "multipliers")  # those that need the linear kernel
TABLE_VIEWS = {"slice": "iris", "images": "digits", "words": "messages"}  # each with a table that suits it


def kernel_for(view):
    """A kernel with which the view shows its content."""
    if view == "map":
        return "mapped(linear, [x1^2, x2^2])"
    return "linear" if view in LINEAR_VIEWS else "quadratic"


def drawn(generator="moons", kernel="rbf(gamma=1)", C=10, size=60, **fields):
    return generate_scene(generator, size=size).with_changes(panels=[{"kernel": kernel, "C": C}], **fields)


def set_up(generator, size=60, seed=0, **panel):
    return generate_scene(generator, size=size, seed=seed).with_changes(panels=[{"C": 10} | panel])


def placed(rows, kernel="linear", C=10, **fields):
    """Rows of x, y and label."""
    rows = np.array(rows, float).reshape(-1, 3)
    return Scene().with_changes(
        points=Points.from_arrays(rows[:, :2], rows[:, 2]), panels=[{"kernel": kernel, "C": C}], **fields
    )


def weighted(scene, weights):
    return scene.with_changes(points=scene.points.model_dump() | {"weight": list(map(float, weights))})


def renumbered(scene, ids):
    return scene.with_changes(
        points=scene.points.model_dump() | {"id": list(map(int, ids))}, window=scene.window
    )


def taken(points, rows):
    return Points.from_arrays(points.X[rows], points.signs[rows], points.ids[rows], points.weights[rows])


def fit_of(scene, index=0):
    """The `Fit` that the panel shows."""
    return panel_model(scene, index).machine


def value(text):
    """The number in the app's spelling of it."""
    digits = text.translate(str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-", ",%")).replace("∞", "inf")
    if not set(text) & set("⁰¹²³⁴⁵⁶⁷⁸⁹"):
        return float(digits)
    return float(digits.replace("×10", "e") if "×" in text else digits.replace("10", "1e", 1))
