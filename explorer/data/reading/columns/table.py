"""Defines a file's table of typed columns, before a label or any features are chosen from it.

A feature is a numeric column, an indicator or a word. Indicators are the one-hot code of a column of
categories: the column "colour" gives "colour=red", "colour=blue" and so on, each of which is 0 or 1.
A column of sentences gives a bag of words: "message:free" counts the word "free" in the column "message".
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.datasets import Task
from core.errors import InputError
from explorer.data.reading.column_names import simplify_name
from explorer.data.reading.columns.column import Column
from explorer.data.reading.wording import join_quoted, quoted

_MOST_DIGITS_OF_A_POSITION = 8
_MOST_NAMES_LISTED = 20  # in a message


class Indicator(NamedTuple):
    """One feature of a column's one-hot code. It is 1 in the rows of this category, and 0 in the others."""

    column: str
    category: str

    @property
    def name(self) -> str:
        return f"{self.column}={self.category}"

    def values(self, table: "Table") -> Floats:
        return np.asarray(table.columns[self.column].spellings == self.category, np.float64)


class Word(NamedTuple):
    """One feature of a column's bag of words. It is the number of times that a row's text has this word."""

    column: str
    word: str

    @property
    def name(self) -> str:
        return f"{self.column}:{self.word}"

    def values(self, table: "Table") -> Floats:
        return table.columns[self.column].word_counts.counts(self.word)


CodedFeature = Indicator | Word
"""A feature that is computed from a column of text."""


@dataclass(frozen=True, eq=False)
class Table:
    """The columns of a file by name, with what the file and the reader have said about them."""

    columns: Mapping[str, Column]
    lines: Ints  # each row's line in the file, for messages
    notices: tuple[str, ...] = ()  # sentences that tell the user how the file was read
    has_header: bool = True
    is_sparse: bool = False  # whether a column that the file does not mention is zero
    decimal: str | None = None  # "point" or "comma", where a second file must be read with the same mark

    # The file itself may declare these. A name is empty where it does not.
    declared_label: str = ""
    declared_weights: str = ""
    ignored: tuple[str, ...] = ()  # columns that are no features
    task: Task | None = None
    is_test: Mask | None = None  # which rows are the test set

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(self.lines)

    @property
    def training_rows(self) -> Mask:
        """Which rows the file does not mark as its test set."""
        return np.ones(self.rows, bool) if self.is_test is None else ~self.is_test

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The names of the columns of numbers."""
        return tuple(name for name, column in self.columns.items() if column.numbers is not None)

    @cached_property
    def categorical(self) -> tuple[str, ...]:
        """The names of the columns of categories, which hold a few values that repeat."""
        return tuple(name for name, column in self.columns.items() if column.is_categorical)

    @cached_property
    def indicators(self) -> dict[str, Indicator]:
        """The features that the categorical columns can give, by names such as "colour=red"."""
        indicators = (
            Indicator(name, category) for name in self.categorical for category, _ in self.classes(name)
        )
        return {indicator.name: indicator for indicator in indicators if indicator.name not in self.columns}

    @cached_property
    def with_sentences(self) -> tuple[str, ...]:
        """The names of the columns of sentences."""
        return tuple(name for name, column in self.columns.items() if column.holds_sentences)

    @cached_property
    def words(self) -> dict[str, Word]:
        """The features that the columns of sentences can give, by names such as "message:free"."""
        words = (
            Word(name, word)
            for name in self.with_sentences
            for word in self.columns[name].word_counts.vocabulary()
        )
        return {word.name: word for word in words if word.name not in self.columns}

    def is_word(self, feature: str) -> bool:
        return feature not in self.columns and feature not in self.indicators and feature in self.words

    def coded_feature(self, name: str) -> CodedFeature:
        """Return the indicator or the word of this name."""
        return self.indicators[name] if name in self.indicators else self.words[name]

    def is_numeric_feature(self, name: str) -> bool:
        """Tell whether the name is that of a numeric column, of an indicator or of a word."""
        if name in self.columns:
            return self.columns[name].numbers is not None
        return name in self.indicators or name in self.words

    def source_column(self, feature: str) -> str:
        """Return the name of the column that a feature is, or that it is computed from."""
        return feature if feature in self.columns else self.coded_feature(feature).column

    def values(self, feature: str) -> Floats:
        """Return the numbers of a feature."""
        if feature in self.columns:
            return self.columns[feature].values
        return self.coded_feature(feature).values(self)

    def classes(self, column: str) -> list[tuple[str, int]]:
        """Return each class's name and number of rows."""
        return self.columns[self.resolve(column)].classes

    def head(self, count: int) -> list[list[str]]:
        """Return the first rows, as text."""
        columns = [column.cells(count) for column in self.columns.values()]
        return [list(row) for row in zip(*columns, strict=True)]

    def find(self, name: str) -> str | None:
        """Return the column of this name, or else the only one that differs from it in case or spacing."""
        if name in self.columns:
            return name
        return self._by_simplified_name.get(simplify_name(name))

    def resolve(self, name: str) -> str:
        """Return the column that a user means by a name, or by a position counted from 1."""
        column = self.find(name)
        if column:
            return column
        is_position = name.isdecimal() and len(name) <= _MOST_DIGITS_OF_A_POSITION
        if is_position and 1 <= int(name) <= len(self.names):
            return self.names[int(name) - 1]
        known = join_quoted(self.names, _MOST_NAMES_LISTED)
        raise InputError(f"There is no column {quoted(name)}; the columns are {known}.")

    def resolve_feature(self, name: str) -> str:
        """Return the column, the indicator or the word that a user means."""
        may_be_coded = name not in self.columns and ("=" in name or ":" in name)
        if may_be_coded and self.is_numeric_feature(name):
            return name
        return self.resolve(name)

    @cached_property
    def _by_simplified_name(self) -> dict[str, str]:
        counts = Counter(map(simplify_name, self.names))
        return {simplify_name(name): name for name in self.names if counts[simplify_name(name)] == 1}
