"""From text to rows of cells: commas, semicolons, tabs, bars or runs of spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from core.errors import InputError
from explorer.data.reading.limits import MAX_COLUMNS, check_shape
from explorer.data.reading.numerals import is_number

SPACES = " "
_SEPARATORS = ("\t", ";", "|", ",", SPACES)
"""Those least likely to occur within a cell come first, and win a tie."""
_DECLARATION = re.compile(r'"?sep=([\t;|,])"?[\t;|, ]*(?=\n)', re.IGNORECASE)
_WORD = re.compile(r'"((?:[^"]|"")*+)"(?![^ \t\n])|([^ \t\n]+)')
_NO_BREAK_GAP = re.compile(r"(?<![0-9])\xa0|\xa0(?![0-9]{3}(?![0-9]))")
"""Web pages align columns with no-break spaces, which otherwise group thousands."""
_END = "\0"
"""Decoded text holds no NUL, so this line can only vanish into an open quotation."""


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_comment(cells: list[str]) -> bool:
    """A # begins a comment, unless it begins a value, as in "#ff0000,1,2" or "#N/A,1,2"."""
    first = cells[0]
    return first.startswith("#") and (first[1:2] in " " or not any(map(is_number, cells[1:])))


def split_text(text: str) -> tuple[Iterator[Row], str]:
    """The rows that are not blank, and their separator."""
    if declared := _DECLARATION.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        opening = text[:200_000]
        separator = max(_SEPARATORS, key=lambda separator: _score(opening, separator))
    return _rows(_narrow_lines(text, separator), separator), separator


def _narrow_lines(text: str, separator: str) -> Iterator[str]:
    """The lines, refusing one with too many cells before it is split."""
    for line in io.StringIO(text):
        if len(line) > MAX_COLUMNS:
            cuts = len(line.split(None, MAX_COLUMNS)) - 1 if separator == SPACES else line.count(separator)
            check_shape(1, cuts + 1)
        yield line


def _score(text: str, separator: str) -> float:
    """A good separator gives rows of equal width, many numbers, and no cells that look unsplit."""
    sample: list[list[str]] = []
    with suppress(InputError):
        rows = _rows(io.StringIO(text), separator)
        sample.extend(islice((cells for _, cells in rows if not is_comment(cells)), 100))
    widths = Counter(len(cells) for cells in sample if len(cells) > 1)
    if 3 * widths.total() < len(sample) or not widths:
        return 0.5 if separator == "\t" else 0.0  # The worth of reading each line as one cell.
    width, count = widths.most_common(1)[0]
    sample_cells = [[cell for cell in cells[:50] if cell] for cells in sample if len(cells) == width]
    words = [[cell for cell in cells if not is_number(cell)] for cells in sample_cells]
    numbers = 1 - sum(map(len, words)) / max(1, sum(map(len, sample_cells)))
    stronger = _SEPARATORS[: _SEPARATORS.index(separator)]
    unsplit = sum(any(mark in word for word in row for mark in stronger) for row in words) / count
    return count / len(sample) + numbers - unsplit / 2 - (0.25 if separator == SPACES else 0.0)


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    records = _spaced(lines) if separator == SPACES else _separated(lines, separator)
    for line, record in records:
        cells = [cell.strip() for cell in record]
        if any(cells):
            yield Row(line, cells)


def _spaced(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(lines, start=1):
        words = _WORD.finditer(_NO_BREAK_GAP.sub(" ", content))
        yield line, [word[2] or word[1].replace('""', '"') for word in words]


def _separated(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                raise InputError(
                    f"Line {line} opens a quotation mark that is never closed; close or remove it."
                )
            yield line, record
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {line} has a cell longer than the limit of {csv.field_size_limit():,} characters; "
            "look for a quotation mark that is never closed."
        ) from None
