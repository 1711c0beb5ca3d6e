"""Turns a lesson's Markdown and TeX into plain text, for a spreadsheet's cell.

Markdown's markup is dropped. A formula is split into tokens, which a recursive descent parser rewrites in
Unicode. Each `_read_…` function removes the tokens that it reads from the front of a shared queue. A "term"
is one character, one command with its arguments, or one group in braces.
"""

import re
import unicodedata
from collections import deque

from explorer.ui.typesetting.markdown import markdown_parser

# A token is a command such as \alpha, an escaped character, a run of spaces, or any other character.
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.S)
_MAX_DEPTH = 40  # Deeper braces are read as ordinary characters.

_SYMBOLS = {
    "lVert": "‖", "rVert": "‖", "Vert": "‖", "|": "‖", "lvert": "|", "rvert": "|", "vert": "|", "mid": "|",
    "langle": "⟨", "rangle": "⟩", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠",
    "lt": "<", "gt": ">",
    "approx": "≈", "sim": "~", "equiv": "≡", "propto": "∝", "in": "∈", "notin": "∉", "subset": "⊂",
    "to": "→", "rightarrow": "→", "mapsto": "↦", "Rightarrow": "⇒", "implies": "⇒", "iff": "⇔",
    "cdot": "·", "times": "×", "pm": "±", "mp": "∓", "circ": "∘", "top": "T", "perp": "⊥", "ast": "*",
    "sum": "Σ", "prod": "Π", "int": "∫", "infty": "∞", "partial": "∂", "nabla": "∇", "ell": "ℓ",
    "forall": "∀", "exists": "∃", "dots": "…", "ldots": "…", "cdots": "…", "prime": "′",
    "quad": " ", "qquad": " ", ",": " ", ";": " ", ":": " ", "\\": " ", "!": "",
}  # fmt: skip
# These set the size of the bracket that follows. A dot stands for no bracket.
_BRACKET_SIZES = {"left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr"}
# These change only the look of what follows.
_STYLES = {
    "textstyle", "displaystyle", "limits",
    "text", "textbf", "textit", "texttt", "mathrm", "mathbf", "mathit", "mathsf", "mathtt", "mathcal",
    "mathbb", "boldsymbol", "operatorname", "boxed", "hl",
}  # fmt: skip
# Each accent is a Unicode combining character, which follows the letter that it stands on.
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "overline": "\u0304", "vec": "\u20d7"}
# The characters that Unicode has as superscripts and as subscripts.
_SCRIPTS = {
    "^": dict(zip("0123456789+-−niT*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿⁱᵀ*", strict=True)),
    "_": dict(zip("0123456789+-−ijkmn", "₀₁₂₃₄₅₆₇₈₉₊₋₋ᵢⱼₖₘₙ", strict=True)),
}
# After "a/b", a term that starts with one of these would seem to belong to the denominator.
_FACTOR_STARTS = tuple("([|‖⟨√∫∂∇^")


class _Fraction(str):
    """The text of a fraction, such as "a/b", which needs brackets beside some other terms."""


def _join_terms(terms: list[str]) -> str:
    """Join terms into one text. A fraction gets brackets where a neighbour would seem to be part of it."""
    if len(terms) == 1:
        return terms[0]  # A lone fraction stays a `_Fraction`, so that the enclosing group can bracket it.
    parts: list[str] = []
    for index, term in enumerate(terms):
        if isinstance(term, _Fraction):
            before = "".join(parts).rstrip()
            after = "".join(terms[index + 1 :]).lstrip()
            extends_numerator = before[-1:].isdecimal() or before.endswith("/")
            extends_denominator = after[:1].isalnum() or after.startswith(_FACTOR_STARTS)
            if extends_numerator or extends_denominator:
                term = f"({term})"
        parts.append(term)
    return "".join(parts)


def _greek_letter(name: str) -> str | None:
    """Return the letter for a command's name, such as "α" for "alpha", or None if it names none."""
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    letter = name.removeprefix("var").upper().replace("LAMBDA", "LAMDA")  # That is Unicode's spelling.
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {letter}")
    except KeyError:
        return None


def _bracketed(term: str) -> str:
    """Return the term in brackets, unless it is a single character or a whole number."""
    return term if len(term) == 1 or term.isdecimal() else f"({term})"


def _script(sign: str, term: str) -> str:
    """Write a superscript or subscript in small characters, if Unicode has them all."""
    small = _SCRIPTS[sign]
    if all(character in small for character in term):
        return "".join(small[character] for character in term)
    return sign + _bracketed(term)


def _read_argument(tokens: deque[str], depth: int) -> str:
    """Skip any spaces, and return the text of the next term. It is empty at the end of the formula."""
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return _read_term(tokens, depth + 1) if tokens else ""


def _read_command(name: str, tokens: deque[str], depth: int) -> str:
    """Return the text of a command. An unknown one, such as \\max, gives its name."""
    if name in ("frac", "tfrac", "dfrac"):
        numerator = _read_argument(tokens, depth)
        denominator = _read_argument(tokens, depth)
        return _Fraction(f"{_bracketed(numerator)}/{_bracketed(denominator)}")
    if name == "sqrt":
        return "√" + _bracketed(_read_argument(tokens, depth))
    if name in _ACCENTS:
        return _read_argument(tokens, depth) + _ACCENTS[name]
    if name in _BRACKET_SIZES:
        bracket = _read_argument(tokens, depth)
        return "" if bracket == "." else bracket
    if name in _STYLES:
        return _read_argument(tokens, depth)
    if name in ("lVert", "lvert", "langle"):
        return _SYMBOLS[name] + _read_argument(tokens, depth)  # The space after the name is not shown.
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    return _greek_letter(name) or name


def _read_term(tokens: deque[str], depth: int) -> str:
    """Take one character, command or group in braces from the tokens, and return its text."""
    token = tokens.popleft()
    if depth > _MAX_DEPTH:
        return token
    if token == "{":
        parts = []
        while tokens and tokens[0] != "}":
            parts.append(_read_term(tokens, depth + 1))
        if tokens:
            tokens.popleft()  # This is the closing brace.
        return _join_terms(parts)
    if token in _SCRIPTS:
        return _script(token, _read_argument(tokens, depth))
    if token.startswith("\\"):
        return _read_command(token[1:], tokens, depth)
    return token


def _plain_formula(tex: str) -> str:
    """Return a whole formula, which is given without its dollar signs, as plain text."""
    tokens = deque(_TOKEN.findall(tex))
    parts = []
    while tokens:
        parts.append(_read_term(tokens, 0))
    return _join_terms(parts)


def plain_text(markdown: str) -> str:
    r"""Return the words without their markup. For example, "**Find** $\alpha_1$" gives "Find α₁"."""
    paragraph = markdown_parser(with_pictures=False).parseInline(markdown)[0]
    parts = []
    for token in paragraph.children or ():
        if token.type.startswith("math"):
            parts.append(_plain_formula(token.content))
        elif token.type in ("softbreak", "hardbreak"):
            parts.append(" ")
        else:
            parts.append(token.content)
    return "".join(parts)
