"""Writes mathematical symbols in the notation that the user has chosen, and formulas as plain text.

A "notation" is one of two sets of symbols: w, b, φ, k and m, or β, β₀, h, K and N. The app's own texts are
written with placeholders such as @w, which `in_notation` replaces. An open lesson may have its own symbols.

The current notation is that of the page whose request is being answered (see `current_client.py`).
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import NamedTuple

from explorer.scene.protocol.lessons import Symbols
from explorer.ui.current_client import CLIENT
from explorer.ui.number_format import superscript
from explorer.ui.typesetting.plain_text import plain_text


class Symbol(NamedTuple):
    """How a symbol is written outside a formula, and inside one."""

    text: str
    latex: str


NOTATIONS = {
    "w": {
        "w": Symbol("w", r"\mathbf{w}"),
        "b": Symbol("b", "b"),
        "phi": Symbol("φ", r"\phi"),
        "Phi": Symbol("Φ", r"\Phi"),
        "k": Symbol("k", "k"),
        "m": Symbol("m", "m"),
    },
    "beta": {
        "w": Symbol("β", r"\beta"),
        "b": Symbol("β₀", r"\beta_0"),
        "phi": Symbol("h", "h"),
        "Phi": Symbol("H", r"\mathbf{H}"),
        "k": Symbol("K", "K"),
        "m": Symbol("N", "N"),
    },
}
"""For each notation, the symbols that replace the placeholders @w, @b, @phi, @Phi, @k and @m."""

_PLACEHOLDER = re.compile(r"@(phi|Phi|w|b|k|m)(?![a-z])")
FORMULA_PATTERN = re.compile(r"(\$\$.+?\$\$|\$.+?\$)", re.S)
"""Matches a formula with its dollar signs. Splitting a text by it gives words and formulas alternately."""


def in_notation(text: str) -> str:
    """Return the text with its placeholders, such as @w, replaced by the current notation's symbols.

    This is only for the app's own texts. A user's text may hold an @ that must stay.
    """
    style = CLIENT.get().style
    return _replace_placeholders(text, style.notation, style.symbols)


def remark_in_notation(remark: str) -> str:
    """Return a sentence from `core` in the current notation. Such a sentence has a plain w, and no @w."""
    return in_notation(re.sub(r"\bw\b", "@w", remark))


def usual_notation() -> AbstractContextManager[None]:
    """Use the notation w, b within a `with` block, for a text that must not depend on the user's choice."""
    return using_symbols(None)


@contextmanager
def using_symbols(symbols: Symbols | None) -> Iterator[None]:
    """Use a lesson's own symbols within a `with` block, and otherwise the notation w, b."""
    client = CLIENT.get()
    style = client.style.model_copy(update={"notation": "w", "symbols": symbols})
    token = CLIENT.set(client.model_copy(update={"style": style}))
    try:
        yield
    finally:
        CLIENT.reset(token)


def _with_own_symbols(symbols: dict[str, Symbol], own_symbols: Symbols) -> dict[str, Symbol]:
    own_latex = own_symbols.model_dump(exclude={"transpose"}, exclude_defaults=True)
    return symbols | {
        name: Symbol(plain_text(f"${latex.strip()}$"), latex) for name, latex in own_latex.items()
    }


# An inner product of two terms, in TeX or in plain text. `power` is the sign of any exponent after it.
_INNER_PRODUCT = re.compile(
    r"""
    (?: (?: \\left | \\[bB]igg?l? )? \\langle\s* | ⟨ )
    (?P<left> (?: (?!\\langle) [^,⟨⟩] )+? )  \s*,\s*  (?P<right> (?: (?!\\langle) [^,⟨⟩] )+? )
    (?: \s* (?: \\right | \\[bB]igg?r? )? \\rangle | (?P<plain>⟩) )  (?= \s* (?P<power> [\^²³⁴⁵⁶⁷⁸⁹] )? )
    """,
    re.VERBOSE,
)


