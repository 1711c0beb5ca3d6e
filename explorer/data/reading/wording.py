"""Pieces of messages that stay short and on one line, whatever the file holds."""

from collections.abc import Sequence

import numpy as np


def printable(text: str) -> str:
    """The text with line breaks and terminal control codes spelled out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def quoted(text: str) -> str:
    return f'"{printable(text if len(text) <= 60 else text[:57] + "...")}"'


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def listed(items: Sequence[str], most: int = 8) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def named(names: Sequence[str], most: int = 8) -> str:
    return listed([quoted(name) for name in names], most)


def on_lines(lines: Sequence[int] | np.ndarray) -> str:
    more = ", ..." if len(lines) > 5 else ""
    return f"line{'' if len(lines) == 1 else 's'} {', '.join(map(str, lines[:5]))}{more}"
