"""A file's columns, before anything is chosen from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.arrays import Ints
from core.errors import InputError
from explorer.data.reading.column import Column
from explorer.data.reading.roles import key, label_rank, numbers_rows
from explorer.data.reading.wording import named, quoted


@dataclass(frozen=True, eq=False)
class Table:
    columns: Mapping[str, Column]
    lines: Ints
    """Each row's line in the file, for messages."""
    notices: tuple[str, ...] = ()
    has_header: bool = True
    is_sparse: bool = False
    """A column that a LIBSVM file does not mention is zero."""
    given_label: str | None = None
    """The label column, where the source says which it is."""

    @property
    def rows(self) -> int:
        return len(self.lines)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        return tuple(name for name, column in self.columns.items() if column.numbers is not None)

    @cached_property
    def row_numbers(self) -> tuple[str, ...]:
        """The numeric columns that only identify the rows."""
        if self.given_label:
            return ()
        first = self.names[0]
        is_unnamed = self.has_header and first == default_name(0)
        measured = len(set(self.numeric) - {self.names[-1]})
        return tuple(
            name
            for name in self.numeric
            if numbers_rows(name, self.columns[name], name == first, name == first and is_unnamed, measured)
        )

    @cached_property
    def label_candidates(self) -> tuple[str, ...]:
        """The columns that hold a few classes, the likeliest label first."""
        if self.given_label:
            return (self.given_label,)
        ranks = {
            name: rank
            for name, column in self.columns.items()
            if name not in self.row_numbers
            and (rank := label_rank(name, column, name == self.names[0], name == self.names[-1]))
        }
        return tuple(sorted(ranks, key=lambda name: ranks[name]))

    def features(self, label: str) -> tuple[str, ...]:
        """The numeric columns other than the label and row numbers."""
        excluded = {label, *self.row_numbers}
        return tuple(name for name in self.numeric if name not in excluded)

    def classes(self, column: str) -> list[tuple[str, int]]:
        """Each class's name and number of rows. Numbers sort as numbers, and before words."""
        return list(self.columns[self.resolve(column)].classes)

    def head(self, n: int) -> list[list[str]]:
        cells = [column.cells(n) for column in self.columns.values()]
        return [list(row) for row in zip(*cells, strict=True)]

    def find(self, name: str) -> str | None:
        """The column of that name, or else the only one that differs from it just in case or spacing."""
        if name in self.columns:
            return name
        alike = self._by_key.get(key(name), [])
        return alike[0] if len(alike) == 1 else None

    def resolve(self, name: str) -> str:
        """The column that a user means by a name or by a position counted from 1."""
        if found := self.find(name):
            return found
        if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(self.names):
            return self.names[int(name) - 1]
        raise InputError(f"There is no column {quoted(name)}; the columns are {named(self.names, 20)}.")

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in self.names:
            groups.setdefault(key(name), []).append(name)
        return groups


def default_name(position: int) -> str:
    return f"column {position + 1}"


def unique_names(names: Sequence[str], notices: list[str]) -> list[str]:
    """Name the unnamed columns, and tell namesakes apart, by their position."""
    unique: dict[str, None] = {}
    renamed = []
    for position, written in enumerate(names):
        name = wanted = " ".join(written.split()) or default_name(position)
        while name in unique:
            name = f"{name} ({position + 1})"
        if name != wanted:
            renamed.append(name)
        unique[name] = None
    if renamed:
        notices.append(f"Columns with the name of an earlier one are called {named(renamed)}.")
    return list(unique)
