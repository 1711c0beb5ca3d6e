"""From rows of cells to a table: names, rows of one width, and notices of what lay around them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from core.errors import InputError
from explorer.data.reading.decimals import MARKS, usual_mark
from explorer.data.reading.declared import orange_roles, with_roles
from explorer.data.reading.delimited import SPACES, Row, split_text
from explorer.data.reading.header import find_header, usual_width
from explorer.data.reading.limits import check_shape
from explorer.data.reading.numerals import is_number, is_word
from explorer.data.reading.plain import LARGE, plain_columns
from explorer.data.reading.table import Table, table_of_columns
from explorer.data.reading.wording import counted, on_lines, quoted

_FIXES = {
    SPACES: "write NA for a missing value, and put text that contains spaces in quotation marks",
    ",": "put a value that contains a comma in quotation marks, or separate the columns by semicolons",
}


def build_table(data: str | list[Row], decimal: str | None, header: bool | None, notices: list[str]) -> Table:
    """From delimited text, or from a workbook's rows, which have no separator."""
    rows, separator = split_text(data) if isinstance(data, str) else (iter(data), "")
    if not (opening := list(islice(rows, 10))):
        raise InputError("The file is empty.")
    opening += islice(rows, min(300, 100_000 // max(len(row.cells) for row in opening) + 10))
    if roles := header is not False and orange_roles(opening):
        body: Iterator[Row] = (row for row in chain(opening, rows) if row.line > opening[0].line + 2)
        names = [name or f"column {j + 1}" for j, name in enumerate(opening[0].cells)]
        return with_roles(table_of_rows(names, body, separator, decimal, notices), roles)
    head, start = find_header(opening, header)
    if skipped := [row for row in opening[:start] if row is not head]:
        lines, words = on_lines([row.line for row in skipped]), " ".join(filter(None, skipped[0].cells))
        notices.append(f"Skipped {lines} above the data, beginning {quoted(words)}.")
    if not (first := opening[start:]):
        raise InputError("The file has no rows of data below its header.")
    if head and header is None and sum(map(is_number, head.cells)) > sum(map(is_word, head.cells)):
        notices.append(f"Took the numbers on line {head.line} for column names; --no-header makes them data.")
    names = _names(head, first, separator)
    is_large = len(data) > LARGE and (decimal is None or MARKS[decimal] == usual_mark(separator))
    if is_large and isinstance(data, str) and (plain := plain_columns(data, first, len(names), separator)):
        numbers = first[0].line + np.arange(len(plain[0]))
        table = table_of_columns(zip(names, plain, strict=True), numbers, separator, decimal, notices)
    else:
        body = _without_remarks(chain(first, rows), head, len(names), notices)
        table = table_of_rows(names, body, separator, decimal, notices)
    return replace(table, has_header=head is not None)


def _names(head: Row | None, data: list[Row], separator: str) -> list[str]:
    width = usual_width(data)
    if head is None:
        return [""] * width
    names = list(head.cells)
    while len(names) > width and not names[-1]:
        names.pop()
    # numpy.savetxt writes the header as a comment.
    if separator == SPACES and names[0] == "#" and len(names) > width:
        del names[0]
    names[0] = names[0].removeprefix("# ")
    if separator == SPACES and len(names) > width:
        fault = f"Line {head.line} has {len(names)} names for {counted(width, 'column')}"
        raise InputError(f"{fault}; put names that contain spaces in quotation marks.")
    # R puts no name above the row names. Between commas, an extra cell could also be half of a number.
    firsts = [row.cells[0] for row in data]
    plausible = is_word(firsts[0]) or firsts[0] == "1" or (separator != "," and firsts[0].isdigit())
    are_names = plausible and len(set(firsts)) == len(firsts) and any(row.cells[-1] for row in data)
    return [""] * (are_names and len(names) == width - 1) + names


def _without_remarks(rows: Iterable[Row], head: Row | None, width: int, notices: list[str]) -> Iterator[Row]:
    """Leave out comments, repeats of the header, and lone notes below the last row of data."""
    skipped, notes = list[int](), list[Row]()
    for row in rows:
        first = row.cells[0]
        is_comment = first[:1] == "#" and is_word(first) and (len(row.cells) != width or first[1:2] in " ")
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


def table_of_rows(
    names: list[str], rows: Iterable[Row], separator: str, decimal: str | None, notices: list[str]
) -> Table:
    flat, lines, short, spanning, width = list[str](), list[int](), list[int](), list[int](), len(names)
    for line, cells in rows:
        if len(cells) != width:
            if any(cells[width:]) or separator == SPACES:
                fault = f"Line {line} has {counted(len(cells), 'cell')} where the table has {width}"
                raise InputError(f"{fault}; {_FIXES.get(separator, 'give all rows the same columns')}.")
            short += [line] * (len(cells) < width)
            cells = cells[:width] + [""] * (width - len(cells))
        if separator and "\n" in "".join(cells):
            spanning.append(line)
        lines.append(line)
        flat += cells
        check_shape(len(lines), width)
    if not lines:
        raise InputError("The file has no rows of data.")
    if short:
        notices.append(
            f"Filled up {counted(len(short), 'short row')} with missing cells ({on_lines(short)})."
        )
    if spanning:
        notices.append(f"Quotation marks join several lines into one row ({on_lines(spanning)}).")
    columns = ((name, flat[j::width]) for j, name in enumerate(names))
    filled = ((name, own) for name, own in columns if any(own) or (name and not name.startswith("Unnamed: ")))
    return table_of_columns(filled, np.array(lines), separator, decimal, notices)
