"""Formats numbers for display, with true minus signs and raised powers of ten."""

import math
from collections.abc import Iterable

_SUPERSCRIPT = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
# Numbers from 0.001 up to a million are written without a power of ten.
_FIXED_POINT_EXPONENTS = range(-3, 6)


def superscript(exponent: int) -> str:
    """Return a whole number in raised characters: −12 gives "⁻¹²"."""
    return str(exponent).translate(_SUPERSCRIPT)


def format_number(value: float | None, digits: int = 4) -> str:
    """Return a number for display, such as "0.7071", "−12,346", "1.5×10⁻⁷", "∞" or "undefined".

    It is rounded to `digits` significant digits, but keeps all those before the decimal point, and loses any
    trailing zeros. With a power of ten, it has at most three digits.
    """
    if value is None or math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"

    # The exponent is read after rounding, since 9.9999 may round up to 10.
    mantissa_text, exponent_text = f"{value:.{digits - 1}e}".split("e")
    exponent = int(exponent_text)
    if exponent in _FIXED_POINT_EXPONENTS:
        decimals = max(digits - 1 - exponent, 0)
        text = f"{value + 0.0:,.{decimals}f}"  # Adding 0.0 turns −0.0 into 0.0.
        if "." in text:
            text = text.rstrip("0").rstrip(".")
    else:
        text = f"{float(mantissa_text):.3g}×10{superscript(exponent)}".removeprefix("1×")
    return text.replace("-", "−")


def format_vector(entries: Iterable[float], digits: int = 3) -> str:
    """Return numbers in brackets, such as "(0.5, −2)"."""
    return "(" + ",\N{NO-BREAK SPACE}".join(format_number(entry, digits) for entry in entries) + ")"


def format_typed(value: float) -> str:
    """Return a number that a user typed, with up to 12 digits, in the form that spreadsheets use: 1e+20."""
    return f"{value + 0.0:.12g}".replace("-", "−")  # Adding 0.0 turns −0.0 into 0.0.


def format_for_field(value: float) -> str:
    """Return a computed number for a field in which it can be edited. It has five significant digits."""
    return format_typed(float(f"{value:.5g}"))


def format_percent(share: float) -> str:
    """Return a share from 0 to 1 as a percentage with one decimal, such as "12.5%".

    A share that is nearly 0 or 1 gets more, so that "a few" never reads as none, nor "nearly all" as all.
    """
    if math.isnan(share):
        return "–"
    distance_from_ends = min(share, 1 - share)
    is_at_an_end = distance_from_ends <= 1e-12  # Anything closer is rounding error.
    if is_at_an_end or distance_from_ends >= 0.0005:
        return f"{100 * share:.1f}%"
    if distance_from_ends >= 0.00005:
        return f"{100 * share:.2f}%"
    return "<0.01%" if share < 0.5 else ">99.99%"
