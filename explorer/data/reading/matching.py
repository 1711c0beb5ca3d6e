"""Which columns of a second file correspond to those of the training file."""

from dataclasses import replace

import numpy as np

from core.errors import InputError
from explorer.data.reading.choice import Choice
from explorer.data.reading.column import Column
from explorer.data.reading.sparse import feature_name
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, named, quoted


def match(training: Table, choice: Choice, other: Table, notices: list[str]) -> Table:
    """`other` with the chosen columns, and the label if it has one, under their training names."""
    if other.is_sparse:
        return replace(other, columns=_by_index(training, choice, other, notices))
    other = _without_unrecognised_header(choice, other)
    by_name = training.has_header and other.has_header
    names = _by_name(choice, other) if by_name else _by_position(training, choice, other)
    return replace(other, columns={name: other.columns[theirs] for name, theirs in names.items()})


def _without_unrecognised_header(choice: Choice, other: Table) -> Table:
    """A list of words shows no sign of a header, until the training file's names are known."""
    first = other.head(1)[0]
    if other.has_header or other.numeric or len(set(first)) < len(first) or set(choice.columns) - set(first):
        return other
    cells = (column.cells()[1:] for column in other.columns.values())
    columns = {name: Column(written=written) for name, written in zip(first, cells, strict=True)}
    return Table(columns, other.lines[1:])


def _by_name(choice: Choice, other: Table) -> dict[str, str]:
    found = {
        name: theirs for name in (*choice.columns, choice.label) if name and (theirs := other.find(name))
    }
    if lacking := [name for name in choice.columns if name not in found]:
        raise InputError(
            f"The file lacks the training file's {named(lacking)}; "
            f"rename its columns, which are {named(other.names)}."
        )
    return found


def _by_position(training: Table, choice: Choice, other: Table) -> dict[str, str]:
    chosen = tuple(name for name in (*choice.columns, choice.label) if name)
    measured = tuple(name for name in training.names if name in chosen or name not in training.row_numbers)
    unnumbered = tuple(name for name in other.names if name not in other.row_numbers)
    known = {name for name, _ in training.classes(choice.label)} if choice.classes else None
    layouts = [
        dict(zip(layout, theirs, strict=True))
        for ours, theirs in (
            (measured, unnumbered),
            (training.names, other.names),
            (chosen, unnumbered),
            (chosen, other.names),
        )
        for layout in (ours, tuple(name for name in ours if name != choice.label))
        if len(layout) == len(theirs)
    ]
    if not layouts:
        raise InputError(
            f"The file has {counted(len(other.names), 'column')}, the training file {len(training.names)}; "
            "give it the same columns in the same order"
            + (f", with or without {quoted(choice.label)}." if choice.label else ".")
        )

    def plausibility(layout: dict[str, str]) -> int:
        if choice.label not in layout:
            return 0
        return (
            1 if known is None or {name for name, _ in other.classes(layout[choice.label])} <= known else -1
        )

    best = max(layouts, key=plausibility)
    return {name: best[name] for name in chosen if name in best}


def _by_index(training: Table, choice: Choice, other: Table, notices: list[str]) -> dict[str, Column]:
    if training.is_sparse:
        theirs = {name: name for name in training.names}
    else:
        theirs = {name: feature_name(j + 1) for j, name in enumerate(training.features(choice.label))}
    known = {*theirs.values(), "label"}
    if extra := [
        name for name, column in other.columns.items() if name not in known and np.any(column.numbers)
    ]:
        notices.append(f"Ignored {named(extra)}, which the training file does not have.")
    if lacking := [name for name in choice.columns if name not in theirs]:
        raise InputError(f"A LIBSVM file has nothing that corresponds to {named(lacking)}; use a table.")
    zeros = Column(np.zeros(other.rows))
    columns = {name: other.columns.get(theirs[name], zeros) for name in choice.columns}
    return columns | {choice.label: other.columns["label"]}
