"""Workbooks in xlsx, xls and ods: the values that a sheet shows, as rows of cells."""

import json
import re
from typing import Any

from core.errors import InputError
from explorer.data.reading.delimited import Row
from explorer.data.reading.isolated import isolated, sheet_json
from explorer.data.reading.layout import build_table
from explorer.data.reading.limits import MAX_BYTES, MAX_CELLS, check_limit, check_shape, damage_refused
from explorer.data.reading.numerals import cell_text
from explorer.data.reading.table import Table
from explorer.data.reading.wording import named, quoted

_LAST_ROW = 1_048_576


def check_parts(parts: dict[str, bytes]) -> None:
    for name, xml in parts.items():
        if b"<!ENTITY" in xml and name.endswith(".xml"):
            raise InputError("The workbook declares XML entities, as no spreadsheet does; save it as CSV.")
        for row in re.split(rb"row>", xml) if re.search("worksheets/|styles", name) else ():
            check_limit(row.count(b"<") - row.count(b"</"), 200_000, "XML elements in a row or in its styles")


def read_workbook(data: bytes, sheet: str, decimal: str | None, header: bool | None) -> Table:
    """The named sheet, or else the first of ten that holds labelled numbers, or else the longest."""
    (sheets,) = _read(data)
    if sheet and sheet not in sheets:
        raise InputError(f"The workbook has no sheet {quoted(sheet)}; its sheets are {named(list(sheets))}.")
    visible = [title for title in sheets if sheets[title]]
    tried: list[tuple[float, Table | InputError]] = [(0, InputError("The workbook is empty."))]
    for title in [sheet] if sheet else visible[:10]:
        notices = [f"Read sheet {quoted(title)} of {named(visible)}."] if len(visible) > 1 else []
        rows = _rows(*_read(data, title)[1])
        try:
            table = build_table(rows, decimal, header, notices)
        except InputError as refusal:
            tried.append((len(rows), refusal))
            continue
        if any(table.features(label) for label in table.label_candidates[:1]) and table.rows > 3:
            return table
        tried.append((table.rows + 1.5, table))
    if isinstance(longest := max(tried, key=lambda own: own[0])[1], InputError):
        raise longest
    return longest


def _read(data: bytes, *titles: str) -> Any:
    with damage_refused("workbook"):
        if (found := isolated(sheet_json, data, *titles)) is None or len(found) > 5 * MAX_BYTES:
            raise InputError(
                f"The sheet spans more than the limit of {MAX_CELLS:,} cells or the limit of {_LAST_ROW:,} "
                "rows; look for a stray cell far from the table, or save it as CSV."
            )
        return json.loads(found)


def _rows(above: int, values: list[list[object]]) -> list[Row]:
    check_limit(above + len(values), _LAST_ROW, "rows")
    check_shape(len(values), len(values[0]) if values else 0)
    cells = ([str(own).upper() if isinstance(own, bool) else cell_text(own) for own in row] for row in values)
    return [Row(line, own) for line, own in enumerate(cells, above + 1) if any(own)]
