"""Writes the equation of a linear SVM, which a panel shows in place of the kernel's formula."""

from collections.abc import Iterable

from core.kernels import Linear
from core.models.model import Model
from explorer.plane.coefficients import b_for_display, w_for_display
from explorer.ui.number_format import format_number

_DIGITS = 3


def signed_sum(terms: Iterable[tuple[str, str]], minus: str = "−", times: str = "") -> str:
    """Join pairs of a coefficient and a name, as in "2x₁ − x₂ + 3". A constant has the name "".

    A term with the coefficient 0 is left out, and so is a coefficient 1. `times` stands before a name.
    """
    text = ""
    for coefficient, name in terms:
        size = coefficient.removeprefix(minus)
        if size == "0":
            continue
        is_negative = size != coefficient
        if text:
            text += f" {minus} " if is_negative else " + "
        elif is_negative:
            text = minus
        if not name:
            text += size
        elif size == "1":
            text += name
        else:
            text += size + times + name
    return text or "0"


def line_equation(w: Iterable[float], b: float, digits: int = _DIGITS) -> str:
    """Return f(x) = ⟨w, x⟩ + b with its numbers, for points with one or two coordinates."""
    coefficients = [format_number(entry, digits) for entry in w]
    names = ["x"] if len(coefficients) == 1 else ["x₁", "x₂"]
    terms = [*zip(coefficients, names, strict=True), (format_number(b, digits), "")]
    return f"f(x) = {signed_sum(terms)}"


def model_equation(model: Model | None) -> str:
    """Return the equation of a model that is one linear SVM, and "" for any other."""
    if model is None or len(model.machines) != 1:
        return ""
    fit = model.machine
    if not isinstance(fit.kernel, Linear) or fit.w_is_zero:
        return ""
    return line_equation(w_for_display(fit), b_for_display(fit))
