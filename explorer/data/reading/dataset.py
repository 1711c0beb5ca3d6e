"""From a table and a choice to the X and y that a fit takes."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.arrays import Floats, Inputs, Mask
from core.errors import InputError
from explorer.data.reading.choice import Choice, Classes, Task
from explorer.data.reading.labels import OTHER, class_indices, class_names, misspelling, resolve_classes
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
    targets: Floats
    """A class's index, a value, or 1 for novelty. From `apply`, NaN or OTHER where a row has none."""
    kept: Mask
    """Which of the table's rows these are."""
    notices: tuple[str, ...]
    choice: Choice
    _training: Table = field(repr=False)
    _scaling: Scaling | None = field(default=None, repr=False)

    @property
    def weights(self) -> Floats | None:
        """Of a set from `select`, or its training part."""
        return _numbers(self._training, self.choice.weights)[self.kept] if self.choice.weights else None

    @property
    def strata(self) -> Floats:
        """What a sample or a split keeps in proportion."""
        return self.targets if self.choice.classes else np.zeros(len(self.targets))

    @property
    def class_names(self) -> tuple[str, ...]:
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
        y, wanted = _targets(table, self.choice), np.ones(table.rows, dtype=bool)
        if need_labels and np.isnan(y).all():
            raise InputError(f"A test file needs labels; give it the column {quoted(self.choice.label)}.")
        if need_labels:
            wanted = _labelled_rows(table, self.choice, y, notices)
        X, kept = _inputs(table, self.choice.columns, wanted, self.X.ndim == 1, notices)
        if not kept.any():
            raise InputError(f"No row is left to use. {' '.join(notices)}".strip())
        return replace(
            self,
            X=self._scaling(X) if self._scaling else X,
            targets=y[kept],
            kept=kept,
            notices=tuple(notices),
        )

    def split(self, is_test: Mask) -> tuple["Dataset", "Dataset"]:
        """Of a set from `select`, the training and the test part, both scaled by the training part alone."""
        if not is_test.any() or set(self.strata[~is_test]) != set(self.strata):
            raise InputError("The split must leave a test row, and each class to train on; change its size.")
        X, _ = _inputs(self._training, self.choice.columns, self.kept, self.X.ndim == 1, [])
        scaling = _learn_scaling(X[~is_test], self.choice)
        parts = []
        for rows, notices in ((~is_test, self.notices), (is_test, ())):
            kept = self.kept.copy()
            kept[self.kept] = rows
            inputs = scaling(X[rows]) if scaling else X[rows]
            parts.append(
                Dataset(inputs, self.targets[rows], kept, notices, self.choice, self._training, scaling)
            )
        return parts[0], parts[1]


def select(table: Table, choice: Choice) -> Dataset:
    return _select(table, choice, as_text=False)


def select_strings(
    table: Table,
    label: str | None = None,
    column: str | None = None,
    classes: Classes | None = None,
    task: Task = "classify",
    weights: str = "",
) -> Dataset:
    """A column of strings and its labels. By default, the likeliest of each and the two largest classes."""
    if len(table.names) < 1 + (label != "") + bool(weights):
        raise InputError("Each string needs a label; write a string, a comma and its class on each line.")
    column = None if column is None else table.resolve(column)
    if label is None:
        label = next(name for name in (*table.label_candidates, *table.names[::-1]) if name != column)
    label = label and table.resolve(label)
    if column is None:
        free = (name for name in table.names if name not in (label, weights))
        column = max(free, key=lambda name: _wordiness(table, name))
    classes = resolve_classes(table, label, classes) if task == "classify" else ()
    return _select(table, Choice(label, classes, (column,), task=task, weights=weights), as_text=True)


def _wordiness(table: Table, name: str) -> tuple[bool, bool, bool, int]:
    column = table.columns[name]
    variety = sum(map(len, set(column.cells())))
    return (bool(TEXT_NAME.fullmatch(name)), name not in table.row_numbers, column.numbers is None, variety)


