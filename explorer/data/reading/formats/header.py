"""Finds where a table's data begins, and which row above it names the columns.

A file may have titles, comments, a header and a row of units above its data. They are told from the data by
comparing each row with the lower rows, whose numeric columns and repeated values show what data looks like. A
word is a cell that is neither a number nor missing.
"""

import re
from collections import Counter
from typing import NamedTuple

from explorer.data.reading.column_names import is_possible_label_name, is_text_name
from explorer.data.reading.formats.cells import Row
from explorer.data.reading.numerals import UNIT, is_number, is_word, looks_numeric

# Below the names, a cell may hold a unit, a remark in brackets, or a part of Markdown's rule.
_UNIT_CELL = re.compile(rf"|[-–=:]+|\[.*\]|\(.*\)|(?:{UNIT})(?:/\w+)?")
_MOST_CLASSES = 10

# A header 0,1,2 could be a row of data, so it takes this much evidence.
_FEWEST_NUMBERED_COLUMNS = 3
_CONVINCING_NUMBERED_COLUMNS = 5
_FEWEST_VALUES_BELOW_NUMBERS = 6


class Layout(NamedTuple):
    header: Row | None
    data_start: int  # the index of the first row of data


def is_comment(cells: list[str]) -> bool:
    """Tell whether a row is a comment. A # may also begin a value, as in "#ff0000,1,2" or "#N/A,1,2"."""
    first = cells[0]
    if first == "#" or first.startswith("# "):
        return True
    return first.startswith("#") and not any(map(is_number, cells[1:]))


def usual_width(rows: list[Row]) -> int:
    """Return the most common number of cells. In a tie, the later rows count, since titles come first."""
    data = [row for row in rows if not is_comment(row.cells)] or rows
    widths = Counter(len(row.cells) for row in reversed(data))
    return widths.most_common(1)[0][0]


def find_layout(rows: list[Row], has_header: bool | None) -> Layout:
    """Find the header and the data among a file's first rows. `has_header` overrules the guess."""
    is_lone_header = len(rows) == 1 and len(rows[0].cells) > 2 and all(map(is_word, rows[0].cells))
    if is_lone_header and has_header is None:
        return Layout(rows[0], 1)

    profile = _DataProfile(rows)
    first_data = _first_row_like_data(rows, profile)
    rows_above = rows[:first_data]

    # Usually the header is a row of words above the data.
    header_index = _likeliest_header(rows_above, profile)
    if header_index is not None and has_header is not False:
        header = rows[header_index]
        if has_header or profile.numeric_columns or profile.is_header_above_words(header.cells):
            data_start = header_index + 1
            if data_start < first_data and _is_row_of_units(rows[data_start].cells):
                data_start += 1
            return Layout(header, data_start)

    # Otherwise the table starts below any titles, with data or with a header of numbers.
    start = 0
    while start < len(rows_above) and profile.is_title(rows_above[start].cells):
        start += 1
    if start < len(rows):
        is_numeric_header = has_header is None and profile.is_header_of_numbers(rows[start].cells)
        if has_header or is_numeric_header:
            return Layout(rows[start], start + 1)
    return Layout(None, start)


def _first_row_like_data(rows: list[Row], profile: "_DataProfile") -> int:
    """Return the index of the first row that looks like data, or the number of rows if none does."""
    for index, row in enumerate(rows):
        if profile.is_data(row.cells):
            return index
    if not profile.numeric_columns:
        return 1  # Among words that never repeat, only the first row can be a header.
    return len(rows)


def _is_row_of_units(cells: list[str]) -> bool:
    return all(_UNIT_CELL.fullmatch(cell) for cell in cells)


def _is_usual_name(cell: str) -> bool:
    return is_possible_label_name(cell) or is_text_name(cell)


def _likeliest_header(rows_above: list[Row], profile: "_DataProfile") -> int | None:
    """Return the index of the fullest row that could name the columns. Among equals it is the lowest.

    In a table without numbers, a row of data with a rare class could name them too. Usual names then decide.
    """

    def rank(index: int) -> tuple[bool, int, int, int]:
        cells = rows_above[index].cells
        usual_names = 0 if profile.numeric_columns else sum(map(_is_usual_name, cells))
        return not _is_row_of_units(cells), profile.filled_count(cells), usual_names, index

    candidates = [index for index, row in enumerate(rows_above) if profile.could_be_header(row.cells)]
    return max(candidates, key=rank, default=None)


