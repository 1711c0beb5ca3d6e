"""From columns of text to columns of numbers, which turns on what a point and a comma mean."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from explorer.data.reading.column import Column, looks_numeric
from explorer.data.reading.numerals import Stored, is_missing, parse, spell
from explorer.data.reading.wording import named, quoted

MARKS = {"point": ".", "comma": ","}
Cells = Floats | list[str]  # a column as its format delivers it: numbers, or text that may spell some


def usual_mark(separator: str) -> str:
    """Spreadsheets use semicolons where the comma is the decimal mark."""
    return "," if separator == ";" else "."


def read_columns(
    cells: dict[str, Cells], lines: Ints, separator: str, decimal: str | None, notices: list[str]
) -> dict[str, Column]:
    texts = {name: own for name, own in cells.items() if isinstance(own, list)}
    columns = {
        name: Column(None, own) if isinstance(own, list) else Column(own) for name, own in cells.items()
    }
    evidence = {name: _evidence(own) for name, own in texts.items() if looks_numeric(own)}
    proven, grouped = {mark for mark, _ in evidence.values() if mark}, list[str]()
    for name, (mark, open_row) in evidence.items():
        if open_row is not None:
            cell = texts[name][open_row]
            marks = {MARKS[decimal]} if decimal else proven or {usual_mark(separator)} & set(cell)
            if len(marks) != 1:
                readings = " or ".join(spell(numeral.value) for own in ".," if (numeral := parse(cell, own)))
                raise InputError(
                    f"Line {lines[open_row]}, column {quoted(name)}: {quoted(cell)} can mean {readings}; "
                    "say which is the decimal mark (--decimal point or --decimal comma)."
                )
            grouped += [name] * ((mark := min(marks)) not in cell)
        columns[name] = _numeric_column(texts[name], mark or ".")
        if unit := columns[name].unit:
            notices.append(f"Read the numbers in column {quoted(name)} without their unit {quoted(unit)}.")
    if grouped:
        notices.append(f"Read the point or comma as a thousands separator in {named(grouped)}.")
    return columns


def _evidence(cells: Sequence[str]) -> tuple[str | None, int | None]:
    """The decimal mark that the cells prove, as 0.5 and 1,25 do; or else the first that reads both ways."""
    votes, open_row = Counter[str](), None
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
    return (votes.most_common(1)[0][0], None) if votes else (None, open_row)


def _numeric_column(cells: list[str], mark: str) -> Column:
    plain = ["" if is_missing(cell) else cell for cell in cells]
    # `float` is ten times faster than `parse`, but would also take "1_0" and "infinity".
    if re.fullmatch(rf"[-+0-9eE{mark}]*", "".join(plain)):
        with suppress(ValueError):
            values = (float(cell.replace(",", ".") or "nan") for cell in plain)
            return Column(np.fromiter(values, np.float64, len(cells)), cells)
    numerals = list(map(lru_cache(maxsize=10_000, typed=True)(parse), cells, [mark] * len(cells)))
    units = Counter(numeral.unit for numeral in numerals if numeral)
    unit = units.most_common(1)[0][0] if units else ""
    numbers = [numeral.value if numeral and numeral.unit == unit else np.nan for numeral in numerals]
    return Column(np.array(numbers), cells, unit)
