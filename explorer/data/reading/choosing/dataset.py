"""Takes the chosen rows and columns from a table, as the X and y that are fitted.

`select` gives the training set. A test set or a set to predict is made from the training set, so that it gets
the same columns and the same scaling: standardising or principal components.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from core.arrays import Floats, Inputs, Mask
from core.errors import InputError
from explorer.data.reading.choosing.choice import Choice
from explorer.data.reading.choosing.classes import class_name_notices, class_names, resolve_classes
from explorer.data.reading.choosing.matching import match_columns
from explorer.data.reading.choosing.rows import RowFilter
from explorer.data.reading.choosing.scaling import Scaling, apply_scaling, learn_scaling
from explorer.data.reading.choosing.second_file_checks import check_categories, check_labels, check_units
from explorer.data.reading.columns.table import CodedFeature, Table
from explorer.data.reading.wording import join_quoted, quoted


@dataclass(frozen=True, eq=False)
class Dataset:
    """The usable rows of one file, or of one part of a split, ready for a fit or a prediction."""

    raw: Inputs  # X before any scaling
    targets: (
        Floats  # a class index, a value, or 1 for novelty. Rows to predict may also have NaN or OTHER_CLASS.
    )
    kept: Mask  # which of the file's rows these are
    notices: tuple[str, ...]  # sentences that tell the user which rows were left out, for example
    choice: Choice
    table: Table  # always the training file's
    scaling: Scaling | None  # always learnt from the training rows
    X: Inputs = field(init=False)  # `raw` after the scaling

    def __post_init__(self) -> None:
        if not self.kept.any():
            raise InputError(" ".join(["No row is left to use.", *self.notices]))
        # The dataclass is frozen, so a plain assignment is not allowed.
        object.__setattr__(self, "X", apply_scaling(self.raw, self.scaling))

    @property
    def weights(self) -> Floats | None:
        """The rows' weights, or None if they have none. Those of a second file never have any."""
        return self.table.values(self.choice.weights)[self.kept] if self.choice.weights else None

    @property
    def strata(self) -> Floats:
        """The group of each row that a sample or a split keeps in proportion: its class, or else 0."""
        return self.targets if self.choice.classes else np.zeros(len(self.targets))

    @property
    def class_names(self) -> tuple[str, ...]:
        return class_names(self.choice.classes)

    @property
    def column_names(self) -> tuple[str, ...]:
        """The names of the columns of X."""
        return ("principal component 1", "principal component 2") if self.choice.pca else self.choice.columns

    def match_second_file(self, other: Table, need_labels: bool) -> "Dataset":
        """Return the rows of a test file or of a file to predict, in this set's columns and scaling."""
        matched, notices = match_columns(self.table, self.choice, other, need_labels)
        check_units(self.table, self.choice, matched, need_labels)
        notices += check_categories(self.table, self.choice, matched)
        rows = RowFilter(matched, np.ones(matched.rows, bool))
        rows.notices += notices
        return self._with_rows(rows, replace(self.choice, weights=""), need_labels)

    def declared_test_set(self) -> "Dataset | None":
        """Return the rows that the file itself marks as its test set, if there are any."""
        if self.table.is_test is None or not self.table.is_test.any():
            return None
        return self._with_rows(RowFilter(self.table, self.table.is_test), self.choice, need_labels=True)

    def _with_rows(self, rows: RowFilter, choice: Choice, need_labels: bool) -> "Dataset":
        """Return a data set of other rows, in the scaling of this one."""
        targets = rows.targets(choice)
        if need_labels:
            check_labels(self.table, choice, rows.table, targets)
            rows.require_labels(choice, targets)
        raw = rows.complete_inputs(choice, _coded_features(self.table, choice))
        return Dataset(
            raw, targets[rows.kept], rows.kept, tuple(rows.notices), choice, self.table, self.scaling
        )

    def split(self, is_test: Mask) -> tuple["Dataset", "Dataset"]:
        """Return the training part and the test part, both scaled by what the training part alone says."""
        if not is_test.any() or set(self.strata[~is_test]) != set(self.strata):
            raise InputError("The split must leave a test row, and each class to train on; change its size.")
        scaling = _scaling(self.raw[~is_test], self.choice)

        def part(rows: Mask, notices: tuple[str, ...]) -> Dataset:
            kept = np.zeros_like(self.kept)
            kept[np.flatnonzero(self.kept)[rows]] = True
            return Dataset(
                self.raw[rows], self.targets[rows], kept, notices, self.choice, self.table, scaling
            )

        return part(~is_test, self.notices), part(is_test, ())