class _DataProfile:
    """What the rows of data look like, so that titles and headers can be told from them."""

    def __init__(self, rows: list[Row]) -> None:
        self.width = usual_width(rows)
        full_rows = [row.cells for row in rows if len(row.cells) == self.width]
        self.value_counts = [Counter(column) for column in zip(*full_rows, strict=True)]
        # The lower half of the rows is data, whatever stands above it.
        lower_columns = list(zip(*full_rows[len(full_rows) // 2 :], strict=True))
        self.used_columns = [index for index, cells in enumerate(lower_columns) if any(cells)]
        self.numeric_columns = {index for index in self.used_columns if looks_numeric(lower_columns[index])}

    def filled_count(self, cells: list[str]) -> int:
        """Count the row's filled cells in the columns that the data uses."""
        return sum(1 for index in self.used_columns if index < len(cells) and cells[index])

    def is_data(self, cells: list[str]) -> bool:
        """Tell whether the row is mostly filled, and has numbers or words like those of the data."""
        if 2 * self.filled_count(cells) <= len(self.used_columns) or is_comment(cells):
            return False
        if self.numeric_columns:
            return self._excess_of_words(cells) < 0
        return self._shares_a_word(cells)

    def could_be_header(self, cells: list[str]) -> bool:
        """Tell whether the row is full enough to name the columns, and is unlike the data."""
        used_count = len(self.used_columns)
        if self.filled_count(cells) < max(min(2, used_count), used_count / 2):
            return False
        # numpy.savetxt writes its header as a comment, but a comment with too many words is no header.
        names = cells[1:] if cells[0] == "#" else cells
        if cells[0].startswith("#") and len(names) > self.width:
            return False
        excess_of_words = self._excess_of_words(cells)
        if self.numeric_columns and excess_of_words <= 0:
            # R and pandas put no name above the rows' numbers, which may be the only numbers.
            return self.numeric_columns == {0} and not cells[0] and self._names_columns_of_words(cells)
        # A label column may have the name of one of its classes, such as "spam".
        has_only_words = excess_of_words == len(self.numeric_columns) > 1
        return has_only_words or not self._shares_a_word(cells)

    def is_title(self, cells: list[str]) -> bool:
        """Tell whether the row has words of its own, and is incomplete or begins like a comment."""
        if self._shares_a_word(cells) or not any(map(is_word, cells)):
            return False
        is_incomplete = len(cells) != self.width or self.filled_count(cells) < len(self.used_columns)
        return is_incomplete or cells[0].startswith("#")

    def is_header_above_words(self, cells: list[str]) -> bool:
        """Tell whether the row is the header of a table that has no numbers.

        Such a header has the usual names, or a cell that is none of the classes below it.
        """
        if all(map(_is_usual_name, cells)):
            return True
        return self.width > 1 and any(map(self._stands_above_classes, range(self.width), cells))

    def _names_columns_of_words(self, cells: list[str]) -> bool:
        return self.is_header_above_words(cells) and not self._shares_a_word(cells)

    def is_header_of_numbers(self, cells: list[str]) -> bool:
        """Recognise a header such as "2019,2020,class", and the "0,1,2" that pandas gives unnamed columns."""
        if len(cells) != self.width:
            return False
        for index, cell in enumerate(cells):
            if is_possible_label_name(cell) and self._stands_above_classes(index, cell):
                return True

        names = cells if cells[0] else cells[1:]  # pandas leaves the cell above its index empty.
        positions = [str(index) for index in range(len(names))]
        if len(names) < _FEWEST_NUMBERED_COLUMNS or names[:-1] != positions[:-1]:
            return False
        last_feature = self.value_counts[-2]
        whole_number_count = sum(cell.lstrip("+-").isdigit() for cell in last_feature)
        stands_above_fractions = whole_number_count == 1  # The only whole number is this row's.
        if self._stands_above_classes(self.width - 1, cells[-1]):
            return stands_above_fractions or len(names) >= _CONVINCING_NUMBERED_COLUMNS or names == positions
        return (
            stands_above_fractions
            and names == positions
            and len(last_feature) >= _FEWEST_VALUES_BELOW_NUMBERS
        )

    def _stands_above_classes(self, index: int, cell: str) -> bool:
        """Tell whether the cell occurs once in a column that otherwise repeats a few values."""
        counts = self.value_counts[index]
        other_counts = [count for value, count in counts.items() if value != cell]
        others_repeat = len(other_counts) < sum(other_counts)
        return counts[cell] <= 1 and others_repeat and 2 <= len(other_counts) <= _MOST_CLASSES

    def _shares_a_word(self, cells: list[str]) -> bool:
        """Tell whether another row has one of this row's words, such as its class."""
        shared = {
            index
            for index, cell in enumerate(cells[: self.width])
            if cell and self.value_counts[index][cell] > 1
        }
        # In files that were joined, the header is repeated as a whole.
        numeric = [index for index in self.numeric_columns if index < len(cells)]
        if numeric and all(index in shared and is_word(cells[index]) for index in numeric):
            return False
        return len(self.used_columns) > 1 and bool(shared - self.numeric_columns)

    def _excess_of_words(self, cells: list[str]) -> int:
        """Return how many more words than numbers the row has in the numeric columns."""
        numeric_cells = [cells[index] for index in self.numeric_columns if index < len(cells)]
        return sum(map(is_word, numeric_cells)) - sum(map(is_number, numeric_cells))
