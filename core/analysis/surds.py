"""Exact arithmetic with numbers of the form (p/q)·√r, such as 3/4 or √2/2, which are called surds here.

Exercises that are meant to be solved by hand seldom need more. An operation whose result has another form,
such as 1 + √2, raises a `NotExactError`.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering

MAX_DENOMINATOR = 10_000  # of a fraction that is recognised in a float

_MAX_RADICAND = 10**8  # Larger ones would take too long to factorise.
_MAX_EXPONENT = 64
_MAX_BITS = 4096  # of the result of a power


class NotExactError(ArithmeticError):
    """The result is no surd, or is too costly to find."""


def as_fraction(value: float) -> Fraction:
    """Return the number that a user meant by a float: 1/10 for 0.1, and 1/3 for 0.3333333333333333."""
    if not math.isfinite(value):
        raise NotExactError
    simple = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    is_same_float = math.isclose(simple, value, rel_tol=4e-16)
    return simple if is_same_float else Fraction(repr(float(value)))


@total_ordering
@dataclass(frozen=True)
class Surd:
    """The number coefficient·√radicand. The radicand has no square factor, and is 1 for a fraction."""

    coefficient: Fraction
    radicand: int = 1

    @classmethod
    def from_float(cls, value: float) -> "Surd":
        return cls(as_fraction(value))

    def to_fraction(self) -> Fraction:
        if self.radicand != 1:
            raise NotExactError
        return self.coefficient

    def sqrt(self) -> "Surd":
        square = self.to_fraction()
        if square < 0:
            raise NotExactError
        radicand = square.numerator * square.denominator  # √(p/q) = √(pq)/q
        if math.isqrt(radicand) ** 2 == radicand:
            return Surd(Fraction(math.isqrt(radicand), square.denominator))
        if radicand > _MAX_RADICAND:
            raise NotExactError
        root = max(factor for factor in range(1, math.isqrt(radicand) + 1) if radicand % factor**2 == 0)
        return Surd(Fraction(root, square.denominator), radicand // root**2)

    def __add__(self, other: "Surd") -> "Surd":
        if self.coefficient == 0 or other.coefficient == 0:
            return other if self.coefficient == 0 else self
        if self.radicand != other.radicand:
            raise NotExactError
        total = self.coefficient + other.coefficient
        return ZERO if total == 0 else Surd(total, self.radicand)

    def __neg__(self) -> "Surd":
        return Surd(-self.coefficient, self.radicand)

    def __sub__(self, other: "Surd") -> "Surd":
        return self + -other

    def __mul__(self, other: "Surd") -> "Surd":
        common = math.gcd(self.radicand, other.radicand)
        coefficient = self.coefficient * other.coefficient * common
        return ZERO if coefficient == 0 else Surd(coefficient, self.radicand * other.radicand // common**2)

    def __truediv__(self, other: "Surd") -> "Surd":
        if other.coefficient == 0:
            raise NotExactError
        return self * Surd(1 / (other.coefficient * other.radicand), other.radicand)

    def __pow__(self, other: "Surd") -> "Surd":
        exponent = other.to_fraction()
        bits = self.coefficient.numerator.bit_length() + self.coefficient.denominator.bit_length()
        if exponent.denominator != 1 or abs(exponent) > _MAX_EXPONENT or bits * abs(exponent) > _MAX_BITS:
            raise NotExactError
        power = math.prod([self] * abs(exponent.numerator), start=ONE)
        return power if exponent >= 0 else ONE / power

    def __abs__(self) -> "Surd":
        return Surd(abs(self.coefficient), self.radicand)

    def __lt__(self, other: "Surd") -> bool:
        return self._signed_square() < other._signed_square()

    def _signed_square(self) -> Fraction:
        return self.coefficient * abs(self.coefficient) * self.radicand

    def __float__(self) -> float:
        return float(self.coefficient) * math.sqrt(self.radicand)


ZERO, ONE = Surd(Fraction(0)), Surd(Fraction(1))
