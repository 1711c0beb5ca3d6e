"""One column of a table, seen as text, as numbers or as class labels."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Mask
from explorer.data.reading.numerals import NO_LABEL, is_missing, is_number, parse, spell


@dataclass(frozen=True, eq=False)
class Column:
    numbers: Floats | None = None  # None for a column of text; NaN where a cell is missing or unreadable
    written: Sequence[str] | None = None  # the cells as the file has them, if they were kept as text
    unit: str = ""
    order: Sequence[str] = ()  # of its classes, where the file gives one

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
    def labels(self) -> np.ndarray:
        """Each row's class, or "" where it has none."""
        if self.written is None:
            values = np.unique(self.values)
            return np.array(Column(values).cells(), object)[np.searchsorted(values, self.values)]
        if self.numbers is None or self.unit:
            names = {cell: class_name(cell) for cell in set(self.written)}
        else:
            pairs = dict(zip(self.written, self.numbers.tolist(), strict=True)).items()
            names = {
                cell: spell(n) if math.isfinite(n) else cell for cell, n in pairs if not is_missing(cell)
            }
        absent = {name for name in names.values() if name and name.lower() in NO_LABEL}
        # Beside a single other name, as in NA and EU or null and alternative, the word is a class.
        if len({*names.values()} - {""}) != 2 or len(absent) != 1 or not min(absent).isalpha():
            names = {cell: name for cell, name in names.items() if name not in absent}
        return np.array([names.get(cell, "") for cell in self.written], object)

    @cached_property
    def classes(self) -> list[tuple[str, int]]:
        counts = Counter(filter(None, self.labels))
        names = dict.fromkeys([*self.order, *sorted(counts, key=class_order)])
        return [(name, counts[name]) for name in names if name in counts]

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
