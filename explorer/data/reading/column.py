"""One column of a table, seen as text, as numbers or as class labels."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Mask
from explorer.data.reading.numerals import NO_LABEL, is_missing, is_number, parse, spell


@dataclass(frozen=True, eq=False)
class Column:
    numbers: Floats | None = None  # None for a column of text; NaN where a cell is missing or unreadable
    written: Sequence[str] | None = None  # the cells as the file has them, if they were kept as text
    unit: str = ""
    places: Sequence[str] = ()  # for each row its class's index, where the file gives one

    @property
    def values(self) -> Floats:
        return np.full(len(self.cells()), np.nan) if self.numbers is None else self.numbers

    def cells(self, count: int | None = None) -> Sequence[str]:
        if self.written is not None:
            return self.written[:count]
        return ["" if math.isnan(value) else spell(value) for value in self.values[:count].tolist()]

    @cached_property
    def unreadable(self) -> Mask:
        """The cells that hold something, but no finite number."""
        unreadable = np.isinf(self.values)
        for row in np.flatnonzero(np.isnan(self.values)).tolist() if self.written else ():
            unreadable[row] = not is_missing(self.written[row])  # type: ignore[index]
        return unreadable

    @cached_property
    def coded(self) -> tuple[list[str], Ints]:
        """The class name of each different cell, with "" for no label; and each row's index among those."""
        if self.written is None:
            values = np.unique(self.values)
            return list(Column(values).cells()), np.searchsorted(values, self.values)
        places = {cell: n for n, cell in enumerate(dict.fromkeys(self.written))}
        codes = np.fromiter(map(places.__getitem__, self.written), np.int64)
        if self.numbers is None or self.unit:
            names = list(map(class_name, places))
        else:
            pairs = dict(zip(self.written, self.numbers.tolist(), strict=True)).items()
            names = [
                spell(own) if math.isfinite(own) else cell * (not is_missing(cell)) for cell, own in pairs
            ]
        absent = {name for name in names if name and name.lower() in NO_LABEL}
        # Beside a single other name, as in NA and EU or null and alternative, the word is a class.
        is_class = len(set(names) - {""}) == 2 and len(absent) == 1 and min(absent).isalpha()
        return [name * (is_class or name not in absent) for name in names], codes

    @cached_property
    def classes(self) -> list[tuple[str, int]]:
        counts = Counter[str]()
        for name, count in zip(self.coded[0], np.bincount(self.coded[1]).tolist(), strict=True):
            counts[name] += count
        given = {
            self.coded[0][code]: own for code, own in zip(self.coded[1], self.places, strict=False) if own
        }
        names = sorted(counts, key=lambda name: (given.get(name, "~"), class_order(name)))
        return [(name, counts[name]) for name in names if name]

    @cached_property
    def is_whole(self) -> bool:
        return self.numbers is not None and not (np.floor(self.numbers) < self.numbers).any()


def class_name(text: str) -> str:
    numeral = parse(text, ".")
    return spell(numeral.value) if numeral and not numeral.unit and math.isfinite(numeral.value) else text


def class_order(name: str) -> tuple[bool, float, str]:
    numeral = parse(name + "1" * (name in ("+", "-", "−", "–")), ".")
    return (not numeral, numeral.value if numeral else 0.0, name)


def looks_numeric(cells: Sequence[str]) -> bool:
    """Whether at least half of the cells that hold something hold a number."""
    present = [cell for cell in cells[:: len(cells) // 1000 + 1] if not is_missing(cell)]
    present = present or [cell for cell in set(cells) if not is_missing(cell)]
    sample = present[:: len(present) // 100 + 1]
    return bool(sample) and 2 * sum(map(is_number, sample)) >= len(sample)
