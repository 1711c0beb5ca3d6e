"""xlsx workbooks: the values that a sheet shows, as rows of cells."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from core.errors import InputError
from explorer.data.reading.archive import unpack
from explorer.data.reading.decoding import tidy
from explorer.data.reading.delimited import Row
from explorer.data.reading.layout import build_table
from explorer.data.reading.limits import check_bytes, check_shape
from explorer.data.reading.numerals import Stored, spell
from explorer.data.reading.table import Table
from explorer.data.reading.wording import named, quoted

if TYPE_CHECKING:
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

_LAST_ROW = 1_048_576
_SHEETS_TRIED = 10


def read_workbook(data: bytes, sheet: str | None, decimal: str | None, header: bool | None) -> Table:
    """The named sheet, or else the first one that holds labelled numbers, or else the longest."""
    sheets = _open(data)
    if sheet is not None and sheet not in sheets:
        raise InputError(f"The workbook has no sheet {quoted(sheet)}; its sheets are {named(list(sheets))}.")
    visible = [title for title in sheets if sheets[title].sheet_state == "visible"]
    tables: list[Table] = []
    refusals: list[tuple[int, InputError]] = []
    for title in visible[:_SHEETS_TRIED] if sheet is None else [sheet]:
        notices = [f"Read sheet {quoted(title)} of {named(visible)}."] if len(visible) > 1 else []
        rows = _rows(sheets[title])
        try:
            table = build_table(iter(rows), None, notices, decimal, header)
        except InputError as refusal:
            refusals.append((len(rows), refusal))
            continue
        if any(table.features(label) for label in table.label_candidates[:1]) and table.rows > 3:
            return table
        tables.append(table)
    longest = max(tables, key=lambda table: table.rows, default=None)
    size, reason = max(refusals, key=lambda item: item[0], default=(0, InputError("The workbook is empty.")))
    if longest is None or size > longest.rows + 1:
        raise reason
    return longest


@contextmanager
def _damage_refused() -> Iterator[None]:
    """zipfile, expat and openpyxl report a damaged file by a dozen unrelated exception types."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception:
        raise InputError(
            "The file is damaged or no xlsx workbook; save the table again as CSV or xlsx."
        ) from None


def _open(data: bytes) -> dict[str, "ReadOnlyWorksheet"]:
    from openpyxl import load_workbook

    with _damage_refused():
        book = load_workbook(unpack(data), read_only=True, data_only=True, keep_links=False)
        return {sheet.title: sheet for sheet in book.worksheets}


def _rows(sheet: "ReadOnlyWorksheet") -> list[Row]:
    rows: list[Row] = []
    widest = stored = 0
    texts: dict[str, str] = {}
    with _damage_refused():
        sheet.reset_dimensions()  # Many programs declare a wrong size.
        for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            if line > _LAST_ROW:
                raise InputError(f"The sheet has more than the limit of {_LAST_ROW:,} rows; save it as CSV.")
            stored += len(values)
            check_shape(stored, 1)
            cells = ["" if value is None else _text(value, texts) for value in values]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells))
                widest = max(widest, len(cells))
                check_shape(len(rows), widest)
    _check_text_size(rows)
    for row in rows:
        row.cells.extend([""] * (widest - len(row.cells)))
    return rows


def _check_text_size(rows: list[Row]) -> None:
    """A string is stored once, however many cells show it."""
    check_bytes(sum(len(cell) for row in rows for cell in row.cells), "Unpacked, the workbook")


def _text(value: object, texts: dict[str, str]) -> str:
    if isinstance(value, str):
        if value not in texts:
            texts[value] = tidy(value).strip()
        return texts[value]
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return Stored(spell(value)) if isinstance(value, float) else str(value)
