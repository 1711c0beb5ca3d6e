"""Decides which columns of a table are the features, where the user has not said.

A gap is a missing value. A row with a gap in any feature cannot be used, so a column with many gaps is left
out instead. A column of categories can be one-hot coded, which gives an indicator of 0 or 1 for each
category, such as "colour=red". A column of sentences can be coded as a bag of words.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Mask
from explorer.data.reading.choosing.choice import LeftOut, Reason
from explorer.data.reading.choosing.identifiers import find_identifiers
from explorer.data.reading.column_names import is_identifier_name, is_remarks_name, is_text_name
from explorer.data.reading.columns.table import Table

# How many rows may be lost to gaps. For the first two features, which a picture needs, it is more.
_SHARE_THAT_GAPS_MAY_COST = 0.2
_ROWS_THAT_GAPS_MAY_ALWAYS_COST = 2
_SHARE_THAT_TWO_FEATURES_MAY_COST = 0.5

_SHARE_OF_STRAY_CELLS = 0.05


class Features(NamedTuple):
    """The names of the chosen features, and the columns that were left out, by reason."""

    names: tuple[str, ...]
    left_out: tuple[LeftOut, ...]


def usual_features(
    table: Table, reserved: Collection[str], strata: Floats, added: Collection[str] = ()
) -> Features:
    """Return the numeric columns that measure something, or else the one-hot code of the categories.

    `reserved` are the columns with other uses, and the categorical columns in `added` are coded in any case.
    `strata` has each row's class index, or 0 without classes. It is NaN or negative for an unused row.
    """
    ignored = [name for name in table.ignored if name not in reserved]
    unavailable = {*reserved, *ignored}
    identifiers = [name for name in find_identifiers(table) if name not in unavailable]
    unavailable.update(identifiers)

    numeric = [name for name in table.numeric if name not in unavailable]
    categorical = [name for name in table.categorical if name not in unavailable]
    rows = strata >= 0
    gaps = {name: _gaps(table, name)[rows] for name in numeric}
    codable = [name for name in categorical if not is_identifier_name(name)]
    if codable and not _has_measurements(table, gaps, strata[rows]):
        # The categories are the table's real content, so they are all coded.
        coded = {*codable, *(name for name in categorical if name in added)}
        numeric = [name for name in numeric if name not in coded]
        too_many_gaps = columns_with_too_many_gaps({name: gaps[name] for name in numeric}, strata[rows])
    else:
        coded = {name for name in categorical if name in added and name not in gaps}
        too_many_gaps = columns_with_too_many_gaps(gaps, strata[rows], fewest_kept=2)
    coded |= _columns_for_words(table, reserved, added, {*numeric, *coded}, identifiers)
    identifiers = [name for name in identifiers if name not in coded]
    if not (numeric or coded):
        # A column that counts up, such as the day, is the input if there is no other.
        numeric = [name for name in identifiers if not is_identifier_name(name)]
        identifiers = [name for name in identifiers if name not in numeric]

    used = (set(numeric) | coded) - set(too_many_gaps)
    names: list[str] = []
    for name in table.names:
        if name in used:
            names += _feature_names(table, name, is_coded=name in coded)

    accounted_for = unavailable | used | set(too_many_gaps)
    others = [name for name in table.names if name not in accounted_for]
    reasons = {
        Reason.IDS: identifiers,
        Reason.IGNORED: ignored,
        Reason.GAPS: too_many_gaps,
        Reason.CATEGORIES: [name for name in others if table.columns[name].is_categorical],
        Reason.TEXT: [name for name in others if not table.columns[name].is_categorical],
    }
    left_out = tuple(LeftOut(reason, tuple(columns)) for reason, columns in reasons.items() if columns)
    return Features(tuple(names), left_out)


def _columns_for_words(
    table: Table,
    reserved: Collection[str],
    added: Collection[str],
    features: set[str],
    identifiers: list[str],
) -> set[str]:
    """Return the columns of sentences that were added. If the table offers nothing else, return them all.

    `features` are the columns that are used so far.
    """
    usable = {name for name in table.with_sentences if name not in reserved and name not in table.ignored}
    # Remarks on the rows are a worse input than a column that counts up, such as the day.
    has_a_counter = any(not is_identifier_name(name) for name in identifiers)
    by_default = {name for name in usable if not (has_a_counter and is_remarks_name(name))}
    if by_default and all(_is_nearly_empty(table, name) for name in features):
        return by_default | usable.intersection(added)
    return usable.intersection(added)


def _is_nearly_empty(table: Table, name: str) -> bool:
    """Tell whether a column holds only stray cells, as where a few messages were split at their commas."""
    filled_count = sum(cell != "" for cell in table.columns[name].cells())
    return filled_count < _SHARE_OF_STRAY_CELLS * table.rows


def _has_measurements(table: Table, gaps: Mapping[str, Mask], strata: Floats) -> bool:
    """Tell whether any of these columns is mostly filled, and is more than a yes or no or a category."""
    for name, column_gaps in gaps.items():
        column = table.columns[name]
        is_mostly_filled = np.count_nonzero(column_gaps) <= _SHARE_THAT_TWO_FEATURES_MAY_COST * len(strata)
        # In a table of two or three rows, a measurement may have only two values too.
        has_many_values = len(column.distinct_numbers) > min(2, len(strata) - 2)
        if is_mostly_filled and has_many_values and not column.is_categorical:
            return True
    return False


def one_hot_coded(table: Table, names: Iterable[str]) -> tuple[str, ...]:
    """Replace each column of categories by its indicators, and each of sentences by its words.

    Numbers stay, even if they are categories.
    """
    features: list[str] = []
    for name in names:
        column = table.columns.get(name)
        is_coded = (
            column is not None
            and column.numbers is None
            and (column.is_categorical or column.holds_sentences)
        )
        features += _feature_names(table, name, is_coded)
    return tuple(features)


def _feature_names(table: Table, name: str, is_coded: bool) -> list[str]:
    if is_coded and table.columns[name].holds_sentences:
        return [feature for feature, word in table.words.items() if word.column == name]
    if is_coded:
        return [f"{name}={category}" for category, _ in table.classes(name)]
    return [name]


def _gaps(table: Table, name: str) -> Mask:
    """Return which rows of the column have a missing value.

    A cell that cannot be read is no gap. It is refused later, so that the user can correct it.
    """
    column = table.columns[name]
    return np.asarray(np.isnan(column.values) & ~column.unreadable)


def columns_with_too_many_gaps(gaps: Mapping[str, Mask], strata: Floats, fewest_kept: int = 0) -> list[str]:
    """Return the columns to leave out, so that most rows, and some of each class, are complete in the others.

    `gaps` has each column's missing rows, and `strata` each row's class. The columns are taken from the
    fullest to the emptiest. The first `fewest_kept` of them may cost more rows, and the fullest of those is
    kept in any case.
    """
    gap_counts = {name: np.count_nonzero(column_gaps) for name, column_gaps in gaps.items()}
    class_count = len(np.unique(strata))
    is_complete = np.ones(len(strata), bool)
    kept: set[str] = set()

    def is_affordable(remaining: Mask) -> bool:
        share = _SHARE_THAT_TWO_FEATURES_MAY_COST if len(kept) < fewest_kept else _SHARE_THAT_GAPS_MAY_COST
        most_lost = max(share * len(strata), _ROWS_THAT_GAPS_MAY_ALWAYS_COST)
        keeps_each_class = len(np.unique(strata[remaining])) == class_count
        return keeps_each_class and int(np.count_nonzero(~remaining)) <= most_lost

    for name in sorted(gaps, key=gap_counts.__getitem__):
        remaining = is_complete & ~gaps[name]
        is_needed = fewest_kept > 0 and not kept
        if gap_counts[name] == 0 or is_needed or is_affordable(remaining):
            is_complete = remaining
            kept.add(name)
    return [name for name in gaps if name not in kept]


def guess_string_column(table: Table, reserved: Collection[str], prefers_words: bool) -> str | None:
    """Return the column that a string kernel should take: one named as text, or the one with most letters."""
    identifiers = set(find_identifiers(table))

    def likelihood(name: str) -> tuple[bool, bool, bool, int]:
        column = table.columns[name]
        is_identifier = name in identifiers or is_identifier_name(name)
        is_preferred = prefers_words and column.numbers is None
        letter_count = sum(map(len, set(column.cells())))
        return is_text_name(name), not is_identifier, is_preferred, letter_count

    return max((name for name in table.names if name not in reserved), key=likelihood, default=None)
