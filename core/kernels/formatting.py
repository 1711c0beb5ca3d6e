"""Writes numbers for a kernel's text form, for its LaTeX formula, and for messages about it."""

import math

from core.arrays import Floats

_MAX_LISTED_COORDINATES = 4


def number_text(value: float) -> str:
    """Return the shortest text that reads back as exactly the same number, such as "2" or "0.1"."""
    number = float(value) + 0.0  # Adding 0 turns −0 into 0.
    return repr(number).removesuffix(".0")


def latex_number(value: float | str) -> str:
    """Return a parameter's value in LaTeX, with five significant digits."""
    if isinstance(value, str):  # gamma="scale" has no number yet
        return r"\gamma"
    mantissa, _, exponent = f"{value:.5g}".partition("e")
    if exponent:
        return rf"{mantissa}\cdot 10^{{{int(exponent)}}}"
    return mantissa


def value_text(value: float) -> str:
    """Return a value for a message, with six significant digits."""
    if math.isnan(value):
        return "undefined"
    return "infinite" if math.isinf(value) else f"{value + 0.0:.6g}".replace("-", "−")


def point_text(point: Floats) -> str:
    """Return a point for a message, such as "(1, −2.5)". Of many coordinates it has only the first."""
    coordinates = [value_text(value) for value in point[:_MAX_LISTED_COORDINATES]]
    if len(point) > _MAX_LISTED_COORDINATES:
        coordinates.append("…")
    return f"({', '.join(coordinates)})"
