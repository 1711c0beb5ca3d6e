"""Formats names, counts and lists for messages, so that they stay short and readable for any file."""

from collections.abc import Sequence

import numpy as np

_LONGEST_QUOTATION = 60
_MOST_LINES = 5


def printable(text: str) -> str:
    """Return the text with line breaks and terminal control codes spelled out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def quoted(text: str) -> str:
    """Return the text in quotation marks, shortened if it is long."""
    if len(text) > _LONGEST_QUOTATION:
        text = text[: _LONGEST_QUOTATION - 3] + "..."
    return f'"{printable(text)}"'


def count_phrase(count: int, noun: str) -> str:
    """Return a phrase such as "1 row" or "3 classes"."""
    if count == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def join_limited(items: Sequence[str], most: int = 8) -> str:
    """Join the first `most` items, and count the others."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def join_quoted(names: Sequence[str], most: int = 8) -> str:
    """List the names, each in quotation marks."""
    return join_limited([quoted(name) for name in names], most)


def bullet_list(sentences: Sequence[str]) -> str:
    """Return each sentence on a line of its own, after a bullet."""
    return "\n".join(f"• {sentence}" for sentence in sentences)


def format_lines(lines: Sequence[int] | np.ndarray) -> str:
    """Return a phrase such as "line 4" or "lines 4, 7"."""
    noun = "line" if len(lines) == 1 else "lines"
    more = ", ..." if len(lines) > _MOST_LINES else ""
    return f"{noun} {', '.join(map(str, lines[:_MOST_LINES]))}{more}"
