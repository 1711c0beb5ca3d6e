"""Refuses a test file or a file to predict whose values mean something else than the training file's.

The columns have already been matched, and have the same names in both tables. The checks raise an InputError
if labels or categories are coded differently, or if a column is in another unit. Throughout, "ours" is the
training file's and "theirs" is the second file's. `choice` names the label and the features that were taken
from the training file.
"""

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.data.reading.choosing.choice import Choice
from explorer.data.reading.choosing.classes import describe_classes
from explorer.data.reading.columns.column import Column
from explorer.data.reading.columns.table import Table
from explorer.data.reading.wording import join_quoted, quoted

_METRIC_FACTORS = (10.0, 100.0, 1e3, 1e6)
# Centimetres and millimetres in an inch, feet in a metre, pounds in a kilogram, grams in an ounce and in a
# pound, and seconds in a minute.
_OTHER_FACTORS = (2.54, 25.4, 3.28, 2.2, 28.3, 454.0, 60.0)
# A conversion can go either way.
_UNIT_FACTORS = [factor**power for factor in (*_METRIC_FACTORS, *_OTHER_FACTORS) for power in (1, -1)]
_SMALL_FACTORS = (0.2, 5)  # A factor between these could be a real difference between the files.
_SPREAD_TOLERANCE = 3  # The ratio of the spreads may differ from a unit's factor by this factor.

_FEWEST_VALUES = 4  # from which a column can be judged
_MOST_CATEGORIES_LISTED = 4  # in a notice
_MOST_STEPS_BETWEEN_SERIES = 5
_GRID_TOLERANCE = 0.05  # The steps of a grid differ by less than this share of their mean.

# Two columns are compared by their Kolmogorov–Smirnov distance. A smaller one than this is never suspicious.
_SMALLEST_SUSPICIOUS_DISTANCE = 0.35
# A unit's factor explains a distance if converting their values leaves little of it. What is left must be at
# most _CHANCE_FACTOR × (the usual distance of two samples of one distribution) + _CHANCE_MARGIN.
_CHANCE_FACTOR = 1.4
_CHANCE_MARGIN = 0.1
# It must also be at most this share of the distance before the conversion.
_SHARE_LEFT_AFTER_CONVERSION = 0.6


def check_labels(training: Table, choice: Choice, test: Table, targets: Floats) -> None:
    """Refuse a test file without labels, or with some that stand in for others, as 0 may for −1.

    `targets` holds the class index or the value to predict of each test row, and NaN where a row has none.
    """
    if np.isnan(targets).all():
        raise InputError(f"A test file needs labels; give it the column {quoted(choice.label)}.")
    if not choice.classes:  # Only classification has labels to compare.
        return
    ours = dict(training.classes(choice.label)).keys()
    theirs = dict(test.classes(choice.label)).keys()
    absent_count = len(ours - theirs)
    unknown_count = len(theirs - ours)
    # A test file may lack a class, or have a new one. But if there is a new class for each that it lacks,
    # they are probably the same classes under other names.
    replaces_classes = 0 < absent_count <= unknown_count
    if replaces_classes or ours.isdisjoint(theirs):
        raise InputError(
            f"Its labels are {describe_classes(test, choice.label)}, but the training file's are "
            f"{describe_classes(training, choice.label)}; code them alike."
        )


def check_categories(training: Table, choice: Choice, other: Table) -> list[str]:
    """Refuse a column in which most rows have a category that the training file lacks.

    Return a notice for each other column that has such a category.
    """
    notices = []
    one_hot_columns = dict.fromkeys(
        training.source_column(name) for name in choice.columns if name in training.indicators
    )
    for name in one_hot_columns:
        known = dict(training.classes(name))
        sizes = dict(other.classes(name))
        unknown = [category for category in sizes if category not in known]
        unknown_rows = sum(sizes[category] for category in unknown)
        if 2 * unknown_rows > other.rows and unknown_rows > _FEWEST_VALUES:
            raise InputError(
                f"In {quoted(name)} it has {describe_classes(other, name)}, but the training file has "
                f"{describe_classes(training, name)}; code them alike."
            )
        if unknown:
            unknown_names = join_quoted(unknown, _MOST_CATEGORIES_LISTED)
            notices.append(
                f"The training file has no {unknown_names} in {quoted(name)}, so such rows count as "
                "none of its categories."
            )
    return notices


