"""From a table and a choice to the X and y that a fit takes."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.arrays import Floats, Inputs, Mask
from core.errors import InputError
from explorer.data.reading.choice import Choice
from explorer.data.reading.labels import Classes, class_names, misspelling, resolve_classes, signs
from explorer.data.reading.limits import check_shape
from explorer.data.reading.matching import match
from explorer.data.reading.numerals import NO_LABEL
from explorer.data.reading.roles import TEXT_NAME
from explorer.data.reading.scaling import Scaling
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, named, on_lines, quoted


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Inputs
    y: Floats | None
    """±1. None only from `apply`, unless every row has a label of the two classes."""
    kept: Mask
    """Which of the table's rows these are."""
    notices: tuple[str, ...]
    choice: Choice
    _training: Table = field(repr=False)
    _scaling: Scaling | None = field(default=None, repr=False)

    @property
    def class_names(self) -> tuple[str, str]:
        return class_names(self.choice.classes)

    @property
    def column_names(self) -> tuple[str, ...]:
        if self.choice.pca:
            return ("principal component 1", "principal component 2")
        return self.choice.columns

    def apply(self, other: Table, need_labels: bool) -> "Dataset":
        """The rows of a test or prediction file, in the training set's columns and scaling."""
        notices: list[str] = []
        table = match(self._training, self.choice, other, notices)
        label = self.choice.label
        y = np.full(table.rows, np.nan)
        if label in table.columns:
            y = signs(table.columns[label].labels, self.choice.classes)
        if need_labels and np.isnan(y).all():
            raise InputError(f"A test file needs labels; give it the column {quoted(label)}.")
        wanted = _labelled_rows(table, label, y, notices) if need_labels else np.ones(table.rows, dtype=bool)
        X, kept = _inputs(table, self.choice.columns, wanted, self.X.ndim == 1, notices)
        if not kept.any():
            raise InputError(f"No row is left to use. {' '.join(notices)}".strip())
        return replace(
            self,
            X=self._scaling(X) if self._scaling else X,
            y=y[kept] if np.all(np.abs(y[kept]) == 1) else None,
            kept=kept,
            notices=tuple(notices),
        )

    def split(self, is_test: Mask) -> tuple["Dataset", "Dataset"]:
        """Of a set from `select`, the training and the test part, both scaled by the training part alone."""
        assert self.y is not None
        if not is_test.any() or len(np.unique(self.y[~is_test])) < 2:
            raise InputError(
                "The split must leave a test row, and both classes to train on; change its size."
            )
        X, _ = _inputs(self._training, self.choice.columns, self.kept, self.X.ndim == 1, [])
        scaling = _learn_scaling(X[~is_test], self.choice)
        parts = []
        for rows, notices in ((~is_test, self.notices), (is_test, ())):
            kept = self.kept.copy()
            kept[self.kept] = rows
            inputs = scaling(X[rows]) if scaling else X[rows]
            parts.append(Dataset(inputs, self.y[rows], kept, notices, self.choice, self._training, scaling))
        return parts[0], parts[1]


def select(table: Table, choice: Choice) -> Dataset:
    return _select(table, choice, as_text=False)


def select_strings(
    table: Table, label: str | None = None, column: str | None = None, classes: Classes | None = None
) -> Dataset:
    """A column of strings and its labels. By default, the likeliest of each and the two largest classes."""
    if len(table.names) < 2:
        raise InputError("Each string needs a label; write a string, a comma and its class on each line.")
    column = None if column is None else table.resolve(column)
    if label is None:
        label = next(name for name in (*table.label_candidates, *table.names[::-1]) if name != column)
    label = table.resolve(label)
    if column is None:
        column = max(
            (name for name in table.names if name != label), key=lambda name: _wordiness(table, name)
        )
    return _select(table, Choice(label, resolve_classes(table, label, classes), (column,)), as_text=True)


def _wordiness(table: Table, name: str) -> tuple[bool, bool, bool, int]:
    column = table.columns[name]
    variety = sum(map(len, set(column.cells())))
    return (bool(TEXT_NAME.fullmatch(name)), name not in table.row_numbers, column.numbers is None, variety)


