"""Guesses which column of a table is the label, and whether it holds classes or measurements.

The label is the column to predict. A few file formats declare it. Otherwise it is guessed from the columns'
names, their positions and their values. `reserved` always means the columns that already have another use.
"""

import math
from collections.abc import Collection

import numpy as np

from core.arrays import Floats
from explorer.data.reading.choosing.identifiers import find_identifiers
from explorer.data.reading.column_names import (
    is_certain_label_name,
    is_coordinate_name,
    is_possible_label_name,
    is_quantity_name,
    is_remarks_name,
    is_usual_label_name,
)
from explorer.data.reading.columns.column import Column
from explorer.data.reading.columns.table import Table

_FEW_CLASSES = 10
_ROWS_FOR_EACH_CLASS = 5  # With fewer, a column's values are too rare to be preferred to measurements.
_ROWS_FOR_EACH_OF_MANY_CLASSES = 5  # Many different whole numbers are classes only if they repeat so often.
_MOST_CLASSES_TO_GUESS = 30
_MOST_CLASSES_UNDER_A_LABEL_NAME = 300
_SMALLEST_IMAGE_SIDE = 8
_CORRELATION_OF_NEIGHBOURS = 0.4


def looks_continuous(column: Column) -> bool:
    """Tell whether a column holds measurements: many different numbers, or numbers that hardly repeat."""
    distinct = column.distinct_numbers
    distinct_count = len(distinct)
    row_count = len(column.values)
    if distinct_count <= 2 or column.categories:
        return False
    hardly_repeat = row_count < 2 * distinct_count
    if not column.is_whole or column.unit:
        return distinct_count > _FEW_CLASSES or hardly_repeat
    if distinct_count > _MOST_CLASSES_TO_GUESS:
        return row_count < _ROWS_FOR_EACH_OF_MANY_CLASSES * distinct_count

    # A few typed points may have the classes 0, 1, 2 with hardly a repeat.
    has_a_repeat = distinct_count < row_count
    are_consecutive = distinct[-1] - distinct[0] < distinct_count
    if distinct_count == 3:
        return not (are_consecutive or has_a_repeat)
    are_class_numbers = distinct_count <= _FEW_CLASSES and are_consecutive and has_a_repeat
    return hardly_repeat and not are_class_numbers


def holds_classes(column: Column) -> bool:
    """Tell whether a column has at least two values, and enough rows of each for them to be classes."""
    if looks_continuous(column):
        return False
    class_count = len(column.classes)
    labelled_rows = sum(size for _, size in column.classes)
    if class_count <= 3:
        return class_count >= 2
    if class_count <= _FEW_CLASSES:
        return class_count < labelled_rows  # At least one class has a second row.
    return 2 * class_count <= labelled_rows


def label_candidates(table: Table) -> list[str]:
    """Return the columns that hold a few classes, the likeliest label first."""
    if table.declared_label and set(table.ignored) <= {table.declared_weights}:
        return [table.declared_label]
    excluded = {*find_identifiers(table), table.declared_label, table.declared_weights}
    ignored = set(table.ignored)
    candidates = [name for name in table.names if name not in excluded and _is_candidate(table, name)]
    candidates.sort(key=lambda name: (name not in ignored, _likelihood(table, name)), reverse=True)
    return [table.declared_label, *candidates] if table.declared_label else candidates


def _is_candidate(table: Table, name: str) -> bool:
    column = table.columns[name]
    most = _MOST_CLASSES_UNDER_A_LABEL_NAME if is_possible_label_name(name) else _MOST_CLASSES_TO_GUESS
    if column.numbers is not None:
        count = len(column.distinct_numbers)
        if count > most or (count > 2 and not column.is_whole):
            return False
    return holds_classes(column) and len(column.classes) <= most


def _likelihood(table: Table, name: str) -> tuple[bool, ...]:
    """Return a sort key of the signs that a column is the label, the strongest sign first."""
    column = table.columns[name]
    is_last = name == table.names[-1]
    is_named = _is_named_as_label(table, name)
    is_mostly_filled = 2 * sum(size for _, size in column.classes) >= table.rows
    return (
        is_named and is_last,
        is_named and is_certain_label_name(name),
        is_named,
        is_mostly_filled,
        is_last and len(column.classes) == 2,
        is_possible_label_name(name),
        _holds_words(column),
        is_last,
        name == table.names[0],
    )


def _holds_words(column: Column) -> bool:
    return column.numbers is None or column.is_logical


def _is_named_as_label(table: Table, name: str) -> bool:
    """Tell whether the column's name marks it as the label.

    A column called y is the label, unless it stands beside one x as a second coordinate.
    """
    if name.lower() != "y":
        return is_usual_label_name(name)
    coordinates = [other for other in table.names if other != name and is_coordinate_name(other)]
    return not table.find("x") and len(coordinates) != 1


