"""Where the data begins, and which row above it names the columns."""

import re
from collections import Counter

from explorer.data.reading.column import looks_numeric
from explorer.data.reading.delimited import Row, is_comment
from explorer.data.reading.numerals import UNIT, is_number, is_word
from explorer.data.reading.roles import LABEL_NAME, TEXT_NAME

_UNITS_CELL = re.compile(rf"|[-–=:]+|\[.*\]|\(.*\)|(?:{UNIT})(?:/\w+)?")


def usual_width(rows: list[Row]) -> int:
    # Counting from the end settles a tie in favour of the data, not of a title.
    data = [row for row in reversed(rows) if not is_comment(row.cells)] or rows
    return Counter(len(row.cells) for row in data).most_common(1)[0][0]


def find_header(rows: list[Row], wanted: bool | None) -> tuple[Row | None, int]:
    """Among a file's first rows: the header, and where the data starts. `wanted` overrules the guess."""
    if len(rows) == 1 and wanted is None and len(rows[0].cells) > 2 and all(map(is_word, rows[0].cells)):
        return rows[0], 1
    body = _Body(rows)
    first = next((i for i, row in enumerate(rows) if body.is_clearly_data(row.cells)), len(rows))
    if not body.numeric and first == len(rows):
        first = 1
    candidates = [i for i in range(first) if body.could_name(rows[i].cells)]
    if candidates and wanted is not False:
        at = max(candidates, key=lambda i: (not _is_units(rows[i].cells), body.filled(rows[i].cells), i))
        if wanted or body.numeric or body.names_text(rows[at].cells):
            return rows[at], at + 1 + (at + 1 < first and _is_units(rows[at + 1].cells))
    start = next((i for i, row in enumerate(rows[:first]) if not body.is_title(row.cells)), first)
    if start < len(rows) and (wanted or (wanted is None and body.is_numbered_header(rows[start].cells))):
        return rows[start], start + 1
    return None, start


def _is_units(cells: list[str]) -> bool:
    return all(_UNITS_CELL.fullmatch(cell) for cell in cells)


class _Body:
    """What the rows of data look like, to tell other rows from them."""

    def __init__(self, rows: list[Row]) -> None:
        self.width = usual_width(rows)
        full = [row.cells for row in rows if len(row.cells) == self.width]
        self.counts = [Counter(column) for column in zip(*full, strict=True)]
        lower = list(zip(*full[len(full) // 2 :], strict=True))
        self.used = [j for j, column in enumerate(lower) if any(column)]
        self.numeric = {j for j in self.used if looks_numeric(lower[j])}

    def filled(self, cells: list[str]) -> int:
        return sum(bool(cells[j]) for j in self.used if j < len(cells))

    def is_clearly_data(self, cells: list[str]) -> bool:
        if 2 * self.filled(cells) <= len(self.used) or is_comment(cells):
            return False
        return self._wordiness(cells) < 0 if self.numeric else self._repeats(cells)

    def could_name(self, cells: list[str]) -> bool:
        wide_enough = self.filled(cells) >= max(min(2, len(self.used)), len(self.used) / 2)
        is_remark = cells[0].startswith("#") and len(cells) - (cells[0] == "#") > self.width
        has_words = self._wordiness(cells) > 0 or not self.numeric
        # A label column may bear the name of one of its classes, such as "spam".
        only_words = self._wordiness(cells) == len(self.numeric) > 1
        return wide_enough and has_words and not is_remark and (only_words or not self._repeats(cells))

    def is_title(self, cells: list[str]) -> bool:
        if self._repeats(cells) or not any(map(is_word, cells)):
            return False
        return cells[0].startswith("#") or len(cells) != self.width or self.filled(cells) < len(self.used)

    def names_text(self, cells: list[str]) -> bool:
        """Above words only, a header shows by its usual names, or by being none of the classes below it."""
        is_usual = all(LABEL_NAME.fullmatch(cell) or TEXT_NAME.fullmatch(cell) for cell in cells)
        return is_usual or (self.width > 1 and any(map(self._is_no_class, range(self.width), cells)))

    def is_numbered_header(self, cells: list[str]) -> bool:
        """Headers such as "2019,2020,class", and the "0,1,2" that pandas gives to unnamed columns."""
        if len(cells) != self.width:
            return False
        if any(LABEL_NAME.fullmatch(cell) and self._is_no_class(j, cell) for j, cell in enumerate(cells)):
            return True
        names = cells if cells[0] else cells[1:]
        if len(names) < 3 or names[:-1] != [str(j) for j in range(len(names) - 1)]:
            return False
        fractions_below = sum(cell.lstrip("+-").isdigit() for cell in self.counts[-2]) == 1
        is_count = names[-1] == str(len(names) - 1) and len(self.counts[-2]) > 5
        if self._is_no_class(self.width - 1, cells[-1]):
            return fractions_below or len(names) > 4 or names[-1] == str(len(names) - 1)
        return is_count and fractions_below

    def _is_no_class(self, j: int, cell: str) -> bool:
        others = [count for other, count in self.counts[j].items() if other != cell]
        return self.counts[j][cell] <= 1 and 2 <= len(others) < sum(others) and len(others) <= 10

    def _repeats(self, cells: list[str]) -> bool:
        """Whether it shares a word, such as a class, with another row, and is no header of joined files."""
        shared = {j for j, cell in enumerate(cells[: self.width]) if cell and self.counts[j][cell] > 1}
        named = [j for j in self.numeric if j < len(cells)]
        is_header = named and all(j in shared and is_word(cells[j]) for j in named)
        return len(self.used) > 1 and bool(shared - self.numeric) and not is_header

    def _wordiness(self, cells: list[str]) -> int:
        """In the numeric columns, how many more words there are than numbers."""
        return sum(is_word(cells[j]) - is_number(cells[j]) for j in self.numeric if j < len(cells))