def _select(table: Table, choice: Choice, as_text: bool) -> Dataset:
    label = table.resolve(choice.label)
    columns = tuple(table.resolve(name) for name in choice.columns)
    if not columns:
        raise InputError("Choose at least one column as a feature.")
    if label in columns:
        raise InputError(f"Column {quoted(label)} cannot be both the label and a feature; choose another.")
    choice = replace(
        choice, label=label, columns=columns, classes=resolve_classes(table, label, choice.classes)
    )
    notices = [slip] if (slip := misspelling(table, label)) else []
    for name in choice.classes:
        if name and name.lower() in NO_LABEL:
            notices.append(f"Took {quoted(name)} in {quoted(label)} for a class, not for a missing label.")
    y = signs(table.columns[label].labels, choice.classes)
    X, kept = _inputs(table, columns, _labelled_rows(table, label, y, notices), as_text, notices)
    for sign, name in zip((-1, 1), class_names(choice.classes), strict=True):
        if sign not in y[kept]:
            gaps = named(columns) if as_text else named(_with_gaps(table, columns, y == sign))
            raise InputError(
                f"Every row of class {quoted(name)} lacks a value in {gaps}; choose other columns."
            )
    scaling = _learn_scaling(X, choice)
    return Dataset(scaling(X) if scaling else X, y[kept], kept, tuple(notices), choice, table, scaling)


def _learn_scaling(X: Floats, choice: Choice) -> Scaling | None:
    return Scaling.learn(X, choice.standardise, choice.pca) if choice.standardise or choice.pca else None


def _labelled_rows(table: Table, label: str, y: Floats, notices: list[str]) -> Mask:
    _report(table, np.isnan(y), f"with no label in {quoted(label)}", notices)
    if others := list(dict.fromkeys(table.columns[label].labels[y == 0])):
        notices.append(
            f"Left out {counted(int(np.sum(y == 0)), 'row')} of other classes ({named(others, 4)})."
        )
    return np.abs(y) == 1


def _inputs(
    table: Table, columns: tuple[str, ...], wanted: Mask, as_text: bool, notices: list[str]
) -> tuple[Inputs, Mask]:
    """The wanted rows that are complete, and which they are."""
    if as_text:
        X = np.array(table.columns[columns[0]].cells(), dtype=object)
        incomplete = wanted & (X == "")
        gaps = list(columns)
    else:
        check_shape(table.rows, len(columns))
        for name in columns:
            _check_readable(table, name, wanted)
        X = np.column_stack([_numbers(table, name) for name in columns])
        incomplete = wanted & np.isnan(X).any(axis=1)
        gaps = _with_gaps(table, columns, incomplete)
    _report(table, incomplete, f"with a missing value in {named(gaps, 4)}", notices)
    kept = wanted & ~incomplete
    return X[kept], kept


def _numbers(table: Table, name: str) -> Floats:
    numbers = table.columns[name].numbers
    return np.full(table.rows, np.nan) if numbers is None else numbers


def _with_gaps(table: Table, columns: tuple[str, ...], rows: Mask) -> list[str]:
    return [name for name in columns if np.isnan(_numbers(table, name)[rows]).any()]


def _check_readable(table: Table, name: str, wanted: Mask) -> None:
    column = table.columns[name]
    rows = np.flatnonzero(column.unreadable & wanted)
    if not len(rows):
        return
    line, cell = table.lines[rows[0]], quoted(column.cells()[int(rows[0])])
    if column.numbers is None:
        raise InputError(
            f"Column {quoted(name)} holds text, such as {cell} on line {line}; choose columns of numbers."
        )
    raise InputError(
        f"Line {line}, column {quoted(name)}: {cell} is not a finite number written like the others; "
        "correct it, empty the cell, or choose other columns."
    )


def _report(table: Table, rows: Mask, reason: str, notices: list[str]) -> None:
    if rows.any():
        notices.append(
            f"Left out {counted(int(rows.sum()), 'row')} {reason} ({on_lines(table.lines[rows])})."
        )
