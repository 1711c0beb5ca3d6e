"""The error for a mistake in a typed expression, and the suggestions that go with it."""

from collections.abc import Collection
from difflib import get_close_matches

from core.errors import InputError

_QUOTED_CHARACTERS = 20  # on each side of the mistake

_FOR_DOT = "For the inner product, write dot(x, z)."
_FOR_BRACKETS = "Use round brackets, as in (x1 + 1)^2."
_SUGGESTION_FOR_CHARACTER = {
    **dict.fromkeys("<>⟨⟩'ᵀ@", _FOR_DOT),
    **dict.fromkeys("{}[]", _FOR_BRACKETS),
    **dict.fromkeys("|‖", "Write abs(x1) for an absolute value. In a kernel, norm(x - z) is the distance."),
    "=": "Write only the right side of the equation.",
    ";": "Separate with a comma.",
    ".": "A decimal point belongs to a number, as in 0.5.",
    "\\": "Write it without TeX, as in sqrt(2)*x1.",
    "γ": "Write its value, such as 0.5.",
}
_SUGGESTION_FOR_NAME = {
    **dict.fromkeys(["gamma", "sigma", "c", "d"], "Write its value, such as 0.5."),
    "e": "For a power of e, write exp(x1).",
    "ln": "The natural logarithm is log.",
    "pow": "For a power, write x1^2.",
    "tan": "Write sin(x1)/cos(x1).",
    "y": "The vertical coordinate is x2. In a kernel, the second point is z.",
    **dict.fromkeys(["xz", "t", "tz"], _FOR_DOT),  # The last two come from x^T z.
    "np": "Write the function's name alone, as in exp(x1).",
}


class ExpressionError(InputError):
    """A mistake at one place of a typed expression."""

    def __init__(self, text: str, start: int, end: int, reason: str) -> None:
        """The mistake is text[start:end]. `reason` has whole sentences, and ends with a suggestion."""
        self.text = text
        self.start = start
        self.end = end
        self.reason = reason
        before = text[max(start - _QUOTED_CHARACTERS, 0) : start]
        after = text[start : start + _QUOTED_CHARACTERS]
        place = f"At character {start + 1}" if start < len(text) else "At the end"
        super().__init__(f"{place}, “{before}▸{after}”: {reason[0].lower()}{reason[1:]}")


def explain_character(character: str) -> str:
    """Say that an expression cannot hold this character, and what the user may have meant."""
    suggestion = _SUGGESTION_FOR_CHARACTER.get(character, "The operators are + - * / and ^.")
    shown = f"“{character}”" if character.isprintable() else ascii(character)
    return f"The character {shown} has no meaning here. {suggestion}"


def explain_name(name: str, known_names: Collection[str]) -> str:
    """Say that there is no such name, and what the user may have meant."""
    similar_names = get_close_matches(name, known_names, n=1)
    if name in _SUGGESTION_FOR_NAME:
        suggestion = _SUGGESTION_FOR_NAME[name]
    elif similar_names:
        suggestion = f"Did you mean {similar_names[0]}?"
    else:
        suggestion = f"You can use {', '.join(known_names)}."
    return f"There is no “{name[:_QUOTED_CHARACTERS]}”. {suggestion}"
