"""From rows of cells to a table: names, rows of one width, and notices of what lay around them."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from explorer.data.reading.decimals import read_columns
from explorer.data.reading.delimited import SPACES, Row
from explorer.data.reading.header import find_header, usual_width
from explorer.data.reading.limits import check_shape
from explorer.data.reading.numerals import is_number, is_word
from explorer.data.reading.table import Table, unique_names
from explorer.data.reading.wording import counted, on_lines, quoted


def build_table(
    rows: Iterator[Row], separator: str | None, notices: list[str], decimal: str | None, header: bool | None
) -> Table:
    """`separator` is None for a workbook."""
    opening = _first_rows(rows)
    if not opening:
        raise InputError("The file is empty.")
    head, start = find_header(opening, header)
    if skipped := [row for row in opening[:start] if row is not head]:
        lines_above = on_lines([row.line for row in skipped])
        first_words = quoted(" ".join(filter(None, skipped[0].cells)))
        notices.append(f"Skipped {lines_above} above the data, beginning {first_words}.")
    if start == len(opening):
        raise InputError("The file has no rows of data below its header.")
    if head and header is None and sum(map(is_number, head.cells)) > sum(map(is_word, head.cells)):
        notices.append(f"Took the numbers on line {head.line} for column names; --no-header makes them data.")
    names = _names(head, opening[start:], separator)
    body = _without_remarks(chain(opening[start:], rows), head, len(names), notices)
    columns, lines = _columns(body, len(names), separator, notices)
    if not len(lines):
        raise InputError("The file has no rows of data.")
    kept = [j for j, name in enumerate(names) if name or any(columns[j])]
    unique = unique_names([names[j] for j in kept], notices)
    cells = {name: columns[j] for name, j in zip(unique, kept, strict=True)}
    return Table(
        read_columns(cells, lines, separator, decimal, notices),
        lines,
        notices=tuple(notices),
        has_header=head is not None,
    )


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    opening = list(islice(rows, 10))
    widest = max((len(row.cells) for row in opening), default=1)
    return opening + list(islice(rows, min(300, 100_000 // widest + 10)))


def _names(head: Row | None, data: list[Row], separator: str | None) -> list[str]:
    width = usual_width(data)
    if head is None:
        return [""] * width
    names = list(head.cells)
    # numpy.savetxt writes the header as a comment.
    if separator == SPACES and names[0] == "#" and len(names) > width:
        del names[0]
    names[0] = names[0].removeprefix("# ")
    if separator == SPACES and len(names) > width:
        raise InputError(
            f"Line {head.line} has {len(names)} names for {counted(width, 'column')}; "
            "put names that contain spaces in quotation marks."
        )
    if len(names) == width - 1 and _have_row_names(data, separator):
        return ["", *names]
    return names


def _have_row_names(data: list[Row], separator: str | None) -> bool:
    """R's write.table puts no name above the row names."""
    firsts = [row.cells[0] for row in data]
    # Between commas, the extra cell could also be the half of a number with a decimal comma.
    plausible = is_word(firsts[0]) or firsts[0] == "1" or (separator != "," and firsts[0].isdigit())
    return plausible and len(set(firsts)) == len(firsts) and any(row.cells[-1] for row in data)


def _without_remarks(rows: Iterable[Row], head: Row | None, width: int, notices: list[str]) -> Iterator[Row]:
    """Leave out comments, repeats of the header, and lone notes below the last row of data."""
    skipped = array("q")
    notes: list[Row] = []
    for row in rows:
        first = row.cells[0]
        is_comment = (
            first.startswith("#") and is_word(first) and (len(row.cells) != width or first[1:2] in " ")
        )
        if is_comment or (head and row.cells == head.cells):
            skipped.append(row.line)
        elif width > 2 and len(notes) < 20 and not any(row.cells[1:]) and is_word(first):
            notes.append(row)
        else:
            yield from notes
            notes.clear()
            yield row
    if skipped:
        notices.append(f"Skipped comments or repeats of the header on {on_lines(skipped)}.")
    if notes:
        where = on_lines([row.line for row in notes])
        notices.append(f"Skipped {where} below the data, beginning {quoted(notes[0].cells[0])}.")


def _columns(
    rows: Iterable[Row], width: int, separator: str | None, notices: list[str]
) -> tuple[list[list[str]], Ints]:
    flat: list[str] = []
    lines, short, spanning = array("q"), array("q"), array("q")
    for line, cells in rows:
        if len(cells) != width:
            if any(cells[width:]) or separator == SPACES:
                raise _wrong_width(line, len(cells), width, separator)
            if len(cells) < width:
                short.append(line)
            cells = cells[:width] + [""] * (width - len(cells))
        if separator and "\n" in "".join(cells):
            spanning.append(line)
        lines.append(line)
        check_shape(len(lines), width)
        flat += cells
    if short:
        notices.append(
            f"Took the last cells as missing in {counted(len(short), 'short row')} ({on_lines(short)})."
        )
    if spanning:
        notices.append(f"Quotation marks join several lines into one row ({on_lines(spanning)}).")
    return [flat[j::width] for j in range(width)], np.array(lines, dtype=np.int64)


def _wrong_width(line: int, found: int, width: int, separator: str | None) -> InputError:
    fix = {
        SPACES: "write NA for a missing value, and put text that contains spaces in quotation marks",
        ",": "put a value that contains a comma in quotation marks, or separate the columns by semicolons",
    }.get(separator or "", "give every row the same columns")
    return InputError(f"Line {line} has {counted(found, 'cell')} where the table has {width}; {fix}.")
