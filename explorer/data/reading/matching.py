"""Which columns and labels of a second file correspond to those of the training file."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.data.reading.choice import Choice, described
from explorer.data.reading.column import Column
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, named, quoted


def match(training: Table, choice: Choice, other: Table, notices: list[str]) -> Table:
    """`other` with the chosen columns, and the label if it has one, under their training names."""
    if other.is_sparse:
        return replace(other, columns=_by_index(training, choice, other, notices))
    chosen, (first,) = [name for name in (*choice.columns, choice.label) if name], other.head(1)
    could_be_names = {*choice.columns} <= {*first} and len(set(first)) == len(first)
    if could_be_names and not (other.has_header or other.numeric):
        # A list of words shows no sign of a header, until the training file's names are known.
        columns = (Column(written=column.cells()[1:]) for column in other.columns.values())
        other = Table(dict(zip(first, columns, strict=True)), other.lines[1:])
    by_name = {name: own for name in chosen if (own := other.find(name))}
    found = by_name if training.has_header and other.has_header else _by_position(training, choice, other)
    if lacking := [name for name in choice.columns if name not in found]:
        fault = f"The file lacks the training file's {named(lacking)}"
        raise InputError(f"{fault}; its columns are {named(other.names)}.")
    return replace(other, columns={name: other.columns[found[name]] for name in chosen if name in found})


def check_coding(training: Table, test: Table, choice: Choice, y: Floats) -> None:
    """Refuse a test file without labels, or with some that stand in for others, as 0 may for −1."""
    if np.isnan(y).all():
        raise InputError(f"A test file needs labels; give it the column {quoted(choice.label)}.")
    if not choice.classes:
        return
    ours, theirs = ({name for name, _ in own.classes(choice.label)} for own in (training, test))
    if len(theirs - ours) >= len(ours - theirs) > 0 or not theirs & ours:
        given, known = described(test, choice.label), described(training, choice.label)
        raise InputError(f"Its labels are {given}, but the training file's are {known}; code them alike.")


def _by_position(training: Table, choice: Choice, other: Table) -> dict[str, str]:
    label, chosen = choice.label, [name for name in (*choice.columns, choice.label) if name]
    measured = [name for name in training.names if name in chosen or name not in training.row_numbers]
    unnumbered = [name for name in other.names if name not in other.row_numbers]
    pairs = (measured, unnumbered), (training.names, other.names), (chosen, unnumbered), (chosen, other.names)
    tried = ((own, theirs) for ours, theirs in pairs for own in (ours, [n for n in ours if n != label]))
    if not (layouts := [dict(zip(*pair, strict=True)) for pair in tried if len(pair[0]) == len(pair[1])]):
        told = f"The file has {counted(len(other.names), 'column')}, the training file {len(training.names)}"
        raise InputError(f"{told}; give it the same columns in the same order, with or without the label.")

    def is_foreign(name: str) -> bool:
        return bool(choice.classes and dict(other.classes(name)).keys() - dict(training.classes(label)))

    return max(layouts, key=lambda own: 0 if label not in own else -1 if is_foreign(own[label]) else 1)


def _by_index(training: Table, choice: Choice, other: Table, notices: list[str]) -> dict[str, Column]:
    numbered = enumerate(training.features(choice.label), "feature 0" not in other.columns)
    theirs = {name: name if training.is_sparse else f"feature {j:d}" for j, name in numbered}
    if training.is_sparse:
        _check_bases(training, other, notices)
    known = {*theirs.values(), "label"}
    if extra := [name for name, own in other.columns.items() if name not in known and own.values.any()]:
        notices.append(f"Ignored {named(extra)}, which the training file does not have.")
    if lacking := [name for name in choice.columns if name not in theirs]:
        raise InputError(f"A LIBSVM file has nothing that corresponds to {named(lacking)}; use a table.")
    columns = {name: other.columns.get(theirs[name], Column(np.zeros(other.rows))) for name in choice.columns}
    return columns | {choice.label: other.columns["label"]}


def _check_bases(training: Table, other: Table, notices: list[str]) -> None:
    """Zeros are left out, so only both ends together show that the indices are shifted."""
    used = ([int(own[8:]) for own in t.names[:-1] if t.columns[own].values.any()] for t in (training, other))
    (low, high), (start, end) = ((own[0], own[-1]) if own else (1, 1) for own in used)
    told = f"Its features run from {start} to {end}, and the training file's from {low} to {high}"
    if {low, start} == {0, 1} and (start - low) * (end - high) > 0:
        raise InputError(f"{told}, so their index base differs; number both from 0, or both from 1.")
    if (start == 0) != (low == 0) or start - low == end - high != 0:
        notices.append(f"{told}; check that their index base is the same.")
