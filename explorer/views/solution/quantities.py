"""A number of the solution, which is spelt exactly if its exact value is known and short."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from core.analysis.surds import NotExactError, Surd
from core.kernels.formatting import latex_number
from explorer.ui.number_format import format_number

DIGITS = 5
_MAX_SHORT_INTEGER = 99_999  # in the numerator or the denominator


@dataclass(frozen=True)
class Quantity:
    value: float
    exact: Surd | None = None

    @classmethod
    def computed(cls, value: float, compute_exact: Callable[[], Surd]) -> "Quantity":
        """Return the quantity with the exact value that this function gives, or with none if it fails."""
        with suppress(NotExactError):
            return cls(value, compute_exact())
        return cls(value)

    @property
    def _short_exact(self) -> Surd | None:
        exact = self.exact
        if exact is None:
            return None
        largest = max(abs(exact.coefficient.numerator), exact.coefficient.denominator, exact.radicand)
        return exact if largest <= _MAX_SHORT_INTEGER else None

    @property
    def text(self) -> str:
        """The number as plain text, such as "−3√2/4" or "0.70711"."""
        exact = self._short_exact
        if exact is None:
            return format_number(self.value, DIGITS)
        sign = "−" if exact.coefficient < 0 else ""
        numerator = _numerator(exact, root=f"√{exact.radicand}")
        denominator = exact.coefficient.denominator
        return sign + (numerator if denominator == 1 else f"{numerator}/{denominator}")

    @property
    def text_with_decimal(self) -> str:
        """The text, followed by the decimal number if it has a fraction or a root."""
        if "/" in self.text or "√" in self.text:
            return f"{self.text} ≈ {format_number(self.value, DIGITS)}"
        return self.text

    @property
    def latex(self) -> str:
        exact = self._short_exact
        if exact is None:
            return r"\infty" if self.text == "∞" else latex_number(self.value + 0.0)
        sign = "-" if exact.coefficient < 0 else ""
        numerator = _numerator(exact, root=rf"\sqrt{{{exact.radicand}}}")
        denominator = exact.coefficient.denominator
        return sign + (numerator if denominator == 1 else rf"\frac{{{numerator}}}{{{denominator}}}")


def _numerator(exact: Surd, root: str) -> str:
    size = abs(exact.coefficient.numerator)
    if exact.radicand == 1:
        return str(size)
    return root if size == 1 else f"{size}{root}"