def last_column(table: Table, reserved: Collection[str]) -> str:
    """Return the last column that has no other use, and holds no remarks."""
    unavailable = {*reserved, *table.ignored}
    available = [name for name in table.names if name not in unavailable] or list(table.names)
    while len(available) > 2 and _holds_remarks(table, available[-1]):
        available.pop()
    return available[-1]


def _holds_remarks(table: Table, name: str) -> bool:
    """Tell whether a column has text that is named as remarks, or that differs in every row."""
    column = table.columns[name]
    if column.numbers is not None or is_possible_label_name(name):
        return False
    is_free_text = len(column.classes) > _FEW_CLASSES and not holds_classes(column)
    return is_free_text or is_remarks_name(name)


def guess_label(table: Table, reserved: Collection[str]) -> str:
    """Return the column to predict, which may hold classes or measurements."""
    if table.declared_label:
        return table.declared_label
    last = last_column(table, reserved)
    unavailable = {*reserved, *table.ignored}
    candidates = [
        name
        for name in label_candidates(table)
        if name not in unavailable and not _holds_remarks(table, name)
    ]

    # A name decides.
    if _is_named_as_label(table, last) and (len(table.columns[last].classes) > 1 or not candidates):
        return last
    if candidates and _is_named_as_label(table, candidates[0]):
        return candidates[0]
    measured_label = _measured_label(table, unavailable)
    if measured_label:
        return measured_label

    # Otherwise the last column is the label, unless another is clearly likelier.
    rivals = [name for name in candidates if name != last]
    if rivals and _is_likelier_than_last(table, rivals[0], last):
        return rivals[0]
    return last


def _is_likelier_than_last(table: Table, rival: str, last: str) -> bool:
    """Tell whether the rival, a column of classes, is a likelier label than the last column."""
    last_values = table.columns[last]
    last_is_measured = looks_continuous(last_values)
    if last_is_measured and is_quantity_name(last):
        return False
    if rival == table.names[0] and _ends_with_a_pixel(table):
        return True
    if not last_is_measured and (len(last_values.classes) == 2 or is_possible_label_name(last)):
        return False

    rival_holds_words = _holds_words(table.columns[rival])
    if is_possible_label_name(rival) and not (holds_classes(last_values) and _holds_words(last_values)):
        return True
    if holds_classes(last_values):
        return rival_holds_words and not _holds_words(last_values)
    if not last_is_measured:
        return True

    class_count = len(table.classes(rival))
    if class_count > 2 and table.rows < _ROWS_FOR_EACH_CLASS * class_count:
        return False
    # A column of 0 and 1 among the features is no reason to pass over a last column of measurements.
    return rival_holds_words or rival == table.names[0]


def _ends_with_a_pixel(table: Table) -> bool:
    """Tell whether a table without a header has a label, and then the pixels of a square image.

    A pixel goes with its neighbour, and a label does not.
    """
    side = math.isqrt(len(table.names) - 1)
    if table.has_header or side < _SMALLEST_IMAGE_SIDE or side**2 + 1 != len(table.names):
        return False
    first, second, *_, next_to_last, last = map(table.values, table.names)
    return _go_together(last, next_to_last) and not _go_together(first, second)


@np.errstate(all="ignore")  # A column that is constant, or has gaps, gives NaN and so goes with no other.
def _go_together(first: Floats, second: Floats) -> bool:
    return bool(np.corrcoef(first, second)[0, 1] > _CORRELATION_OF_NEIGHBOURS)


def guess_regression_label(table: Table, reserved: Collection[str]) -> str:
    """Return the declared label, or else measurements named like a label, or else the last column."""
    return table.declared_label or _measured_label(table, reserved) or last_column(table, reserved)


def _measured_label(table: Table, reserved: Collection[str]) -> str | None:
    """Return a column of measurements with a name such as "target"."""
    for name in reversed(table.numeric):
        if name not in reserved and is_certain_label_name(name) and looks_continuous(table.columns[name]):
            return name
    return None


def class_column_to_leave_out(table: Table, reserved: Collection[str]) -> str:
    """Return the numeric column that holds the rows' classes, or else "", for a task that uses none."""
    if table.declared_label or table.task:
        return table.declared_label
    numeric = [name for name in table.numeric if name not in reserved]
    candidates = label_candidates(table)
    if not candidates or candidates[0] not in numeric or len(numeric) < 2:
        return ""
    name = candidates[0]
    is_last_beside_two_features = name == table.names[-1] and len(numeric) > 2
    return name if is_usual_label_name(name) or is_last_beside_two_features else ""
