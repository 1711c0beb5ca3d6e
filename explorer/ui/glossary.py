"""Finds the glossary's entry for a label on the page, or for a bold word in a lesson.

The entries are in `glossary.toml`, each under its title.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from explorer.scene.protocol.glossary import SpotlightMark


@dataclass(frozen=True)
class Entry:
    title: str
    text: str  # a sentence or two, in which symbols such as @w follow the user's notation
    step: str  # the built-in step that teaches it, such as "margin/1"
    mark: SpotlightMark | None = None  # what to highlight on the plane
    words: tuple[str, ...] = ()  # what a lesson may write in bold for it, besides the title
    labels: tuple[str, ...] = ()  # how its labels on the page begin, besides the title
    # The same for labels that mean it only in one view, by the view's name. "" stands for all other labels.
    view_labels: Mapping[str, list[str]] = field(default_factory=dict)


@cache
def glossary() -> list[Entry]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [
        Entry(
            title,
            keys["text"],
            keys["step"],
            keys.get("mark"),
            tuple(keys.get("words", ())),
            tuple(keys.get("labels", ())),
            keys.get("view_labels", {}),
        )
        for title, keys in tables.items()
    ]


def entry_for_word(word: str) -> Entry | None:
    """Return the entry that a lesson means by this bold word, if there is one."""
    for entry in glossary():
        if word.lower() in (name.lower() for name in (entry.title, *entry.words)):
            return entry
    return None


def entry_for_label(label: str, view: str, in_notation: Callable[[str], str]) -> Entry | None:
    """Return the entry with the longest label that this one begins with. `view` is the view that shows it.

    A slider of a built kernel, such as "RBF 2 γ", is found by its last word.
    """
    beginnings: dict[str, Entry] = {}
    for entry in glossary():
        beginnings |= {in_notation(beginning): entry for beginning in (entry.title, *entry.labels)}
    for entry in glossary():
        beginnings |= dict.fromkeys(entry.view_labels.get(view, ()), entry)
    for text in (label, label.rpartition(" ")[2]):
        # A letter after it would make it another word.
        matches = [start for start in beginnings if start and re.match(rf"{re.escape(start)}(?![a-z])", text)]
        if matches:
            return beginnings[max(matches, key=len)]
    return beginnings.get("")  # A view may have one entry for all its other labels.
