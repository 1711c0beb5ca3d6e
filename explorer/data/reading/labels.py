"""From a label column and two class names to y = ±1."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.data.reading.column import class_name
from explorer.data.reading.decoding import tidy
from explorer.data.reading.roles import key
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, listed, quoted

Classes = tuple[str, str | None]


def describe_classes(table: Table, label: str) -> str:
    return listed([f"{quoted(name)} ({count:,})" for name, count in table.classes(label)], 6)


def check_classes(table: Table, label: str) -> None:
    found = table.classes(label)
    if len(found) < 2:
        holds = f"only the class {quoted(found[0][0])}" if found else "no values"
        raise InputError(f"Column {quoted(label)} holds {holds}; an SVM needs a label with two classes.")


def resolve_classes(table: Table, label: str, wanted: Sequence[str | None] | None) -> Classes:
    """The column's own names for the wanted classes, or else its two largest classes in sorted order."""
    check_classes(table, label)
    counts = dict(table.classes(label))
    if wanted is None:
        largest = sorted(counts, key=lambda name: -counts[name])[:2]
        negative, positive = (name for name in counts if name in largest)
        return negative, positive
    if len(wanted) != 2 or wanted[0] is None:
        raise InputError("Choose two classes, or one class against the rest.")
    first = _resolve_class(table, label, wanted[0])
    second = None if wanted[1] is None else _resolve_class(table, label, wanted[1])
    if first == second:
        raise InputError(f"Both classes are {quoted(first)}; choose two different ones.")
    return first, second


def _resolve_class(table: Table, label: str, wanted: str) -> str:
    names = [name for name, _ in table.classes(label)]
    text = tidy(str(wanted)).strip()
    for matches in (
        [name for name in names if name == text],
        [name for name in names if name == class_name(text)],
        [name for name in names if name.casefold() == text.casefold()],
        [name for name in names if name.casefold().startswith(text.casefold() + " ")],
    ):
        if len(matches) == 1:
            return matches[0]
    found = describe_classes(table, label)
    raise InputError(f"Column {quoted(label)} has no class {quoted(text)}; its classes are {found}.")


def class_names(classes: Classes) -> tuple[str, str]:
    first, second = classes
    return (f"not {first}", first) if second is None else (first, second)


def signs(labels: np.ndarray, classes: Classes) -> Floats:
    """−1 and +1 for the two classes, 0 for any other, and NaN where there is no label."""
    first, second = classes
    if second is None:
        y = np.where(labels == first, 1.0, -1.0)
    else:
        y = (labels == second).astype(np.float64) - (labels == first)
    y[labels == ""] = np.nan
    return y


def misspelling(table: Table, label: str) -> str | None:
    """A sentence about a class that looks like a slip for a larger one.

    The two are never merged, since "a" and "A" may be meant as different classes.
    """
    usual: dict[str, str] = {}
    for name, count in sorted(table.classes(label), key=lambda item: -item[1]):
        like = usual.setdefault(key(name), name)
        if like != name and any(map(str.isalpha, name)):
            line = table.lines[np.argmax(table.columns[label].labels == name)]
            return (
                f"Line {line}, column {quoted(label)}: {quoted(name)} ({counted(count, 'row')}) counts as "
                f"another class than {quoted(like)}; if they are the same, spell them alike."
            )
    return None
