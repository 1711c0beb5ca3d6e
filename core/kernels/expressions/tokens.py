"""Splits a typed expression into numbers, names and symbols.

It accepts what people copy from a textbook, such as x₂² − 2·x₁, and what they know from Python, such as **.
"""

import re
from typing import NamedTuple

# Each character is replaced by exactly one other, so that positions in the text stay the same.
_PLAIN_CHARACTERS = str.maketrans("₀₁₂₃₄₅₆₇₈₉−–·⋅×÷", "0123456789--***/")
_LOWERED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

_TOKEN = re.compile(
    r"""
      (?P<number> ([0-9]+\.?[0-9]* | \.[0-9]+) ([eE][-+]?[0-9]+)? )
    | (?P<coordinate> [xzXZ] _? [0-9]+ )
    | (?P<name> [A-Za-z_]+ | π )
    | (?P<superscript> ⁻? [⁰¹²³⁴⁵⁶⁷⁸⁹]+ )
    | (?P<symbol> \*\* | [-+*/^(),√] )
    | (?P<unknown> \S )
    """,
    re.VERBOSE,
)
_OTHER_SPELLINGS = {"**": "^", "π": "pi"}


class Token(NamedTuple):
    kind: str  # the name of a group in the pattern above, or "end" after the last token
    text: str  # in its plain spelling, and in lower case
    start: int
    end: int


def split_into_tokens(text: str) -> list[Token]:
    """Return the text's tokens, and then one of the kind "end"."""
    tokens = []
    for match in _TOKEN.finditer(text.translate(_PLAIN_CHARACTERS)):
        spelling = _OTHER_SPELLINGS.get(match[0], match[0].lower()).translate(_LOWERED_DIGITS)
        tokens.append(Token(str(match.lastgroup), spelling, match.start(), match.end()))
    return [*tokens, Token("end", "", len(text), len(text))]


def closing_bracket(text: str, opening: int) -> int | None:
    """Return the position of the bracket that closes the one at `opening`, or None if none does."""
    depth = 0
    for position in range(opening, len(text)):
        if text[position] in "([":
            depth += 1
        elif text[position] in ")]":
            depth -= 1
        if depth == 0:
            return position
    return None
