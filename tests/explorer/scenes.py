"""Scenes that several tests share."""

import numpy as np

from explorer.data.loading import generated
from explorer.scene.value import Points, Scene

MARKUP = "<img src=x onerror=alert(1)>"


def drawn(generator="moons", kernel="rbf(gamma=1)", C=10, size=60, **fields):
    return generated(generator, size=size).changed(panels=[{"kernel": kernel, "C": C}], **fields)


def placed(rows, kernel="linear", C=10, **fields):
    """Rows of x, y and label."""
    rows = np.array(rows, float).reshape(-1, 3)
    return Scene().changed(
        points=Points.of(rows[:, :2], rows[:, 2]), panels=[{"kernel": kernel, "C": C}], **fields
    )


def value(text):
    """The number in the app's spelling of it."""
    digits = text.translate(str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-", ",%")).replace("∞", "inf")
    if not set(text) & set("⁰¹²³⁴⁵⁶⁷⁸⁹"):
        return float(digits)
    return float(digits.replace("×10", "e") if "×" in text else digits.replace("10", "1e", 1))
