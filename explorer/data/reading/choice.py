"""What to take from a table, and each row's class under that choice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.datasets import Task
from core.errors import InputError
from explorer.data.reading.column import Column, class_name
from explorer.data.reading.decoding import tidy
from explorer.data.reading.table import Table
from explorer.data.reading.wording import listed, quoted

OTHER = -1.0
Classes = tuple[str | None, ...]  # of two, −1 and +1; `(name, None)` is that class as +1 against the rest


@dataclass(frozen=True)
class Choice:
    label: str  # the column to predict; for novelty it is only left out, and may be empty
    classes: Classes  # empty unless the task is to classify
    columns: tuple[str, ...]
    pca: bool = False  # whether the columns give way to their first two principal components
    standardise: bool = False
    task: Task = "classify"
    weights: str = ""  # the column of the rows' weights, if there is one

    @classmethod
    def of_points(cls, columns: tuple[str, ...], pca: bool = False, standardise: bool = False) -> "Choice":
        """Bare points. The page regresses on those too, with the value as the second coordinate."""
        return cls("", (), columns, pca, standardise, "novelty")


def described(table: Table, label: str) -> str:
    return listed([f"{quoted(name)} ({count:,})" for name, count in table.classes(label)], 6)


def resolve_classes(table: Table, label: str, wanted: Sequence[str | None] | None, most: int = 2) -> Classes:
    """The column's own names for the wanted classes, or else its `most` largest classes in sorted order."""
    if len(counts := dict(table.classes(label))) < 2:
        holds = f"only the class {quoted(min(counts))}" if counts else "no values"
        raise InputError(f"Column {quoted(label)} holds {holds}; an SVM needs a label with two classes.")
    if wanted is None:
        largest = set(sorted(counts, key=lambda name: -counts[name])[:most])
        return tuple(name for name in counts if name in largest)
    if len(wanted) < 2 or None in (wanted if len(wanted) > 2 else wanted[:1]):
        raise InputError("Choose two or more classes, or one class against the rest.")
    found = tuple(own and (own if own in counts else _resolve_class(table, label, own)) for own in wanted)
    if twice := [name for name in found if name and found.count(name) > 1]:
        raise InputError(f"Two of the classes are {quoted(twice[0])}; choose different ones.")
    return found


def _resolve_class(table: Table, label: str, wanted: str) -> str:
    names, text = dict(table.classes(label)), tidy(str(wanted)).strip()
    for matches in (
        [name for name in names if name == class_name(text)],
        [name for name in names if name.casefold() == text.casefold()],
        [name for name in names if name.casefold().startswith(text.casefold() + " ")],
    ):
        if len(matches) == 1:
            return matches[0]
    raise InputError(f"Column {quoted(label)} has no class {quoted(text)}; it has {described(table, label)}.")


def class_names(classes: Classes) -> tuple[str, ...]:
    names = tuple(name for name in classes if name is not None)
    return (f"not {names[0]}", *names) if None in classes else names


def class_indices(column: Column, classes: Classes) -> Floats:
    """Each row's place in `class_names`; OTHER for any other class, and NaN where there is no label."""
    places = {classes[0]: 1.0} if None in classes else {name: float(n) for n, name in enumerate(classes)}
    otherwise, places[""] = 0.0 if None in classes else OTHER, np.nan
    return np.array([places.get(label, otherwise) for label in column.labels])