def _as_transposed_product(product: re.Match[str]) -> str:
    """Write ⟨w, x⟩ as wᵀx, with the brackets that it then needs."""
    left, right = (
        f"({term})" if re.search(r"[-−+/]", term) else term for term in (product["left"], product["right"])
    )
    text = f"{left}ᵀ{right}" if product["plain"] else rf" {{{left}}}^\top {right}"
    return f"({text.strip()})" if product["power"] else text


@lru_cache(maxsize=1024)
def _replace_placeholders(text: str, notation: str, own_symbols: Symbols | None) -> str:
    """Replace each placeholder by its LaTeX inside a formula, and by its plain symbol elsewhere."""
    symbols = NOTATIONS[notation]
    if own_symbols is not None:
        symbols = _with_own_symbols(symbols, own_symbols)
        if own_symbols.transpose:
            text = _INNER_PRODUCT.sub(_as_transposed_product, text)

    def as_text(placeholder: re.Match[str]) -> str:
        return symbols[placeholder[1]].text

    def as_latex(placeholder: re.Match[str]) -> str:
        # The braces keep the symbol in one piece, for example before another subscript.
        return "{" + symbols[placeholder[1]].latex + "}"

    parts = []
    for index, part in enumerate(FORMULA_PATTERN.split(text)):
        is_formula = index % 2 == 1
        parts.append(_PLACEHOLDER.sub(as_latex if is_formula else as_text, part))
    return "".join(parts)


# These are applied in order. The last two remove any backslash that is left, and write a true minus sign.
_LATEX_TO_UNICODE = {
    r"\langle ": "⟨", r"\rangle": "⟩", r"\lVert ": "‖", r"\rVert": "‖",
    r"\lvert ": "|", r"\rvert": "|", r"\left(": "(", r"\right)": ")", r"\cdot": "·", r"^\top": "ᵀ",
    r"\begin{bmatrix}": "[", r"\end{bmatrix}": "]", r" \\ ": "; ", " & ": " ", r"\gamma": "γ", r"\pi ": "π",
    r"\phi": "@phi", r"\sum_i": "Σ", r"\alpha_i": "αᵢ", "_i": "ᵢ",
    r"\,": "\u2009", "\\": "", "-": "−",
}  # fmt: skip
_SPACE_THAT_ENDS_A_COMMAND = re.compile(r"(?:(?<=\\rangle)|(?<=\\r[vV]ert)) (?![-+] |\\cdot )")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _as_operand(text: str) -> str:
    """Put brackets around anything but a number or a single symbol."""
    return text if re.fullmatch(r"[0-9.]+|[a-z][₀-₉]*", text) else f"({text})"


# Each pattern matches only a command whose arguments hold no further braces.
_COMMANDS_WITH_ARGUMENTS: dict[str, Callable[[re.Match[str]], str]] = {
    r"\\operatorname\{(\w+)\}": lambda match: match[1],
    r"_\{(\d+)\}": lambda match: match[1].translate(_SUBSCRIPT),
    r"\^\{(-?\d+)\}": lambda match: superscript(int(match[1])),
    r"\^\{([^{}]*)\}": lambda match: f"^{_as_operand(match[1])}",
    r"\\sqrt\{([^{}]*)\}": lambda match: f"√{_as_operand(match[1])}",
    r"\\frac\{([^{}]*)\}\{([^{}]*)\}(\\,)?": lambda match: (
        f"{_as_operand(match[1])}/{_as_operand(match[2])}{' · ' if match[3] else ''}"
    ),
}


def plain_formula(latex: str) -> str:
    """Return a kernel's LaTeX formula as Unicode text. Only the commands that kernels use are known.

    The panels show this, because they change too often to wait for typesetting. A feature map is @phi.
    """
    text = latex.replace(r"\cdot 10^", "×10^")
    text = _SPACE_THAT_ENDS_A_COMMAND.sub("", text)
    previous = None
    while text != previous:  # Each pass removes one level of braces, or more.
        previous = text
        for pattern, replacement in _COMMANDS_WITH_ARGUMENTS.items():
            text = re.sub(pattern, replacement, text)
    for command, symbol in _LATEX_TO_UNICODE.items():
        text = text.replace(command, symbol)
    return text
