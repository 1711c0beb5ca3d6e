"""From a table and a choice to the X and y that a fit takes."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from core.arrays import Floats, Inputs, Mask
from core.errors import InputError
from explorer.data.reading.choice import OTHER, Choice, Classes, class_indices, class_names, resolve_classes
from explorer.data.reading.limits import check_shape
from explorer.data.reading.matching import check_coding, match
from explorer.data.reading.numerals import NO_LABEL
from explorer.data.reading.roles import TEXT_NAME, key
from explorer.data.reading.scaling import learn_scaling, scaled
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, named, on_lines, quoted


@dataclass(frozen=True, eq=False)
class Dataset:
    raw: Inputs  # X before any scaling
    targets: Floats  # a class's index, a value, or 1 for novelty; from `apply` also NaN or OTHER
    kept: Mask  # which of the table's rows these are
    notices: tuple[str, ...]
    choice: Choice
    table: Table  # of the training set, as the scaling is
    scaling: Any
    X: Inputs = field(init=False)

    def __post_init__(self) -> None:
        if not self.kept.any():
            raise InputError(f"No row is left to use. {' '.join(self.notices)}".strip())
        vars(self)["X"] = scaled(self.raw, self.scaling)

    @property
    def weights(self) -> Floats | None:
        """None for the rows of another file."""
        return self.table.columns[self.choice.weights].values[self.kept] if self.choice.weights else None

    @property
    def strata(self) -> Floats:
        """What a sample or a split keeps in proportion."""
        return self.targets if self.choice.classes else np.zeros(len(self.targets))

    @property
    def class_names(self) -> tuple[str, ...]:
        return class_names(self.choice.classes)

    @property
    def column_names(self) -> tuple[str, ...]:
        return ("principal component 1", "principal component 2") if self.choice.pca else self.choice.columns

    def apply(self, other: Table, need_labels: bool, only: Mask | bool = True) -> "Dataset":
        """The rows of a test or prediction file, in the training set's columns and scaling."""
        notices, choice = list[str](), self.choice
        rows = _Rows(match(self.table, choice, other, notices), only, notices)
        y = rows.targets(choice)
        if need_labels:
            check_coding(self.table, rows.table, choice, y)
            rows.need_labels(choice, y)
        raw, kept = rows.inputs(choice.columns, as_text=self.X.ndim == 1), rows.kept
        choice = choice if other is self.table else replace(choice, weights="")
        return replace(self, raw=raw, targets=y[kept], kept=kept, notices=tuple(notices), choice=choice)

    def own_test(self) -> "Dataset | None":
        """The rows that the table itself marks as its test set."""
        return self.apply(self.table, True, self.table.is_test) if np.any(self.table.is_test) else None

    def split(self, is_test: Mask) -> tuple["Dataset", "Dataset"]:
        """Of a set from `select`, the training and the test part, both scaled by the training part alone."""
        if not is_test.any() or set(self.strata[~is_test]) != set(self.strata):
            raise InputError("The split must leave a test row, and each class to train on; change its size.")
        scaling = learn_scaling(self.raw[~is_test], self.choice.standardise, 2 * self.choice.pca)

        def part(rows: Mask, notices: tuple[str, ...]) -> Dataset:
            raw, targets, kept = self.raw[rows], self.targets[rows], self.kept & rows[self.kept.cumsum() - 1]
            return replace(self, raw=raw, targets=targets, kept=kept, notices=notices, scaling=scaling)

        return part(~is_test, self.notices), part(is_test, ())


def select_strings(table: Table, choice: Choice | None = None) -> Dataset:
    """A column of strings and its labels. By default, the likeliest of each and the two largest classes."""
    if choice is None:
        label = (*table.label_candidates, table.names[-1])[0]
        choice = Choice(label, resolve_classes(table, label, None) if table.names[1:] else (), ())

    def wordiness(name: str) -> tuple[int, ...]:
        is_named, variety = bool(TEXT_NAME.fullmatch(name)), sum(map(len, set(table.columns[name].cells())))
        return is_named, name not in table.row_numbers, name not in table.numeric, variety

    if not (free := [name for name in table.names if name not in (choice.label, choice.weights)]):
        raise InputError("Each string needs a label; write a string, a comma and its class on each line.")
    return select(table, replace(choice, columns=choice.columns or (max(free, key=wordiness),)), as_text=True)


