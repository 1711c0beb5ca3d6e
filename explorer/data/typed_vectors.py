"""Reads the numbers that a student types as an answer, such as w = (1/2, −1/2). They may be fractions."""

from core.kernels.expressions.evaluation import constant_value
from core.kernels.expressions.mistakes import ExpressionError
from core.kernels.expressions.nodes import points_used
from core.kernels.expressions.parser import parse_list
from explorer.data.typed_numbers import read_number, unsuitable_text_error

_MAX_VECTOR_ENTRY = 1e50


def parse_typed_fraction(typed: str, what: str) -> float:
    """Return the typed number, which may also be written as 1/3 or sqrt(2)."""
    (value,) = parse_typed_vector(typed, what, length=1)
    return value


def parse_typed_vector(typed: str, what: str, length: int) -> list[float]:
    """Return the numbers in a text such as "(1/2, -3)". Spaces or semicolons may separate them too."""
    requirement = "a number, such as 0.5 or 1/3"
    if length > 1:
        requirement = f"{length} numbers with commas between them, and a point as the decimal mark"
    values = _read_plain_numbers(typed, length)
    if values is None:
        try:
            expressions = parse_list(typed.replace(";", ","), may_hold_decimal_commas=False)
        except ExpressionError:  # Its suggestions are about coordinates, which make no sense here.
            expressions = ()
        if len(expressions) != length or any(map(points_used, expressions)):
            raise unsuitable_text_error(what, requirement, typed)
        values = [constant_value(expression) for expression in expressions]
    if not all(abs(value) <= _MAX_VECTOR_ENTRY for value in values):  # NaN fails this test too.
        raise unsuitable_text_error(what, "from −1e50 to 1e50", typed)
    return values


def _read_plain_numbers(typed: str, length: int) -> list[float] | None:
    """Read numbers that semicolons or spaces separate, in which a comma may be a decimal mark."""
    inside = typed.strip().strip("()[]")
    if length == 1:
        pieces = [inside]
    elif ";" in inside:
        pieces = inside.split(";")
    else:
        pieces = inside.split()
    if len(pieces) != length or any(piece.strip(",") != piece for piece in pieces):
        return None
    values = [_read_number_or_quotient(piece) for piece in pieces]
    return None if None in values else [value for value in values if value is not None]


def _read_number_or_quotient(text: str) -> float | None:
    numerator, slash, denominator = text.partition("/")
    dividend = read_number(numerator)
    divisor = read_number(denominator) if slash else 1.0
    return None if dividend is None or not divisor else dividend / divisor
