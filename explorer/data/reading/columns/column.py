"""Defines one column of a table, which can be seen as text, as numbers or as class labels.

Which view is needed is known only later, when the label and the features are chosen. So a column keeps both
the cells as they were written and the numbers that they mean.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Mask
from explorer.data.reading.columns.words import WordCounts, are_sentences
from explorer.data.reading.numerals import (
    MISSING_LABELS,
    MISSING_WORDS,
    is_missing,
    number_to_text,
    parse_numeral,
)

MAX_CATEGORIES = 100

# A doubtful class has a name, such as NA, that usually marks a missing label.
_FEWEST_ROWS_OF_A_DOUBTFUL_CLASS = 3
_SHARE_OF_A_DOUBTFUL_CLASS = 0.25  # With this share of the rows, it is a class.
_LONGEST_ABBREVIATION = 3

_SIGNS = ("+", "-", "−", "–")


@dataclass(frozen=True, eq=False)
class Column:
    """The cells of one column. At least one of `numbers` and `written` is given."""

    numbers: Floats | None = None  # None in a column of text. A missing or unreadable cell is NaN.
    written: Sequence[str] | None = None  # the cells as the file has them, unless it stores numbers
    unit: str = ""
    is_logical: bool = False  # Then TRUE and FALSE are 1 and 0 as a feature, and keep their names as classes.
    categories: tuple[str, ...] = ()  # the values that the file declares
    class_order: tuple[str, ...] = ()  # given where the classes must not be sorted

    @property
    def values(self) -> Floats:
        """The numbers, which are all NaN in a column of text."""
        if self.numbers is None:
            return np.full(len(self.cells()), np.nan)
        return self.numbers

    def cells(self, count: int | None = None) -> Sequence[str]:
        """Return the first `count` cells as text, or all of them."""
        if self.written is not None:
            return self.written[:count]
        return [_number_name(value) for value in self.values[:count].tolist()]

    def part(self, rows: slice) -> "Column":
        """Return a column with only these rows."""
        numbers = None if self.numbers is None else self.numbers[rows]
        written = None if self.written is None else self.written[rows]
        return replace(self, numbers=numbers, written=written)

    @cached_property
    def unreadable(self) -> Mask:
        """Which cells hold something, but no finite number."""
        unreadable = np.isinf(self.values)
        if self.written is not None:
            for row in np.flatnonzero(np.isnan(self.values)).tolist():
                unreadable[row] = not is_missing(self.written[row])
        return unreadable

    @cached_property
    def is_whole(self) -> bool:
        """Whether it is a numeric column without fractions."""
        return self.numbers is not None and not (np.floor(self.numbers) < self.numbers).any()

    @cached_property
    def distinct_numbers(self) -> Floats:
        """The finite numbers, each once, in ascending order."""
        return np.unique(self.values[np.isfinite(self.values)])

    @cached_property
    def spellings(self) -> np.ndarray:
        """Each cell as the name of a class, so that 1, +1 and 1.0 are spelled alike."""
        if self.written is None:
            distinct, positions = np.unique(self.values, return_inverse=True)
            distinct_names = np.array([_number_name(value) for value in distinct.tolist()], object)
            return distinct_names[positions]
        if self.numbers is None or self.unit or self.is_logical:
            names = {cell: class_name(cell) for cell in set(self.written)}
        else:
            names = {}
            number_by_cell = dict(zip(self.written, self.numbers.tolist(), strict=True))
            for cell, number in number_by_cell.items():
                names[cell] = number_to_text(number) if math.isfinite(number) else cell
        return np.array([names[cell] for cell in self.written], object)

    @cached_property
    def classes(self) -> list[tuple[str, int]]:
        """Each class's name and number of rows. Numbers sort as numbers, and before words."""
        counts = Counter(self.spellings)
        for name in self._missing_labels(counts):
            del counts[name]
        in_declared_order = map(class_name, self.class_order)
        in_sorted_order = sorted(counts, key=class_sort_key)
        ordered = dict.fromkeys([*in_declared_order, *in_sorted_order])  # each name once
        return [(name, counts[name]) for name in ordered if name in counts]

    @cached_property
    def is_categorical(self) -> bool:
        """Whether it holds a few values that repeat, and are words or are declared as categories."""
        if self.numbers is not None and not self.categories:
            return False
        class_count = len(self.classes)
        filled_rows = sum(size for _, size in self.classes)
        return class_count == 2 or 2 < class_count <= min(MAX_CATEGORIES, filled_rows / 2)

    @cached_property
    def holds_sentences(self) -> bool:
        """Whether it holds texts of several words, such as messages, which can become a bag of words."""
        return self.numbers is None and are_sentences(self.cells()) and not self.is_categorical

    @cached_property
    def word_counts(self) -> WordCounts:
        return WordCounts(self.cells())

    def _missing_labels(self, counts: Counter[str]) -> set[str]:
        """Return those of the column's values that stand for no label."""
        if self.numbers is not None and not self.unit:
            return set(filter(is_missing, counts))
        doubtful = {name for name in counts if name.lower() in MISSING_LABELS and name not in self.categories}
        other_sizes = {name: size for name, size in counts.items() if name not in doubtful}
        words = [name for name in doubtful if name.lower() in MISSING_WORDS]
        if len(words) == 1 and len(other_sizes) == 1:  # Without it, there would be nothing to tell apart.
            return doubtful - set(words)
        return doubtful - {word for word in words if _is_a_class(word, counts[word], other_sizes)}


def _is_a_class(word: str, size: int, other_sizes: dict[str, int]) -> bool:
    """Tell whether so many rows with a word such as NA make a class, and are not missing labels."""
    if not other_sizes or size < _FEWEST_ROWS_OF_A_DOUBTFUL_CLASS or word in ("nan", "NaN"):
        return False
    other_rows = sum(other_sizes.values())
    if size >= _SHARE_OF_A_DOUBTFUL_CLASS * (size + other_rows):
        return True
    # A smaller class must be spelled like the others, as NA is beside EU and SA, or Na beside K and Ca.
    is_spelled_alike = word in ("NA", "Na") and all(map(_is_abbreviation, other_sizes))
    mean_other_size = other_rows / len(other_sizes)
    return is_spelled_alike and 2 * size >= mean_other_size


def _is_abbreviation(name: str) -> bool:
    return len(name) <= _LONGEST_ABBREVIATION and name.isalpha() and name[0].isupper()


def _number_name(value: float) -> str:
    return "" if math.isnan(value) else number_to_text(value)


def class_name(text: str) -> str:
    """Return the name of the class that the text stands for. A number has one spelling."""
    numeral = parse_numeral(text, ".")
    if numeral and not numeral.unit and math.isfinite(numeral.value):
        return number_to_text(numeral.value)
    return text


def class_sort_key(name: str) -> tuple[bool, float, str]:
    """Return a key that sorts numbers as numbers and before words. A bare + or - counts as +1 or −1."""
    numeral = parse_numeral(name + "1" if name in _SIGNS else name, ".")
    if numeral:
        return False, numeral.value, name
    return True, 0.0, name
