"""JSON and JSON lines: a list of records or of rows, or an object of columns or arrays."""

import json
import re
from typing import Any

import numpy as np

from core.errors import InputError
from explorer.data.reading.arrays import table_among, table_of_columns
from explorer.data.reading.limits import check_shape, damage_refused
from explorer.data.reading.table import Table


def recognises(text: str) -> bool:
    return bool(re.match(r"""\s*+(\{\s*+"|\[\s*+[\[{]|\[[-\d].*,.*\]\n\[)""", text[:100_000]))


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
            elif "".join(found).isdecimal() and not "".join(map(str, next(iter(found.values())))).isdecimal():
                found = [*found.values()]  # pandas' "index"
            elif not (found := next(filter(_are_records, lists.values()), None)):
                return table_among({name: np.array(own, object) for name, own in lists.items()})
        if not _are_records(found):
            return table_among({"": np.array(found, object)})
        names = dict.fromkeys(name for record in found for name in record)
        check_shape(len(found), len(names))
        return table_of_columns([(key, np.array([own.get(key) for own in found], object)) for key in names])


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(own, dict) for own in value)
