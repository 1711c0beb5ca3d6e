"""Narrows a table down to the rows that can be used, and tells the user which are left out.

A row is left out if it lacks a label, a weight or a feature, or belongs to a class that was not chosen. Each
reason adds a notice, which is a sentence for the user.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from core.arrays import Floats, Inputs, Mask
from core.errors import InputError
from explorer.data.reading.choosing.choice import Choice
from explorer.data.reading.choosing.classes import OTHER_CLASS, class_indices
from explorer.data.reading.columns.table import CodedFeature, Table
from explorer.data.reading.limits import check_shape
from explorer.data.reading.wording import count_phrase, format_lines, join_quoted, quoted

_MOST_NAMES_LISTED = 4  # in a notice


class RowFilter:
    """The rows of a table that are still in use, and a notice for each reason why others are not."""

    def __init__(self, table: Table, wanted: Mask) -> None:
        self.table = table
        self.kept = wanted.copy()
        self.notices: list[str] = []

    def targets(self, choice: Choice) -> Floats:
        """Return what to predict for every row of the table: a class index, a value, or 1 for novelty."""
        if choice.task == "novelty":
            return np.ones(self.table.rows)
        if choice.label not in self.table.columns:
            return np.full(self.table.rows, np.nan)
        if choice.classes:
            return class_indices(self.table.columns[choice.label], choice.classes)
        return self._numbers(choice.label)

    def require_labels(self, choice: Choice, targets: Floats) -> None:
        """Leave out the rows that have no target, or a class that was not chosen."""
        lacking = "label" if choice.classes else "value"
        self._leave_out(np.isnan(targets), f"with no {lacking} in {quoted(choice.label)}")
        of_other_classes = self.kept & (targets == OTHER_CLASS)
        if choice.classes and of_other_classes.any():
            names = list(dict.fromkeys(self.table.columns[choice.label].spellings[of_other_classes]))
            count = count_phrase(int(of_other_classes.sum()), "row")
            self.notices.append(
                f"Left out {count} of other classes ({join_quoted(names, _MOST_NAMES_LISTED)})."
            )
            self.kept &= ~of_other_classes

    def require_weights(self, name: str) -> None:
        """Leave out the rows whose weight in this column is missing or 0, and refuse a negative one."""
        weights = self._numbers(name)
        negative = np.flatnonzero(self.kept & (weights < 0))
        if len(negative):
            row = negative[0]
            place = f"Line {self.table.lines[row]}, column {quoted(name)}"
            raise InputError(f"{place}: a weight cannot be negative; it is {weights[row]:g}.")
        self._leave_out(np.isnan(weights), f"with no weight in {quoted(name)}")
        self._leave_out(weights == 0, "of weight 0")

    def complete_inputs(self, choice: Choice, coded: Mapping[str, CodedFeature]) -> Inputs:
        """Leave out the rows that lack a feature, and return the features of the others.

        `coded` has the one-hot features, such as "colour=red", and the words. They are those of the training
        file, whichever file the rows are from.
        """
        check_shape(self.table.rows, len(choice.columns))
        if choice.on_strings:
            X = np.array(self.table.columns[choice.columns[0]].cells(), object)
            is_incomplete = X == ""
            with_gaps = list(choice.columns)
        else:
            features = [
                coded[name].values(self.table) if name in coded else self._numbers(name)
                for name in choice.columns
            ]
            X = np.array(features).T
            is_incomplete = np.isnan(X).any(axis=1)
            with_gaps = self.columns_with_gaps(choice.columns, self.kept)
        self._leave_out(
            is_incomplete, f"with a missing value in {join_quoted(with_gaps, _MOST_NAMES_LISTED)}"
        )
        return np.ascontiguousarray(X[self.kept])

    def columns_with_gaps(self, features: Sequence[str], rows: Mask) -> list[str]:
        """Return those of the features that lack a number in any of these rows."""
        columns = self.table.columns
        return [name for name in features if name in columns and np.isnan(columns[name].values[rows]).any()]

    def _numbers(self, name: str) -> Floats:
        """Return a column's numbers, and refuse it if a row in use has something else."""
        column = self.table.columns[name]
        unreadable = np.flatnonzero(column.unreadable & self.kept)
        if not len(unreadable):
            return column.values
        row = int(unreadable[0])
        line = self.table.lines[row]
        cell = quoted(column.cells(row + 1)[-1])
        if column.numbers is None:
            raise InputError(
                f"Column {quoted(name)} holds text, such as {cell} on line {line}; choose numbers."
            )
        raise InputError(
            f"Line {line}, column {quoted(name)}: {cell} is not a finite number written like the others; "
            "correct it, empty the cell, or choose other columns."
        )

    def _leave_out(self, rows: Mask, reason: str) -> None:
        lines = self.table.lines[self.kept & rows]
        if len(lines):
            self.notices.append(
                f"Left out {count_phrase(len(lines), 'row')} {reason} ({format_lines(lines)})."
            )
        self.kept &= ~rows
