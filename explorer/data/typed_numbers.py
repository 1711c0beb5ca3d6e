"""Reads and checks the numbers that people type, in a field of the page or on the command line.

In the checking functions, `what` names the field, as in "The seed". It begins the message of the InputError
that they raise for an unsuitable text.
"""

import math

from core.errors import InputError
from explorer.data.reading.numerals import number_to_text, parse_numeral
from explorer.scene.base_types import MAX_COORDINATE

_MIN_WEIGHT = 1e-6
_MAX_WEIGHT = 1e6
_MAX_SEED = 2**32 - 1
_MAX_QUOTED_CHARACTERS = 40


def read_number(typed: str, whole: bool = False) -> float | None:
    """Return the number that the text means, which may be infinite, or None if the text is no number.

    A point is a decimal mark, as the app writes it. A comma may be a decimal mark or group thousands, so
    "1,234" is refused as ambiguous. It means 1234 if `whole` says that a whole number is wanted, and "1,000"
    always means a thousand.
    """
    text = typed.strip().replace("−", "-").replace("∞", "inf")
    try:
        value = float(text)
    except ValueError:
        return _read_with_either_decimal_mark(text, whole)
    return None if math.isnan(value) else value


def _read_with_either_decimal_mark(text: str, whole: bool) -> float | None:
    """Read a text that `float` rejects, such as "1,5" or "1 234.5"."""
    readings = []
    for decimal_mark in (".", ","):
        numeral = parse_numeral(text, decimal_mark)
        if numeral and not numeral.unit:
            readings.append(numeral.value)
    if not readings:
        return None

    is_ambiguous = len(set(readings)) > 1
    comma_groups_thousands = whole or text.endswith(",000")
    if is_ambiguous and not comma_groups_thousands:
        alternatives = " or ".join(map(number_to_text, readings))
        raise InputError(f"“{text}” can mean {alternatives}. Type the one that you mean.")
    return readings[0]  # Of two readings, this is the one in which the comma groups thousands.


def unsuitable_text_error(what: str, requirement: str, typed: str) -> InputError:
    actual = f"“{typed[:_MAX_QUOTED_CHARACTERS]}”" if typed.strip() else "empty"
    return InputError(f"{what} must be {requirement}; it is {actual}.")


def parse_typed_number(typed: str, what: str) -> float:
    """Return the typed number, which must be small enough to be a point's coordinate."""
    value = read_number(typed)
    if value is None:
        raise unsuitable_text_error(what, "a number", typed)
    if abs(value) > MAX_COORDINATE:
        raise unsuitable_text_error(what, "a number from −1e100 to 1e100", typed)
    return value


def parse_typed_weight(typed: str, what: str) -> float:
    """Return the typed weight of a point or a class."""
    value = read_number(typed)
    if value is None or not _MIN_WEIGHT <= value <= _MAX_WEIGHT:
        raise unsuitable_text_error(what, "a number from 1e-6 to 1e6", typed)
    return value


def parse_typed_integer(typed: str, what: str, low: int, high: int) -> int:
    """Return the typed whole number, which must lie from `low` to `high`, both included."""
    value = read_number(typed, whole=True)
    if value is None or not (value.is_integer() and low <= value <= high):
        raise unsuitable_text_error(what, f"a whole number from {low} to {high:,}", typed)
    return int(value)


def parse_typed_seed(typed: str, what: str) -> int:
    """Return the typed seed for a random number generator."""
    return parse_typed_integer(typed, what, 0, _MAX_SEED)