def _select(table: Table, choice: Choice, as_text: bool) -> Dataset:
    label, weights = (name and table.resolve(name) for name in (choice.label, choice.weights))
    columns = tuple(table.resolve(name) for name in choice.columns)
    if not columns:
        raise InputError("Choose at least one column as a feature.")
    if label in columns:
        raise InputError(f"Column {quoted(label)} cannot be both the label and a feature; choose another.")
    if weights and weights in (label, *columns):
        raise InputError(f"Column {quoted(weights)} holds the weights, so it cannot be a label or a feature.")
    classes = resolve_classes(table, label, choice.classes) if choice.task == "classify" else ()
    choice = replace(choice, label=label, columns=columns, classes=classes, weights=weights)
    notices = [slip] if classes and (slip := misspelling(table, label)) else []
    for name in classes:
        if name and name.lower() in NO_LABEL:
            notices.append(f"Took {quoted(name)} in {quoted(label)} for a class, not for a missing label.")
    y = _targets(table, choice)
    wanted = _labelled_rows(table, choice, y, notices)
    if weights:
        wanted = _weighty_rows(table, weights, wanted, notices)
        if classes:
            choice = replace(choice, classes=_weighty_classes(classes, y[wanted]))
            y = _targets(table, choice)
    X, kept = _inputs(table, columns, wanted, as_text, notices)
    for index, name in enumerate(class_names(choice.classes)):
        if index not in y[kept]:
            gaps = named(columns) if as_text else named(_with_gaps(table, columns, y == index))
            raise InputError(
                f"Every row of class {quoted(name)} lacks a value in {gaps}; choose other columns."
            )
    if not kept.any():
        raise InputError(f"No row is left to use. {' '.join(notices)}".strip())
    scaling = _learn_scaling(X, choice)
    return Dataset(scaling(X) if scaling else X, y[kept], kept, tuple(notices), choice, table, scaling)


def _learn_scaling(X: Floats, choice: Choice) -> Scaling | None:
    return Scaling.learn(X, choice.standardise, choice.pca) if choice.standardise or choice.pca else None


def _targets(table: Table, choice: Choice) -> Floats:
    if choice.task == "novelty":
        return np.ones(table.rows)
    if choice.label not in table.columns:
        return np.full(table.rows, np.nan)
    if choice.task == "classify":
        return class_indices(table.columns[choice.label].labels, choice.classes)
    _check_readable(table, choice.label, np.ones(table.rows, bool))
    return _numbers(table, choice.label)


def _labelled_rows(table: Table, choice: Choice, y: Floats, notices: list[str]) -> Mask:
    lacking = "label" if choice.classes else "value"
    _report(table, np.isnan(y), f"with no {lacking} in {quoted(choice.label)}", notices)
    foreign = (y == OTHER) & bool(choice.classes)
    if foreign.any():
        others = list(dict.fromkeys(table.columns[choice.label].labels[foreign]))
        notices.append(
            f"Left out {counted(int(foreign.sum()), 'row')} of other classes ({named(others, 4)})."
        )
    return ~(np.isnan(y) | foreign)


def _weighty_rows(table: Table, name: str, wanted: Mask, notices: list[str]) -> Mask:
    _check_readable(table, name, wanted)
    weights = _numbers(table, name)
    if len(negative := np.flatnonzero(wanted & (weights < 0))):
        line, weight = table.lines[negative[0]], weights[negative[0]]
        raise InputError(
            f"Line {line}, column {quoted(name)}: a weight cannot be negative; it is {weight:g}."
        )
    _report(table, wanted & np.isnan(weights), f"with no weight in {quoted(name)}", notices)
    _report(table, wanted & (weights == 0), "of weight 0", notices)
    return wanted & (weights > 0)


def _weighty_classes(classes: Classes, indices: Floats) -> Classes:
    left = tuple(name for index, name in enumerate(classes) if index in indices)
    if len(left) < 2:
        raise InputError("An SVM needs two classes, but at most one class has weights above 0.")
    return left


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