def select(table: Table, choice: Choice, as_text: bool = False) -> Dataset:
    label = choice.label and table.resolve(choice.label)
    weights = table.resolve(choice.weights) if choice.weights else table.given_weights
    if not (columns := tuple(map(table.resolve, choice.columns))):
        raise InputError("Choose at least one column as a feature.")
    if label in columns:
        raise InputError(f"Column {quoted(label)} cannot be both the label and a feature; choose another.")
    if weights and weights in (label, *columns):
        raise InputError(f"Column {quoted(weights)} holds the weights, so it cannot be a label or a feature.")
    classes = resolve_classes(table, label, choice.classes) if choice.task == "classify" else ()
    choice = replace(choice, label=label, columns=columns, classes=classes, weights=weights)
    rows = _Rows(table, np.logical_not(table.is_test), _doubts(table, label, classes) if classes else [])
    rows.need_labels(choice, y := rows.targets(choice))
    if weights:
        rows.need_weights(weights)
        choice = replace(choice, classes=tuple(own for n, own in enumerate(classes) if n in y[rows.kept]))
        if classes and len(choice.classes) < 2:
            raise InputError("An SVM needs two classes, but at most one class has weights above 0.")
        y = rows.targets(choice)
    raw, kept = rows.inputs(columns, as_text), rows.kept
    for index, name in enumerate(class_names(choice.classes)):
        if index not in y[kept]:
            gaps = named(_with_gaps(table, columns, y == index) or columns)
            raise InputError(f"Every row of class {quoted(name)} lacks a value in {gaps}; choose others.")
    scaling = learn_scaling(raw, choice.standardise, 2 * choice.pca) if kept.any() else None
    return Dataset(raw, y[kept], kept, tuple(rows.notices), choice, table, scaling)


def _doubts(table: Table, label: str, classes: Classes) -> list[str]:
    """A class may be a slip for a larger one, or stand for no label. It stays, since it may be meant."""
    usual, found = dict[str, str](), list[str]()
    for name, count in sorted(table.classes(label), key=lambda item: -item[1]):
        if (like := usual.setdefault(key(name), name)) != name and any(map(str.isalpha, name)) and not found:
            where = f"Line {table.lines[table.columns[label].labels == name][0]}, column {quoted(label)}"
            slip = f"{quoted(name)} ({counted(count, 'row')}) counts as another class than {quoted(like)}"
            found.append(f"{where}: {slip}; if they are the same, spell them alike.")
    gaps = (quoted(name) for name in classes if name and name.lower() in NO_LABEL)
    return found + [f"Took {name} in {quoted(label)} for a class, not for a missing label." for name in gaps]


def _with_gaps(table: Table, columns: tuple[str, ...], rows: Mask) -> list[str]:
    return [name for name in columns if np.isnan(table.columns[name].values[rows]).any()]


class _Rows:
    """The rows of a table that are still in use. A notice counts those that are left out, and says why."""

    def __init__(self, table: Table, wanted: Mask | bool, notices: list[str]) -> None:
        self.table, self.kept, self.notices = table, np.full(table.rows, wanted), notices

    def targets(self, choice: Choice) -> Floats:
        if choice.task == "novelty" or choice.label not in self.table.columns:
            return np.full(self.table.rows, 1.0 if choice.task == "novelty" else np.nan)
        column = self.table.columns[choice.label]
        return class_indices(column, choice.classes) if choice.classes else self._numbers(choice.label)

    def need_labels(self, choice: Choice, y: Floats) -> None:
        lacking = "label" if choice.classes else "value"
        self._leave_out(np.isnan(y), f"with no {lacking} in {quoted(choice.label)}")
        if choice.classes and (foreign := self.kept & (y == OTHER)).any():
            others = named([*dict.fromkeys(self.table.columns[choice.label].labels[foreign])], 4)
            self.notices.append(f"Left out {counted(int(foreign.sum()), 'row')} of other classes ({others}).")
            self.kept &= ~foreign

    def need_weights(self, name: str) -> None:
        weights = self._numbers(name)
        for row in np.flatnonzero(self.kept & (weights < 0)):
            where = f"Line {self.table.lines[row]}, column {quoted(name)}"
            raise InputError(f"{where}: a weight cannot be negative; it is {weights[row]:g}.")
        self._leave_out(np.isnan(weights), f"with no weight in {quoted(name)}")
        self._leave_out(weights == 0, "of weight 0")

    def inputs(self, columns: tuple[str, ...], as_text: bool) -> Inputs:
        """Leaves out the rows that are not complete."""
        check_shape(self.table.rows, len(columns))
        if as_text:
            X = np.array(self.table.columns[columns[0]].cells(), object)
            incomplete, gaps = X == "", list(columns)
        else:
            X = np.array([self._numbers(name) for name in columns]).T
            incomplete, gaps = np.isnan(X).any(axis=1), _with_gaps(self.table, columns, self.kept)
        self._leave_out(incomplete, f"with a missing value in {named(gaps, 4)}")
        return np.ascontiguousarray(X[self.kept])

    def _numbers(self, name: str) -> Floats:
        column = self.table.columns[name]
        for row in np.flatnonzero(column.unreadable & self.kept)[:1].tolist():
            line, cell, name = self.table.lines[row], quoted(column.cells(row + 1)[-1]), quoted(name)
            if column.numbers is None:
                raise InputError(f"Column {name} holds text, such as {cell} on line {line}; choose numbers.")
            fault = f"Line {line}, column {name}: {cell} is not a finite number written like the others"
            raise InputError(f"{fault}; correct it, empty the cell, or choose other columns.")
        return column.values

    def _leave_out(self, rows: Mask, reason: str) -> None:
        if len(lines := self.table.lines[self.kept & rows]):
            self.notices.append(f"Left out {counted(len(lines), 'row')} {reason} ({on_lines(lines)}).")
        self.kept &= ~rows
