"""From a label column and the chosen classes to each row's class."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.data.reading.choice import Classes
from explorer.data.reading.column import class_name
from explorer.data.reading.decoding import tidy
from explorer.data.reading.roles import key
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, listed, quoted

OTHER = -1.0


def describe_classes(table: Table, label: str) -> str:
    return listed([f"{quoted(name)} ({count:,})" for name, count in table.classes(label)], 6)


def check_classes(table: Table, label: str) -> None:
    found = table.classes(label)
    if len(found) < 2:
        holds = f"only the class {quoted(found[0][0])}" if found else "no values"
        raise InputError(f"Column {quoted(label)} holds {holds}; an SVM needs a label with two classes.")


def resolve_classes(table: Table, label: str, wanted: Sequence[str | None] | None, most: int = 2) -> Classes:
    """The column's own names for the wanted classes, or else its `most` largest classes in sorted order."""
    check_classes(table, label)
    counts = dict(table.classes(label))
    if wanted is None:
        largest = set(sorted(counts, key=lambda name: -counts[name])[:most])
        return tuple(name for name in counts if name in largest)
    if len(wanted) < 2 or None in (wanted if len(wanted) > 2 else wanted[:1]):
        raise InputError("Choose two or more classes, or one class against the rest.")
    found = tuple(
        name if name is None or name in counts else _resolve_class(table, label, name) for name in wanted
    )
    if len(set(found)) < len(found):
        twice = quoted(next(name for name in found if name and found.count(name) > 1))
        raise InputError(
            f"{'Both' if len(found) == 2 else 'Two'} classes are {twice}; choose different ones."
        )
    return found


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


def class_names(classes: Classes) -> tuple[str, ...]:
    names = tuple(name for name in classes if name is not None)
    return (f"not {names[0]}", *names) if None in classes else names


def class_indices(labels: np.ndarray, classes: Classes) -> Floats:
    """Each row's place in `class_names`; OTHER for any other class, and NaN where there is no label."""
    places = {classes[0]: 1.0} if None in classes else {name: float(n) for n, name in enumerate(classes)}
    otherwise, places[""] = 0.0 if None in classes else OTHER, np.nan
    return np.array([places.get(label, otherwise) for label in labels.tolist()])


def looks_continuous(table: Table, label: str) -> bool:
    """Whether a column holds measurements, not classes."""
    column = table.columns[label]
    if column.numbers is None:
        return False
    distinct = len(np.unique(column.numbers[np.isfinite(column.numbers)]))
    if column.is_whole():
        return distinct > 10 and table.rows < (5 if distinct > 30 else 2) * distinct
    return distinct > 10 or (distinct > 2 and table.rows < 2 * distinct)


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
