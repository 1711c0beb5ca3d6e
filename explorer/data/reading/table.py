"""A file's columns, before anything is chosen from them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.arrays import Ints, Mask
from core.datasets import Task
from core.errors import InputError
from explorer.data.reading.column import Column
from explorer.data.reading.decimals import Cells, read_columns
from explorer.data.reading.roles import key, label_rank, looks_like_serials, numbers_rows
from explorer.data.reading.wording import named, quoted


@dataclass(frozen=True, eq=False)
class Table:
    columns: Mapping[str, Column]
    lines: Ints  # each row's line in the file, for messages
    notices: tuple[str, ...] = ()
    has_header: bool = True
    is_sparse: bool = False  # then a column that it does not mention is zero
    # What the source itself says:
    given_label: str = ""
    given_weights: str = ""
    ignored: tuple[str, ...] = ()  # columns that are no features
    is_test: Mask | bool = False
    task: Task | None = None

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
        first, measured = self.names[0], len(set(self.numeric) - {self.names[-1]})
        is_unnamed, is_known = self.has_header and first == "column 1", self.is_sparse or self.task
        return tuple(
            name
            for name in (() if is_known else self.numeric)
            if numbers_rows(name, self.columns[name], name == first, name == first and is_unnamed, measured)
        )

    @cached_property
    def label_candidates(self) -> tuple[str, ...]:
        """The columns that hold a few classes, the likeliest label first."""
        if self.given_label and not self.ignored:
            return (self.given_label,)
        ranks = {
            name: label_rank(name, self.columns[name], name == self.names[0], name == self.names[-1])
            for name in set(self.names) - {*self.row_numbers, self.given_label}
        }
        found = sorted(filter(ranks.get, self.names), key=lambda name: (name in self.ignored, ranks[name]))
        return tuple(filter(None, [self.given_label, *found]))

    def features(self, label: str) -> tuple[str, ...]:
        """The numeric columns other than the label, row numbers, and what the source rules out."""
        excluded = {label, self.given_weights, *self.ignored, *self.row_numbers}
        return tuple(name for name in self.numeric if name not in excluded)

    def doubtful(self, label: str) -> list[str]:
        """Features without a name that may be no measurements, unless most are like that."""
        names = self.features(label)
        nameless = (name for name in names if not self.has_header or re.fullmatch(r"column \d+", name))
        serials = [name for name in nameless if looks_like_serials(self.columns[name])]
        found = [name for name in names if name in serials[:3] or name.startswith("Unnamed: ")]
        return found if 2 * len(serials) <= len(names) else [name for name in found if name not in serials]

    def classes(self, column: str) -> list[tuple[str, int]]:
        """Each class's name and number of rows. Numbers sort as numbers, and before words."""
        return self.columns[self.resolve(column)].classes

    def head(self, n: int) -> list[list[str]]:
        return [list(row) for row in zip(*(own.cells(n) for own in self.columns.values()), strict=True)]

    def find(self, name: str) -> str | None:
        """The column of that name, or else the only one that differs from it just in case or spacing."""
        return name if name in self.columns else self._by_key.get(key(name))

    def resolve(self, name: str) -> str:
        """The column that a user means by a name or by a position counted from 1."""
        if found := self.find(name):
            return found
        if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(self.names):
            return self.names[int(name) - 1]
        raise InputError(f"There is no column {quoted(name)}; the columns are {named(self.names, 20)}.")

    @cached_property
    def _by_key(self) -> dict[str, str]:
        counts = Counter(map(key, self.names))
        return {key(name): name for name in self.names if counts[key(name)] == 1}


def table_of_columns(
    columns: Iterable[tuple[str, Cells]], lines: Ints, separator: str, decimal: str | None, notices: list[str]
) -> Table:
    """Where every format ends. Unnamed columns and namesakes are called by their position."""
    cells, renamed = dict[str, Cells](), []
    for position, (written, column) in enumerate(columns, 1):
        name = wanted = " ".join(written.split()) or f"column {position}"
        while name in cells:
            name = f"{name} ({position})"
        renamed += [name] * (name != wanted)
        cells[name] = column
    if renamed:
        notices.append(f"Columns with the name of an earlier one are called {named(renamed)}.")
    return Table(read_columns(cells, lines, separator, decimal, notices), lines, tuple(notices))