def check_units(training: Table, choice: Choice, other: Table, is_test_file: bool) -> None:
    """Refuse a column that is written with another unit, or whose values show that it has one."""
    if choice.on_strings:
        return
    features = [name for name in choice.columns if name in training.columns]
    measured = [*features, choice.label] if choice.task == "regress" and is_test_file else features
    pairs = {
        name: (training.columns[name], other.columns[name]) for name in measured if name in other.columns
    }
    for name, (ours, theirs) in pairs.items():
        if ours.unit and theirs.unit and ours.unit != theirs.unit:
            raise InputError(
                f"Its {quoted(name)} is in {quoted(theirs.unit)}, but the training file's is in "
                f"{quoted(ours.unit)}; convert one of them."
            )

    # Novelties are meant to lie far away. So may a regression's forecast, and the later part of a series.
    is_forecast = choice.task == "regress" and not is_test_file
    if choice.task == "novelty" or is_forecast or any(_continues(*pair) for pair in pairs.values()):
        return
    for name, (ours, theirs) in pairs.items():
        is_grid = not is_test_file and _is_evenly_spaced(theirs)
        if is_grid or (ours.unit and theirs.unit):
            continue
        factor = _unit_factor(ours, theirs)
        if factor:
            raise InputError(
                f"Its values in {quoted(name)} are about {factor:.4g} times those of the training file, as "
                "with mm against cm or another decimal mark; give both files the same unit."
            )


def _continues(ours: Column, theirs: Column) -> bool:
    """Tell whether their values begin a step or so after ours end, and go on in steps of that size."""
    if min(len(ours.distinct_numbers), len(theirs.distinct_numbers)) < _FEWEST_VALUES:
        return False
    our_step = np.median(np.diff(ours.distinct_numbers))
    their_step = np.median(np.diff(theirs.distinct_numbers))
    gap = theirs.distinct_numbers[0] - ours.distinct_numbers[-1]
    return bool(0 <= gap <= _MOST_STEPS_BETWEEN_SERIES * our_step and their_step <= 2 * our_step)


def _is_evenly_spaced(column: Column) -> bool:
    """Tell whether the values form a grid, which may be as wide or as narrow as the user likes."""
    steps = np.diff(column.distinct_numbers)
    return len(steps) > 1 and bool(np.ptp(steps) < _GRID_TOLERANCE * steps.mean())


@np.errstate(all="ignore")
def _unit_factor(ours: Column, theirs: Column) -> float | None:
    """Return the factor that explains why their values are not distributed like ours, if there is one."""
    if min(len(ours.distinct_numbers), len(theirs.distinct_numbers)) < _FEWEST_VALUES:
        return None
    our_values = np.sort(ours.values[np.isfinite(ours.values)])
    their_values = np.sort(theirs.values[np.isfinite(theirs.values)])
    # Two samples of one distribution are more than twice this far apart in fewer than 1 of 1,000 cases.
    usual_distance = np.sqrt(1 / len(our_values) + 1 / len(their_values))

    distance = _distance(our_values, their_values)
    if distance < np.clip(2 * usual_distance, _SMALLEST_SUSPICIOUS_DISTANCE, 1.0):
        return None

    spread_ratio = their_values.std() / our_values.std()
    factors = _plausible_factors(spread_ratio, do_overlap=distance != 1)
    if not factors:
        return None
    converted_distances = {factor: _distance(our_values, their_values / factor) for factor in factors}
    best = min(factors, key=lambda factor: converted_distances[factor])
    near_chance = _CHANCE_FACTOR * usual_distance + _CHANCE_MARGIN
    if converted_distances[best] > min(near_chance, _SHARE_LEFT_AFTER_CONVERSION * distance):
        return None
    return best


def _plausible_factors(spread_ratio: float, do_overlap: bool) -> list[float]:
    """Return the unit factors that are near the ratio of two columns' standard deviations.

    A small factor counts only if the columns' values do not even overlap.
    """
    low, high = _SMALL_FACTORS
    factors = []
    for factor in _UNIT_FACTORS:
        is_near = factor / _SPREAD_TOLERANCE < spread_ratio < factor * _SPREAD_TOLERANCE
        is_small = low < factor < high
        if is_near and not (is_small and do_overlap):
            factors.append(factor)
    return factors


def _distance(first: Floats, second: Floats) -> float:
    """Return the Kolmogorov–Smirnov distance of two sorted samples, from 0 (alike) to 1 (apart)."""
    values = np.concatenate([first, second])
    first_shares = np.searchsorted(first, values, side="right") / len(first)
    second_shares = np.searchsorted(second, values, side="right") / len(second)
    return float(np.abs(first_shares - second_shares).max())
