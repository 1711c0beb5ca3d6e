"""Reads the lists of values at which a parameter is to be tried, such as "0.1, 1, 10" for C.

A list has commas or spaces between its values. Where commas are decimal marks, it has semicolons.
"""

import math
import re

from core.analysis.parameter_grid import Value
from core.errors import InputError
from core.kernels.base import Parameter
from explorer.data.reading.wording import quoted
from explorer.data.typed_numbers import read_number
from explorer.data.typed_vectors import parse_typed_fraction

_COMMA_BETWEEN_DIGITS = re.compile(r"\d,\d")
_GROUPED_THOUSANDS = re.compile(r"\d,0\d")  # No value of a list starts with a 0 and another digit.


def parse_typed_list(typed: str, name: str, parameter: Parameter) -> list[Value]:
    """Return the values, each once, in the order in which they are typed. `name` is for messages."""
    values = [_parse_value(piece, name, parameter) for piece in _split(typed, name)]
    return list(dict.fromkeys(values))


def format_list(values: list[Value], separator: str) -> str:
    """Return a text that `parse_typed_list` reads as these values."""
    return separator.join(value if isinstance(value, str) else f"{value:.12g}" for value in values)


def _split(typed: str, name: str) -> list[str]:
    inside = typed.strip().strip("[]{}")
    if inside.startswith("(") and inside.endswith(")"):
        inside = inside[1:-1]
    if ";" in inside:
        return [piece.strip() for piece in inside.split(";") if piece.strip()]

    has_spaces = len(inside.split()) > 1
    if _GROUPED_THOUSANDS.search(inside) or (has_spaces and _COMMA_BETWEEN_DIGITS.search(inside)):
        raise InputError(
            f"In the list for {name}, {quoted(typed)}, a comma may separate values or be part of one. "
            "Write “0.5, 1000”, or put semicolons between the values."
        )
    return inside.replace(",", " ").split()


def _parse_value(piece: str, name: str, parameter: Parameter) -> Value:
    """Read a number such as 0.5, 1e3, 1/3 or 2^-5, or a word that the parameter takes, such as "scale"."""
    word = piece.strip("\"'").lower()
    if read_number(piece) == math.inf:
        word = "inf"
    if word in parameter.words:
        return math.inf if word == "inf" else word
    try:
        number: Value = parse_typed_fraction(piece, name)
    except InputError:
        number = piece  # The check below refuses it, and says what the parameter takes.
    value: Value = parameter.checked(name, number)
    return value