def select(table: Table, choice: Choice) -> Dataset:
    """Return the training set: the rows that have one of the classes, a weight, and all the features."""
    choice = _resolve_choice(table, choice)
    rows = RowFilter(table, table.training_rows)
    if choice.classes:
        rows.notices += class_name_notices(table, choice.label, choice.classes)
    targets = rows.targets(choice)
    rows.require_labels(choice, targets)
    if choice.weights:
        rows.require_weights(choice.weights)
        choice = _with_weighted_classes(choice, targets[rows.kept])
        targets = rows.targets(choice)
    raw = rows.complete_inputs(choice, _coded_features(table, choice))
    rows.notices += _notices_on_vocabulary(table, choice)

    if choice.classes:
        _check_each_class_has_rows(rows, choice, targets)
    scaling = _scaling(raw, choice) if rows.kept.any() else None
    return Dataset(raw, targets[rows.kept], rows.kept, tuple(rows.notices), choice, table, scaling)


def _notices_on_vocabulary(table: Table, choice: Choice) -> list[str]:
    """Return a notice for each chosen column of sentences that has too many words to count them all."""
    notices = []
    for name in dict.fromkeys(table.source_column(name) for name in choice.columns if table.is_word(name)):
        used_count = sum(word.column == name for word in table.words.values())
        total = table.columns[name].word_counts.distinct_count
        if used_count < total:
            notices.append(
                f"Of the {total:,} words in {quoted(name)}, the {used_count:,} commonest are counted."
            )
    return notices


def _check_each_class_has_rows(rows: RowFilter, choice: Choice, targets: Floats) -> None:
    """Refuse the features if their missing values have cost a class all its rows."""
    remaining = set(targets[rows.kept].tolist())
    for index, name in enumerate(class_names(choice.classes)):
        if index not in remaining:
            with_gaps = join_quoted(
                rows.columns_with_gaps(choice.columns, targets == index) or choice.columns
            )
            raise InputError(
                f"Every row of class {quoted(name)} lacks a value in {with_gaps}; choose others."
            )


def _resolve_choice(table: Table, choice: Choice) -> Choice:
    """Return the choice with the table's own names, and refuse one that gives a column two uses."""
    label = table.resolve(choice.label) if choice.label else ""
    weights = table.resolve(choice.weights) if choice.weights else table.declared_weights
    features = tuple(map(table.resolve_feature, choice.columns))
    feature_columns = set(map(table.source_column, features))
    if not features:
        raise InputError("Choose at least one column as a feature.")
    if label in feature_columns:
        raise InputError(f"Column {quoted(label)} cannot be both the label and a feature; choose another.")
    if weights and (weights == label or weights in feature_columns):
        raise InputError(f"Column {quoted(weights)} holds the weights, so it cannot be a label or a feature.")
    classes = resolve_classes(table, label, choice.classes) if choice.task == "classify" else ()
    return replace(choice, label=label, columns=features, classes=classes, weights=weights)


def _with_weighted_classes(choice: Choice, targets: Floats) -> Choice:
    """Leave out the classes whose rows all have the weight 0."""
    classes = tuple(name for index, name in enumerate(choice.classes) if index in targets)
    if choice.classes and len(classes) < 2:
        raise InputError("An SVM needs two classes, but at most one class has weights above 0.")
    return replace(choice, classes=classes)


def _coded_features(training: Table, choice: Choice) -> dict[str, CodedFeature]:
    """Return the chosen features that are one-hot coded categories, such as "colour=red", or words."""
    return {name: training.coded_feature(name) for name in choice.columns if name not in training.columns}


def _scaling(raw: Inputs, choice: Choice) -> Scaling | None:
    return learn_scaling(raw, choice.standardise, components=2 if choice.pca else 0)
