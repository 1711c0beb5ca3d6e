"""JSON and JSON lines: a list of records or of rows, or an object of columns or arrays."""

import json
import re
from typing import Any

import numpy as np

from core.errors import InputError
from explorer.data.reading.arrays import table_among, table_of_named
from explorer.data.reading.limits import check_shape, damage_refused
from explorer.data.reading.table import Table
from explorer.data.reading.wording import named, quoted


def recognises(text: str) -> bool:
    return bool(re.match(r"""(?:\s|//.*)*+(\{\s*+"|\[\s*+[\[{]|\[[-\d].*,.*\]\n\[)""", text[:100_000]))


def read(text: str, notices: list[str]) -> Table:
    with damage_refused("JSON"):
        try:
            found: Any = json.loads("[" + re.sub(r"(?<=[]}])(?=[ \t]*\n\s*[\[{])", ",", text) + "]")
        except json.JSONDecodeError as error:
            raise InputError(f"The JSON is damaged at line {error.lineno}: {error.msg}.") from None
        if isinstance(found := found[0] if len(found) == 1 else found, dict):
            lists = {name: [*own.values()] if isinstance(own, dict) else own for name, own in found.items()}
            if "columns" in found and "data" in found:  # pandas' "split"
                found = [dict(zip(found["columns"], row, strict=True)) for row in found["data"]]
            elif _is_by_index(found):
                found = [*found.values()]
            elif not (sets := [name for name in lists if _are_records(lists[name])]):
                return table_among({name: np.array(own, object) for name, own in lists.items()}, notices)
            else:
                found = lists[name := max(sets, key=lambda own: (own.lower()[:2] == "tr", len(lists[own])))]
                notices += [f"Read the list {quoted(name)} of {named(sets)}."] * (len(sets) > 1)
        if isinstance(found[0], list) and {*map(type, found[0])} == {str} != {*map(type, found[-1])}:
            found = [dict(zip(found[0], row, strict=True)) for row in found[1:]]
        if not _are_records(found):
            return table_among({"": np.array(found, object)}, notices)
        names = dict.fromkeys(name for record in found for name in record)
        check_shape(len(found), len(names))
        columns = [(name, np.array([record.get(name) for record in found], object)) for name in names]
        return table_of_named(columns, notices)


def _is_by_index(found: dict[str, Any]) -> bool:
    """pandas writes rows within columns, or columns within rows. Rows are numbered, or else more."""
    inner = [*found.values()]
    is_numbered = ["".join(own).isdecimal() for own in (found, inner[0])] if _are_records(inner) else []
    return bool(is_numbered) and (is_numbered[0], len(found)) > (is_numbered[1], len(inner[0]))


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(own, dict) for own in value)
