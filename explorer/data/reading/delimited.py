"""From text to rows of cells: commas, semicolons, tabs, bars or runs of spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from core.errors import InputError
from explorer.data.reading.limits import MAX_COLUMNS, check_shape
from explorer.data.reading.numerals import is_number

SPACES = " "
_SEPARATORS = ("\t", ";", "|", ",", SPACES)  # those least likely to occur within a cell win a tie
_DECLARATION = re.compile(r'"?sep=([\t;|,])"?[\t;|, ]*(?=\n)', re.IGNORECASE)
_WORD = re.compile(r'"((?:[^"]|"")*+)"(?![^ \t\n])|([^ \t\n]+)')
# Web pages align columns with no-break spaces, which otherwise group thousands.
_NO_BREAK_GAP = re.compile(r"(?<![0-9])\xa0|\xa0(?![0-9]{3}(?![0-9]))")
# Quotation marks may protect tabs or line breaks, but not both, since that would merge rows.
_STRAY = re.compile(r'(?<![^\t\n]) *+(?:"(?:(?:[^"\n]|"")*+|(?:[^"\t]|"")*+)" *+(?![^\t\n])|("[^\t\n]*))')
_END = "\0"  # decoded text holds no NUL, so this line can only vanish into an open quotation


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_comment(cells: list[str]) -> bool:
    """A # begins a comment, unless it begins a value, as in "#ff0000,1,2" or "#N/A,1,2"."""
    return cells[0].startswith("#") and (cells[0][1:2] in " " or not any(map(is_number, cells[1:])))


def split_text(text: str) -> tuple[Iterator[Row], str]:
    """The rows that are not blank, and their separator."""
    if declared := _DECLARATION.match(text):
        return _rows(text[declared.end() :], declared[1]), declared[1]
    check_shape(1, max(map(text[:200_000].partition("\n")[0].count, _SEPARATORS[:4])) + 1)
    separator = max(_SEPARATORS, key=lambda separator: _score(text[:200_000], separator))
    return _rows(text, separator), separator


def _lines(text: str, separator: str) -> Iterator[str]:
    """A line with too many cells is refused before it is split, and between tabs a stray quote is text."""
    if separator == "\t" and '"' in text:
        text = _STRAY.sub(lambda cell: '"' + cell[1].replace('"', '""') + '"' if cell[1] else cell[0], text)
    for found in re.finditer(r".*\n|.+", text):
        if len(line := found[0]) > MAX_COLUMNS:
            cuts = len(line.split(None, MAX_COLUMNS)) - 1 if separator == SPACES else line.count(separator)
            check_shape(1, cuts + 1)
        yield line


def _score(text: str, separator: str) -> float:
    """A good separator gives rows of equal width, many numbers, and no cells that look unsplit."""
    sample: list[list[str]] = []
    with suppress(InputError):
        sample.extend(islice((cells for _, cells in _rows(text, separator) if not is_comment(cells)), 100))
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


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines, line = _lines(text, separator), 1
    words = (_WORD.findall(_NO_BREAK_GAP.sub(" ", content)) for content in lines)
    spaced = ([plain or inner.replace('""', '"') for inner, plain in own] for own in words)
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    try:
        for record in spaced if separator == SPACES else reader:
            if record and record[-1].endswith(_END) and record != [_END]:
                raise InputError(f"Line {line} opens a quotation mark that is never closed; remove it.")
            if any(cells := [cell.strip() for cell in record]) and record != [_END]:
                yield Row(line, cells)
            line = max(line, reader.line_num) + 1
    except csv.Error:
        fault = f"Line {line} has a cell longer than the limit of {csv.field_size_limit():,} characters"
        raise InputError(f"{fault}; look for a quotation mark that is never closed.") from None
