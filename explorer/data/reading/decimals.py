"""From columns of text to columns of numbers, which turns on what a point and a comma mean."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from explorer.data.reading.column import Column, looks_numeric
from explorer.data.reading.numerals import Stored, is_missing, parse, spell
from explorer.data.reading.wording import named, quoted

MARKS = {"point": ".", "comma": ","}


class _Evidence(NamedTuple):
    mark: str | None
    """The decimal mark that the column's own cells prove, as 0.5 and 1,25 do."""
    open_row: int | None
    """Failing that, the first cell that reads both ways, as 1,234 does."""


def read_columns(
    cells: dict[str, list[str]], lines: Ints, separator: str | None, decimal: str | None, notices: list[str]
) -> dict[str, Column]:
    """`separator` is None for a workbook."""
    evidence = {name: _evidence(column) for name, column in cells.items() if looks_numeric(column)}
    proven = {found.mark for found in evidence.values() if found.mark}
    columns = {name: Column(written=column) for name, column in cells.items()}
    grouped: dict[str, list[str]] = {".": [], ",": []}
    for name, (mark, open_row) in evidence.items():
        if open_row is not None:
            cell = cells[name][open_row]
            seen = "," if "," in cell else "."
            mark = _settle(seen, proven, separator, decimal)
            if mark is None:
                raise _ambiguous(cell, int(lines[open_row]), name)
            if mark != seen:
                grouped[seen].append(name)
        columns[name] = _numeric_column(cells[name], mark or ".")
        if unit := columns[name].unit:
            notices.append(f"Read the numbers in column {quoted(name)} without their unit {quoted(unit)}.")
    for word, seen in MARKS.items():
        if grouped[seen]:
            notices.append(f"Read the {word} as a thousands separator in {named(grouped[seen])}.")
    return columns


def _evidence(cells: Sequence[str]) -> _Evidence:
    votes: Counter[str] = Counter()
    open_row = None
    for row, cell in enumerate(cells):
        if isinstance(cell, Stored) or ("." not in cell and "," not in cell and cell.isascii()):
            continue
        point, comma = parse(cell, "."), parse(cell, ",")
        if bool(point) != bool(comma):
            votes["." if point else ","] += 1
            if votes.total() == 25:
                break
        elif point != comma and open_row is None:
            open_row = row
    return _Evidence(votes.most_common(1)[0][0], None) if votes else _Evidence(None, open_row)


def _settle(seen: str, proven: set[str], separator: str | None, decimal: str | None) -> str | None:
    """The decimal mark of a column whose only mark, `seen`, is always followed by three digits."""
    if decimal:
        return MARKS[decimal]
    if proven:
        return min(proven) if len(proven) == 1 else None
    # Spreadsheets separate by semicolons where the comma is the decimal mark.
    usual = "," if separator == ";" else "."
    return usual if seen == usual else None


def _ambiguous(cell: str, line: int, name: str) -> InputError:
    readings = [spell(numeral.value) for mark in ".," if (numeral := parse(cell, mark))]
    return InputError(
        f"Line {line}, column {quoted(name)}: {quoted(cell)} can mean {' or '.join(readings)}; "
        "say which is the decimal mark (--decimal point or --decimal comma)."
    )


def _numeric_column(cells: list[str], mark: str) -> Column:
    plain = ["" if is_missing(cell) else cell for cell in cells]
    # `float` is ten times faster than `parse`, but would also take "1_0" and "infinity".
    if re.fullmatch(rf"[-+0-9eE{mark}]*", "".join(plain)):
        with suppress(ValueError):
            values = (float(cell.replace(",", ".") or "nan") for cell in plain)
            return Column(np.fromiter(values, np.float64, len(cells)), cells)
    read = lru_cache(maxsize=10_000, typed=True)(parse)
    numerals = [read(cell, mark) for cell in cells]
    units = Counter(numeral.unit for numeral in numerals if numeral)
    unit = units.most_common(1)[0][0] if units else ""
    numbers = [numeral.value if numeral and numeral.unit == unit else np.nan for numeral in numerals]
    return Column(np.array(numbers), cells, unit)
