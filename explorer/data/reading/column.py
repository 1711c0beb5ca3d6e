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
    numbers: Floats | None = None
    """None for a column of text. NaN where a cell is missing or unreadable."""
    written: Sequence[str] | None = None
    """The cells as the file has them. None where the source holds numbers rather than text."""
    unit: str = ""

    def cells(self, count: int | None = None) -> Sequence[str]:
        if self.written is not None:
            return self.written[:count]
        assert self.numbers is not None
        return ["" if math.isnan(value) else spell(value) for value in self.numbers[:count].tolist()]

    @cached_property
    def unreadable(self) -> Mask:
        """The cells that hold something, but no finite number."""
        if self.numbers is None:
            return np.array([not is_missing(cell) for cell in self.cells()], dtype=bool)
        unreadable = np.isinf(self.numbers)
        if self.written is not None:
            for row in np.flatnonzero(np.isnan(self.numbers)).tolist():
                unreadable[row] = not is_missing(self.written[row])
        return unreadable

    @cached_property
    def labels(self) -> np.ndarray:
        """Each row's class name, or "" where it has none."""
        cells = self.cells()
        if self.numbers is None or self.unit:
            names = {cell: class_name(cell) for cell in set(cells)}
        else:
            values = dict(zip(cells, self.numbers.tolist(), strict=True))
            names = {
                cell: spell(value) if math.isfinite(value) else "" if is_missing(cell) else cell
                for cell, value in values.items()
            }
        distinct = set(names.values()) - {""}
        absent = {name for name in distinct if name.lower() in NO_LABEL}
        # Beside a single other name, as in NA and EU or null and alternative, the word is a class.
        if not (len(distinct) == 2 and len(absent) == 1 and min(absent).isalpha()):
            names = {cell: "" if name in absent else name for cell, name in names.items()}
        return np.array([names[cell] for cell in cells], dtype=object)

    @cached_property
    def classes(self) -> list[tuple[str, int]]:
        counts = Counter(self.labels.tolist())
        del counts[""]
        return sorted(counts.items(), key=lambda item: class_order(item[0]))

    def is_whole(self) -> bool:
        if self.numbers is None:
            return False
        present = self.numbers[np.isfinite(self.numbers)]
        return bool(np.all(present == np.round(present)))


def class_name(text: str) -> str:
    numeral = parse(text, ".")
    return spell(numeral.value) if numeral and not numeral.unit and math.isfinite(numeral.value) else text


def class_order(name: str) -> tuple[bool, float, str]:
    numeral = parse(name, ".")
    return (not numeral, numeral.value if numeral else 0.0, name)


def looks_numeric(cells: Sequence[str]) -> bool:
    """Whether at least half of the cells that hold something hold a number."""
    present = [cell for cell in cells if not is_missing(cell)]
    sample = present[:: len(present) // 100 + 1]
    return bool(sample) and 2 * sum(map(is_number, sample)) >= len(sample)
